package org.bdmrf.numerics;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The upper tail of the χ² distribution, given the root of the statistic. */
public final class ChiSquare {
  private ChiSquare() {}

  public static double computeTailProbability(double root, int degreesOfFreedom) {
    return degreesOfFreedom == 1
        ? Erfc.value(Math.abs(root) / Math.sqrt(2))
        : RegularizedGamma.Q.value(degreesOfFreedom / 2.0, root * root / 2);
  }

  /** Roughly the z-score of the same two-sided tail, by Wilson and Hilferty's cube root. */
  public static double toZScore(double root, int degreesOfFreedom) {
    if (degreesOfFreedom <= 1) {
      return Math.abs(root);
    }
    double variance = 2.0 / (9 * degreesOfFreedom);
    double oneSided =
        (Math.cbrt(root * root / degreesOfFreedom) - 1 + variance) / Math.sqrt(variance);
    return oneSided + 0.25;
  }

  /** The statistic that has a z-score: the inverse of {@link #toZScore}, squared. */
  public static double toStatistic(double zScore, int degreesOfFreedom) {
    double variance = 2.0 / (9 * degreesOfFreedom);
    return degreesOfFreedom <= 1
        ? zScore * zScore
        : degreesOfFreedom * Math.pow(1 - variance + (zScore - 0.25) * Math.sqrt(variance), 3);
  }

  /** The z-score that has a two-sided tail. */
  public static double computeCriticalZScore(double computeTailProbability) {
    return Math.sqrt(2) * InverseErfc.value(Math.min(1, computeTailProbability));
  }
}
