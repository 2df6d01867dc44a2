package org.bdmrf.mixedmarkov.anytime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.LogSum;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;
import org.bdmrf.mixedmarkov.elimination.StateIterator;
import org.bdmrf.numerics.LogWeights;
import org.jspecify.annotations.Nullable;

/**
 * AND/OR branch and bound with caching (Marinescu and Dechter, 2009) over a mini-bucket tree's
 * residuals. Once a variable is assigned, the subtrees below it in the elimination tree are
 * independent, and the residuals of each add up to at most 0. A search that is stopped resumes from
 * its cache.
 */
final class BranchAndBound {
  /** The search recurses once for each level, on a stack of the default size. */
  private static final int MAX_HEIGHT = 1000;

  /** An upper estimate for one cached subproblem. */
  private static final int BYTES_PER_ENTRY = 256;

  /** The measured cost of expanding one node, in cell visits. */
  private static final int NODE_WORK = 40;

  private static final int NODES_PER_REPORT = 1024;
  private static final Solution[] NO_CHILDREN = {};

  private final BucketTree tree;
  private final int[] sizes;
  private final int[][] cliques;
  private final BitSet maximized;

  /** By position; the last entry lists the roots. */
  private final int[][] children;

  /** By position, keyed by the separator's states. Null where no key could recur, or fit a long. */
  private final List<@Nullable Map<Long, Solution>> caches = new ArrayList<>();

  private final double[][] residuals;
  private final int[] states;
  private final double logTotal;
  private double upperBound;
  private long remainingEntries;
  private long nodeCount;
  private DoublePredicate mayContinue = _ -> true;
  private boolean stopped;

  /**
   * A subproblem's optimum and how to reach it or, if {@code isBound}, only an upper bound on it.
   */
  private record Solution(double value, boolean isBound, int state, Solution[] children) {
    static Solution ofBound(double value) {
      return new Solution(value, true, 0, NO_CHILDREN);
    }
  }

  BranchAndBound(
      BucketTree tree, int[] sizes, EliminationOrder order, BitSet maximized, long maxBytes) {
    this.tree = tree;
    this.sizes = sizes;
    this.maximized = maximized;
    cliques = order.cliques();
    states = new int[sizes.length];
    remainingEntries = maxBytes / BYTES_PER_ENTRY;
    int[] parents = order.computeParents(sizes.length);
    logTotal = tree.logTotal();
    upperBound = logTotal;
    BitSet inexact = tree.findInexactVariables();
    int[] subtreeSizes = new int[parents.length + 1];
    int[][] parentLists = new int[parents.length][];
    residuals = new double[parents.length][];
    for (int position = 0; position < parents.length; position++) {
      int[] clique = cliques[position];
      int parent = parents[position] < 0 ? parents.length : parents[position];
      // A subtree without inexact variables has the value 0, so it is not searched.
      subtreeSizes[position] += inexact.get(clique[0]) ? 1 : 0;
      subtreeSizes[parent] += subtreeSizes[position];
      parentLists[position] = subtreeSizes[position] > 0 ? new int[] {parent} : new int[0];
      residuals[position] = new double[sizes[clique[0]]];
      boolean recurs = parent == parents.length || clique.length <= cliques[parent].length;
      caches.add(
          recurs && StateIterator.countCells(clique, sizes) < Long.MAX_VALUE
              ? new HashMap<>()
              : null);
    }
    // Small subtrees come first, since their values tighten the large ones' thresholds.
    children =
        Arrays.stream(FactorGraph.invertScopes(parentLists, parents.length + 1))
            .map(list ->
                Arrays.stream(list)
                    .boxed()
                    .sorted(Comparator.comparingInt(child -> subtreeSizes[child])))
            .map(sorted -> sorted.mapToInt(Integer::intValue).toArray())
            .toArray(int[][]::new);
  }

  static boolean supportsOrder(EliminationOrder order, int variableCount) {
    int[] parents = order.computeParents(variableCount);
    int[] depths = new int[parents.length];
    for (int position = parents.length - 1; position >= 0; position--) {
      depths[position] = parents[position] < 0 ? 1 : depths[parents[position]] + 1;
    }
    return order.hasCompleteCliques() && Arrays.stream(depths).allMatch(d -> d <= MAX_HEIGHT);
  }

  /** No configuration has a greater log weight. It falls with each search that completes. */
  double upperBound() {
    return upperBound;
  }

  /**
   * An optimum, if its log weight exceeds a threshold. Empty if it does not, or if the search was
   * stopped.
   */
  Optional<ScoredStates> findOptimum(double threshold, DoublePredicate mayContinue) {
    this.mayContinue = mayContinue;
    stopped = false;
    Solution solution = solveChildren(cliques.length, 0, 0, threshold - logTotal);
    if (stopped || solution.isBound) {
      upperBound = stopped ? upperBound : Math.min(threshold, logTotal + solution.value);
      return Optional.empty();
    }
    upperBound = logTotal + solution.value;
    int[] optimum = new int[sizes.length];
    BitSet assigned = new BitSet();
    collectStates(cliques.length, solution, optimum, assigned);
    for (int position = cliques.length - 1; position >= 0; position--) {
      int variable = cliques[position][0];
      if (!assigned.get(variable)) {
        tree.computeResiduals(variable, optimum, residuals[position]);
        optimum[variable] = LogWeights.argMax(residuals[position], sizes[variable]);
      }
    }
    return Optional.of(new ScoredStates(optimum, upperBound));
  }

  /**
   * The optimum of a subtree or, if that is at most the threshold, possibly a bound that is too.
   */
  private Solution solve(int position, double threshold) {
    if (++nodeCount % NODES_PER_REPORT == 0) {
      stopped |= !mayContinue.test(NODES_PER_REPORT * NODE_WORK);
    }
    if (stopped) {
      return Solution.ofBound(Double.NEGATIVE_INFINITY);
    }
    Map<Long, Solution> cache = caches.get(position);
    long key = cache == null ? 0 : computeKey(cliques[position]);
    Solution cached = cache == null ? null : cache.get(key);
    if (cached != null && (!cached.isBound || cached.value <= threshold)) {
      return cached;
    }
    int variable = cliques[position][0];
    tree.computeResiduals(variable, states, residuals[position]);
    Solution solution =
        maximized.get(variable) ? maximizeStates(position, threshold) : sumStates(position);
    if (cache != null && !stopped && (cached != null || remainingEntries-- > 0)) {
      cache.put(key, solution);
    }
    return solution;
  }

  private Solution maximizeStates(int position, double threshold) {
    double[] row = residuals[position];
    Solution best = Solution.ofBound(Double.NEGATIVE_INFINITY);
    while (true) {
      int state = LogWeights.argMax(row, row.length);
      double target = Math.max(threshold, best.value);
      if (row[state] <= target) {
        return row[state] > best.value ? Solution.ofBound(row[state]) : best;
      }
      states[cliques[position][0]] = state;
      Solution solution = solveChildren(position, state, row[state], target);
      best = solution.value > best.value ? solution : best;
      row[state] = Double.NEGATIVE_INFINITY;
    }
  }

  private Solution sumStates(int position) {
    double[] row = residuals[position];
    double sum = Double.NEGATIVE_INFINITY;
    for (int state = 0; state < row.length; state++) {
      states[cliques[position][0]] = state;
      sum =
          LogSum.add(
              sum, solveChildren(position, state, row[state], Double.NEGATIVE_INFINITY).value);
    }
    return new Solution(sum, false, 0, NO_CHILDREN);
  }

  private Solution solveChildren(int position, int state, double residual, double threshold) {
    Solution[] solutions = new Solution[children[position].length];
    double value = residual;
    for (int i = 0; i < solutions.length && value > threshold; i++) {
      solutions[i] = solve(children[position][i], threshold - value);
      // Rounding must not lift a bound above the threshold.
      value = Math.min(value + solutions[i].value, solutions[i].isBound ? threshold : 0);
    }
    return value > threshold
        ? new Solution(value, false, state, solutions)
        : Solution.ofBound(value);
  }

  private long computeKey(int[] clique) {
    long key = 0;
    for (int i = 1; i < clique.length; i++) {
      key = key * sizes[clique[i]] + states[clique[i]];
    }
    return key;
  }

  private void collectStates(int position, Solution solution, int[] result, BitSet assigned) {
    for (int i = 0; i < solution.children.length; i++) {
      int child = children[position][i];
      result[cliques[child][0]] = solution.children[i].state;
      assigned.set(cliques[child][0]);
      collectStates(child, solution.children[i], result, assigned);
    }
  }
}
