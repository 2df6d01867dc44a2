package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.Vectors;

/**
 * A linear regression whose predictors were added one at a time, while each repaid a penalty.
 *
 * @param variance that of the residuals
 */
record ForwardSelection(int[] predictors, double variance) {
  /** Of standardized columns. A smaller variance is rounding error. */
  static final double MIN_VARIANCE = 1e-6;

  /**
   * Overwrites both arrays.
   *
   * @param covariances each candidate's with the response
   * @param variances each candidate's; 0 excludes it
   * @param covarianceRows returns a new array of one candidate's covariances with all
   * @param penalty the least deviance that a predictor must explain
   */
  static ForwardSelection run(
      double responseVariance,
      double[] covariances,
      double[] variances,
      IntFunction<double[]> covarianceRows,
      double sampleSize,
      double penalty) {
    double variance = Math.max(MIN_VARIANCE, responseVariance);
    List<Integer> predictors = new ArrayList<>();
    List<double[]> choleskyRows = new ArrayList<>();
    while (predictors.size() < sampleSize / 4) {
      int best = 0;
      double reduction = 0;
      for (int i = 0; i < variances.length; i++) {
        double gain = covariances[i] * covariances[i] / variances[i];
        if (variances[i] > MIN_VARIANCE && gain > reduction) {
          best = i;
          reduction = gain;
        }
      }
      double reduced = Math.max(MIN_VARIANCE, variance - reduction);
      if (sampleSize * Math.log(variance / reduced) < penalty) {
        break;
      }
      variance = reduced;
      double[] pivot = covarianceRows.apply(best);
      for (double[] earlier : choleskyRows) {
        Vectors.addScaled(earlier, -earlier[best], pivot);
      }
      double deviation = Math.sqrt(pivot[best]);
      BatchMath.scale(1 / deviation, pivot, pivot);
      Vectors.addScaled(pivot, -covariances[best] / deviation, covariances);
      subtractSquares(pivot, variances);
      choleskyRows.add(pivot);
      predictors.add(best);
    }
    return new ForwardSelection(predictors.stream().mapToInt(i -> i).toArray(), variance);
  }

  /** Subtracts the square of each entry from the target's. */
  static void subtractSquares(double[] vector, double[] target) {
    for (int i = 0; i < target.length; i++) {
      target[i] -= vector[i] * vector[i];
    }
  }
}
