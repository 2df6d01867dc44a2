package org.bdmrf.inference.conditional;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Support;
import org.bdmrf.function.Range;

/** Enumerates or discretizes a family's support. */
public final class SupportValues {
  private static final int MAX_VALUE_COUNT = 10_000;
  private static final int DRAW_COUNT = 480;
  private static final double RADIUS_IN_STANDARD_DEVIATIONS = 12;

  private SupportValues() {}

  /** Every value, or an empty array if there are more than {@link #MAX_VALUE_COUNT}. */
  public static double[] enumerate(Family family) {
    if (!family.levels().isEmpty()) {
      return createSequence(0, 1, family.levels().size());
    }
    if (family.support() instanceof Support.Grades grades) {
      return grades.values();
    }
    if (family.support() instanceof Support.Counts counts && counts.maximum() < MAX_VALUE_COUNT) {
      return createSequence(0, 1, (int) counts.maximum() + 1);
    }
    return new double[0];
  }

  /** Every value, or else evenly spaced ones that span nearly all the probability at eta. */
  static double[] createGrid(Family family, double[] eta, int pointCount) {
    double[] values = enumerate(family);
    if (values.length > 0) {
      return values;
    }
    Range range = estimateRange(family, eta);
    if (family.support() instanceof Support.Interval interval) {
      double low = Math.max(range.low(), interval.low());
      double step = (Math.min(range.high(), interval.high()) - low) / pointCount;
      return createSequence(low + step / 2, step, pointCount);
    }
    double low = Math.max(0, Math.floor(range.low()));
    double width = range.high() + RADIUS_IN_STANDARD_DEVIATIONS - low;
    double step = Math.ceil(width / MAX_VALUE_COUNT);
    return createSequence(low, step, (int) (width / step));
  }

  /** Uses draws, because the moments of an arbitrary statistic do not locate the values. */
  private static Range estimateRange(Family family, double[] eta) {
    if (family instanceof QuadraticFamily quadratic) {
      // Rows whose means round to the same multiple of the standard deviation share a grid.
      double deviation = Math.sqrt(quadratic.variance());
      double center = deviation * Math.rint(quadratic.mean(eta[0]) / deviation);
      return createRange(center, quadratic.variance());
    }
    RandomGenerator random = new SplittableRandom(0);
    double[] draws =
        DoubleStream.generate(() -> family.sample(eta, random)).limit(DRAW_COUNT).toArray();
    return createRange(StatUtils.mean(draws), StatUtils.populationVariance(draws));
  }

  private static Range createRange(double mean, double variance) {
    double radius = RADIUS_IN_STANDARD_DEVIATIONS * Math.sqrt(variance);
    return new Range(mean - radius, mean + radius);
  }

  private static double[] createSequence(double first, double step, int count) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = first + i * step;
    }
    return values;
  }
}
