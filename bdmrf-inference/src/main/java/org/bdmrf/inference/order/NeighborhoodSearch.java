package org.bdmrf.inference.order;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.numerics.RegularizedCholesky;

/**
 * Selects the graph of a block given its parents by extended BIC: forward selection at each node,
 * then backward elimination on the union. It reads only the covariance, so its cost does not depend
 * on the number of rows, and thousands of parent sets are affordable.
 */
final class NeighborhoodSearch {
  /** Bounds the cost in a dense graph. */
  private static final int MAX_FORWARD_STEPS = 20;

  private final StatisticSample sample;
  private final BitSet nodes;

  /** By variable; empty outside the block. */
  private final BitSet[] neighbors;

  private final BitSet visited = new BitSet();

  NeighborhoodSearch(StatisticSample sample, BitSet nodes, BitSet parents) {
    this.sample = sample;
    this.nodes = nodes;
    neighbors = new BitSet[sample.getNames().size()];
    Arrays.setAll(neighbors, _ -> new BitSet(0));
    int[] candidates = IntStream.concat(nodes.stream(), parents.stream()).sorted().toArray();
    nodes.stream().forEach(node -> selectForward(node, candidates));
    eliminateBackward();
  }

  /** By variable. Callers must not modify them. */
  BitSet[] getNeighbors() {
    return neighbors;
  }

  /** The variables that entered at any step. Without the other parents, the result is the same. */
  BitSet getVisited() {
    return visited;
  }

  /** An edge's penalty in the extended BIC of Foygel and Drton (2010), at their γ = 0.5. */
  static double computePenalty(StatisticSample sample, int first, int second) {
    int coefficientCount =
        sample.getColumnIndexes(first).length * sample.getColumnIndexes(second).length;
    return coefficientCount * Math.log(sample.getEffectiveSize())
        + 2 * Math.log(sample.getNames().size());
  }

  private void selectForward(int node, int[] candidates) {
    PartialCovariance withoutNode = new PartialCovariance(sample);
    PartialCovariance withNode = new PartialCovariance(sample);
    withNode.conditionOn(node);
    BitSet selected = new BitSet();
    selected.set(node);
    for (int step = 0; step < MAX_FORWARD_STEPS; step++) {
      int best = -1;
      double bestGain = 0;
      for (int candidate : candidates) {
        if (!selected.get(candidate)) {
          double information =
              withoutNode.computeLogDeterminant(candidate)
                  - withNode.computeLogDeterminant(candidate);
          double gain = computeGain(information, node, candidate, step);
          if (gain > bestGain) {
            best = candidate;
            bestGain = gain;
          }
        }
      }
      if (best < 0) {
        return;
      }
      selected.set(best);
      visited.set(best);
      setEdge(node, best, true);
      withoutNode.conditionOn(best);
      withNode.conditionOn(best);
    }
  }

  /** In each round, removes the edges of negative gain that are the weakest at both their ends. */
  private void eliminateBackward() {
    Map<Integer, Map<Integer, Double>> gains = new HashMap<>();
    BitSet changed = (BitSet) nodes.clone();
    while (!changed.isEmpty()) {
      changed.stream().forEach(node -> gains.put(node, computeNeighborGains(node)));
      changed.clear();
      int[] weakest = new int[neighbors.length];
      nodes.stream().forEach(node -> weakest[node] = findWeakestNeighbor(node, gains));
      for (int node : nodes.stream().toArray()) {
        int other = weakest[node];
        if (other >= 0 && (!nodes.get(other) || weakest[other] == node)) {
          setEdge(node, other, false);
          changed.set(node);
        }
      }
    }
  }

  /** The neighbor of the most negative gain, averaged over an undirected edge's ends; or -1. */
  private int findWeakestNeighbor(int node, Map<Integer, Map<Integer, Double>> gains) {
    int weakest = -1;
    double lowestGain = 0;
    for (Map.Entry<Integer, Double> entry : gains.getOrDefault(node, Map.of()).entrySet()) {
      double atOtherEnd =
          gains.getOrDefault(entry.getKey(), Map.of()).getOrDefault(node, entry.getValue());
      double gain = (entry.getValue() + atOtherEnd) / 2;
      if (gain < lowestGain) {
        weakest = entry.getKey();
        lowestGain = gain;
      }
    }
    return weakest;
  }

  /** Each neighbor's gain given the others, from the precision of the node and its neighbors. */
  private Map<Integer, Double> computeNeighborGains(int node) {
    BitSet members = (BitSet) neighbors[node].clone();
    members.set(node);
    int[] columns = sample.listColumnIndexes(members);
    RegularizedCholesky factor = new RegularizedCholesky(sample.copyCovariance(columns));
    Map<Integer, Double> gains = new LinkedHashMap<>();
    double ofNode = computePrecisionLogDeterminant(factor, columns, node);
    for (int other : neighbors[node].stream().toArray()) {
      double information =
          ofNode
              + computePrecisionLogDeterminant(factor, columns, other)
              - computePrecisionLogDeterminant(factor, columns, node, other);
      gains.put(other, computeGain(information, node, other, neighbors[node].cardinality() - 1));
    }
    return gains;
  }

  private double computePrecisionLogDeterminant(
      RegularizedCholesky factor, int[] columns, int... variables) {
    int[] indexes =
        Arrays.stream(variables)
            .flatMap(v -> Arrays.stream(sample.getColumnIndexes(v)))
            .map(column -> Arrays.binarySearch(columns, column))
            .toArray();
    return new RegularizedCholesky(factor.computeInverseSubmatrix(indexes))
        .computeLogDeterminant(0);
  }

  /**
   * The likelihood-ratio statistic with Bartlett's correction, less the penalty.
   *
   * @param information twice the conditional mutual information of the two variables
   */
  private double computeGain(double information, int node, int other, int conditionCount) {
    return Math.max(0, sample.getEffectiveSize() - conditionCount - 2.5) * information
        - computePenalty(sample, node, other);
  }

  private void setEdge(int node, int other, boolean present) {
    neighbors[node].set(other, present);
    if (nodes.get(other)) {
      neighbors[other].set(node, present);
    }
  }
}
