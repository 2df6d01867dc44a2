package org.bdmrf.inference.selection;

import java.util.Arrays;

/**
 * The least false discovery rate at which each edge is reported.
 *
 * <p>Benjamini and Hochberg's procedure limits the mean probability of being false. Where the real
 * edges are all clear, it spends its whole error budget on edges that are almost surely false. So
 * the probability of the weakest reported edge is limited too, to ten times the rate: even odds at
 * 5%.
 */
public final class QValues {
  private static final double MAX_LOCAL_RATE_RATIO = 10;

  private QValues() {}

  /**
   * Adjusts ascending p-values.
   *
   * @param hypothesisCount all possible edges, of which the unlisted ones count as having p = 1
   */
  public static double[] of(double[] pValues, double hypothesisCount) {
    double[] q = estimateLocalRates(pValues, hypothesisCount);
    double meanRate = 1;
    for (int rank = q.length; rank >= 1; rank--) {
      meanRate = Math.min(meanRate, pValues[rank - 1] * hypothesisCount / rank);
      q[rank - 1] = Math.min(1, Math.max(meanRate, q[rank - 1] / MAX_LOCAL_RATE_RATIO));
    }
    return q;
  }

  /**
   * Each edge's own probability of being false: the false edges expected in an interval of
   * p-values, over those found there. Intervals are the segments of the convex minorant of p
   * against rank, which is Grenander's estimate of a decreasing density.
   */
  private static double[] estimateLocalRates(double[] pValues, double hypothesisCount) {
    int[] vertices = new int[pValues.length + 1];
    int last = 0;
    for (int rank = 1; rank <= pValues.length; rank++) {
      while (last > 0
          && computeSlope(pValues, vertices[last - 1], vertices[last])
              >= computeSlope(pValues, vertices[last], rank)) {
        last--;
      }
      vertices[++last] = rank;
    }
    double[] rates = new double[pValues.length];
    for (int segment = 0; segment < last; segment++) {
      Arrays.fill(
          rates,
          vertices[segment],
          vertices[segment + 1],
          hypothesisCount * computeSlope(pValues, vertices[segment], vertices[segment + 1]));
    }
    return rates;
  }

  private static double computeSlope(double[] pValues, int fromRank, int toRank) {
    return (pValues[toRank - 1] - (fromRank == 0 ? 0 : pValues[fromRank - 1]))
        / (toRank - fromRank);
  }
}
