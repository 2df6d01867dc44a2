// Explains the marks that a scene uses, and no others.

import { formatInteger, truncate } from "./format.js";
import { UNLINKED_COLORS } from "./graph.js";
import { createStroke, drawArrowhead, drawPolyline, drawRing, drawShape, SHAPE_CORNERS } from "./marks.js";
import { CURVE_NOTE, MIN_RING_RADIUS } from "./painter.js";
import { FOREGROUND } from "./surface.js";

/**
 * @typedef {(surface: import("./surface.js").Surface, x: number, y: number) => void} Mark drawn around x and y
 * @typedef {{ heading: string, definition?: string, entries: [string, Mark][] }} LegendGroup
 */

export const MARK_WIDTH = 26;

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("./viewport.js").Frame} frame
 * @returns {LegendGroup[]}
 */
export function createLegend({ graph, edges, palette, colorGrouping, shapeGrouping }, frame) {
  const colors = palette.groups;
  const groups = [describeGrouping(colorGrouping, colors.length, (part) => createShapeMark(0, colors[part]))];
  if (shapeGrouping)
    groups.push(describeGrouping(shapeGrouping, SHAPE_CORNERS.length, (part) => createShapeMark(part, "#ffffff")));
  if (edges.length) groups.push({ heading: "Edge", entries: listEdgeKinds(edges, palette) });
  if (edges.some((edge) => edge.linked)) {
    const { definition } = graph.edgeColumns.find(({ name }) => name === "strength");
    groups.push({ heading: "Strength", definition, entries: listStrengths(frame) });
  }
  if (graph.hasRings && frame.radius >= MIN_RING_RADIUS) {
    groups.push({
      heading: "Ring",
      definition: "The dark part shows how well the neighbors predict the variable.",
      entries: [["predictability (full ring = 1)", (surface, x, y) => drawRing(surface, x, y, 7, 0.35)]],
    });
  }
  return groups;
}

/** @returns {LegendGroup} */
function describeGrouping({ heading, definition, levels }, maxCount, createMark) {
  const entries = levels.slice(0, maxCount).map((level, part) => [truncate(level, 48), createMark(part)]);
  if (levels.length > maxCount)
    entries.push([`repeating for ${formatInteger(levels.length - maxCount)} more`, () => {}]);
  return { heading, definition, entries };
}

/** @returns {[string, Mark][]} */
function listEdgeKinds(edges, palette) {
  const hasSign = (sign) => (edge) => edge.linked && edge.sign === sign;
  const negativePattern = edges.some(({ style }) => style.pattern === "dashed") ? "dashed" : "solid";
  /** @type {[string, (edge: any) => boolean, Mark][]} */
  const kinds = [
    ["positive", hasSign("positive"), createLineMark(palette.positive, 2.5)],
    ["negative", hasSign("negative"), createLineMark(palette.negative, 2.5, negativePattern)],
    ["no sign", hasSign("unsigned"), createLineMark(palette.unsigned, 2.5)],
    ["not tested", ({ style }) => style.pattern === "dotted", createLineMark(FOREGROUND, 2, "dotted")],
    ["undecided", ({ verdict }) => verdict === "undecided", createLineMark(UNLINKED_COLORS.undecided, 1)],
    ["absent", ({ verdict }) => verdict === "absent", createLineMark(UNLINKED_COLORS.absent, 1)],
    ["not linear", ({ style }) => style.note === CURVE_NOTE, createTextMark(CURVE_NOTE, 16)],
    ["transient, in this fraction of rows", ({ style }) => style.note.endsWith("%"), createTextMark("%", 11)],
    ["directed", ({ style }) => style.arrowhead > 0, drawArrowMark],
  ];
  return kinds.filter(([, test]) => edges.some(test)).map(([text, , mark]) => [text, mark]);
}

/** @returns {[string, Mark][]} */
function listStrengths({ layout, marks }) {
  return [0.2, 0.5, 1].map((fraction) => [
    d3.format(".2~r")(fraction * layout.maxStrength),
    createLineMark(FOREGROUND, fraction * layout.maxEdgeWidth * marks),
  ]);
}

/**
 * @param {"solid" | "dashed" | "dotted"} pattern
 * @returns {Mark}
 */
export function createLineMark(color, width, pattern = "solid") {
  return (surface, x, y) =>
    drawPolyline(
      surface,
      [-0.5, 0.5].map((side) => [x + side * MARK_WIDTH, y]),
      createStroke(color, width, pattern),
    );
}

/** @returns {Mark} */
function createShapeMark(shape, fill) {
  return (surface, x, y) => drawShape(surface, shape, x, y, 6, { fill });
}

/** @returns {Mark} */
function createTextMark(text, size) {
  return (surface, x, y) => surface.drawText(text, x, y, { size, anchor: "middle" });
}

function drawArrowMark(surface, x, y) {
  createLineMark(FOREGROUND, 1)(surface, x, y);
  drawArrowhead(surface, { x: x + MARK_WIDTH / 2, y, angle: 0, length: 8 }, { fill: FOREGROUND });
}
