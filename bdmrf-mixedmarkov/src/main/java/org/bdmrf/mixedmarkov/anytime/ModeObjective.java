package org.bdmrf.mixedmarkov.anytime;

import java.util.Arrays;
import java.util.BitSet;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;

/**
 * The log weight of the maximized variables' states, with the other variables summed. If that sum
 * is too costly to repeat, a mini-bucket bound on it ranks the candidates instead.
 */
final class ModeObjective {
  /** The budget must allow this many exact sums. */
  private static final int MIN_EVALUATION_COUNT = 100;

  private static final double APPROXIMATE_CLIQUE_CELLS = 1 << 12;

  private final FactorGraph graph;
  private final BitSet maximized;
  private final Budget budget;
  private final EliminationPlan plan;
  private final boolean hasSummedVariables;

  ModeObjective(FactorGraph graph, BitSet maximized, long maxBytes, Budget budget) {
    this.graph = graph;
    this.maximized = maximized;
    this.budget = budget;
    FactorGraph summed = condition(new int[graph.sizes().length]);
    double maxCells =
        Math.min(
            budget.total() / MIN_EVALUATION_COUNT,
            (double) maxBytes / EliminationPlan.BYTES_PER_CELL);
    EliminationOrder order = EliminationOrder.of(summed, new BitSet(), maxCells);
    hasSummedVariables = order.variables().length > 0;
    plan =
        new EliminationPlan(
            summed.sizes(),
            summed.scopes(),
            order.variables(),
            order.cells() <= maxCells ? Double.POSITIVE_INFINITY : APPROXIMATE_CLIQUE_CELLS);
  }

  boolean isExact() {
    return plan.isExact();
  }

  /** A configuration of weight 0 scores negative infinity, whatever its sum. */
  ScoredStates evaluate(int[] states) {
    double logWeight = graph.logWeight(states);
    if (hasSummedVariables && logWeight > Double.NEGATIVE_INFINITY) {
      logWeight = BucketTree.ofSumProduct(plan, condition(states).logTables()).logTotal();
      budget.spend(
          plan.cost() + (double) LargeNeighborhoodSearch.TABLE_WORK * graph.scopes().length);
    }
    return new ScoredStates(states, logWeight);
  }

  private FactorGraph condition(int[] states) {
    int[] partial = new int[states.length];
    Arrays.setAll(
        partial, variable -> maximized.get(variable) ? states[variable] : FactorGraph.FREE);
    return graph.condition(partial).graph();
  }
}
