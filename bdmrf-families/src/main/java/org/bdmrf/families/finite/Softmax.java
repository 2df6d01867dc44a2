package org.bdmrf.families.finite;

import java.util.Arrays;
import org.bdmrf.family.Moments;
import org.bdmrf.numerics.BatchMath;

/** The categorical family's batch, in loops that are each small enough to vectorise. */
final class Softmax {
  private Softmax() {}

  /** Needs two levels or more: their variances serve as scratch space until the last step. */
  static void evaluate(Moments batch, int levels) {
    double[] largest = batch.variance(0);
    double[] inverseTotal = batch.variance(1);
    double[] total = batch.logPartition();
    storeMaximum(batch.eta(0), batch.eta(1), largest);
    for (int level = 2; level < levels; level++) {
      storeMaximum(largest, batch.eta(level), largest);
    }
    Arrays.fill(total, 0);
    for (int level = 0; level < levels; level++) {
      double[] weight = batch.mean(level);
      subtract(batch.eta(level), largest, weight);
      BatchMath.exp(1, weight, weight);
      addTo(total, weight);
    }
    invert(total, inverseTotal);
    BatchMath.logFromOneTo(levels, total);
    addTo(total, largest);
    for (int level = 2; level < levels + 2; level++) {
      // Level 1 comes last, because its variance overwrites the inverse totals.
      normalize(inverseTotal, batch.mean(level % levels), batch.variance(level % levels));
    }
  }

  private static void storeMaximum(double[] a, double[] b, double[] result) {
    for (int row = 0; row < result.length; row++) {
      result[row] = Math.max(a[row], b[row]);
    }
  }

  private static void subtract(double[] a, double[] b, double[] result) {
    for (int row = 0; row < result.length; row++) {
      result[row] = a[row] - b[row];
    }
  }

  private static void addTo(double[] sum, double[] term) {
    for (int row = 0; row < sum.length; row++) {
      sum[row] += term[row];
    }
  }

  private static void invert(double[] x, double[] result) {
    for (int row = 0; row < result.length; row++) {
      result[row] = 1 / x[row];
    }
  }

  private static void normalize(double[] inverseTotal, double[] mean, double[] variance) {
    for (int row = 0; row < mean.length; row++) {
      double probability = mean[row] * inverseTotal[row];
      mean[row] = probability;
      variance[row] = probability * (1 - probability);
    }
  }
}
