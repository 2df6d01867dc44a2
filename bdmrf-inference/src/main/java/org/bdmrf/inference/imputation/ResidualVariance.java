package org.bdmrf.inference.imputation;

import java.io.Serializable;

/**
 * One variable's squared residual in each original row, and the part of it on which the copies of
 * the row agree. Where the variable itself is missing that part is about 0.
 */
record ResidualVariance(float[] total, float[] explained) implements Serializable {
  private static final double MIN_FRACTION = 0.01;

  /** As a fraction of the variable's own variance. */
  private static final double MIN_VARIANCE = 0.05;

  /** Takes each component's residual in each row of the stack. */
  static ResidualVariance of(StackedRows stack, double[][] residuals) {
    float[] total = new float[stack.originalRowCount()];
    float[] explained = new float[stack.originalRowCount()];
    int[] copies = new int[stack.originalRowCount()];
    for (int row = 0; row < stack.rows(); row++) {
      copies[stack.source(row)]++;
    }
    for (double[] component : residuals) {
      double[] sums = new double[total.length];
      double[] squares = new double[total.length];
      for (int row = 0; row < stack.rows(); row++) {
        sums[stack.source(row)] += component[row];
        squares[stack.source(row)] += component[row] * component[row];
      }
      for (int row = 0; row < total.length; row++) {
        int m = copies[row];
        total[row] += (float) (squares[row] / m);
        // The mean product of two different copies is unbiased for the square of their expectation.
        explained[row] +=
            (float)
                (m == 1 ? squares[row] : (sums[row] * sums[row] - squares[row]) / (m * (m - 1)));
      }
    }
    applyVarianceFloor(total, explained, MIN_VARIANCE * residuals.length);
    return new ResidualVariance(total, explained);
  }

  /**
   * Raises the mean square to a floor, evenly over the rows. Where others determine a variable, as
   * a site does its region, a few outlying draws would otherwise hold all of its residual.
   */
  private static void applyVarianceFloor(float[] total, float[] explained, double floor) {
    double sum = 0;
    int count = 0;
    for (float square : total) {
      sum += square;
      count += square > 0 ? 1 : 0;
    }
    double deficit = floor - sum / count;
    for (int row = 0; deficit > 0 && row < total.length; row++) {
      if (total[row] > 0) {
        explained[row] += (float) (deficit * explained[row] / total[row]);
        total[row] += (float) deficit;
      }
    }
  }

  double computeObservedFraction() {
    double explainedSum = 0;
    double totalSum = 0;
    for (int row = 0; row < total.length; row++) {
      explainedSum += explained[row];
      totalSum += total[row];
    }
    return clampFraction(explainedSum, totalSum);
  }

  double computeObservedFraction(ResidualVariance other, double[] weights) {
    double explainedSum = 0;
    double totalSum = 0;
    for (int row = 0; row < total.length; row++) {
      explainedSum += weights[row] * explained[row] * other.explained[row];
      totalSum += weights[row] * total[row] * other.total[row];
    }
    return clampFraction(explainedSum, totalSum);
  }

  private static double clampFraction(double explainedSum, double totalSum) {
    return totalSum > 0 ? Math.clamp(explainedSum / totalSum, MIN_FRACTION, 1) : 1;
  }
}
