// The form above the network. Its values are the explorer's only state, so the two cannot disagree.

import { VERDICTS } from "./graph.js";

/** Browsers limit how often a page may replace its history entry. */
const SAVE_DELAY_MS = 350;

export class Controls {
  #form = document.querySelector("form");
  #saveTimer = 0;

  /**
   * Offers the choices that the graphs have, and restores those of the history entry.
   * @param {{ name: string, ordered: boolean, layout: any }} series
   * @param {import("./graph.js").Graph[]} graphs
   */
  constructor({ name, ordered, layout }, graphs, onChange) {
    const edges = graphs.flatMap((graph) => graph.edges);
    const listValues = (key) => [...new Set(edges.map((edge) => edge[key]))];
    addSeriesControl(name, ordered, graphs);
    for (const key of ["blocks", "direction", "sign"]) this.#addOptions(key, listValues(key).sort());
    const verdicts = Object.keys(VERDICTS).filter((verdict) => listValues("verdict").includes(verdict));
    this.#addOptions("verdict", verdicts.includes("undecided") ? ["edges and undecided", ...verdicts] : verdicts);
    this.#addOptions("color", [
      ...new Set(graphs.flatMap((graph) => graph.groupings.map((grouping) => grouping.name))),
    ]);
    d3.select("#threshold")
      .attr("max", layout.maxStrength)
      .attr("step", d3.tickStep(0, layout.maxStrength, 100));
    this.setValues(history.state ?? {});
    d3.select(this.#form)
      .on("input", onChange)
      .on("submit", (event) => event.preventDefault());
    // A link to a section makes a new history entry.
    addEventListener("hashchange", () => this.save());
  }

  /** @returns {Record<string, string>} */
  getValues() {
    return Object.fromEntries([...new FormData(this.#form)].map(([name, value]) => [name, String(value)]));
  }

  /** Ignores a value that the control does not offer, as after the report was written again. */
  setValues(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.#form[name];
      if (control?.type === "checkbox") control.checked = Boolean(value);
      else if (control && (!control.options || [...control.options].some((option) => option.value === value)))
        control.value = value;
    }
  }

  /** Keeps only the choice of network. */
  reset() {
    const { view } = this.getValues();
    this.#form.reset();
    this.setValues({ view, selected: "" });
  }

  /** Stores the values in the history entry, for Back and Reload. */
  save() {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => history.replaceState(this.getValues(), ""), SAVE_DELAY_MS);
  }

  /** Hides the control unless there is something to choose. */
  #addOptions(name, values) {
    const select = /** @type {HTMLSelectElement} */ (this.#form.elements.namedItem(name));
    for (const value of values) select.add(new Option(value, value));
    select.parentElement.hidden = values.length < 2;
  }
}

/** A slider for networks along a scale, and otherwise tabs. */
function addSeriesControl(name, ordered, graphs) {
  const group = d3
    .select("#series")
    .attr("aria-label", name)
    .property("hidden", graphs.length < 2);
  group.append("b").text(name);
  if (ordered) {
    group
      .append("input")
      .attr("type", "range")
      .attr("name", "view")
      .attr("aria-label", name)
      .attr("max", graphs.length - 1)
      .attr("value", 0);
    group.append("output");
    return;
  }
  const tabs = group.selectAll("label").data(graphs).join("label").attr("class", "tab");
  tabs
    .append("input")
    .attr("type", "radio")
    .attr("name", "view")
    .attr("class", "visually-hidden")
    .attr("value", (_, index) => index)
    .attr("checked", (_, index) => (index ? null : ""));
  tabs.append("span").text((graph) => graph.title);
}
