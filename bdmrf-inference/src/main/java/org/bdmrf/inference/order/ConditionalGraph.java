package org.bdmrf.inference.order;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.numerics.CovarianceCompletion;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.selection.Pair;

/**
 * The graph of a block given its parents, scored as a Gaussian conditional random field on the
 * statistics. That likelihood has a closed normalizer, and is equal for orders that imply the same
 * independences, so a misspecified family cannot favor a direction.
 *
 * @param nodes the block's variables, ascending
 * @param neighbors for each of them, its neighbors and parents
 */
record ConditionalGraph(List<Integer> nodes, List<BitSet> neighbors) implements Serializable {

  /** The maximum-likelihood covariance, whose last {@code ownCount} columns are the block's. */
  private record FittedCovariance(int[] columns, int ownCount, RegularizedCholesky factor) {}

  static ConditionalGraph of(BitSet nodes, BitSet[] neighbors) {
    return new ConditionalGraph(
        nodes.stream().boxed().toList(), nodes.stream().mapToObj(node -> neighbors[node]).toList());
  }

  /** Each edge once. */
  List<Pair> listEdges() {
    List<Pair> edges = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      int node = nodes.get(i);
      neighbors.get(i).stream()
          .filter(other -> other < node || Collections.binarySearch(nodes, other) < 0)
          .forEach(other -> edges.add(Pair.of(node, other)));
    }
    return edges;
  }

  /** The extended BIC, less a constant that is the same for every order. Lower is better. */
  double computeScore(StatisticSample sample) {
    FittedCovariance fitted = fitCovariance(sample);
    double penalty =
        listEdges().stream()
            .mapToDouble(
                edge -> NeighborhoodSearch.computePenalty(sample, edge.earlier(), edge.later()))
            .sum();
    return sample.getEffectiveSize()
            * fitted.factor.computeLogDeterminant(fitted.columns.length - fitted.ownCount)
        + penalty;
  }

  /** The sampling units' centered contributions to the score. */
  double[] computeUnitScores(StatisticSample sample) {
    FittedCovariance fitted = fitCovariance(sample);
    double[][] innovations =
        fitted.factor.whitenColumns(
            Arrays.stream(fitted.columns).mapToObj(sample::getColumn).toArray(double[][]::new));
    double[] deviances = new double[sample.getRowCount()];
    for (int i = innovations.length - fitted.ownCount; i < innovations.length; i++) {
      for (int row = 0; row < deviances.length; row++) {
        deviances[row] += sample.getEffectiveSize() * innovations[i][row] * innovations[i][row];
      }
    }
    return sample.sumByUnit(deviances);
  }

  private FittedCovariance fitCovariance(StatisticSample sample) {
    BitSet own = new BitSet();
    BitSet parents = new BitSet();
    nodes.forEach(own::set);
    neighbors.forEach(parents::or);
    parents.andNot(own);
    int[] ownColumns = sample.listColumnIndexes(own);
    int[] columns =
        IntStream.concat(
                Arrays.stream(sample.listColumnIndexes(parents)), Arrays.stream(ownColumns))
            .toArray();
    int[] localIndexes = new int[sample.getCovariance().length];
    for (int i = 0; i < columns.length; i++) {
      localIndexes[columns[i]] = i;
    }
    List<int[]> linked = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      int[] siblings = sample.getColumnIndexes(nodes.get(i));
      int[] adjacent = sample.listColumnIndexes(neighbors.get(i));
      for (int column : siblings) {
        linked.add(
            IntStream.concat(Arrays.stream(siblings), Arrays.stream(adjacent))
                .filter(other -> other != column)
                .map(other -> localIndexes[other])
                .toArray());
      }
    }
    double[][] covariance = sample.copyCovariance(columns);
    CovarianceCompletion.complete(
        covariance,
        IntStream.range(columns.length - ownColumns.length, columns.length).toArray(),
        linked.toArray(int[][]::new));
    return new FittedCovariance(columns, ownColumns.length, new RegularizedCholesky(covariance));
  }
}
