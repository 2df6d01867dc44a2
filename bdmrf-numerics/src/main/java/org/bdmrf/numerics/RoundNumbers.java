package org.bdmrf.numerics;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds to multiples of 1, 2 or 5 times a power of ten, in decimal arithmetic. */
public final class RoundNumbers {
  private RoundNumbers() {}

  /** The largest round step that is at most {@code limit}, which must be positive and finite. */
  public static double floorStep(double limit) {
    BigDecimal decimal = BigDecimal.valueOf(limit);
    int exponent = decimal.precision() - decimal.scale() - 1;
    int digit = decimal.scaleByPowerOfTen(-exponent).intValue();
    return BigDecimal.valueOf(digit >= 5 ? 5 : digit >= 2 ? 2 : 1, -exponent).doubleValue();
  }

  /** The smallest round step that is at least {@code limit}. Steps differ by at most 2.5 times. */
  public static double ceilStep(double limit) {
    double below = floorStep(limit);
    return below == limit ? below : floorStep(Math.min(2.6 * below, Double.MAX_VALUE));
  }

  /** A multiple of {@code step} next to {@code value}. */
  public static double round(double value, double step, RoundingMode mode) {
    BigDecimal unit = BigDecimal.valueOf(step);
    return BigDecimal.valueOf(value).divide(unit, 0, mode).multiply(unit).doubleValue();
  }
}
