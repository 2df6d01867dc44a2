// Tables that the reader can search, sort and save.

import { saveCsv } from "./download.js";
import { compareNames, contains, formatNumber } from "./format.js";
import { addPager } from "./pager.js";

/**
 * @typedef {object} Column
 * @property {string} name as in CSV files
 * @property {string} heading
 * @property {any[]} values with "" where one is missing
 * @property {boolean} [numeric]
 * @property {string} [definition]
 * @property {(row: number) => void} [onClick] makes the cells buttons
 */

/** A larger table is printed in parts, each with the headings. */
const MAX_PRINTED_COLUMNS = 10;
const MAX_PRINTED_ROWS = 25;

/** @returns {Column} */
export function readColumn({ name, heading, definition, values, levels, codes }) {
  return { name, heading, definition, numeric: !levels, values: values ?? codes.map((code) => levels[code] ?? "") };
}

/** Keeps the reader's search and sort order when its data change. */
export class Table {
  /** @type {Column[]} */
  #columns = [];
  /** @type {number[]} */
  #rows = [];
  #order = { name: "", descending: false };
  #body;
  #definitions;
  #pager;

  constructor(parent, noun, fileName) {
    this.#body = parent.append("div").attr("class", "scroller").attr("tabindex", 0);
    this.#definitions = parent.append("p").attr("class", "hint definitions");
    this.#pager = addPager(parent, {
      noun,
      pageSize: 15,
      printSize: 150,
      find: (query) => this.#findRows(query),
      draw: (rows, isPrinting) => this.#draw(rows, isPrinting),
    });
    this.#pager.buttons
      .append("button")
      .attr("class", "save")
      .text("Save CSV")
      .on("click", () => this.#save(fileName));
  }

  /**
   * @param {Column[]} columns
   * @param {number[]} rows those to list
   */
  setData(columns, rows = d3.range(columns[0].values.length)) {
    this.#columns = columns;
    this.#rows = rows;
    this.#definitions.text("");
    for (const { heading, definition } of columns.filter((column) => column.definition)) {
      this.#definitions.append("b").text(`${heading}: `);
      this.#definitions.append("span").text(`${definition} `);
    }
    this.#pager.refresh();
  }

  #findRows(query) {
    const texts = this.#columns.filter((column) => !column.numeric);
    const rows = this.#rows.filter((row) => !query || texts.some(({ values }) => contains(values[row], query)));
    const column = this.#columns.find(({ name }) => name === this.#order.name);
    if (!column) return rows;
    const { values } = column;
    const compare = column.numeric ? d3.ascending : compareNames;
    const sign = this.#order.descending ? -1 : 1;
    return rows.sort(
      (a, b) => Number(values[a] === "") - Number(values[b] === "") || sign * compare(values[a], values[b]),
    );
  }

  #draw(rows, isPrinting) {
    const parts = isPrinting ? d3.cross(splitColumns(this.#columns), splitRows(rows)) : [[this.#columns, rows]];
    const tables = this.#body.selectAll("table").data(parts).join("table");
    tables.each(([columns, partRows], index, elements) => {
      const table = d3.select(elements[index]);
      this.#drawHeadings(table, columns);
      drawRows(table.selectAll("tbody").data([0]).join("tbody"), columns, partRows);
    });
  }

  /** Reuses the buttons, so that the one that sorted keeps the focus. */
  #drawHeadings(table, columns) {
    const { name, descending } = this.#order;
    const line = table.selectAll("thead").data([0]).join("thead").selectAll("tr").data([0]).join("tr");
    const headings = line
      .selectAll("th")
      .data(columns)
      .join("th")
      .attr("scope", "col")
      .classed("number", (column) => column.numeric)
      .attr("aria-sort", (column) => (column.name !== name ? null : descending ? "descending" : "ascending"));
    headings
      .selectAll("button")
      .data((column) => [column])
      .join("button")
      .text((column) => column.heading)
      .attr("title", (column) => column.definition || null)
      .on("click", (_, column) => {
        this.#order = { name: column.name, descending: column.name === name ? !descending : column.numeric };
        this.#pager.refresh();
      });
  }

  #save(fileName) {
    const rows = this.#pager.getItems().map((row) => this.#columns.map(({ values }) => values[row]));
    saveCsv(fileName, [this.#columns.map(({ name }) => name), ...rows]);
  }
}

function splitRows(rows) {
  return d3
    .range(0, Math.max(1, rows.length), MAX_PRINTED_ROWS)
    .map((start) => rows.slice(start, start + MAX_PRINTED_ROWS));
}

function drawRows(body, columns, rows) {
  body.text("");
  for (const row of rows) {
    const line = body.append("tr");
    for (const { numeric, values, onClick } of columns) {
      let cell = line
        .append("td")
        .classed("number", numeric)
        .classed("long", !numeric && values[row].length > 40);
      if (onClick)
        cell = cell
          .append("button")
          .attr("class", "link")
          .on("click", () => onClick(row));
      cell.text(numeric ? formatNumber(values[row]) : values[row]);
    }
  }
}

/**
 * Parts of about equal width that fit a page, each starting with the columns that name the row.
 * @param {Column[]} columns
 */
function splitColumns(columns) {
  const keyCount = Math.max(1, columns.filter((column) => column.onClick).length);
  const rest = columns.slice(keyCount);
  const partCount = Math.max(1, Math.ceil(rest.length / (MAX_PRINTED_COLUMNS - keyCount)));
  const size = Math.ceil(rest.length / partCount);
  return d3
    .range(partCount)
    .map((part) => [...columns.slice(0, keyCount), ...rest.slice(part * size, (part + 1) * size)]);
}
