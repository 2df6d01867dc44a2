package org.bdmrf.inference.bootstrap;

import java.util.Arrays;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** An estimate with its 95% bootstrap interval. */
public record Interval(double estimate, double lower, double upper) {
  private static final double Z_975 = 1.959963984540054;
  private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

  /** The middle 95% of the replicates. */
  static Interval ofPercentiles(double estimate, double[] replicates) {
    return ofShiftedPercentiles(estimate, replicates, 0);
  }

  /**
   * Efron's bias-corrected percentiles. Noise only ever adds to the size of a block of
   * coefficients: once in the estimate, and once more in each replicate.
   */
  static Interval ofBiasCorrectedPercentiles(double estimate, double[] replicates) {
    double belowCount =
        (double) Arrays.stream(replicates).filter(value -> value < estimate).count();
    double bias = NORMAL.inverseCumulativeProbability((belowCount + 0.5) / (replicates.length + 1));
    return ofShiftedPercentiles(estimate, replicates, 2 * bias);
  }

  /** The same interval around another estimate, widened if it does not contain that one. */
  Interval withEstimate(double other) {
    return new Interval(other, Math.min(lower, other), Math.max(upper, other));
  }

  public boolean contains(double value) {
    return lower <= value && value <= upper;
  }

  public boolean excludesZero() {
    return lower > 0 || upper < 0;
  }

  private static Interval ofShiftedPercentiles(double estimate, double[] replicates, double shift) {
    Percentile percentile = new Percentile();
    percentile.setData(replicates);
    return new Interval(
        estimate,
        percentile.evaluate(100 * NORMAL.cumulativeProbability(shift - Z_975)),
        percentile.evaluate(100 * NORMAL.cumulativeProbability(shift + Z_975)));
  }
}
