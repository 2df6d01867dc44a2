// The panel beside the network: search results or the selected node, and the legend.

import { formatInteger, formatNumber } from "./format.js";
import { getOtherEnd } from "./graph.js";
import { createLineMark, MARK_WIDTH } from "./legend.js";
import { SvgSurface } from "./surface.js";

const MAX_MATCHES = 40;

/** @param {import("./scene.js").Scene} scene */
export function drawDetails(scene, selectNode) {
  const details = d3.select("#details");
  const hadFocus = document.getElementById("details").contains(document.activeElement);
  details.text("");
  if (scene.selected) {
    drawNodeFacts(details, scene);
    drawNeighbors(details, scene, selectNode);
  } else if (scene.matches) {
    const { length } = scene.matches;
    details.append("h3").text(`${formatInteger(length)} ${length === 1 ? "match" : "matches"}`);
    const list = details.append("ul").attr("id", "matches");
    for (const node of scene.matches.slice(0, MAX_MATCHES)) addNodeButton(list.append("li"), node, selectNode);
  }
  if (hadFocus)
    details
      .select("h3")
      .attr("tabindex", -1)
      .each((_, index, elements) => /** @type {HTMLElement} */ (elements[index]).focus());
}

/** @param {import("./legend.js").LegendGroup[]} groups */
export function drawLegend(groups) {
  const legend = d3.select("#legend").text("");
  for (const { heading, definition, entries } of groups) {
    legend.append("h3").text(heading);
    if (definition) legend.append("p").attr("class", "hint").text(definition);
    const list = legend.append("ul");
    for (const [text, drawMark] of entries) addMarkedItem(list, drawMark).append("span").text(text);
  }
}

function drawNodeFacts(details, { graph, selected }) {
  details.append("h3").attr("class", "name").text(selected.label);
  const facts = details.append("ul");
  for (const { name, heading, numeric, values } of graph.nodeColumns) {
    const value = values[selected.index];
    if (value !== "" && (!numeric || name === "strength" || name.endsWith("predictability"))) {
      facts
        .append("li")
        .text(heading)
        .append("span")
        .attr("class", "number")
        .text(numeric ? formatNumber(value) : value);
    }
  }
}

function drawNeighbors(details, { selected, selectedEdges }, selectNode) {
  details.append("h3").text(`Neighbors shown: ${selectedEdges.length}`);
  const list = details.append("ul").attr("id", "neighbors");
  for (const edge of selectedEdges) {
    const item = addMarkedItem(list, createLineMark(edge.style.color, 2.5, edge.style.pattern));
    const role = edge.from === edge.to ? "itself" : edge.to === selected ? "parent" : "child";
    const remarks = [edge.direction === "directed" && role, edge.verdict !== "present" && edge.verdict];
    addNodeButton(item, getOtherEnd(edge, selected), selectNode);
    item.append("span").attr("class", "hint").text(remarks.filter(Boolean).join(", "));
    item.append("span").attr("class", "number").text(formatNumber(edge.strength));
  }
}

function addNodeButton(parent, node, selectNode) {
  parent
    .append("button")
    .attr("class", "link")
    .text(node.label)
    .on("click", () => selectNode(node));
}

function addMarkedItem(list, drawMark) {
  const item = list.append("li");
  const svg = item.append("svg").attr("width", MARK_WIDTH).attr("height", 16).attr("aria-hidden", true);
  drawMark(new SvgSurface(svg), MARK_WIDTH / 2, 8);
  return item;
}
