// Saves tables as CSV, and figures as SVG or PNG.

/** About 400 dots per inch, at four figure units to the millimeter. */
const PNG_SCALE = 4;

/** What a spreadsheet would run as a formula; as in SpreadsheetText.java. */
const FORMULA = /^'*(?![+-](\d+\.?\d*|\.\d+)(e[+-]?\d+)?$)[=+\-@\t\r]./is;

/**
 * @param {string} name
 * @param {(string | number)[][]} rows with the header first
 */
export function saveCsv(name, rows) {
  const protect = (cell) => (typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : String(cell));
  const text = d3.csvFormatRows(rows.map((row) => row.map(protect)));
  // Without the byte order mark, Excel does not read the file as UTF-8.
  saveBlob(`${name}.csv`, new Blob([`\ufeff${text}\n`], { type: "text/csv" }));
}

/**
 * Adds a button for each format of a figure.
 * @param {() => SVGSVGElement} getFigure
 */
export function addFigureButtons(parent, name, getFigure) {
  const addButton = (label, save) => parent.append("button").attr("type", "button").text(label).on("click", save);
  addButton("Save SVG", () => saveBlob(`${name}.svg`, serializeSvg(getFigure())));
  addButton("Save PNG", async () => saveBlob(`${name}.png`, await rasterizeSvg(getFigure())));
}

/** @param {string} title */
export function createFileName(title) {
  return title.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-");
}

/** @param {SVGSVGElement} svg */
function serializeSvg(svg) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold these characters.
  const xml = new XMLSerializer().serializeToString(svg).replaceAll(/[\0-\x08\v\f\x0e-\x1f]/g, "\ufffd");
  return new Blob([xml], { type: "image/svg+xml" });
}

/**
 * @param {SVGSVGElement} svg
 * @returns {Promise<Blob>}
 */
async function rasterizeSvg(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const image = new Image();
  image.src = URL.createObjectURL(serializeSvg(svg));
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * width, PNG_SCALE * height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

function saveBlob(name, blob) {
  const url = URL.createObjectURL(blob);
  d3.create("a").attr("href", url).attr("download", name).node().click();
  URL.revokeObjectURL(url);
}
