package org.bdmrf.inference.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.inference.order.BlockScorer.LocalScore;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * Finds the best orders by dynamic programming over sets of blocks, since a block's score depends
 * only on the set that precedes it (Silander and Myllymäki, 2006).
 */
final class OrderSearch {
  /**
   * A sequence of blocks, of which some may be merged.
   *
   * @param masks the blocks at each position
   * @param factors the score at each position, given all earlier ones
   */
  record Arrangement(List<Integer> masks, List<LocalScore> factors) {
    boolean isDirected() {
      return masks.size() > 1;
    }

    double computeScore() {
      return factors.stream().mapToDouble(LocalScore::score).sum();
    }

    List<Pair> listEdges() {
      return factors.stream().flatMap(factor -> factor.graph().listEdges().stream()).toList();
    }
  }

  private record Prefix(@Nullable Prefix previous, int block, double score) {}

  private final BlockScorer scorer;
  private final List<LocalScore[]> scores;
  private final Map<ConditionalGraph, Double> copiedScores = new HashMap<>();

  OrderSearch(BlockScorer scorer, Engine engine) {
    this.scorer = scorer;
    List<Task<BlockScorer, LocalScore[]>> tasks = new ArrayList<>();
    IntStream.range(0, scorer.blockCount())
        .forEach(block -> tasks.add(shared -> shared.scoreParentSets(block)));
    scores = engine.map("Scoring orders", scorer, tasks);
  }

  /**
   * Up to {@code count} orders, best first; none if the constraints form a cycle.
   *
   * @param predecessors for each block, the mask of those that must come before it
   */
  List<Arrangement> findBest(int[] predecessors, int count) {
    List<List<Prefix>> bestBySet = new ArrayList<>();
    bestBySet.add(List.of(new Prefix(null, -1, 0)));
    for (int set = 1; set < 1 << predecessors.length; set++) {
      List<Prefix> prefixes = new ArrayList<>();
      for (int last = predecessors.length - 1; last >= 0; last--) {
        int earlier = set & ~(1 << last);
        if (earlier != set && (predecessors[last] & ~earlier) == 0) {
          for (Prefix prefix : bestBySet.get(earlier)) {
            prefixes.add(
                new Prefix(prefix, last, prefix.score + scores.get(last)[earlier].score()));
          }
        }
      }
      prefixes.sort(Comparator.comparingDouble(Prefix::score));
      bestBySet.add(List.copyOf(prefixes.subList(0, Math.min(count, prefixes.size()))));
    }
    return bestBySet.getLast().stream().map(prefix -> arrange(listMasks(prefix))).toList();
  }

  /** Scores a sequence of disjoint sets of blocks, each of which is merged. */
  Arrangement arrange(List<Integer> masks) {
    List<LocalScore> factors = new ArrayList<>();
    int parents = 0;
    for (int mask : masks) {
      factors.add(
          Integer.bitCount(mask) == 1
              ? scores.get(Integer.numberOfTrailingZeros(mask))[parents]
              : scorer.scoreBlocks(mask, parents));
      parents |= mask;
    }
    return new Arrangement(masks, factors);
  }

  /**
   * The target's sequence with the source's edges. A weak edge is easier to select from one end
   * than from the other, so comparing only each order's own graph would favor a direction.
   */
  Arrangement copyEdges(Arrangement source, Arrangement target) {
    List<Pair> edges = source.listEdges();
    List<LocalScore> factors = new ArrayList<>();
    int parents = 0;
    for (int mask : target.masks()) {
      ConditionalGraph graph = scorer.restrictEdges(edges, mask, parents);
      double score = copiedScores.computeIfAbsent(graph, _ -> graph.computeScore(scorer.sample()));
      factors.add(new LocalScore(graph, score, parents));
      parents |= mask;
    }
    return new Arrangement(target.masks(), factors);
  }

  /** Gives each candidate the best one's edges where those score better. Returns the best first. */
  List<Arrangement> shareBestEdges(List<Arrangement> candidates) {
    Comparator<Arrangement> byScore = Comparator.comparingDouble(Arrangement::computeScore);
    Arrangement best = Collections.min(candidates, byScore);
    return candidates.stream()
        .map(own -> Collections.min(List.of(own, copyEdges(best, own)), byScore))
        .sorted(byScore)
        .toList();
  }

  private static List<Integer> listMasks(Prefix last) {
    List<Integer> masks = new ArrayList<>();
    for (Prefix prefix = last; prefix.previous != null; prefix = prefix.previous) {
      masks.addFirst(1 << prefix.block);
    }
    return masks;
  }
}
