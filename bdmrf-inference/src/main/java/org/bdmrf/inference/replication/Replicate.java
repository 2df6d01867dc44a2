package org.bdmrf.inference.replication;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;

/**
 * What is kept of one resample's network.
 *
 * @param pairs the linked pairs as {@link #pair} numbers them, ascending
 * @param weights one for each pair
 * @param strengths one for each pair
 * @param centralities for each measure that was asked for, each node's value
 * @param defects what was degenerate about the resample, in clauses
 * @param failed whether there is no network at all
 */
public record Replicate(
    long[] pairs,
    double[] weights,
    double[] strengths,
    List<double[]> centralities,
    List<String> defects,
    boolean failed)
    implements Serializable {
  public static Replicate of(Network network, List<double[]> centralities, List<String> defects) {
    Map<Long, Edge> edges = new TreeMap<>();
    for (int edge = 0; edge < network.edges().size(); edge++) {
      edges.put(pair(network.from(edge), network.to(edge)), network.edges().get(edge));
    }
    long[] pairs = new long[edges.size()];
    double[] weights = new double[pairs.length];
    double[] strengths = new double[pairs.length];
    int index = 0;
    for (Map.Entry<Long, Edge> entry : edges.entrySet()) {
      pairs[index] = entry.getKey();
      weights[index] = entry.getValue().weight();
      strengths[index++] = entry.getValue().strength();
    }
    return new Replicate(pairs, weights, strengths, centralities, defects, false);
  }

  static Replicate failure(String defect) {
    return new Replicate(
        new long[0], new double[0], new double[0], List.of(), List.of(defect), true);
  }

  /** One number for two nodes, in either order. */
  public static long pair(int node, int other) {
    return ((long) Math.min(node, other) << Integer.SIZE) | Math.max(node, other);
  }

  public static int decodeEarlier(long pair) {
    return (int) (pair >> Integer.SIZE);
  }

  public static int decodeLater(long pair) {
    return (int) pair;
  }

  /** Zero where the pair is not linked. */
  public double getWeight(long pair) {
    return getValue(pair, weights);
  }

  /** Zero where the pair is not linked. */
  public double getStrength(long pair) {
    return getValue(pair, strengths);
  }

  private double getValue(long pair, double[] values) {
    int index = Arrays.binarySearch(pairs, pair);
    return index < 0 ? 0 : values[index];
  }
}
