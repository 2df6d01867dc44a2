package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.task.Seeds;

/**
 * The variables with more than one state, in the order of their elimination.
 *
 * @param cliques for each position, its variable and then that variable's neighbors at that time
 * @param cells the total size of the cliques, which the time of exact inference is proportional to
 */
public record EliminationOrder(int[] variables, int[][] cliques, double cells) {
  /**
   * No table on more variables could be computed, so the edges that a wider clique would add are
   * not tracked, and the cliques after it are incomplete.
   */
  static final int MAX_WIDTH = 64;

  /**
   * The search ends when it has taken this fraction of the time of one pass over its best order.
   */
  private static final double SEARCH_FRACTION = 0.25;

  /**
   * The cheapest order found by randomized greedy searches. Empty if the messages of each would
   * exceed {@code maxMessageCells}.
   *
   * @param deferred the variables to eliminate after all the others
   * @param maxWork in cell visits; each heuristic is tried once even so
   */
  public static Optional<EliminationOrder> search(
      int[] sizes, int[][] scopes, BitSet deferred, double maxMessageCells, double maxWork) {
    return search(sizes, scopes, deferred, maxMessageCells, maxWork, Heuristic.values());
  }

  private static Optional<EliminationOrder> search(
      int[] sizes,
      int[][] scopes,
      BitSet deferred,
      double maxMessageCells,
      double maxWork,
      Heuristic... heuristics) {
    Optional<EliminationOrder> best = Optional.empty();
    double bound = Double.POSITIVE_INFINITY;
    double work = 0;
    for (int attempt = 0; work < SEARCH_FRACTION * bound; attempt++) {
      if (attempt >= heuristics.length && (best.isEmpty() || work >= maxWork)) {
        break;
      }
      GreedyOrdering ordering =
          new GreedyOrdering(
              new InteractionGraph(sizes.length, scopes),
              sizes,
              deferred,
              heuristics[attempt % heuristics.length],
              Seeds.stream(Seeds.DEFAULT, attempt));
      Optional<EliminationOrder> order = ordering.findOrder(bound, maxMessageCells);
      if (order.isPresent()) {
        best = order;
        bound = order.get().cells();
      }
      work += ordering.work();
    }
    return best;
  }

  /** The result of {@link #search}, however wide. */
  public static EliminationOrder of(FactorGraph graph, BitSet deferred, double maxWork) {
    return search(graph.sizes(), graph.scopes(), deferred, Double.POSITIVE_INFINITY, maxWork)
        .orElseThrow();
  }

  /**
   * The same without sweeps. A sweep may be the narrowest order, but it is wide throughout, so
   * mini-buckets would split nearly every bucket.
   */
  public static EliminationOrder ofMiniBuckets(FactorGraph graph, BitSet deferred, double maxWork) {
    return search(
            graph.sizes(),
            graph.scopes(),
            deferred,
            Double.POSITIVE_INFINITY,
            maxWork,
            Heuristic.FILL,
            Heuristic.WEIGHTED_FILL,
            Heuristic.SIZE)
        .orElseThrow();
  }

  /** The variables in the order in which a search assigns them. */
  public int[] listReversed() {
    return IntStream.range(0, variables.length)
        .map(i -> variables[variables.length - 1 - i])
        .toArray();
  }

  /** Whether the cliques are those of the filled graph. */
  public boolean hasCompleteCliques() {
    return Arrays.stream(cliques).allMatch(clique -> clique.length <= MAX_WIDTH + 1);
  }

  /** For each position, the position that receives its message; -1 for a root. */
  public int[] computeParents(int variableCount) {
    int[] positions = new int[variableCount];
    for (int position = 0; position < variables.length; position++) {
      positions[variables[position]] = position;
    }
    int[] parents = new int[variables.length];
    Arrays.setAll(
        parents,
        position ->
            Arrays.stream(cliques[position]).skip(1).map(v -> positions[v]).min().orElse(-1));
    return parents;
  }
}
