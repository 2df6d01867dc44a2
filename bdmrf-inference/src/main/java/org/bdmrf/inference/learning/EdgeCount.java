package org.bdmrf.inference.learning;

import java.util.Arrays;
import java.util.BitSet;
import org.bdmrf.inference.selection.NeighborhoodUnion;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.EdgeRule;

/**
 * The number of edges along a path, updated as predictors enter and leave. Covariates have none.
 */
final class EdgeCount {
  private final BlockGraph graph;
  private final EdgeRule rule;
  private final BitSet[] selected;
  private int edgeCount;

  EdgeCount(BlockGraph graph, EdgeRule rule) {
    this.graph = graph;
    this.rule = rule;
    selected = new BitSet[graph.size()];
    Arrays.setAll(selected, _ -> new BitSet());
  }

  /** The predictors that are in just one of two ascending lists. */
  static int[] findChanges(int[] before, int[] after) {
    int[] changes = new int[before.length + after.length];
    int count = 0;
    int i = 0;
    int j = 0;
    int same;
    while ((same = Arrays.mismatch(before, i, before.length, after, j, after.length)) >= 0) {
      i += same;
      j += same;
      boolean left = j == after.length || (i < before.length && before[i] < after[j]);
      changes[count++] = left ? before[i++] : after[j++];
    }
    return Arrays.copyOf(changes, count);
  }

  int edgeCount() {
    return edgeCount;
  }

  void apply(int node, int[] changes) {
    for (int other : changes) {
      selected[node].flip(other);
      boolean decides =
          selected[other].get(node) != NeighborhoodUnion.oneEndSuffices(graph, rule, node, other);
      if (decides && !graph.isCovariate(Math.min(node, other))) {
        edgeCount += selected[node].get(other) ? 1 : -1;
      }
    }
  }
}
