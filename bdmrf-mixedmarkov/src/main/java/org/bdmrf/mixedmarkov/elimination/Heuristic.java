package org.bdmrf.mixedmarkov.elimination;

/** How a greedy ordering picks the next variable to eliminate. */
enum Heuristic {
  /** The fewest new edges. */
  FILL,
  /** Breadth first from a peripheral variable, which crosses a grid by its diagonals. */
  SWEEP,
  /** The fewest new edges, each counted by the product of its endpoints' sizes. */
  WEIGHTED_FILL,
  /** The smallest clique. */
  SIZE,
  /** The model's own order, which is often that of time or space. */
  AS_LISTED
}
