package org.bdmrf.inference.joint;

import java.util.Arrays;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * The information about the parameters of {@link MatchedStatistics} in one row: the statistics'
 * covariance, estimated from a sample of the data as D + XᵀX with a diagonal D.
 */
final class InformationMatrix {
  /** The sample has this many rows for each statistic, within the limits. */
  private static final int ROWS_PER_STATISTIC = 4;

  private static final int MIN_SAMPLE_SIZE = 64;
  private static final int MAX_SAMPLE_SIZE = 256;

  /** The fraction of each variance that is added to D, if the statistics are few. */
  private static final double RIDGE = 0.2;

  /**
   * The most that one chain's visit to a rare value changes that value's log density in a full
   * step. Larger changes make the parameters jitter, and their average gives too few rare values.
   */
  private static final double MAX_VISIT_EFFECT = 1.0 / 3;

  /**
   * With more statistics than rows, XᵀX has eigenvalues of about their ratio even for independent
   * ones, which would slow the steps in those directions. So X is shrunk to keep them below this.
   */
  private static final double MAX_NOISE_EIGENVALUE = 2;

  /** D^-½, which is 0 for a parameter that stays as it is. */
  private final double[] scales;

  /** The rows of X D^-½, and the factor of I plus their Gram matrix. */
  private final double[][] sample;

  private final RegularizedCholesky gram;

  /** {@code means} holds the statistics' means in the data. */
  InformationMatrix(
      BlockComponent component,
      ComponentData data,
      CalibrationState state,
      double[] means,
      int chainCount) {
    MatchedStatistics statistics = state.getStatistics();
    int size =
        Math.clamp((long) ROWS_PER_STATISTIC * means.length, MIN_SAMPLE_SIZE, MAX_SAMPLE_SIZE);
    StateColumns rows = new StateColumns(statistics.layout(), data.drawRows(size, 1));
    double[] weights = new double[size];
    Arrays.fill(weights, 1 / Math.sqrt(size));
    sample = new double[size][];
    for (int i = 0; i < size; i++) {
      sample[i] = MathArrays.scale(-weights[i], means);
      statistics.accumulate(rows, weights, i, i + 1, sample[i]);
    }
    scales = computeScales(component, data, state, chainCount);
    double shrinkage = Math.min(1, MAX_NOISE_EIGENVALUE * size / means.length);
    double[][] products = new double[size][size];
    for (int i = 0; i < size; i++) {
      sample[i] = MathArrays.scale(Math.sqrt(shrinkage), MathArrays.ebeMultiply(sample[i], scales));
      for (int j = 0; j <= i; j++) {
        products[i][j] = Vectors.dot(sample[i], sample[j]) + (i == j ? 1 : 0);
      }
    }
    gram = new RegularizedCholesky(products);
  }

  /** The inverse times a vector, by the Woodbury identity. */
  double[] solve(double[] gradient) {
    double[] scaled = MathArrays.ebeMultiply(gradient, scales);
    double[] projections = new double[sample.length];
    for (int i = 0; i < sample.length; i++) {
      projections[i] = Vectors.dot(sample[i], scaled);
    }
    double[] coefficients = gram.solve(projections);
    for (int i = 0; i < sample.length; i++) {
      Vectors.addScaled(sample[i], -coefficients[i], scaled);
    }
    return MathArrays.ebeMultiply(scaled, scales);
  }

  /**
   * The ridge grows as the covariance that a sample can miss does. Shrunk edges stay as they are.
   */
  private double[] computeScales(
      BlockComponent component, ComponentData data, CalibrationState state, int chainCount) {
    MatchedStatistics statistics = state.getStatistics();
    double ridge = RIDGE * Math.sqrt(1 + (double) statistics.size() / sample.length);
    double[] variances = new double[statistics.size()];
    for (double[] row : sample) {
      Vectors.addProduct(row, row, variances);
    }
    double[] diagonal = MathArrays.scale(ridge, variances);
    double[] bounds = statistics.computeBounds();
    Vectors.addProduct(
        MathArrays.scale(1 / (MAX_VISIT_EFFECT * chainCount), bounds), bounds, diagonal);
    for (int variable : component.adjustable()) {
      double[] reference = data.getReferenceVariances(variable);
      for (int k = 0; k < reference.length; k++) {
        int index = statistics.findMean(variable, k);
        // A parameter that is held at its bound must not pass its gradient on to the others.
        for (int i = 0; component.hasLimit(variable) && i < sample.length; i++) {
          sample[i][index] = 0;
          variances[index] = 0;
        }
        diagonal[index] += Math.max(0, reference[k] - variances[index]);
      }
    }
    for (int variable : component.ownVariables()) {
      if (state.getFactor(variable) < 1) {
        Arrays.stream(statistics.findEdgesOf(variable)).forEach(edge -> diagonal[edge] = 0);
      }
    }
    return Arrays.stream(diagonal).map(entry -> entry > 0 ? 1 / Math.sqrt(entry) : 0).toArray();
  }
}
