package org.bdmrf.inference.autoregression;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/** Weighted least squares on fixed predictors, without an intercept. Matrices are by column. */
final class LeastSquares {
  private final double[][] predictors;
  private final double[] weights;
  private final RegularizedCholesky gram;

  LeastSquares(double[][] predictors, double[] weights) {
    this.predictors = predictors;
    this.weights = weights;
    gram = new RegularizedCholesky(mapColumns(predictors, this::computeCrossProducts));
  }

  static double[][] mapColumns(double[][] columns, UnaryOperator<double[]> function) {
    return Arrays.stream(columns).map(function).toArray(double[][]::new);
  }

  /** y - X β. */
  static double[] computeResiduals(double[] response, double[][] predictors, double[] slopes) {
    double[] residuals = response.clone();
    for (int k = 0; k < slopes.length; k++) {
      Vectors.addScaled(predictors[k], -slopes[k], residuals);
    }
    return residuals;
  }

  /** Σ w x y. */
  static double sumProducts(double[] first, double[] second, double[] weights) {
    double sum = 0;
    for (int row = 0; row < weights.length; row++) {
      sum += weights[row] * first[row] * second[row];
    }
    return sum;
  }

  /** The covariance matrix of columns whose means are zero. */
  static double[][] computeCovariance(double[][] columns, double[] weights) {
    double total = Arrays.stream(weights).sum();
    return mapColumns(
        columns,
        x -> Arrays.stream(columns).mapToDouble(y -> sumProducts(x, y, weights) / total).toArray());
  }

  /** Xᵀ W y. */
  private double[] computeCrossProducts(double[] response) {
    double[] weighted = new double[weights.length];
    Arrays.setAll(weighted, row -> weights[row] * response[row]);
    return Arrays.stream(predictors).mapToDouble(x -> Vectors.dot(x, weighted)).toArray();
  }

  double[] fitSlopes(double[] response) {
    return gram.solve(computeCrossProducts(response));
  }

  double[] computeResiduals(double[] response) {
    return computeResiduals(response, predictors, fitSlopes(response));
  }

  /** The residuals of one predictor, given all the others. */
  double[] computePartialPredictor(int index) {
    double[] unit = new double[predictors.length];
    unit[index] = 1;
    double[] precision = gram.solve(unit);
    double[] slopes = new double[unit.length];
    Arrays.setAll(slopes, k -> k == index ? 0 : -precision[k] / precision[index]);
    return computeResiduals(predictors[index], predictors, slopes);
  }
}
