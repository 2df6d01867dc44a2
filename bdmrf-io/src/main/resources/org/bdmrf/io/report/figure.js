// A scene as an SVG figure that stands alone: with its title, its filters and its legend.

import { createLegend, MARK_WIDTH } from "./legend.js";
import { drawScene } from "./painter.js";
import { measureText, SvgSurface } from "./surface.js";

const FIGURE_MARGIN = 16;
const LEGEND_INDENT = 88;
const LEGEND_ROW_HEIGHT = 19;
const LEGEND_TEXT = { size: 10.5 };

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("./viewport.js").Frame} frame
 * @returns {SVGSVGElement}
 */
export function createFigure(scene, frame) {
  const { title } = scene.graph;
  const { width } = frame;
  const top = title ? 28 : 0;
  const svg = d3.create("svg").attr("role", "img");
  svg.append("title").text(title || "Network");
  const background = svg.append("rect").attr("fill", "#ffffff");
  const surface = new SvgSurface(svg);
  if (title) surface.drawText(title, FIGURE_MARGIN, 17, { size: 13, bold: true });
  // A nested svg element clips what lies outside the frame.
  const picture = svg.append("svg").attr("y", top).attr("width", width).attr("height", frame.height);
  drawScene(new SvgSurface(picture), frame, scene);
  const filters = scene.filters
    ? [{ heading: "Showing", entries: scene.filters.split("; ").map((text) => [text]) }]
    : [];
  const height = drawLegendRows(surface, [...createLegend(scene, frame), ...filters], top + frame.height, width);
  background.attr("width", width).attr("height", height);
  svg
    .attr("viewBox", `0 0 ${width} ${height}`)
    .attr("width", `${width / 4}mm`)
    .attr("height", `${height / 4}mm`);
  return svg.node();
}

/** Draws a legend in rows that wrap, and returns where it ends. */
function drawLegendRows(surface, groups, top, width) {
  let y = top;
  for (const { heading, entries } of groups) {
    let x = LEGEND_INDENT;
    y += LEGEND_ROW_HEIGHT;
    surface.drawText(heading, FIGURE_MARGIN, y, { ...LEGEND_TEXT, bold: true });
    for (const [text, drawMark] of entries) {
      const markWidth = drawMark ? MARK_WIDTH + 4 : 0;
      const entryWidth = markWidth + measureText(text, LEGEND_TEXT);
      if (x > LEGEND_INDENT && x + entryWidth > width - FIGURE_MARGIN) [x, y] = [LEGEND_INDENT, y + LEGEND_ROW_HEIGHT];
      drawMark?.(surface, x + MARK_WIDTH / 2, y);
      surface.drawText(text, x + markWidth, y, LEGEND_TEXT);
      x += entryWidth + 12;
    }
  }
  return y + LEGEND_ROW_HEIGHT;
}
