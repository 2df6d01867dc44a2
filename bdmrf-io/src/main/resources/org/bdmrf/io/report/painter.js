// Draws a scene's regions, edges and nodes; as in NetworkPanel.java.

import { drawLabels } from "./labels.js";
import { createStroke, drawArrowhead, drawPolyline, drawRing, drawShape } from "./marks.js";

/**
 * @import { Scene } from "./scene.js"
 * @import { Surface } from "./surface.js"
 * @import { Frame } from "./viewport.js"
 */

export const CURVE_NOTE = "~";

/** The radius of a self-loop, in node radii. */
const LOOP_SIZE = 0.95;

/** Below this radius a ring cannot be read. */
export const MIN_RING_RADIUS = 4.5;

/**
 * @param {Surface} surface
 * @param {Frame} frame
 * @param {Scene} scene
 */
export function drawScene(surface, frame, scene) {
  const { graph, selected, highlighted } = scene;
  const edges = scene.edges.filter(frame.crosses);
  for (const { left, top, width, height } of frame.layout.regions) {
    const trace = (path) =>
      path.rect(frame.x({ x: left }), frame.y({ y: top }), frame.unit * width, frame.unit * height);
    surface.drawPath(trace, { fill: "#fbfbfb", stroke: "#dddddd", width: 0.6 });
  }
  if (!highlighted) {
    drawLayer(surface, frame, scene, graph.nodes, edges, (opacity) => opacity);
    drawLabels(surface, frame, graph.labelOrder, selected);
    return;
  }
  drawLayer(surface, frame, scene, graph.nodes, edges, (opacity) => 0.15 * opacity);
  const enlarged = {
    ...frame,
    radius: Math.max(frame.radius, 5),
    marks: Math.max(frame.marks, 4 / frame.layout.radius),
  };
  drawLayer(surface, enlarged, scene, highlighted, scene.selectedEdges ?? [], (opacity) => Math.max(0.7, opacity));
  drawLabels(surface, enlarged, highlighted, selected);
}

/** Draws edges, the strongest on top, and then nodes. A dimmed layer has no text. */
function drawLayer(surface, frame, scene, nodes, edges, adjustOpacity) {
  const opacity = adjustOpacity(1);
  const middles = edges
    .toReversed()
    .map((edge) => ({ edge, ...drawEdge(surface, frame, edge, adjustOpacity(edge.style.opacity)) }));
  for (const node of nodes.filter(frame.shows)) drawNode(surface, frame, scene, node, opacity);
  for (const { edge, x, y } of opacity === 1 ? middles : []) {
    const text = `${scene.labelsEdges ? d3.format(".2f")(edge.strength) : ""} ${edge.style.note}`.trim();
    const size = (text === CURVE_NOTE ? 1.3 : 0.8) * frame.fontSize;
    if (text) surface.drawText(text, x, y, { size, anchor: "middle", halo: true });
  }
}

/** Returns the position for the edge's text. */
function drawEdge(surface, frame, edge, opacity) {
  const { color, width, pattern } = edge.style;
  const stroke = createStroke(color, width * frame.marks, pattern, opacity);
  const { head, middle } = (edge.from === edge.to ? drawLoop : drawLine)(surface, frame, edge, stroke);
  if (head.length) drawArrowhead(surface, head, { fill: color, opacity });
  return middle;
}

/** Draws an edge up to its arrowhead. */
function drawLine(surface, frame, { from, to, style }, stroke) {
  const [x, y] = [frame.x(from), frame.y(from)];
  const [dx, dy] = [frame.x(to) - x, frame.y(to) - y];
  const distance = Math.hypot(dx, dy) || 1;
  const length = style.arrowhead * frame.marks;
  const offset = style.parallel ? 0.5 * frame.radius : 0;
  const locate = (along) => ({
    x: x + (along * dx - offset * dy) / distance,
    y: y + (along * dy + offset * dx) / distance,
  });
  const ends = [frame.radius, distance - frame.radius - length].map(locate);
  drawPolyline(
    surface,
    ends.map((end) => [end.x, end.y]),
    stroke,
  );
  return {
    head: { ...locate(distance - frame.radius), angle: Math.atan2(dy, dx), length },
    middle: locate((length ? 0.6 : 0.5) * distance),
  };
}

/** The same for a self-loop. */
function drawLoop(surface, frame, { from: node, style }, stroke) {
  const direction = node.placement?.loopDirection ?? -Math.PI / 2;
  const radius = LOOP_SIZE * frame.radius;
  const x = frame.x(node) + Math.hypot(frame.radius, radius) * Math.cos(direction);
  const y = frame.y(node) + Math.hypot(frame.radius, radius) * Math.sin(direction);
  const locate = (angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) });
  const sweep = Math.PI - Math.atan2(1, LOOP_SIZE);
  const headAngle = Math.min(1.2, (style.arrowhead * frame.marks) / radius);
  const end = direction + sweep;
  surface.drawPath((path) => path.arc(x, y, radius, direction - sweep, end - headAngle), stroke);
  return {
    head: { ...locate(end), angle: end - headAngle / 2 + Math.PI / 2, length: headAngle * radius },
    middle: locate(direction),
  };
}

function drawNode(surface, frame, { graph, palette, colorGrouping, shapeGrouping }, node, opacity) {
  const [x, y] = [frame.x(node), frame.y(node)];
  const hasRing = graph.hasRings && frame.radius >= MIN_RING_RADIUS;
  const fill = palette.groups[colorGrouping.codes[node.index] % palette.groups.length];
  if (hasRing) drawRing(surface, x, y, frame.radius, node.ring, opacity);
  drawShape(surface, shapeGrouping?.codes[node.index] ?? 0, x, y, frame.radius * (hasRing ? 0.74 : 1), {
    fill,
    opacity,
  });
}
