package org.bdmrf.inference.network;

import java.util.function.IntPredicate;

/**
 * For each node, the number and total length of its shortest paths in one direction: to some
 * endpoints, or from them. They are split by whether the endpoint is in the node's pendant subtree.
 */
final class PathSums {
  /** An endpoint has a path of length 0 to itself. */
  final PathTotals.Distances inner;

  final PathTotals.Distances outer;

  private final PendantTrees trees;
  private final boolean[] isEndpoint;

  /**
   * By node, the length of the arc that its own inner paths continue along to or from its parent.
   */
  private final double[] innerLengths;

  private final double[] outerLengths;

  /** Computes the inner sums. The roots' outer sums are left to {@link ShortestPaths}. */
  PathSums(PendantTrees trees, boolean leadsToEndpoints, IntPredicate endpoints) {
    this.trees = trees;
    innerLengths = leadsToEndpoints ? trees.downLengths() : trees.upLengths();
    outerLengths = leadsToEndpoints ? trees.upLengths() : trees.downLengths();
    isEndpoint = new boolean[innerLengths.length];
    inner = new PathTotals.Distances(isEndpoint.length);
    outer = new PathTotals.Distances(isEndpoint.length);
    for (int node = 0; node < isEndpoint.length; node++) {
      isEndpoint[node] = endpoints.test(node);
      inner.count()[node] = countOwn(node);
    }
    for (int index = trees.nodes().length - 1; index >= 0; index--) {
      int node = trees.nodes()[index];
      inner.addExtended(trees.parents()[node], inner, node, innerLengths[node], 1);
    }
  }

  /** Derives the other nodes' outer sums from the roots'. */
  void propagateOuterSums() {
    for (int node : trees.nodes()) {
      int parent = trees.parents()[node];
      outer.addExtended(node, outer, parent, outerLengths[node], 1);
      outer.addExtended(node, inner, parent, outerLengths[node], 1);
      // The parent's inner paths include those that would double back into this subtree.
      outer.addExtended(node, inner, node, outerLengths[node] + innerLengths[node], -1);
    }
  }

  /** Adds a node's paths, less the one to itself, to its totals. */
  void addTo(int node, PathTotals.Distances totals) {
    totals.count()[node] += inner.count()[node] + outer.count()[node] - countOwn(node);
    totals.length()[node] += inner.length()[node] + outer.length()[node];
  }

  /** Adds the paths from the sources to these targets that pass through a node's subtree arcs. */
  void addTreeBetweenness(PathSums sources, double[] betweenness) {
    for (int node = 0; node < betweenness.length; node++) {
      betweenness[node] += sources.outer.count()[node] * (inner.count()[node] - countOwn(node));
      int parent = trees.parents()[node];
      if (parent >= 0 && outer.count()[node] > 0) {
        betweenness[parent] +=
            sources.inner.count()[node] * (outer.count()[node] - countOwn(parent));
      }
    }
  }

  private int countOwn(int node) {
    return isEndpoint[node] ? 1 : 0;
  }
}
