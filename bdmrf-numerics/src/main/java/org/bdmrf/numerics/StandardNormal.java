package org.bdmrf.numerics;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal distribution, cut off where a double can no longer tell its tail from 0. */
public final class StandardNormal {
  private static final double MAX_Z_SCORE = 10;
  private static final double ROOT_TWO = Math.sqrt(2);
  private static final double ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

  private StandardNormal() {}

  public static double probabilityBelow(double z) {
    return Erfc.value(-z / ROOT_TWO) / 2;
  }

  public static double quantile(double probability) {
    double z = -ROOT_TWO * InverseErfc.value(2 * Math.min(probability, 1));
    return Math.max(-MAX_Z_SCORE, Math.min(MAX_Z_SCORE, z)) + 0.0; // Turns -0.0 into 0.0.
  }

  /** The mean of the distribution between two points that enclose the given probability. */
  public static double meanBetween(double from, double to, double probability) {
    return (Math.exp(-from * from / 2) - Math.exp(-to * to / 2)) / (ROOT_TWO_PI * probability);
  }

  /** The variance of the distribution between two points that enclose the given probability. */
  public static double varianceBetween(double from, double to, double probability) {
    double mean = meanBetween(from, to, probability);
    double boundary = from * Math.exp(-from * from / 2) - to * Math.exp(-to * to / 2);
    return 1 + boundary / (ROOT_TWO_PI * probability) - mean * mean;
  }
}
