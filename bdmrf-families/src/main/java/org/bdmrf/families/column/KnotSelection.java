package org.bdmrf.families.column;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.numerics.StandardNormal;

/**
 * Chooses the knots of normal scores under {@link DisclosureControl}: shared values, the means of
 * consecutive rare values, and a round number just inside each rare extreme.
 */
final class KnotSelection {
  /** Up to this many distinct values, no knot is thinned out. */
  private static final int FEW_VALUES = 200;

  /** Otherwise a knot's values must include one of these fractions, 0.04 apart as quantiles. */
  private static final double[] KNOT_FRACTIONS = new double[301];

  static {
    Arrays.setAll(KNOT_FRACTIONS, i -> StandardNormal.probabilityBelow(0.04 * (i - 150)));
  }

  /**
   * A knot for the distinct values from index {@code start} up to {@code end}.
   *
   * @param isMean whether those values are interpolated around the knot, and not tied to it
   */
  record Knot(double value, int start, int end, boolean isMean) {}

  private final double[] values;
  private final double[] counts;
  private final double[] caseCounts;
  private final boolean whole;

  KnotSelection(FrequencyTable frequencies, double[] caseCounts, boolean whole) {
    values = frequencies.values();
    counts = frequencies.counts();
    this.caseCounts = caseCounts;
    this.whole = whole;
  }

  /** Element i of {@code cumulative} is the fraction of cells below value i. */
  List<Knot> selectKnots(double[] cumulative) {
    if (values.length == 1) {
      return List.of(new Knot(values[0], 0, 1, false));
    }
    Knot lowest = selectEndKnot(0, 1);
    Knot highest = selectEndKnot(values.length - 1, -1);
    List<Knot> knots = new ArrayList<>(List.of(lowest));
    int start = lowest.end();
    double pooledCaseCount = 0;
    int nextFraction = 0;
    for (int i = start; i < highest.start(); i++) {
      while (nextFraction < KNOT_FRACTIONS.length
          && KNOT_FRACTIONS[nextFraction] <= cumulative[start]) {
        nextFraction++;
      }
      pooledCaseCount += caseCounts[i];
      boolean isDue =
          values.length <= FEW_VALUES
              || (nextFraction < KNOT_FRACTIONS.length
                  && KNOT_FRACTIONS[nextFraction] <= cumulative[i + 1]);
      boolean isPublishable = DisclosureControl.isPublishable(values[i], caseCounts[i]);
      if (isDue && (isPublishable || pooledCaseCount >= DisclosureControl.MIN_CASE_COUNT)) {
        knots.add(
            isPublishable ? new Knot(values[i], i, i + 1, false) : createMeanKnot(start, i + 1));
        start = i + 1;
        pooledCaseCount = 0;
      }
    }
    knots.add(highest);
    return List.copyOf(knots);
  }

  /**
   * Rounds an extreme inward, by less than half its distance from the fifth case from that end, or
   * from a nearer publishable value. The knot absorbs the values that it passes.
   */
  private Knot selectEndKnot(int extreme, int direction) {
    int inner = extreme + direction;
    double caseCount = caseCounts[extreme] + caseCounts[inner];
    while (caseCount < DisclosureControl.MIN_CASE_COUNT
        && !DisclosureControl.isPublishable(values[inner], caseCounts[inner])
        && Math.abs(inner - extreme) < values.length / 2) {
      inner += direction;
      caseCount += caseCounts[inner];
    }
    double value =
        DisclosureControl.coarsen(
            values[extreme],
            caseCounts[extreme],
            Math.abs(values[extreme] / 2 - values[inner] / 2),
            direction > 0 ? RoundingMode.CEILING : RoundingMode.FLOOR);
    int last = extreme;
    while (last + direction != inner && direction * (value - values[last + direction]) >= 0) {
      last += direction;
    }
    return new Knot(value, Math.min(extreme, last), Math.max(extreme, last) + 1, false);
  }

  private Knot createMeanKnot(int start, int end) {
    double total = 0;
    double mean = values[start];
    for (int i = start; i < end; i++) {
      total += counts[i];
      mean += counts[i] / total * values[i] - counts[i] / total * mean;
    }
    return new Knot(
        Math.clamp(whole ? Math.rint(mean) : mean, values[start], values[end - 1]),
        start,
        end,
        true);
  }
}
