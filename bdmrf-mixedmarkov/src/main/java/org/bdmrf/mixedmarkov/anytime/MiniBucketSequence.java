package org.bdmrf.mixedmarkov.anytime;

import java.util.BitSet;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;

/** Mini-bucket trees with ever larger cliques, for as long as memory and the budget allow. */
final class MiniBucketSequence {
  private static final double FIRST_CLIQUE_CELLS = 1 << 8;
  private static final double GROWTH_FACTOR = 16;

  /** The fraction of the budget that one tree may take. */
  private static final double MAX_TREE_FRACTION = 0.2;

  private static final double REPARAMETERIZATION_FRACTION = 0.01;

  /** Matching the mini-buckets' marginals takes a pass of its own. */
  private static final double PASS_COUNT = 2;

  private final FactorGraph graph;
  private final EliminationOrder order;
  private final BitSet maximized;
  private final long maxBytes;
  private final Budget budget;

  private double cliqueCells = FIRST_CLIQUE_CELLS;
  private boolean canGrow;
  private BucketTree tree;
  private double upperBound;

  /** Builds the first tree, whatever the budget. */
  MiniBucketSequence(
      FactorGraph graph, EliminationOrder order, BitSet maximized, long maxBytes, Budget budget) {
    this.graph =
        MessagePassing.runMaxProduct(
                graph, budget.allocate(REPARAMETERIZATION_FRACTION * budget.total()))
            .reparameterize();
    this.order = order;
    this.maximized = maximized;
    this.maxBytes = maxBytes;
    this.budget = budget;

    EliminationPlan plan = createPlan(cliqueCells);
    canGrow = !plan.isExact();
    tree = BucketTree.of(plan, this.graph.logTables(), maximized);
    upperBound = tree.logTotal();
    budget.spend(PASS_COUNT * plan.cost());
  }

  BucketTree tree() {
    return tree;
  }

  /** The lowest of all the trees' bounds. */
  double upperBound() {
    return upperBound;
  }

  /** Replaces the tree by a larger one, and returns whether it did. */
  boolean advance() {
    for (double factor = GROWTH_FACTOR; canGrow && factor > 1; factor /= 2) {
      EliminationPlan plan = createPlan(factor * cliqueCells);
      double work = plan.cost() * PASS_COUNT;
      if (plan.bytes() <= maxBytes && work <= MAX_TREE_FRACTION * budget.total()) {
        cliqueCells *= factor;
        canGrow = factor == GROWTH_FACTOR && !plan.isExact();
        return buildTree(plan);
      }
    }
    canGrow = false;
    return false;
  }

  private boolean buildTree(EliminationPlan plan) {
    BucketTree next = new BucketTree(plan, graph.logTables(), maximized);
    boolean complete = next.passForward(budget::isExhausted);
    budget.spend(PASS_COUNT * plan.cost());
    if (complete) {
      tree = next;
      upperBound = Math.min(upperBound, next.logTotal());
    }
    return complete;
  }

  private EliminationPlan createPlan(double maxCliqueCells) {
    return new EliminationPlan(graph.sizes(), graph.scopes(), order.variables(), maxCliqueCells);
  }
}
