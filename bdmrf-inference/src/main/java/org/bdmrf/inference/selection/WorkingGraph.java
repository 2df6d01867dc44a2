package org.bdmrf.inference.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/** A mutable graph, held as the predictors of each node. */
public final class WorkingGraph {
  private final Design design;

  /** By node, ascending. A change replaces the array, so callers may keep one. */
  private final int[][] predictors;

  /** The required edges alone. */
  public WorkingGraph(Design design) {
    this(design, design::required);
  }

  WorkingGraph(Design design, IntFunction<int[]> initialPredictors) {
    this.design = design;
    predictors = new int[design.graph().size()][];
    Arrays.setAll(predictors, initialPredictors);
  }

  boolean contains(Pair pair) {
    return Arrays.binarySearch(predictors[pair.later()], pair.earlier()) >= 0;
  }

  /** The nodes whose regressions contain a pair's edge. */
  int[] getNodes(Pair pair) {
    boolean directed = design.candidates().isDirected(pair.later(), pair.earlier());
    return directed ? new int[] {pair.later()} : new int[] {pair.earlier(), pair.later()};
  }

  public void set(Pair pair, boolean present) {
    for (int node : getNodes(pair)) {
      int other = pair.earlier() + pair.later() - node;
      int[] old = predictors[node];
      int index = Arrays.binarySearch(old, other);
      if (present && index < 0) {
        predictors[node] = Arrays.copyOf(old, old.length + 1);
        predictors[node][~index] = other;
        System.arraycopy(old, ~index, predictors[node], ~index + 1, old.length - ~index);
      } else if (!present && index >= 0) {
        predictors[node] = Arrays.copyOf(old, old.length - 1);
        System.arraycopy(old, index + 1, predictors[node], index, old.length - index - 1);
      }
    }
  }

  /** Ascending. Callers must not modify the array. */
  public int[] getPredictors(int node) {
    return predictors[node];
  }

  /** All edges, in the order of their later ends. */
  List<Pair> listEdges() {
    List<Pair> pairs = new ArrayList<>();
    for (int node = 0; node < predictors.length; node++) {
      for (int other : predictors[node]) {
        if (other < node) {
          pairs.add(new Pair(other, node));
        }
      }
    }
    return pairs;
  }

  /** Every edge with its evidence, which is NaN for one that was not tested. */
  public Map<Pair, Double> completeEvidence(Map<Pair, Double> tested) {
    Map<Pair, Double> evidence = new HashMap<>(tested);
    listEdges().forEach(pair -> evidence.putIfAbsent(pair, Double.NaN));
    return evidence;
  }

  /** Fits each node on its predictors without penalty, from the given starting point. */
  List<NodeFit> refit(Workspace workspace, IntFunction<NodeFit> start, Engine engine) {
    List<Restart> restarts =
        workspace.nodes().stream()
            .map(node -> new Restart(getPredictors(node), start.apply(node)))
            .toList();
    return workspace.indexByNode(
        workspace.inPanels(
            engine,
            "Refitting",
            restarts,
            (shared, panel) ->
                panel.stream().map(restart -> restart.fit(shared.matrix())).toList()));
  }

  private record Restart(int[] predictors, NodeFit start) implements Serializable {
    NodeFit fit(DesignOperator matrix) {
      return new Refit(matrix, start.node()).fit(predictors, start);
    }
  }
}
