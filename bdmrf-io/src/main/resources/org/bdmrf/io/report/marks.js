// The marks that the network and its legend share; as in Svg.java.

import { FOREGROUND } from "./surface.js";

/** @import { Surface } from "./surface.js" */

/** The corners of the shapes that tell blocks apart. No corners make a circle. */
export const SHAPE_CORNERS = [0, 4, 3, 5, 6];

/** @param {"solid" | "dashed" | "dotted"} pattern */
export function createStroke(stroke, width, pattern, opacity = 1) {
  const dash = { dashed: [5 + 1.5 * width, 2 + 0.3 * width], dotted: [0.1, 2 + 1.6 * width] }[pattern];
  return { stroke, width, dash, round: pattern === "dotted", opacity };
}

/** @param {Surface} surface */
export function drawPolyline(surface, points, style) {
  surface.drawPath((path) => {
    for (const [index, [x, y]] of points.entries()) path[index ? "lineTo" : "moveTo"](x, y);
    if (style.fill) path.closePath();
  }, style);
}

/** @param {Surface} surface */
export function drawCircle(surface, x, y, radius, style) {
  surface.drawPath((path) => path.arc(x, y, radius, 0, 2 * Math.PI), style);
}

/** Draws an arrowhead whose tip is at x and y. */
export function drawArrowhead(surface, { x, y, angle, length }, style) {
  const [cos, sin] = [length * Math.cos(angle), length * Math.sin(angle)];
  const corners = [0.42, -0.42].map((side) => [x - cos - side * sin, y - sin + side * cos]);
  drawPolyline(surface, [[x, y], ...corners], style);
}

export function drawShape(surface, shape, x, y, radius, { fill, opacity = 1 }) {
  const cornerCount = SHAPE_CORNERS[shape % SHAPE_CORNERS.length];
  const style = { fill, opacity, stroke: "#555555", width: Math.min(0.8, radius / 10) };
  const angles = d3.range(cornerCount).map((corner) => (Math.PI * (2 * corner + 1)) / cornerCount);
  if (cornerCount)
    drawPolyline(
      surface,
      angles.map((angle) => [x + radius * Math.sin(angle), y + radius * Math.cos(angle)]),
      style,
    );
  else drawCircle(surface, x, y, radius, style);
}

/** Draws a pale ring, dark for a fraction of a turn clockwise from the top. */
export function drawRing(surface, x, y, radius, fraction, opacity = 1) {
  const [top, middle, width] = [-Math.PI / 2, 0.87 * radius, 0.26 * radius];
  drawCircle(surface, x, y, middle, { fill: "#ffffff", stroke: "#dcdcdc", width, opacity });
  if (fraction > 0) {
    surface.drawPath((path) => path.arc(x, y, middle, top, top + 2 * Math.PI * fraction), {
      stroke: FOREGROUND,
      width,
      opacity,
    });
  }
}
