package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.Pair;

/** Joins the nodes' neighborhoods into one graph. */
public final class NeighborhoodUnion {
  private NeighborhoodUnion() {}

  /** The edges of one fit for each variable, in time linear in their number. */
  public static List<Pair> edges(BlockGraph graph, List<NodeFit> fits, EdgeRule rule) {
    List<Pair> pairs = new ArrayList<>();
    int[] cursors = new int[fits.size()];
    for (int node = 0; node < cursors.length; node++) {
      for (int other : fits.get(node).predictors()) {
        int[] otherPredictors = fits.get(other).predictors();
        while (cursors[other] < otherPredictors.length && otherPredictors[cursors[other]] < node) {
          cursors[other]++;
        }
        boolean mutual =
            cursors[other] < otherPredictors.length && otherPredictors[cursors[other]] == node;
        if (mutual ? other < node : oneEndSuffices(graph, rule, node, other)) {
          pairs.add(new Pair(Math.min(node, other), Math.max(node, other)));
        }
      }
    }
    return pairs;
  }

  /** Whether two variables have an edge as soon as either selects the other. */
  public static boolean oneEndSuffices(BlockGraph graph, EdgeRule rule, int node, int other) {
    return rule == EdgeRule.OR || graph.blockOf(node) != graph.blockOf(other);
  }
}
