// What the reader's choices show of a network. The picture, its legend and the table all follow it.

import { contains } from "./format.js";
import { getOtherEnd } from "./graph.js";

/** @typedef {ReturnType<typeof createScene>} Scene */

/**
 * @param {import("./graph.js").Graph} graph
 * @param {Record<string, string>} choices the values of the controls, by name
 */
export function createScene(graph, choices, palette) {
  const edges = graph.edges.filter((edge) => passesFilters(edge, choices));
  const selected = graph.nodes.find((node) => node.name === choices.selected);
  const selectedEdges = selected && edges.filter((edge) => edge.from === selected || edge.to === selected);
  const matches = findMatches(graph, choices.query.trim());
  const colorGrouping = graph.groupings.find(({ name }) => name === choices.color) ?? graph.groupings[0];
  return {
    graph,
    palette,
    edges,
    selected,
    selectedEdges,
    matches,
    /** Most important first; undefined if all nodes are alike. */
    highlighted: selected
      ? [...new Set([selected, ...selectedEdges.map((edge) => getOtherEnd(edge, selected))])]
      : matches,
    colorGrouping,
    /** Shapes show the blocks whenever color shows something else. */
    shapeGrouping: graph.groupings.find((grouping) => grouping.name === "block" && grouping !== colorGrouping),
    labelsEdges: Boolean(choices.labels),
    filters: describeFilters(choices, selected),
  };
}

/** The verdict is a list, in which "edges" stands for every edge of the network. */
function passesFilters(edge, choices) {
  return (
    edge.size >= Number(choices.threshold) &&
    (choices.verdict.includes(edge.verdict) || (edge.linked && choices.verdict.includes("edges"))) &&
    ["blocks", "direction", "sign"].every((name) => !choices[name] || choices[name] === edge[name])
  );
}

function findMatches(graph, query) {
  if (!query) return undefined;
  const found = graph.strongestFirst.filter((node) => contains(node.label, query));
  return d3.sort(found, (node) => node.name.toLowerCase() !== query.toLowerCase());
}

/** The filters in words, or "" if there are none. */
function describeFilters(choices, selected) {
  const { threshold, blocks, direction, sign, verdict } = choices;
  const parts = [
    Number(threshold) > 0 && `strength at least ${threshold}`,
    blocks,
    direction,
    sign,
    verdict !== "edges" && verdict,
    selected && `neighbors of ${selected.shortLabel}`,
  ];
  return parts.filter(Boolean).join("; ");
}
