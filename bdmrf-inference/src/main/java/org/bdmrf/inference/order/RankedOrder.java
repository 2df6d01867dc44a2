package org.bdmrf.inference.order;

import java.util.List;

/**
 * An order in which each block has all earlier ones as parents, or the single undirected block.
 *
 * @param blocks parents first; in the order of their names if {@code directed} is false
 * @param edgeCount of the graph that scored the order, which is selected more strictly than a fit's
 * @param scoreDifference the order's extended BIC less the best order's
 */
public record RankedOrder(
    List<String> blocks, boolean directed, int edgeCount, double scoreDifference) {
  public RankedOrder {
    blocks = List.copyOf(blocks);
  }

  /** Such as {@code a -> b -> c}, or {@code a + b + c} for the single undirected block. */
  public String formatBlocks() {
    return String.join(directed ? " -> " : " + ", blocks);
  }
}
