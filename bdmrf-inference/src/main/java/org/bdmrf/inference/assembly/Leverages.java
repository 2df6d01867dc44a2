package org.bdmrf.inference.assembly;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.numerics.RegularizedCholesky;

/**
 * The weights of a node's edges, each in units of the standard deviations of its two ends given the
 * node's other neighbors. Duplicates of an end are not conditioned on, since they would leave it no
 * variance.
 *
 * @param values one for each edge
 * @param nodeHasDuplicate whether a neighbor is a duplicate of the node
 */
record Leverages(double[] values, boolean nodeHasDuplicate) implements Serializable {
  static final Leverages NONE = new Leverages(new double[0], false);

  /** Beyond this correlation, a column's residual standard deviation is under 1% of its total. */
  private static final double DUPLICATE_CORRELATION = 0.99995;

  /**
   * √tr(Wᵀ Vₜ W Vₛ), where V is an end's covariance given the node's other neighbors.
   *
   * @param correlations among the columns of the node and then of its neighbors
   */
  static Leverages of(
      Design design, NodeCouplings neighborhood, double[][] correlations, double dispersion) {
    int node = neighborhood.node();
    int width = design.width(node);
    RegularizedCholesky whole = factor(correlations, new BitSet());
    double[] values = new double[neighborhood.couplings().size()];
    int first = width;
    for (int i = 0; i < values.length; i++) {
      Coupling coupling = neighborhood.couplings().get(i);
      int otherWidth = design.width(coupling.getOtherEnd(node));
      int[] ends =
          IntStream.concat(IntStream.range(0, width), IntStream.range(first, first + otherWidth))
              .toArray();
      BitSet duplicates = findDuplicates(correlations, ends);
      RegularizedCholesky factor = duplicates.isEmpty() ? whole : factor(correlations, duplicates);
      double[][] partial =
          new RegularizedCholesky(factor.computeInverseSubmatrix(ends))
              .computeInverseSubmatrix(IntStream.range(0, ends.length).toArray());
      values[i] = Math.sqrt(Math.max(0, computeTrace(coupling, node, width, partial))) / dispersion;
      first += otherWidth;
    }
    return new Leverages(values, !findDuplicates(correlations, 0).isEmpty());
  }

  /** The other columns that duplicate any of the given ones. */
  private static BitSet findDuplicates(double[][] correlations, int... columns) {
    BitSet duplicates = new BitSet();
    for (int column : columns) {
      for (int other = 0; other < correlations.length; other++) {
        if (Math.abs(correlations[column][other]) > DUPLICATE_CORRELATION) {
          duplicates.set(other);
        }
      }
    }
    for (int column : columns) {
      duplicates.clear(column);
    }
    return duplicates;
  }

  /** Factors the correlations as if some columns were unrelated to the rest. */
  private static RegularizedCholesky factor(double[][] correlations, BitSet unrelated) {
    double[][] lower = new double[correlations.length][];
    for (int i = 0; i < lower.length; i++) {
      lower[i] = unrelated.get(i) ? new double[i + 1] : Arrays.copyOf(correlations[i], i + 1);
      for (int j = unrelated.nextSetBit(0); j >= 0 && j < i; j = unrelated.nextSetBit(j + 1)) {
        lower[i][j] = 0;
      }
      lower[i][i] = correlations[i][i] + NodeLikelihood.MIN_VARIANCE;
    }
    return new RegularizedCholesky(lower);
  }

  private static double computeTrace(Coupling coupling, int node, int width, double[][] partial) {
    double trace = 0;
    for (int c = 0; c < width; c++) {
      for (int a = 0; a < partial.length - width; a++) {
        double left = 0;
        double right = 0;
        for (int d = 0; d < width; d++) {
          left += partial[c][d] * coupling.weight(node, d, a);
        }
        for (int b = 0; b < partial.length - width; b++) {
          right += partial[width + a][width + b] * coupling.weight(node, c, b);
        }
        trace += left * right;
      }
    }
    return trace;
  }
}
