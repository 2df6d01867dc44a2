package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;

/**
 * A node's regression on many predictors, to second order about its fit on a few of them. Parameter
 * slot × width + component belongs to the design column in that slot.
 *
 * @param columns by slot; the first is the constant
 * @param coefficients by parameter; 0 outside the fit
 * @param scores by parameter, the products of the residuals with the columns
 * @param ridges by parameter, the part of the Hessian's diagonal that comes from the ridge penalty
 * @param residuals by chunk, component and row, scaled like the design's columns
 * @param dispersion the residual variance over what the family expects; 1 for labels
 */
public record NodeExpansion(
    int[] columns,
    double[] coefficients,
    double[] scores,
    double[][] hessian,
    double[] ridges,
    float[][][] residuals,
    double residualVariance,
    double dispersion) {
  /** Cochran's (1954) least expected count in a cell, for a test to be near its asymptotic form. */
  private static final double MIN_EXPECTED_COUNT = 5;

  /** The Hessian of a resample then changes a standard error by about 5%. */
  private static final double MIN_UNITS_PER_COLUMN = 10;

  /**
   * Expands a node's loss.
   *
   * @param fitted the predictors of the fit
   * @param predictors all predictors, in the order of their slots
   */
  public static NodeExpansion of(
      DesignOperator matrix, NodeFit start, int[] fitted, int[] predictors) {
    Refit refit = new Refit(matrix, start.node(), Refit.TESTING_PRIOR);
    WorkingSet set = WorkingSet.of(matrix.design(), predictors, refit.fit(fitted, start));
    RowLoss loss = refit.loss();
    loss.anchor(set);
    loss.extendHessian(set);
    int size = set.size();
    double[] ridges = new double[size];
    for (int group = 1; group < set.groups; group++) {
      Arrays.fill(
          ridges, set.starts[group], set.starts[group + 1], refit.ridge(set.predictors[group]));
    }
    double[][] hessian = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j < size; j++) {
        hessian[i][j] = set.hessian[i][j];
      }
      hessian[i][i] += ridges[i];
    }
    return new NodeExpansion(
        Arrays.copyOf(set.columns, set.slots),
        Arrays.copyOf(set.coefficients, size),
        Arrays.copyOf(set.scores, size),
        hessian,
        ridges,
        loss.residuals(),
        loss.residualVariance(),
        loss.dispersion());
  }

  /** By chunk and row, the mean over the components. They sum to the residual variance. */
  public float[][] computeSquaredResiduals() {
    float[][] squares = new float[residuals.length][residuals[0][0].length];
    for (int chunk = 0; chunk < squares.length; chunk++) {
      for (float[] component : residuals[chunk]) {
        for (int row = 0; row < component.length; row++) {
          squares[chunk][row] += component[row] * component[row] / residuals[chunk].length;
        }
      }
    }
    return squares;
  }

  /**
   * The least fraction of a design's sampling units for which the expansions of some nodes hold: a
   * resample must have several units for each column, and the two rarest events must be expected to
   * meet. A column's kurtosis is about 1 / the frequency of its rare event.
   */
  public static double computeMinFraction(
      DesignOperator matrix, List<Integer> nodes, int columnCount) {
    Design design = matrix.design();
    double[] kurtoses =
        nodes.stream()
            .mapToDouble(node ->
                IntStream.of(design.columnsOf(node)).mapToDouble(matrix::kurtosis).max().orElse(1))
            .sorted()
            .skip(Math.max(0, nodes.size() - 2))
            .toArray();
    double unitCount = Math.min(design.sampleSize(), matrix.units().getUnitCount());
    return Math.max(
        MIN_UNITS_PER_COLUMN * columnCount / unitCount,
        MIN_EXPECTED_COUNT
            * Arrays.stream(kurtoses).reduce(1, (a, b) -> a * b)
            / design.sampleSize());
  }
}
