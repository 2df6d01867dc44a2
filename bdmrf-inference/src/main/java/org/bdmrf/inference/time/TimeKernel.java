package org.bdmrf.inference.time;

import java.io.Serializable;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;

/**
 * Rows weighted by their distance in time.
 *
 * @param scaledTimes each row's time, scaled to run from 0 to 1, or NaN
 */
record TimeKernel(Dataset data, double[] scaledTimes) implements Serializable {
  /** Beyond this many bandwidths a row has under 1/400 of the greatest weight, and gets none. */
  private static final double TRUNCATION_RADIUS = 3.5;

  /** The rows' own weights times exp(-(t - centre)² / 2 bandwidth²). */
  RowWeights computeWeights(double center, double bandwidth) {
    double[] factors = new double[scaledTimes.length];
    for (int row = 0; row < factors.length; row++) {
      double distance = (scaledTimes[row] - center) / bandwidth;
      factors[row] =
          Math.abs(distance) <= TRUNCATION_RADIUS ? Math.exp(-distance * distance / 2) : 0;
    }
    return data.weights().scaleBy(factors);
  }
}
