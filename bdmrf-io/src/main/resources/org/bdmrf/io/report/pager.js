// Lists of any length that stay quick, because only one page of them is ever drawn.

import { formatInteger } from "./format.js";

/**
 * Adds a search box and page buttons. In print, it lists the first items and says how many there are.
 * @template T
 * @param {object} options
 * @param {string} options.noun in the plural
 * @param {number} options.pageSize
 * @param {number} options.printSize
 * @param {(query: string) => T[]} options.find
 * @param {(page: T[], isPrinting: boolean) => void} options.draw
 */
export function addPager(parent, { noun, pageSize, printSize, find, draw }) {
  const controls = parent.insert("div", ":first-child").attr("class", "controls");
  const search = controls
    .append("input")
    .attr("type", "search")
    .attr("placeholder", "Search")
    .attr("autocomplete", "off");
  const status = controls.append("span").attr("class", "hint").attr("role", "status");
  const buttons = controls.append("span").attr("class", "buttons");
  const previous = buttons.append("button").text("Previous");
  const next = buttons.append("button").text("Next");
  /** @type {T[]} */
  let items = [];
  let first = 0;

  function showPage(start) {
    first = start;
    const end = Math.min(items.length, first + pageSize);
    const range = `${formatInteger(first + 1)}–${formatInteger(end)} of ${formatInteger(items.length)}`;
    status.text(end ? range : `No ${noun}`);
    previous.property("disabled", first === 0).property("hidden", items.length <= pageSize);
    next.property("disabled", end === items.length).property("hidden", items.length <= pageSize);
    draw(items.slice(first, end), false);
  }

  function showPrinted() {
    const query = search.property("value");
    const count = `${formatInteger(items.length)} ${noun}${query && ` that contain “${query}”`}`;
    status.text(
      items.length > printSize ? `The first ${printSize} of ${count}; the report on screen has all.` : query && count,
    );
    draw(items.slice(0, printSize), true);
  }

  function refresh() {
    items = find(search.property("value"));
    showPage(0);
  }

  search.attr("aria-label", `Search the ${noun}`).on("input", refresh);
  previous.on("click", () => showPage(first - pageSize));
  next.on("click", () => showPage(first + pageSize));
  addEventListener("beforeprint", showPrinted);
  addEventListener("afterprint", () => showPage(first));
  return { buttons, refresh, getItems: () => items };
}
