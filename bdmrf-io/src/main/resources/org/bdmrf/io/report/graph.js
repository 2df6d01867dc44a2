// One network of the page's data, as linked objects.

import { readColumn } from "./table.js";

/** @typedef {ReturnType<typeof readGraph>} Graph */

export const VERDICTS = {
  present: "selected",
  moderated: "its strength depends on the moderator, and the test is that of the term",
  transient: "present only in the rows where a hidden pointer selects it",
  untested: "required in advance or brought in by a higher-order term, and so no finding",
  undecided: "no edge, but the rows are too few to rule one out",
  absent: "shown to have a negligible strength",
};

/** How pairs without an edge are drawn. */
export const UNLINKED_COLORS = { undecided: "#8e6bb8", absent: "#b8bcc2" };

export function readGraph(report, viewIndex) {
  const { layout, views } = report.series;
  const view = views[viewIndex];
  const nodeColumns = view.nodeColumns.map(readColumn);
  const edgeColumns = view.edgeColumns.map(readColumn);
  const rings = findValues(nodeColumns, "predictability");
  const placements = new Map(report.placements.map((placement, rank) => [placement.node, { ...placement, rank }]));
  /** @type {any[]} */
  const nodes = view.layoutIndexes.map((layoutIndex, index) => ({
    index,
    name: layout.names[layoutIndex],
    label: report.fullLabels[layoutIndex],
    shortLabel: report.shortLabels[layoutIndex],
    x: layout.x[layoutIndex],
    y: layout.y[layoutIndex],
    placement: placements.get(layoutIndex),
    block: findValues(nodeColumns, "block")?.[index],
    ring: rings?.[index] || 0,
    strength: 0,
  }));
  const edges = readEdges(view, report.marks[viewIndex], edgeColumns, nodes, report.palette);
  for (const { from, to, size } of edges.filter((edge) => edge.linked)) {
    from.strength += size;
    to.strength += size;
  }
  return {
    title: view.title,
    nodes,
    edges,
    nodeColumns,
    edgeColumns,
    hasRings: Boolean(rings),
    groupings: view.nodeColumns.slice(0, view.groupingCount),
    strongestFirst: d3.sort(nodes, (node) => -node.strength),
    labelOrder: d3.sort(
      nodes,
      (node) => node.placement?.rank ?? placements.size,
      (node) => -node.strength,
    ),
    quadtree: d3.quadtree(
      nodes,
      (node) => node.x,
      (node) => node.y,
    ),
  };
}

/** The view's edges, strongest first, and then its unlinked pairs. */
function readEdges(view, { styles, unlinked }, columns, nodes, palette) {
  const createEdge = ([fromIndex, toIndex, directed, signed, curved], strength) => {
    const [from, to] = [nodes[fromIndex], nodes[toIndex]];
    return {
      from,
      to,
      strength,
      curved,
      size: Math.abs(strength),
      direction: directed ? "directed" : "undirected",
      sign: !signed ? "unsigned" : strength < 0 ? "negative" : "positive",
      blocks: from.block === to.block ? `within ${from.block}` : `${from.block} → ${to.block}`,
    };
  };
  const [strengths, verdicts] = ["strength", "verdict"].map((name) => findValues(columns, name));
  const linked = view.edges.map((fields, index) => {
    const edge = createEdge(fields, strengths[index]);
    const [width, opacity, arrowhead, pattern, parallel, note] = styles[index];
    const style = { color: palette[edge.sign], width, opacity, arrowhead, pattern, parallel, note };
    return { ...edge, style, linked: true, verdict: verdicts?.[index] ?? "present" };
  });
  const pairs = unlinked.flatMap(({ verdict, edges, strengths, qValues }) => {
    const style = {
      color: UNLINKED_COLORS[verdict],
      width: 0.7,
      opacity: 0.6,
      arrowhead: 0,
      pattern: "solid",
      note: "",
    };
    return edges.map((fields, index) => ({
      ...createEdge(fields, strengths[index]),
      style,
      linked: false,
      verdict,
      qValue: qValues[index],
    }));
  });
  return [...linked, ...pairs].map((edge, index) => ({ ...edge, index }));
}

function findValues(columns, name) {
  return columns.find((column) => column.name === name)?.values;
}

/**
 * The columns of the table of edges, with a row for each edge and unlinked pair.
 * @param {Graph} graph
 * @returns {import("./table.js").Column[]}
 */
export function createEdgeColumns({ edges, edgeColumns }, selectNode) {
  const createEndColumn = (name, heading) => ({
    name,
    heading,
    values: edges.map((edge) => edge[name].label),
    onClick: (row) => selectNode(edges[row][name]),
  });
  const describeKind = ({ direction, sign, curved }) => `${direction}, ${sign}${curved ? ", curved" : ""}`;
  const definitions = [...new Set(edges.map((edge) => edge.verdict))].map(
    (verdict) => `${verdict} (${VERDICTS[verdict]})`,
  );
  const getCell = ({ name, values }, edge) =>
    values[edge.index] ?? { strength: edge.strength, q_value: edge.qValue }[name] ?? "";
  return [
    createEndColumn("from", "From"),
    createEndColumn("to", "To"),
    { name: "kind", heading: "Kind", values: edges.map(describeKind) },
    {
      name: "verdict",
      heading: "Verdict",
      definition: edges.length ? `${definitions.join("; ")}.` : "",
      values: edges.map((edge) => edge.verdict),
    },
    ...edgeColumns
      .filter(({ name }) => name !== "verdict")
      .map((column) => ({ ...column, values: edges.map((edge) => getCell(column, edge)) })),
  ];
}

export function getOtherEnd(edge, node) {
  return edge.from === node ? edge.to : edge.from;
}
