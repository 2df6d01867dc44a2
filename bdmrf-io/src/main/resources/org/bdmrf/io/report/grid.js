// The bootstrap's grids of which pairs differ.

import { measureText } from "./surface.js";

export function drawGrid(parent, { title, labels, marked }, { palette }) {
  if (labels.length < 2) return;
  const [cell, top] = [15, 46];
  const names = labels.map((label, index) => `${label}  ${index + 1}`);
  const left = 10 + Math.max(...names.map((name) => measureText(name, { size: 12 })));
  const [width, height] = [Math.max(left + cell * labels.length, left + 120), top + cell * labels.length + 12];
  const svg = parent
    .append("svg")
    .attr("class", "chart")
    .attr("width", width)
    .attr("viewBox", [0, 0, width, height])
    .style("vertical-align", "top")
    .attr("role", "img")
    .attr("aria-label", `${title}: which pairs differ`);
  svg.append("text").attr("x", left).attr("y", 20).attr("font-weight", "bold").text(title);
  names.forEach((name, row) => {
    svg
      .append("text")
      .attr("x", left - 6)
      .attr("y", top + cell * row + 11)
      .attr("text-anchor", "end")
      .text(name);
    svg
      .append("text")
      .attr("x", left + cell * row + 7)
      .attr("y", top - 5)
      .attr("text-anchor", "middle")
      .attr("font-size", 9)
      .text(row + 1);
    marked[row].forEach((differs, column) => {
      if (row === column) return;
      svg
        .append("rect")
        .attr("x", left + cell * column)
        .attr("y", top + cell * row)
        .attr("width", cell - 1)
        .attr("height", cell - 1)
        .attr("fill", differs ? palette.positive : "#e6e8eb")
        .append("title")
        .text(`${labels[row]} against ${labels[column]}`);
    });
  });
}
