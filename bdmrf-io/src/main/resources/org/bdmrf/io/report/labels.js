// Labels as many of the visible nodes as there is room for, so that zooming in reveals more.

import { drawCircle, drawPolyline } from "./marks.js";
import { FOREGROUND, measureText } from "./surface.js";

/**
 * @import { Surface } from "./surface.js"
 * @import { Frame } from "./viewport.js"
 */

const MAX_LABELS = 100;
const MAX_LABELS_WHEN_DENSE = 50;
const LINE_HEIGHT = 1.15;

/**
 * Draws the regions' captions, and then labels for the first nodes.
 * @param {Surface} surface
 * @param {Frame} frame
 */
export function drawLabels(surface, frame, nodes, selected) {
  const visible = nodes.filter(frame.shows);
  const candidates = visible.slice(0, visible.length > 3 * MAX_LABELS ? MAX_LABELS_WHEN_DENSE : MAX_LABELS);
  const occupied = candidates.map((node) =>
    createBox(frame.x(node), frame.y(node), 1.4 * frame.radius, 1.4 * frame.radius),
  );
  occupied.push(...frame.layout.regions.map((region) => drawCaption(surface, frame, region)));
  const isInside = (box) => box.left >= 0 && box.right <= frame.width && box.top >= 0 && box.bottom <= frame.height;

  for (const node of candidates) {
    const style = { size: frame.fontSize, bold: node === selected, halo: true };
    const lines = node.placement?.lines ?? [node.shortLabel];
    const width = Math.max(...lines.map((line) => measureText(line, style)));
    const positions = listLabelPositions(frame, node, width, LINE_HEIGHT * style.size * lines.length);
    const free = positions.find((box) => isInside(box) && !occupied.some((other) => overlaps(box, other)));
    const box = free ?? (node === selected ? positions[0] : null);
    if (box) {
      occupied.push(box);
      drawLeader(surface, frame, node, box, visible.length > candidates.length);
      drawLines(surface, lines, box, style);
    }
  }
}

/** Returns the caption's box. */
function drawCaption(surface, frame, { caption, left, top }) {
  const style = { size: Math.min(12, 9.5 * frame.unit), bold: true, halo: true };
  const [x, y] = [frame.x({ x: left }) + 6, frame.y({ y: top }) + style.size];
  const width = measureText(caption, style);
  surface.drawText(caption, x, y, style);
  return createBox(x + width / 2, y, width, style.size);
}

/** The figure's own position for the label first, then those around the node. */
function listLabelPositions(frame, node, width, height) {
  const [x, y] = [frame.x(node), frame.y(node)];
  const positions = d3
    .cross([1, -1, 0], [0, 1, -1])
    .filter(([right, down]) => right || down)
    .map(([right, down]) => {
      const distance = (right && down ? 0.75 : 1) * frame.radius + 3;
      const box = createBox(x + right * (distance + width / 2), y + down * (distance + height / 2), width, height);
      return { ...box, side: right, leader: false };
    });
  if (node.placement) {
    const { box: planned, side, leader } = node.placement;
    const scaleOffset = (offset, plannedSize, size) => {
      const clearance = Math.abs(offset) - plannedSize / 2;
      const growth = frame.radius / frame.layout.radius;
      return clearance > 0 ? Math.sign(offset) * (clearance * growth + size / 2) : (offset * size) / plannedSize;
    };
    const [dx, dy] = [scaleOffset(planned[0], planned[2], width), scaleOffset(planned[1], planned[3], height)];
    positions[leader ? "push" : "unshift"]({ ...createBox(x + dx, y + dy, width, height), side, leader });
  }
  return positions;
}

function createBox(x, y, width, height) {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function overlaps(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Shows whose label it is: by an outline if few nodes have one, by a line if it stands off. */
function drawLeader(surface, frame, node, box, isOutlined) {
  const [x, y] = [frame.x(node), frame.y(node)];
  const style = { stroke: FOREGROUND, width: 0.8 };
  if (isOutlined) drawCircle(surface, x, y, frame.radius + 1, style);
  if (box.leader) {
    const dx = Math.max(box.left, Math.min(box.right, x)) - x;
    const dy = Math.max(box.top, Math.min(box.bottom, y)) - y;
    const start = frame.radius / Math.hypot(dx, dy);
    drawPolyline(
      surface,
      [start, 1].map((along) => [x + along * dx, y + along * dy]),
      style,
    );
  }
}

function drawLines(surface, lines, box, style) {
  const x = [box.right, (box.left + box.right) / 2, box.left][box.side + 1];
  const anchor = ["end", "middle", "start"][box.side + 1];
  for (const [index, line] of lines.entries()) {
    surface.drawText(line, x, box.top + (index + 0.5) * LINE_HEIGHT * style.size, { ...style, anchor });
  }
}
