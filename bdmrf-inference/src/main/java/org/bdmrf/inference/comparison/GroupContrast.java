package org.bdmrf.inference.comparison;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.inference.replication.Replicate;

/** How far apart one network for each group lie: each statistic is the range over the groups. */
final class GroupContrast {
  private final Map<Long, Double> edges = new TreeMap<>();
  private final List<double[]> nodeStrengths = new ArrayList<>();

  /** The edges at untested nodes count for nothing. */
  GroupContrast(List<Replicate> networks, int nodes, BitSet untested) {
    for (Replicate network : networks) {
      double[] strengths = new double[nodes];
      for (long pair : network.pairs()) {
        if (!untested.get(Replicate.decodeEarlier(pair))
            && !untested.get(Replicate.decodeLater(pair))) {
          edges.put(pair, computeRange(networks, other -> other.getStrength(pair)));
          strengths[Replicate.decodeEarlier(pair)] += Math.abs(network.getStrength(pair));
          strengths[Replicate.decodeLater(pair)] += Math.abs(network.getStrength(pair));
        }
      }
      nodeStrengths.add(strengths);
    }
  }

  /** The pairs that any group links, ascending. */
  long[] listPairs() {
    return edges.keySet().stream().mapToLong(Long::longValue).toArray();
  }

  double[] getEdgeDifferences(long[] pairs) {
    return Arrays.stream(pairs).mapToDouble(pair -> edges.getOrDefault(pair, 0.0)).toArray();
  }

  /** Among all pairs but the given, which ascend. */
  double getMaxEdgeDifference(long... excludedPairs) {
    return edges.entrySet().stream()
        .filter(edge -> Arrays.binarySearch(excludedPairs, edge.getKey()) < 0)
        .mapToDouble(Map.Entry::getValue)
        .max()
        .orElse(0);
  }

  /** A node's strength in each group. */
  double[] strengths(int node) {
    return nodeStrengths.stream().mapToDouble(strengths -> strengths[node]).toArray();
  }

  double[] getNodeDifferences() {
    return IntStream.range(0, nodeStrengths.getFirst().length)
        .mapToDouble(node -> computeRange(nodeStrengths, strengths -> strengths[node]))
        .toArray();
  }

  double getTotalStrengthDifference() {
    return computeRange(nodeStrengths, strengths -> Arrays.stream(strengths).sum() / 2);
  }

  private static <T> double computeRange(List<T> groups, ToDoubleFunction<T> value) {
    DoubleSummaryStatistics values = groups.stream().mapToDouble(value).summaryStatistics();
    return values.getMax() - values.getMin();
  }
}
