// Ties the controls to the picture, its panel, its tables and its printed form.

import { Controls } from "./controls.js";
import { addFigureButtons } from "./download.js";
import { createFigure } from "./figure.js";
import { formatCount, formatInteger } from "./format.js";
import { createEdgeColumns, readGraph } from "./graph.js";
import { createLegend } from "./legend.js";
import { drawScene } from "./painter.js";
import { createScene } from "./scene.js";
import { drawDetails, drawLegend } from "./sidebar.js";
import { Table } from "./table.js";
import { Viewport } from "./viewport.js";

const ZOOM_STEP = 1.5;
const PAN_STEP = 60;

export class Explorer {
  #report;
  /** @type {import("./graph.js").Graph[]} */
  #graphs;
  #controls;
  #viewport;
  #canvas = d3.select("canvas");
  #edgeTable = new Table(d3.select("#edges > div"), "edges", "edges");
  #nodeTable = new Table(d3.select("#nodes > div"), "nodes", "nodes");
  #edgeColumns = [];
  /** @type {import("./scene.js").Scene} */
  #scene;

  constructor(report) {
    this.#report = report;
    this.#graphs = report.series.views.map((_, index) => readGraph(report, index));
    this.#controls = new Controls(report.series, this.#graphs, (event) => {
      if (event.target.name === "query") this.#controls.setValues({ selected: "" });
      this.#update();
    });
    this.#viewport = new Viewport(this.#canvas, report.series.layout, (surface, frame) => {
      drawScene(surface, frame, this.#scene);
      drawLegend(createLegend(this.#scene, frame));
    });
    this.#bindButtons();
    this.#bindPointer();
    this.#bindKeys();
    addEventListener("beforeprint", () => this.#drawPrinted());
    this.#update();
  }

  #update() {
    const choices = this.#controls.getValues();
    const graph = this.#graphs[Number(choices.view)];
    if (graph !== this.#scene?.graph) this.#showGraph(graph);
    this.#scene = createScene(graph, choices, this.#report.palette);
    const { edges, selectedEdges, filters } = this.#scene;
    const edgeCount = graph.edges.filter((edge) => edge.linked).length;
    const shownCount = edges.filter((edge) => edge.linked).length;
    const pairs =
      edges.length > shownCount ? `, and ${formatCount(edges.length - shownCount, "pair")} without one` : "";
    const isCapped =
      pairs &&
      d3.sum(this.#graphs, (each) => d3.sum(each.edges, (edge) => Number(!edge.linked))) >=
        this.#report.maxUnlinkedCount;
    const cap = isCapped
      ? ` (of at most ${formatInteger(this.#report.maxUnlinkedCount)} with most evidence; pairs.csv has more)`
      : "";
    const parts = [
      this.#report.summary,
      graph.title,
      formatCount(graph.nodes.length, "variable"),
      formatCount(edgeCount, "edge"),
    ];
    d3.select("#summary").text(parts.filter(Boolean).join(" · "));
    d3.select("#threshold + output").text(choices.threshold);
    d3.select("#shown").text(`${formatInteger(shownCount)} of ${formatCount(edgeCount, "edge")}${pairs}${cap}`);
    d3.select("#edges > .scope").text([graph.title, filters && `Showing: ${filters}`].filter(Boolean).join(". "));
    this.#edgeTable.setData(
      this.#edgeColumns,
      (selectedEdges ?? edges).map((edge) => edge.index),
    );
    drawDetails(this.#scene, (node) => this.#selectNode(node));
    this.#viewport.redraw();
    this.#controls.save();
  }

  #showGraph(graph) {
    const focusNode = (node) => {
      this.#selectNode(node);
      document.querySelector("canvas").focus();
    };
    const values = graph.nodes.map((node) => node.name);
    const names = { name: "name", heading: "Name", values, onClick: (row) => focusNode(graph.nodes[row]) };
    this.#nodeTable.setData([names, ...graph.nodeColumns]);
    this.#edgeColumns = createEdgeColumns(graph, focusNode);
    d3.selectAll("#series output, #nodes > .scope").text(graph.title);
    d3.select("#series [type=range]").attr("aria-valuetext", graph.title);
  }

  #selectNode(node) {
    this.#controls.setValues({ selected: node?.name ?? "" });
    if (node) this.#viewport.reveal(node);
    this.#update();
  }

  /** Moves through the search's matches, or else all nodes, strongest first. */
  #selectNext(step) {
    const nodes = this.#scene.matches ?? this.#scene.graph.strongestFirst;
    const index = nodes.indexOf(this.#scene.selected);
    this.#selectNode(nodes.at(index < 0 && step < 0 ? -1 : (index + step) % nodes.length));
  }

  #zoomBy(factor) {
    this.#viewport.zoomBy(factor, this.#scene.selected);
  }

  /** Paper has no tabs, so it gets every network that they hold. */
  #drawPrinted() {
    const graphs = this.#report.series.ordered ? [this.#scene.graph] : this.#graphs;
    const scenes = graphs.map((graph) => createScene(graph, this.#controls.getValues(), this.#report.palette));
    d3.select("#printed")
      .text("")
      .selectAll("svg")
      .data(scenes)
      .enter()
      .append((scene) => createFigure(scene, this.#viewport.getFigureFrame()));
  }

  #bindButtons() {
    d3.select("#zoom-in").on("click", () => this.#zoomBy(ZOOM_STEP));
    d3.select("#zoom-out").on("click", () => this.#zoomBy(1 / ZOOM_STEP));
    d3.select("#reset-view").on("click", () => {
      this.#controls.reset();
      this.#viewport.reset();
      this.#update();
    });
    addFigureButtons(d3.select("#save-view"), "network", () =>
      createFigure(this.#scene, this.#viewport.getFigureFrame()),
    );
  }

  #bindPointer() {
    const findNode = (event) => this.#viewport.findNode(event, this.#scene.graph);
    this.#canvas
      .on("click", (event) => this.#selectNode(findNode(event)))
      .on("mousemove", (event) => {
        const node = findNode(event);
        this.#canvas.classed("pointing", Boolean(node)).attr("title", node?.label ?? null);
      });
  }

  #bindKeys() {
    const viewport = this.#viewport;
    bindKeys(this.#canvas, {
      arrowleft: () => viewport.pan(-PAN_STEP, 0),
      arrowright: () => viewport.pan(PAN_STEP, 0),
      arrowup: () => viewport.pan(0, -PAN_STEP),
      arrowdown: () => viewport.pan(0, PAN_STEP),
      "+": () => this.#zoomBy(ZOOM_STEP),
      "=": () => this.#zoomBy(ZOOM_STEP),
      "-": () => this.#zoomBy(1 / ZOOM_STEP),
      0: () => viewport.reset(),
      n: () => this.#selectNext(1),
      p: () => this.#selectNext(-1),
    });
    bindKeys(d3.select("#search"), { enter: () => this.#scene.matches && this.#selectNext(1) });
    bindKeys(d3.select("#network"), {
      escape: () => {
        this.#controls.setValues({ query: "" });
        this.#selectNode(null);
      },
    });
    bindKeys(d3.select(document.body), { "/": () => document.getElementById("search").focus() });
  }
}

/** @param {Record<string, () => void>} actions by the key's name in lower case */
function bindKeys(selection, actions) {
  selection.on("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isTyping = event.target.type === "search" && event.key.length === 1;
    if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  });
}
