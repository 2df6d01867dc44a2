package org.bdmrf.mixedmarkov.anytime;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.constraint.ConstraintSolver;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;

/**
 * MAP and marginal MAP, in rounds of growing effort. Each round builds a larger mini-bucket tree,
 * improves the incumbent by local search, and tries to prove it optimal by branch and bound.
 */
final class ModeSearch {
  /** Log weights that differ by less are equal. It is far above their rounding error. */
  static final double TOLERANCE = 1e-7;

  /** The fraction of the budget for each search of the first round. */
  private static final double FIRST_ROUND_FRACTION = 0.001;

  /** In cell visits, so that a long time limit does not delay the larger trees. */
  private static final double MAX_FIRST_ROUND_WORK = 1e7;

  /** In nats. A search that goes this much deeper takes a few times as long. */
  private static final double BOUND_STEP = 0.5;

  /** The fraction of a local search's work for one beam. */
  private static final double BEAM_FRACTION = 0.1;

  /** A beam's temperature is log-uniform from this to 1. */
  private static final double MIN_TEMPERATURE = 0.01;

  private final int[] sizes;
  private final EliminationOrder order;
  private final BitSet maximized;
  private final long maxBytes;
  private final Budget budget;
  private final RandomGenerator random;
  private final ConstraintSolver solver;
  private final ModeObjective objective;
  private final LargeNeighborhoodSearch neighborhoods;
  private final MiniBucketSequence trees;
  private final boolean canProve;
  private Optional<BranchAndBound> search = Optional.empty();
  private ScoredStates best;
  private double roundWork;
  private double upperBound = Double.POSITIVE_INFINITY;

  /** Starts from a configuration of positive weight. */
  ModeSearch(
      FactorGraph graph,
      EliminationOrder order,
      BitSet maximized,
      int[] start,
      long maxBytes,
      Budget budget,
      RandomGenerator random) {
    this.order = order;
    this.maximized = maximized;
    this.maxBytes = maxBytes;
    this.budget = budget;
    this.random = random;
    sizes = graph.sizes();
    solver = new ConstraintSolver(graph, order.listReversed());
    objective = new ModeObjective(graph, maximized, maxBytes, budget);
    neighborhoods = new LargeNeighborhoodSearch(graph, order, maximized, objective, random);
    trees = new MiniBucketSequence(graph, order, maximized, maxBytes, budget);
    canProve = objective.isExact() && BranchAndBound.supportsOrder(order, sizes.length);
    best = objective.evaluate(start);
    roundWork = Math.min(FIRST_ROUND_FRACTION * budget.total(), MAX_FIRST_ROUND_WORK);
    offer(createCandidate(MIN_TEMPERATURE, budget.allocate(roundWork)));
  }

  ScoredStates best() {
    return best;
  }

  /** Whether the log weight of {@link #best} is exact, and not a bound on it. */
  boolean hasExactWeight() {
    return objective.isExact();
  }

  double upperBound() {
    return isProved() ? best.logWeight() : upperBound;
  }

  boolean isProved() {
    return objective.isExact() && best.logWeight() + TOLERANCE >= upperBound;
  }

  /** Runs whole rounds until the optimum is proved or the budget has spent {@code maxSpent}. */
  void runUntil(double maxSpent) {
    while (!isProved() && budget.spent() < maxSpent && !budget.isExhausted()) {
      searchLocally(budget.allocate(roundWork));
      if (canProve && !isProved()) {
        searchExhaustively(budget.allocate(roundWork));
      }
      double previousSpent = budget.spent();
      if (!isProved() && trees.advance()) {
        search = Optional.empty();
        offer(createCandidate(MIN_TEMPERATURE, budget.allocate(roundWork)));
      }
      roundWork =
          Math.max(roundWork, Math.min(budget.spent() - previousSpent, budget.total() / 10));
    }
  }

  /** Improves the incumbent, and then fuses it with local optima from random starts. */
  private void searchLocally(DoublePredicate mayContinue) {
    offer(neighborhoods.descend(best, mayContinue));
    while (!isProved() && mayContinue.test(0)) {
      ScoredStates candidate =
          createCandidate(Math.pow(MIN_TEMPERATURE, random.nextDouble()), mayContinue);
      offer(neighborhoods.fuse(best, neighborhoods.descend(candidate, mayContinue)));
    }
  }

  /**
   * Lowers the upper bound in steps. The search grows exponentially with its distance from the
   * bound, so a poor incumbent would make a single search far longer.
   */
  private void searchExhaustively(DoublePredicate mayContinue) {
    if (search.isEmpty()) {
      search = Optional.of(new BranchAndBound(trees.tree(), sizes, order, maximized, maxBytes));
    }
    while (!isProved() && mayContinue.test(sizes.length)) {
      double threshold = Math.max(best.logWeight() + TOLERANCE, upperBound - BOUND_STEP);
      search.get().findOptimum(threshold, mayContinue).ifPresent(this::offer);
      upperBound = Math.min(upperBound, search.get().upperBound());
    }
  }

  /** Searches the tree with a beam, and repairs any violation. */
  private ScoredStates createCandidate(double temperature, DoublePredicate mayContinue) {
    double work = BEAM_FRACTION * roundWork;
    int[] states =
        new BeamSearch(trees.tree(), sizes, order).findConfiguration(work, temperature, random);
    budget.spend(work);
    solver.repair(states, mayContinue);
    return objective.evaluate(states);
  }

  private void offer(ScoredStates candidate) {
    best = best.selectBetter(candidate);
    upperBound = Math.min(upperBound, trees.upperBound());
  }
}
