package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What time does to all people alike: a mean for each occasion where many rows share it, and
 * otherwise a smooth trend with daily and weekly cycles.
 *
 * @param occasions each row's occasion, from 0; empty if occasions have no means
 * @param trends the columns of the trend and the cycles
 * @param names what these effects are, for a summary
 */
record TimeEffects(int[] occasions, List<double[]> trends, List<String> names) {
  static final TimeEffects NONE = new TimeEffects(new int[0], List.of(), List.of());

  /** An occasion's mean then takes at most a tenth of the information. */
  private static final int MIN_ROWS_PER_OCCASION = 10;

  /**
   * A trend of degree k lowers a self-loop by about k / √n standard errors, so k is this fraction
   * of √n.
   */
  private static final double TREND_DEGREE_FRACTION = 0.2;

  private static final int MAX_TREND_DEGREE = 8;
  private static final int MAX_DAILY_DEGREE = 5;
  private static final int DAYS_PER_WEEK = 7;

  /** A weekly cycle needs two weeks, and its six columns need √n of at least twice that number. */
  private static final int MIN_WEEKLY_DAYS = 14;

  private static final int MIN_WEEKLY_ROWS = 144;

  /**
   * Chooses the effects that the rows can support.
   *
   * @param times in days where {@code countsDays}; a row without a time has NaN
   */
  static TimeEffects of(TimeColumn times, boolean countsDays, int[] people) {
    double[] values = times.values();
    int[] occasions = indexDistinctValues(values);
    int occasionCount = Arrays.stream(occasions).max().orElse(0) + 1;
    boolean hasOccasions = values.length >= MIN_ROWS_PER_OCCASION * occasionCount;
    List<String> names =
        new ArrayList<>(hasOccasions ? List.of("each occasion's mean") : List.of());
    List<double[]> trends = new ArrayList<>();
    double[] elapsed = subtractStartTimes(values, people);
    int degree = (int) (TREND_DEGREE_FRACTION * Math.sqrt(values.length));
    // People may start on different dates, so that an occasion's mean is no trend in the study.
    if (!hasOccasions || times.dates()) {
      names.add("a smooth trend");
      trends.addAll(createPolynomials(elapsed, Math.clamp(degree, 1, MAX_TREND_DEGREE)));
    }
    if (!hasOccasions && countsDays) {
      double[] fractions =
          Arrays.stream(values).map(t -> Math.rint((t - Math.floor(t)) * 1e6)).toArray();
      if (trends.addAll(
          createPolynomials(fractions, Math.clamp(2L * degree, 1, MAX_DAILY_DEGREE)))) {
        names.add("a daily cycle");
      }
      if (values.length >= MIN_WEEKLY_ROWS
          && Arrays.stream(elapsed).anyMatch(days -> days >= MIN_WEEKLY_DAYS - 1)) {
        names.add("a weekly cycle");
        IntStream.range(1, DAYS_PER_WEEK).forEach(day -> trends.add(indicateWeekday(values, day)));
      }
    }
    return new TimeEffects(hasOccasions ? occasions : new int[0], trends, names);
  }

  private static int[] indexDistinctValues(double[] values) {
    double[] distinct = Arrays.stream(values).distinct().sorted().toArray();
    return Arrays.stream(values).mapToInt(value -> Arrays.binarySearch(distinct, value)).toArray();
  }

  private static double[] subtractStartTimes(double[] times, int[] people) {
    Map<Integer, Double> starts = new HashMap<>();
    IntStream.range(0, times.length)
        .filter(row -> !Double.isNaN(times[row]))
        .forEach(row -> starts.merge(people[row], times[row], Math::min));
    return IntStream.range(0, times.length)
        .mapToDouble(row -> times[row] - starts.getOrDefault(people[row], 0.0))
        .toArray();
  }

  /** Chebyshev polynomials over the values' range, as many as their distinct values allow. */
  private static List<double[]> createPolynomials(double[] values, int maxDegree) {
    double[] distinct =
        Arrays.stream(values).filter(Double::isFinite).distinct().sorted().toArray();
    List<double[]> columns = new ArrayList<>();
    for (int degree = 1; degree <= Math.min(maxDegree, distinct.length - 1); degree++) {
      double frequency = degree;
      double span = distinct[distinct.length - 1] - distinct[0];
      columns.add(
          Arrays.stream(values)
              .map(value -> Math.cos(frequency * Math.acos(2 * (value - distinct[0]) / span - 1)))
              .toArray());
    }
    return columns;
  }

  private static double[] indicateWeekday(double[] days, int weekday) {
    return Arrays.stream(days)
        .map(day -> Math.floorMod((long) Math.floor(day), DAYS_PER_WEEK) == weekday ? 1 : 0)
        .toArray();
  }
}
