// Zooming and panning: turns the layout's units into pixels.

import { CanvasSurface } from "./surface.js";

/** @typedef {ReturnType<typeof createFrame>} Frame */

/** The layout, centered in a rectangle and then zoomed. */
export function createFrame(layout, width, height, transform = d3.zoomIdentity) {
  const fit = Math.min(width / layout.width, height / layout.height);
  const unit = fit * transform.k;
  const left = transform.applyX((width - fit * layout.width) / 2);
  const top = transform.applyY((height - fit * layout.height) / 2);
  // Marks grow more slowly than distances, so zooming in makes room.
  const marks = Math.min(fit * transform.k ** 0.65, 30 / layout.radius);
  const x = (point) => left + unit * point.x;
  const y = (point) => top + unit * point.y;
  const meets = (a, b, size) => Math.max(a, b) >= 0 && Math.min(a, b) <= size;
  const crosses = ({ from, to }) => meets(x(from), x(to), width) && meets(y(from), y(to), height);
  return {
    layout,
    width,
    height,
    unit,
    marks,
    x,
    y,
    crosses,
    radius: Math.max(1, marks * layout.radius),
    fontSize: Math.min(17, fit * layout.fontSize),
    shows: (node) => crosses({ from: node, to: node }),
    invert: ([pixelX, pixelY]) => ({ x: (pixelX - left) / unit, y: (pixelY - top) / unit }),
  };
}

/** Smaller text is hard to read on a screen. */
const MIN_SCREEN_FONT_SIZE = 11;

export class Viewport {
  #canvas;
  #layout;
  #draw;
  #isPending = false;
  #zoom = d3
    .zoom()
    .scaleExtent([0.7, 60])
    .clickDistance(4)
    // A plain wheel scrolls the page, as a reader passing over the network expects.
    .filter((event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button))
    .wheelDelta((event) => -Math.max(-0.5, Math.min(0.5, event.deltaY * (event.deltaMode ? 0.1 : 0.01))))
    .on("zoom", () => this.redraw());
  /** The canvas's size on screen, which it loses in print. */
  #size = { width: 0, height: 0 };

  /** @param {(surface: CanvasSurface, frame: Frame) => void} draw */
  constructor(canvas, layout, draw) {
    this.#canvas = canvas.call(this.#zoom);
    this.#layout = layout;
    this.#draw = draw;
    new ResizeObserver(() => this.redraw()).observe(canvas.node());
  }

  getFrame() {
    const element = this.#canvas.node();
    if (element.clientWidth) this.#size = { width: element.clientWidth, height: element.clientHeight };
    const frame = createFrame(this.#layout, this.#size.width, this.#size.height, d3.zoomTransform(element));
    return { ...frame, fontSize: Math.max(MIN_SCREEN_FONT_SIZE, frame.fontSize) };
  }

  /** The frame for a figure: what the screen shows if it is zoomed, and otherwise the layout's own. */
  getFigureFrame() {
    const { k, x, y } = d3.zoomTransform(this.#canvas.node());
    return k === 1 && x === 0 && y === 0
      ? createFrame(this.#layout, this.#layout.width, this.#layout.height)
      : this.getFrame();
  }

  /** Draws at the next screen refresh. */
  redraw() {
    if (this.#isPending) return;
    this.#isPending = true;
    requestAnimationFrame(() => {
      this.#isPending = false;
      const frame = this.getFrame();
      const element = this.#canvas.node();
      element.width = frame.width * devicePixelRatio;
      element.height = frame.height * devicePixelRatio;
      const context = element.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      this.#draw(new CanvasSurface(context), frame);
    });
  }

  pan(right, down) {
    const { k } = d3.zoomTransform(this.#canvas.node());
    this.#canvas.call(this.#zoom.translateBy, -right / k, -down / k);
  }

  /** Zooms about a node if there is one, so that it stays in view. */
  zoomBy(factor, node) {
    const frame = this.getFrame();
    this.#canvas.call(this.#zoom.scaleBy, factor, node && [frame.x(node), frame.y(node)]);
  }

  reset() {
    this.#canvas.call(this.#zoom.transform, d3.zoomIdentity);
  }

  reveal(node) {
    const frame = this.getFrame();
    if (!frame.shows(node)) this.pan(frame.x(node) - frame.width / 2, frame.y(node) - frame.height / 2);
  }

  findNode(event, graph) {
    const frame = this.getFrame();
    const { x, y } = frame.invert(d3.pointer(event, this.#canvas.node()));
    return graph.quadtree.find(x, y, (frame.radius + 6) / frame.unit);
  }
}
