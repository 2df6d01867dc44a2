package org.bdmrf.estimation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.family.Family;

/**
 * The map from a variable's statistic to its columns in a design: column c is basis[c] · (T -
 * mean). The columns have mean 0, variance 1 and no correlation, so a group penalty on them does
 * not depend on the order of levels. A constant variable has none.
 *
 * <p>The same basis maps a node's linear predictor u back: eta = eta(mean) + Σ u[c] basis[c].
 *
 * @param deviations the standard deviation of each component of T
 */
public record Standardization(double[] mean, double[] deviations, double[][] basis)
    implements Serializable {
  /** A direction is constant if less than this fraction of its variance is new. */
  private static final double DEPENDENCE_TOLERANCE = 1e-10;

  /** Variation below this fraction of the mean is rounding error. */
  private static final double ROUNDING_TOLERANCE = 1e-14;

  /**
   * Standardizes a sample.
   *
   * @param statistics for each component, its value at each point
   * @param weights the points' weights, which sum to 1
   */
  static Standardization of(double[][] statistics, double[] weights) {
    int dimension = statistics.length;
    double[] mean = new double[dimension];
    Arrays.setAll(mean, k -> mean(statistics[k], weights));
    double[][] covariance = new double[dimension][dimension];
    double[] deviations = new double[dimension];
    for (int k = 0; k < dimension; k++) {
      for (int l = 0; l <= k; l++) {
        covariance[k][l] = covariance(statistics[k], mean[k], statistics[l], mean[l], weights);
        covariance[l][k] = covariance[k][l];
      }
      deviations[k] = Math.sqrt(covariance[k][k]);
    }
    return new Standardization(mean, deviations, whiten(covariance, mean));
  }

  /**
   * The standard deviation of T. With many levels it is a mean over them, the same for two as for
   * 0/1.
   */
  public double spread() {
    return mean.length == 1
        ? deviations[0]
        : Math.sqrt(dot(deviations, deviations) / (2 * Math.max(1, width())));
  }

  public int width() {
    return basis.length;
  }

  /** One column's entry for a value of the family. */
  public double apply(Family family, double value, int column) {
    double entry = 0;
    for (int k = 0; k < mean.length; k++) {
      entry += basis[column][k] * (family.statistic(value, k) - mean[k]);
    }
    return entry;
  }

  /**
   * Turns weights on the products of this variable's columns with another's into weights on the
   * products of their statistics' components.
   */
  public double[][] inDataUnits(double[][] weights, Standardization other) {
    double[][] raw = new double[mean.length][other.mean.length];
    for (int a = 0; a < weights.length; a++) {
      for (int l = 0; l < other.mean.length; l++) {
        double sum = 0;
        for (int b = 0; b < weights[a].length; b++) {
          sum += weights[a][b] * other.basis[b][l];
        }
        for (int k = 0; k < raw.length; k++) {
          raw[k][l] += basis[a][k] * sum;
        }
      }
    }
    return raw;
  }

  /**
   * Gram-Schmidt under the covariance, leaving no part along a direction in which T is constant.
   */
  private static double[][] whiten(double[][] covariance, double[] mean) {
    List<double[]> basis = new ArrayList<>();
    List<double[]> constant = new ArrayList<>();
    for (int k = 0; k < mean.length; k++) {
      double[] direction = new double[mean.length];
      direction[k] = 1;
      double variance = covariance[k][k];
      for (double[] earlier : basis) {
        double overlap = dot(earlier, covariance[k]);
        subtract(direction, overlap, earlier);
        variance -= overlap * overlap;
      }
      double noise = ROUNDING_TOLERANCE * mean[k];
      if (variance > DEPENDENCE_TOLERANCE * covariance[k][k] && variance > noise * noise) {
        basis.add(scaled(direction, 1 / Math.sqrt(variance)));
      } else {
        orthogonalize(constant, direction);
        constant.add(scaled(direction, 1 / Math.sqrt(dot(direction, direction))));
      }
    }
    basis.forEach(direction -> orthogonalize(constant, direction));
    return basis.toArray(double[][]::new);
  }

  private static void orthogonalize(List<double[]> unitVectors, double[] direction) {
    for (double[] unit : unitVectors) {
      subtract(direction, dot(unit, direction), unit);
    }
  }

  /** Sums about a point of the sample, so that a constant has exactly its own mean. */
  private static double mean(double[] values, double[] weights) {
    int origin = 0;
    while (weights[origin] == 0) {
      origin++;
    }
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += weights[i] * (values[i] - values[origin]);
    }
    return values[origin] + sum;
  }

  private static double covariance(
      double[] x, double meanX, double[] y, double meanY, double[] weights) {
    double sum = 0;
    for (int i = 0; i < weights.length; i++) {
      sum += weights[i] * (x[i] - meanX) * (y[i] - meanY);
    }
    return sum;
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  private static void subtract(double[] target, double scale, double[] vector) {
    for (int i = 0; i < target.length; i++) {
      target[i] -= scale * vector[i];
    }
  }

  private static double[] scaled(double[] vector, double scale) {
    Arrays.setAll(vector, i -> vector[i] * scale);
    return vector;
  }
}
