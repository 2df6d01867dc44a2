package org.bdmrf.inference.onestep;

import java.io.Serializable;

/**
 * Maps an approximate statistic to the exact one's scale, so that the two agree on the whole table.
 */
record LinearCalibration(double exact, double approximate, double slope) implements Serializable {
  /**
   * The slope is the ratio of the two. That is noise where both are near 0, so it is shrunk toward
   * an expected slope as if that had been observed at an approximation of {@code priorSize}.
   */
  static LinearCalibration of(
      double exact, double approximate, double priorSize, double expectedSlope) {
    double priorWeight = priorSize * priorSize;
    return new LinearCalibration(
        exact,
        approximate,
        (exact * approximate + expectedSlope * priorWeight)
            / (approximate * approximate + priorWeight));
  }

  /** How far the exact statistic moves when the approximation takes another value. */
  double computeChange(double value) {
    return slope * (value - approximate);
  }

  double apply(double value) {
    return exact + computeChange(value);
  }
}
