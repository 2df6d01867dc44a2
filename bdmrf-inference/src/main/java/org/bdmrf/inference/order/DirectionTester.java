package org.bdmrf.inference.order;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.TDistribution;
import org.bdmrf.inference.order.BlockDirection.Conclusion;
import org.bdmrf.inference.order.BlockScorer.LocalScore;
import org.bdmrf.inference.order.OrderSearch.Arrangement;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.selection.Pair;

/**
 * Tests the best order against the alternatives that contradict it on one pair of blocks, by
 * Vuong's (1989) test on the penalized likelihood, with the variance over the sampling units.
 */
final class DirectionTester {
  /** One-sided. At 0.025, hidden causes alone gave 5% of pairs a direction in the benchmark. */
  private static final double SIGNIFICANCE_LEVEL = 0.005;

  /** That of a χ² statistic of one coefficient. Equivalent orders would otherwise give 0 / 0. */
  private static final double MIN_SCORE_VARIANCE = 2;

  private final BlockScorer scorer;
  private final OrderSearch search;
  private final int[] predecessors;
  private final Arrangement best;
  private final List<Arrangement> ranked;
  private final Map<ConditionalGraph, double[]> unitScores = new HashMap<>();

  /** Takes the ranked candidates, best first. */
  DirectionTester(
      BlockScorer scorer, OrderSearch search, int[] predecessors, List<Arrangement> ranked) {
    this.scorer = scorer;
    this.search = search;
    this.predecessors = predecessors;
    this.ranked = ranked;
    best = ranked.stream().filter(Arrangement::isDirected).findFirst().orElseThrow();
  }

  /** Every pair of blocks, in the best directed order's sequence. */
  List<BlockDirection> testPairs(List<String> names) {
    int[] sequence = best.masks().stream().mapToInt(Integer::numberOfTrailingZeros).toArray();
    List<BlockDirection> directions = new ArrayList<>();
    for (int first = 0; first < sequence.length; first++) {
      for (int second = first + 1; second < sequence.length; second++) {
        directions.add(testPair(sequence[first], sequence[second], names));
      }
    }
    return directions;
  }

  private BlockDirection testPair(int from, int to, List<String> names) {
    int pair = 1 << from | 1 << to;
    int[] blocks = scorer.blockOfVariable();
    int edgeCount =
        (int)
            best.listEdges().stream()
                .filter(edge -> (1 << blocks[edge.earlier()] | 1 << blocks[edge.later()]) == pair)
                .count();
    int[] reversed = predecessors.clone();
    reversed[from] |= 1 << to;
    List<Arrangement> alternatives = new ArrayList<>(search.findBest(reversed, 1));
    boolean assumed = alternatives.isEmpty();
    double difference = Double.NaN;
    double pValue = Double.NaN;
    if (!assumed && edgeCount > 0) {
      ranked.stream().filter(candidate -> !candidate.isDirected()).forEach(alternatives::add);
      ranked.stream()
          .filter(candidate ->
              candidate.masks().indexOf(1 << to) < candidate.masks().indexOf(1 << from))
          .findFirst()
          .ifPresent(alternatives::add);
      Stream.of(mergeBlocks(from, to), mergeBlocks(to, from))
          .distinct()
          .filter(masks -> masks.size() > 1 && isPermitted(masks))
          .map(search::arrange)
          .forEach(alternatives::add);
      alternatives.addAll(
          alternatives.stream().map(other -> search.copyEdges(best, other)).toList());
      difference =
          alternatives.stream().mapToDouble(Arrangement::computeScore).min().orElseThrow()
              - best.computeScore();
      pValue = alternatives.stream().mapToDouble(this::computePValue).max().orElseThrow();
    }
    Conclusion ifLinked =
        assumed || pValue <= SIGNIFICANCE_LEVEL ? Conclusion.DIRECTED : Conclusion.UNDECIDED;
    return new BlockDirection(
        names.get(from),
        names.get(to),
        edgeCount == 0 ? Conclusion.UNLINKED : ifLinked,
        edgeCount,
        assumed,
        difference,
        pValue);
  }

  /** The best order, with one block moved into the position of another. */
  private List<Integer> mergeBlocks(int moved, int target) {
    return best.masks().stream()
        .filter(mask -> mask != 1 << moved)
        .map(mask -> mask == 1 << target ? mask | 1 << moved : mask)
        .toList();
  }

  private boolean isPermitted(List<Integer> masks) {
    int earlier = 0;
    for (int mask : masks) {
      for (int block = 0; block < predecessors.length; block++) {
        if ((mask >> block & 1) == 1 && (predecessors[block] & ~earlier) != 0) {
          return false;
        }
      }
      earlier |= mask;
    }
    return true;
  }

  private double computePValue(Arrangement alternative) {
    StatisticSample sample = scorer.sample();
    double[] differences = Vectors.subtract(sumUnitScores(alternative), sumUnitScores(best));
    double variance =
        Vectors.dot(differences, differences) * sample.getMissingDataInflation()
            + estimateStructuralVariance(alternative);
    double statistic =
        (alternative.computeScore() - best.computeScore())
            / Math.sqrt(Math.max(MIN_SCORE_VARIANCE, variance));
    return new TDistribution(null, Math.max(1, sample.getUnitCount() - 1))
        .cumulativeProbability(-statistic);
  }

  /**
   * Hidden causes and canceling paths let each order do without some of the other's edges, however
   * many rows there are. As in McNemar's test, such edges count as random signs, and as many are
   * expected to favor the best order as favor the alternative.
   */
  private double estimateStructuralVariance(Arrangement alternative) {
    Set<Pair> shared = new HashSet<>(alternative.listEdges());
    return 2
        * best.listEdges().stream()
            .filter(edge -> !shared.contains(edge))
            .mapToDouble(edge ->
                Math.pow(
                    NeighborhoodSearch.computePenalty(
                        scorer.sample(), edge.earlier(), edge.later()),
                    2))
            .sum();
  }

  private double[] sumUnitScores(Arrangement arrangement) {
    double[] sums = new double[StatisticSample.MAX_UNIT_COUNT];
    for (LocalScore factor : arrangement.factors()) {
      Vectors.addScaled(
          unitScores.computeIfAbsent(
              factor.graph(), graph -> graph.computeUnitScores(scorer.sample())),
          1,
          sums);
    }
    return sums;
  }
}
