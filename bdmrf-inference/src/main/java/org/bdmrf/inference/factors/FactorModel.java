package org.bdmrf.inference.factors;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/** Standardized indicators as z = Λf + e, with f ~ N(0, I) and independent e ~ N(0, Ψ). */
final class FactorModel implements Serializable {
  /** One indicator's standardized values, which are 0 in the missing rows. */
  record Cells(double[] values, BitSet missingRows) {}

  /**
   * The Gaussian distribution of f given each row.
   *
   * @param means by dimension and row
   * @param covariances by row; null for a complete row, which has {@link #completeCovariance}
   */
  record Posteriors(double[][] means, double[] @Nullable [][] covariances)
      implements Serializable {}

  private final double[][] loadings;
  private final double[] uniqueVariances;
  private final double[][] precision;
  private final double[][] completeCovariance;

  /** Takes Λ by indicator and factor, and the diagonal of Ψ. */
  FactorModel(double[][] loadings, double[] uniqueVariances) {
    this.loadings = loadings;
    this.uniqueVariances = uniqueVariances;
    precision = new double[loadings[0].length][loadings[0].length];
    for (int k = 0; k < precision.length; k++) {
      precision[k][k] = 1;
    }
    for (int j = 0; j < loadings.length; j++) {
      addOuterProduct(loadings[j], 1 / uniqueVariances[j], precision);
    }
    completeCovariance = invert(copy(precision));
  }

  double[][] loadings() {
    return loadings;
  }

  double[] uniqueVariances() {
    return uniqueVariances;
  }

  /** The posterior covariance of f in a row that misses no indicator. */
  double[][] completeCovariance() {
    return completeCovariance;
  }

  /** Requests each indicator's cells once. */
  Posteriors infer(int rowCount, IntFunction<Cells> indicators) {
    double[][] information = new double[precision.length][rowCount];
    // These hold the incomplete rows' precisions until they are inverted.
    double[][][] covariances = new double[rowCount][][];
    for (int j = 0; j < loadings.length; j++) {
      Cells cells = indicators.apply(j);
      for (int k = 0; k < information.length; k++) {
        Vectors.addScaled(cells.values, loadings[j][k] / uniqueVariances[j], information[k]);
      }
      BitSet missingRows = cells.missingRows;
      for (int row = missingRows.nextSetBit(0); row >= 0; row = missingRows.nextSetBit(row + 1)) {
        covariances[row] = covariances[row] == null ? copy(precision) : covariances[row];
        addOuterProduct(loadings[j], -1 / uniqueVariances[j], covariances[row]);
      }
    }
    double[][] means = new double[information.length][];
    Arrays.setAll(means, k -> ComponentSearch.combine(information, completeCovariance[k]));
    for (int row = 0; row < rowCount; row++) {
      if (covariances[row] != null) {
        covariances[row] = invert(covariances[row]);
        double[] rowInformation = gatherRow(information, row);
        for (int k = 0; k < means.length; k++) {
          means[k][row] = Vectors.dot(covariances[row][k], rowInformation);
        }
      }
    }
    return new Posteriors(means, covariances);
  }

  /**
   * How far a posterior mean would move, per unit of an observed indicator's residual, had that
   * indicator been missing: Sherman and Morrison's formula.
   */
  double[] computeDeletionSlopes(double[][] covariance, int indicator) {
    double[] slopes = ComponentSearch.correlate(covariance, loadings[indicator]);
    double variance = uniqueVariances[indicator] - Vectors.dot(loadings[indicator], slopes);
    BatchMath.scale(-1 / variance, slopes, slopes);
    return slopes;
  }

  /**
   * An indicator's fraction of the information about the combination of factors that it loads on.
   */
  double computeLeverage(int indicator) {
    double[] loading = loadings[indicator];
    return Vectors.dot(loading, ComponentSearch.correlate(completeCovariance, loading))
        / uniqueVariances[indicator];
  }

  static void addOuterProduct(double[] vector, double scale, double[][] target) {
    for (int k = 0; k < vector.length; k++) {
      Vectors.addScaled(vector, scale * vector[k], target[k]);
    }
  }

  /** The upper triangular R for which RᵀR is the matrix. */
  static double[][] computeRoot(double[][] matrix) {
    return new RegularizedCholesky(copy(matrix)).whitenColumns(copy(matrix));
  }

  static double[][] copy(double[][] matrix) {
    double[][] rows = new double[matrix.length][];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = matrix[i].clone();
    }
    return rows;
  }

  /** The entry of each column in one row. */
  static double[] gatherRow(double[][] columns, int row) {
    double[] entries = new double[columns.length];
    for (int k = 0; k < entries.length; k++) {
      entries[k] = columns[k][row];
    }
    return entries;
  }

  /** Overwrites the matrix. */
  static double[][] invert(double[][] matrix) {
    return new RegularizedCholesky(matrix)
        .computeInverseSubmatrix(IntStream.range(0, matrix.length).toArray());
  }
}
