package org.bdmrf.families.counts;

import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/**
 * Draws whole numbers whose log probability is concave, by rejection. The envelope is flat around
 * the mode, and then follows the line from the mode through each edge of the flat part. A draw
 * takes about 1.5 tries, however wide the distribution is.
 */
final class LogConcaveSampler {
  private LogConcaveSampler() {}

  /**
   * One exact draw.
   *
   * @param logRatio log P(x) - log P(mode), which is negative infinity outside the support
   * @param deviation roughly the standard deviation; it affects only the speed
   */
  static double sample(
      DoubleUnaryOperator logRatio, double mode, double deviation, RandomGenerator random) {
    if (Double.isNaN(mode + deviation)) {
      return Double.NaN;
    }
    double edge = Math.max(2, Math.rint(1.4 * deviation));
    double slopeBelow = logRatio.applyAsDouble(mode - edge) / edge;
    double slopeAbove = logRatio.applyAsDouble(mode + edge) / edge;
    double flat = 2 * edge - 1;
    double below = computeTailMass(slopeBelow, edge);
    double total = flat + below + computeTailMass(slopeAbove, edge);
    while (true) {
      double position = random.nextDouble() * total;
      double offset = Math.floor(position) - (edge - 1);
      double logEnvelope = 0;
      if (position >= flat) {
        boolean isBelow = position < flat + below;
        double slope = isBelow ? slopeBelow : slopeAbove;
        double distance = edge + Math.floor(random.nextExponential() / -slope);
        offset = isBelow ? -distance : distance;
        logEnvelope = slope * distance;
      }
      if (logEnvelope - random.nextExponential() <= logRatio.applyAsDouble(mode + offset)) {
        return mode + offset;
      }
    }
  }

  /** The sum of exp(slope × distance) over the distances from the edge on. */
  private static double computeTailMass(double slope, double edge) {
    return Math.exp(slope * edge) / (1 - Math.exp(slope));
  }
}
