package org.bdmrf.numerics;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The weighted rows that are at risk at each distinct event time: those whose time is no earlier.
 * Each operation takes one pass over the rows.
 */
public final class RiskSets {
  private final double[] weights;
  private final double[] eventTimes;
  private final double[] eventWeights;

  /** For each row, the number of event times up to its own time. */
  private final int[] ranks;

  /** Takes each row's time, negated if it is censored, and its weight. */
  public RiskSets(double[] signedTimes, double[] weights) {
    this.weights = weights;
    eventTimes =
        IntStream.range(0, weights.length)
            .filter(row -> signedTimes[row] > 0 && weights[row] > 0)
            .mapToDouble(row -> signedTimes[row])
            .sorted()
            .distinct()
            .toArray();
    eventWeights = new double[eventTimes.length];
    ranks = new int[weights.length];
    for (int row = 0; row < ranks.length; row++) {
      int found = Arrays.binarySearch(eventTimes, Math.abs(signedTimes[row]));
      ranks[row] = weights[row] > 0 ? Math.abs(found + 1) : 0;
      if (signedTimes[row] > 0 && weights[row] > 0) {
        eventWeights[found] += weights[row];
      }
    }
  }

  /** Ascending. Callers must not modify it. */
  public double[] getEventTimes() {
    return eventTimes;
  }

  /** The weight of the events at each event time. Callers must not modify it. */
  public double[] getEventWeights() {
    return eventWeights;
  }

  /** The index of the last event time up to a row's time, or -1 if there is none. */
  public int getTimeIndex(int row) {
    return ranks[row] - 1;
  }

  /** For each event time, the weighted sum of the values of the rows at risk. */
  public double[] sumAtRisk(double[] valueByRow) {
    double[] sums = new double[eventTimes.length];
    for (int row = 0; row < ranks.length; row++) {
      if (ranks[row] > 0) {
        sums[ranks[row] - 1] += weights[row] * valueByRow[row];
      }
    }
    for (int index = sums.length - 2; index >= 0; index--) {
      sums[index] += sums[index + 1];
    }
    return sums;
  }

  /** For each row, the sum of the values of the event times at which it is at risk. */
  public double[] sumOverFollowUp(double[] valueByTime) {
    double[] cumulative = new double[valueByTime.length + 1];
    for (int index = 0; index < valueByTime.length; index++) {
      cumulative[index + 1] = cumulative[index] + valueByTime[index];
    }
    return Arrays.stream(ranks).mapToDouble(rank -> cumulative[rank]).toArray();
  }

  /** Breslow's (1972) baseline hazard at each event time, given each row's hazard ratio. */
  public double[] estimateHazards(double[] hazardRatios) {
    double[] hazards = sumAtRisk(hazardRatios);
    Arrays.setAll(hazards, index -> eventWeights[index] / hazards[index]);
    return hazards;
  }
}
