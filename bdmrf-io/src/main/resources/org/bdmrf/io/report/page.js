// Builds the page from its data, which PageData.java writes.

import { drawDistributions } from "./distributions.js";
import { addFigureButtons, createFileName } from "./download.js";
import { Explorer } from "./explorer.js";
import { drawGrid } from "./grid.js";
import { readColumn, Table } from "./table.js";

/** A figure is this much larger on screen than on paper. */
const SCREEN_PIXELS_PER_UNIT = 1.3;

const CONTENT_RENDERERS = {
  paragraph: (parent, { text }) => parent.append("p").text(text),
  rows: (parent, { columns }, { fileName }) => {
    const container = parent.append("div").style("max-width", `${Math.max(3, columns.length) * 220}px`);
    new Table(container, "rows", fileName).setData(columns.map(readColumn));
  },
  illustration: drawIllustration,
  grid: drawGrid,
  distributions: drawDistributions,
};

function drawIllustration(parent, { svg }, { fileName }) {
  const element = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg");
  const width = `${SCREEN_PIXELS_PER_UNIT * element.viewBox.baseVal.width}px`;
  const figure = parent.append("figure").attr("class", "illustration").style("--screen-width", width);
  figure.append(() => element);
  addFigureButtons(figure.append("div").attr("class", "buttons"), fileName, () => element);
}

function drawFindings({ findings, notes }) {
  const list = d3.select("#findings dl");
  for (const [heading, text] of findings) {
    list.append("dt").text(heading);
    list.append("dd").text(text);
  }
  d3.select("#notes")
    .selectAll("li")
    .data(notes)
    .join("li")
    .text((note) => note);
}

function drawSections({ sections, palette }) {
  for (const [index, { title, contents }] of sections.entries()) {
    const section = d3
      .select("main")
      .insert("section", "#methods")
      .attr("id", `section-${index + 1}`);
    section.append("h2").text(title);
    for (const content of contents)
      CONTENT_RENDERERS[content.type](section, content, { palette, fileName: createFileName(title) });
  }
  for (const section of document.querySelectorAll("section")) {
    d3.select("nav").append("a").attr("href", `#${section.id}`).text(section.querySelector("h2").textContent);
  }
}

function drawMethods({ methods, references }) {
  const prose = d3.select("#methods .prose");
  prose.append("p").text(methods);
  for (const reference of references) prose.append("p").attr("class", "reference").text(reference);
  const status = d3.select("#methods [role=status]");
  d3.select("#copy").on("click", async () => {
    try {
      await navigator.clipboard.writeText([methods, ...references].join("\n\n"));
      status.text("Copied.");
    } catch {
      getSelection().selectAllChildren(document.querySelector("#methods .prose"));
      status.text("Selected; the browser leaves the copying to you.");
    }
  });
}

const report = JSON.parse(document.getElementById("data").textContent);
drawFindings(report);
new Explorer(report);
drawSections(report);
drawMethods(report);
