// Two targets for the same drawing code. A canvas stays quick where thousands of SVG elements would
// not; SVG is what gets saved and printed.

/**
 * @typedef {{ stroke?: string, width?: number, dash?: number[], round?: boolean, fill?: string, opacity?: number }} PathStyle
 * @typedef {{ size: number, bold?: boolean, anchor?: "start" | "middle" | "end", halo?: boolean }} TextStyle
 * @typedef {CanvasSurface | SvgSurface} Surface
 */

export const FOREGROUND = "#222222";

const FONT_FAMILY = "Helvetica, Arial, sans-serif";
const MEASURING_CONTEXT = document.createElement("canvas").getContext("2d");

/** @param {TextStyle} style */
function formatFont({ size, bold }) {
  return `${bold ? "bold " : ""}${size}px ${FONT_FAMILY}`;
}

/**
 * @param {string} text
 * @param {TextStyle} style
 */
export function measureText(text, style) {
  MEASURING_CONTEXT.font = formatFont(style);
  return MEASURING_CONTEXT.measureText(text).width;
}

export class CanvasSurface {
  #context;

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.#context = context;
    context.lineJoin = "round";
  }

  /**
   * @param {(path: d3.Path | CanvasPath) => void} trace
   * @param {PathStyle} style
   */
  drawPath(trace, { stroke, width = 1, dash = [], round, fill, opacity = 1 }) {
    const context = this.#context;
    context.globalAlpha = opacity;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.lineCap = round ? "round" : "butt";
      context.setLineDash(dash);
      context.stroke();
    }
  }

  /**
   * Draws text whose middle is at the height y.
   * @param {TextStyle} style
   */
  drawText(text, x, y, style) {
    const context = this.#context;
    const { size, anchor = "start", halo } = style;
    context.globalAlpha = 1;
    context.font = formatFont(style);
    context.textAlign = anchor === "middle" ? "center" : anchor;
    if (halo) {
      context.strokeStyle = "#ffffff";
      context.lineWidth = size / 3.5;
      context.setLineDash([]);
      context.strokeText(text, x, y + 0.35 * size);
    }
    context.fillStyle = FOREGROUND;
    context.fillText(text, x, y + 0.35 * size);
  }
}

/** Has the methods of CanvasSurface. */
export class SvgSurface {
  #parent;

  constructor(parent) {
    this.#parent = parent.attr("font-family", FONT_FAMILY).attr("stroke-linejoin", "round");
  }

  /**
   * @param {(path: d3.Path | CanvasPath) => void} trace
   * @param {PathStyle} style
   */
  drawPath(trace, { stroke, width, dash, round, fill = "none", opacity }) {
    const path = d3.pathRound(2);
    trace(path);
    this.#parent
      .append("path")
      .attr("d", path.toString())
      .attr("fill", fill)
      .attr("opacity", opacity)
      .attr("stroke", stroke)
      .attr("stroke-width", width)
      .attr("stroke-dasharray", dash?.join(" "))
      .attr("stroke-linecap", round ? "round" : null);
  }

  /** @param {TextStyle} style */
  drawText(text, x, y, style) {
    const { size, bold, anchor, halo } = style;
    const addText = () =>
      this.#parent
        .append("text")
        .text(text)
        .attr("x", x)
        .attr("y", y + 0.35 * size)
        .attr("font-size", size)
        .attr("font-weight", bold ? "bold" : null)
        .attr("text-anchor", anchor);
    if (halo)
      addText()
        .attr("aria-hidden", true)
        .attr("fill", "#ffffff")
        .attr("stroke", "#ffffff")
        .attr("stroke-width", size / 3.5);
    addText().attr("fill", FOREGROUND);
  }
}
