// Numbers and names as text. Users' text only ever reaches the page through text() and canvas.

// A plain minus sign, so that copied numbers paste as numbers.
const LOCALE = d3.formatLocale({ decimal: ".", thousands: ",", grouping: [3], currency: ["", ""], minus: "-" });

export const formatInteger = LOCALE.format(",");

export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/**
 * @param {number} count
 * @param {string} noun in the singular
 */
export function formatCount(count, noun) {
  return `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Three decimals or two significant digits, whichever says more.
 * @param {number | ""} value "" if it is missing
 */
export function formatNumber(value) {
  if (value === "") return "";
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return LOCALE.format(".1e")(value);
  if (Number.isInteger(value) || size >= 1000) return LOCALE.format(",.0f")(value);
  return LOCALE.format(size >= 10 ? ".1f" : size >= 0.01 ? ".3f" : ".2r")(value);
}

/**
 * @param {string} text
 * @param {number} maxLength
 */
export function truncate(text, maxLength) {
  const characters = [...text];
  return characters.length <= maxLength ? text : `${characters.slice(0, maxLength - 1).join("")}…`;
}

/**
 * @param {string} text
 * @param {string} query
 */
export function contains(text, query) {
  return text.toLowerCase().includes(query.trim().toLowerCase());
}
