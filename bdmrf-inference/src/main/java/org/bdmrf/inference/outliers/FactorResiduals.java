package org.bdmrf.inference.outliers;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Seeds;

/**
 * Removes the leading principal components of some reference rows from all rows. A row that is
 * extreme in a direction in which the others vary too, such as severity or depth, has a small
 * residual.
 */
final class FactorResiduals {
  /** Bounds the cost. Weaker factors only widen the distribution of the residuals' norms. */
  private static final int MAX_FACTOR_COUNT = 5;

  private static final int COLUMNS_PER_FACTOR = 5;
  private static final int ROWS_PER_FACTOR = 20;

  /** Of subspace iteration. Each divides a strong factor's error by its ratio to the noise. */
  private static final int ITERATION_COUNT = 3;

  /** Of EM, for a row's missing cells. Each multiplies the error by about the missing fraction. */
  private static final int IMPUTATION_COUNT = 6;

  private FactorResiduals() {}

  /**
   * Overwrites the scores with their residuals, which are 0 in missing cells.
   *
   * @param referenceWeights 0 for the rows that must not influence the components
   */
  static void replaceScores(double[][] scores, double[] referenceWeights) {
    int columnCount = scores[0].length;
    double[] center = computeCenter(scores, referenceWeights);
    int[][] missing = new int[scores.length][];
    int[] buffer = new int[columnCount];
    for (int row = 0; row < scores.length; row++) {
      int missingCount = 0;
      for (int column = 0; column < columnCount; column++) {
        scores[row][column] -= center[column];
        if (Double.isNaN(scores[row][column])) {
          scores[row][column] = 0;
          buffer[missingCount++] = column;
        }
      }
      missing[row] = Arrays.copyOf(buffer, missingCount);
    }
    double[][] components = findComponents(scores, referenceWeights);
    for (int row = 0; row < scores.length; row++) {
      for (int i = 0; i < (missing[row].length == 0 ? 1 : IMPUTATION_COUNT); i++) {
        for (double[] component : components) {
          Vectors.addScaled(component, -Vectors.dot(component, scores[row]), scores[row]);
        }
        for (int column : missing[row]) {
          scores[row][column] = 0;
        }
      }
    }
  }

  private static double[] computeCenter(double[][] scores, double[] weights) {
    double[] sums = new double[scores[0].length];
    double[] totals = new double[sums.length];
    for (int row = 0; row < scores.length; row++) {
      for (int column = 0; column < sums.length; column++) {
        if (!Double.isNaN(scores[row][column])) {
          sums[column] += weights[row] * scores[row][column];
          totals[column] += weights[row];
        }
      }
    }
    Arrays.setAll(sums, column -> totals[column] > 0 ? sums[column] / totals[column] : 0);
    return sums;
  }

  private static double[][] findComponents(double[][] centered, double[] weights) {
    int columnCount = centered[0].length;
    int count = Math.min(columnCount / COLUMNS_PER_FACTOR, centered.length / ROWS_PER_FACTOR);
    double[][] components = new double[Math.min(count, MAX_FACTOR_COUNT)][columnCount];
    RandomGenerator random = Seeds.stream(Seeds.DEFAULT);
    for (double[] component : components) {
      Arrays.setAll(component, _ -> random.nextGaussian());
    }
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      double[][] products = new double[components.length][columnCount];
      for (int row = 0; row < centered.length; row++) {
        for (int k = 0; k < components.length && weights[row] > 0; k++) {
          double factorScore = Vectors.dot(components[k], centered[row]);
          Vectors.addScaled(centered[row], weights[row] * factorScore, products[k]);
        }
      }
      orthonormalize(products);
      components = products;
    }
    return components;
  }

  /** Modified Gram-Schmidt. A vector in the span of the earlier ones becomes 0. */
  private static void orthonormalize(double[][] vectors) {
    for (int k = 0; k < vectors.length; k++) {
      double[] vector = vectors[k];
      double minNorm = 1e-9 * Vectors.norm(vector);
      for (int earlier = 0; earlier < k; earlier++) {
        Vectors.addScaled(vectors[earlier], -Vectors.dot(vectors[earlier], vector), vector);
      }
      double norm = Vectors.norm(vector);
      Arrays.setAll(vector, i -> norm > minNorm ? vector[i] / norm : 0);
    }
  }
}
