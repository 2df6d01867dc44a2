package org.bdmrf.inference.preparation;

/** The statistic of a sample's counts that stands for its sequencing depth. */
public enum DepthMeasure {
  /** Prepared counts are rounded down. */
  UPPER_QUARTILE,
  /** For sparse tables. Prepared counts are rounded up, so that a single read is not lost. */
  TOTAL;

  /** The tolerance keeps rounding error from moving an integer result by 1. */
  double applyPower(double count, double power) {
    double value = Math.pow(count, power);
    return this == TOTAL ? Math.max(0, Math.ceil(value - 1e-9)) : Math.floor(value + 1e-9);
  }
}
