package org.bdmrf.families.survival;

import java.io.Serializable;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.bdmrf.families.column.DisclosureControl;
import org.bdmrf.numerics.RiskSets;

/**
 * The integral of a hazard that is constant between knots, and beyond the last knot. It is 0 at
 * time 0.
 *
 * @param times the knots, positive and ascending
 * @param values the integral up to each
 */
record CumulativeHazard(double[] times, double[] values) implements Serializable {
  /** An interval then holds about 2.5% of the events, which bounds the error inside it. */
  private static final int MAX_INTERVAL_COUNT = 40;

  /**
   * Breslow's estimate at round knots, between which lie enough events to disclose none.
   *
   * @param end the last knot, which no event time exceeds
   */
  static CumulativeHazard estimate(RiskSets riskSets, double[] hazardRatios, double end) {
    double[] eventTimes = riskSets.getEventTimes();
    double[] weights = riskSets.getEventWeights();
    double[] hazards = riskSets.estimateHazards(hazardRatios);
    double remainingWeight = Arrays.stream(weights).sum();
    double minWeight =
        Math.max(DisclosureControl.MIN_CASE_COUNT, remainingWeight / MAX_INTERVAL_COUNT);
    DoubleStream.Builder knots = DoubleStream.builder();
    DoubleStream.Builder values = DoubleStream.builder();
    double intervalWeight = 0;
    double sum = 0;
    double knot = 0;
    for (int index = 0; index < eventTimes.length; index++) {
      // Events at time 0 join the first interval, since a density has no atom.
      boolean isPastKnot = knot > Double.MIN_NORMAL && eventTimes[index] > knot;
      if (isPastKnot && intervalWeight >= minWeight && remainingWeight >= minWeight) {
        knots.add(knot);
        values.add(sum);
        intervalWeight = 0;
      }
      knot = Math.max(knot, roundUp(eventTimes[index], weights[index]));
      sum += hazards[index];
      intervalWeight += weights[index];
      remainingWeight -= weights[index];
    }
    return new CumulativeHazard(
        knots.add(end).build().toArray(), values.add(sum).build().toArray());
  }

  /** A time that enough cases share, and otherwise a round one at most 5% later. */
  static double roundUp(double time, double caseCount) {
    return DisclosureControl.coarsen(time, caseCount, time / 20, RoundingMode.CEILING);
  }

  double evaluate(double time) {
    int interval = findInterval(times, time);
    return values[interval] - getRate(interval) * (times[interval] - time);
  }

  double computeRate(double time) {
    return getRate(findInterval(times, time));
  }

  /** The time at which the integral reaches a positive value; infinite if it never does. */
  double invert(double value) {
    int interval = findInterval(values, value);
    return times[interval] + (value - values[interval]) / getRate(interval);
  }

  private double getRate(int interval) {
    return interval == 0
        ? values[0] / times[0]
        : (values[interval] - values[interval - 1]) / (times[interval] - times[interval - 1]);
  }

  private static int findInterval(double[] ends, double position) {
    int found = Arrays.binarySearch(ends, position);
    return Math.min(found >= 0 ? found : -found - 1, ends.length - 1);
  }
}
