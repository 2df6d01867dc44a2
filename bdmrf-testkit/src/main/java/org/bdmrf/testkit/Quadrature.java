package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.Support;

/**
 * A family's distribution at one eta, as weighted points. It rests on the support, the statistic
 * and the base measure alone, and so can judge everything else.
 */
final class Quadrature {
  private static final int MAX_COUNT = 20_000_000;
  private static final double NEGLIGIBLE_LOG_WEIGHT = -60;
  private static final double STEP = 0x1p-10;
  private static final int STEP_COUNT = 5 << 10;

  /** The distance from an end of the support, relative to it, at which 16 bits remain of it. */
  private static final double MIN_RELATIVE_DISTANCE = 0x1p-36;

  /**
   * A point of the support. Next to an end, a double cannot hold its distance d from that end,
   * though a pole may put much probability there. Functions are then extrapolated linearly in log
   * d, which is exact for the logarithm of a power of d.
   *
   * @param anchor the point itself, or else one at the minimum distance from the end
   * @param inner the point twice as far from the end as the anchor
   * @param halvings log2 of the anchor's distance over d; 0 if the anchor is the point itself
   */
  private record Point(double anchor, double inner, double halvings, double width) {
    Point(double value, double width) {
      this(value, value, 0, width);
    }

    /** The point at a signed distance from an end. */
    static Point near(double end, double offset, double width) {
      double minOffset = Math.copySign(MIN_RELATIVE_DISTANCE * end, offset);
      double ratio = minOffset / offset;
      return ratio > 1
          ? new Point(end + minOffset, end + 2 * minOffset, Math.log(ratio) / Math.log(2), width)
          : new Point(end + offset, width);
    }

    double evaluate(DoubleUnaryOperator function) {
      double result = function.applyAsDouble(anchor);
      return halvings == 0 || Double.isInfinite(result)
          ? result
          : result + halvings * (result - function.applyAsDouble(inner));
    }
  }

  private final DoubleUnaryOperator logDensity;
  private final List<Point> points = new ArrayList<>();
  private final double[] probabilities;
  private final double logTotal;

  Quadrature(Family family, double[] eta) {
    DoubleUnaryOperator linearTerm = projection(family, eta);
    logDensity = value -> linearTerm.applyAsDouble(value) + family.logBaseMeasure(value);
    switch (family.support()) {
      case Support.Counts(double maximum) -> addCounts(maximum);
      case Support.Interval interval -> addInterval(interval);
      case Support.Grades(double[] grades) ->
          Arrays.stream(grades).forEach(value -> points.add(new Point(value, 1)));
    }
    double[] logWeights =
        points.stream().mapToDouble(p -> p.evaluate(logDensity) + Math.log(p.width())).toArray();
    double peak = Arrays.stream(logWeights).max().orElseThrow();
    logTotal = peak + Math.log(Arrays.stream(logWeights).map(w -> Math.exp(w - peak)).sum());
    probabilities = Arrays.stream(logWeights).map(w -> Math.exp(w - logTotal)).toArray();
  }

  /** The log of the sum or integral of exp(eta · T) h. */
  double logTotal() {
    return logTotal;
  }

  double expectation(DoubleUnaryOperator function) {
    return average(point -> point.evaluate(function));
  }

  double covariance(DoubleUnaryOperator f, DoubleUnaryOperator g) {
    double meanOfF = expectation(f);
    double meanOfG = expectation(g);
    return average(point -> (point.evaluate(f) - meanOfF) * (point.evaluate(g) - meanOfG));
  }

  /** The largest difference between the distribution function and that of some draws. */
  double distanceTo(double[] draws) {
    double[] sorted = Arrays.stream(draws).sorted().toArray();
    double cumulative = 0;
    double distance = 0;
    int below = 0;
    for (int i = 0; i + 1 < points.size(); i++) {
      cumulative += probabilities[i];
      if (points.get(i).anchor() == points.get(i + 1).anchor()) {
        continue;
      }
      double midpoint = (points.get(i).anchor() + points.get(i + 1).anchor()) / 2;
      while (below < sorted.length && sorted[below] <= midpoint) {
        below++;
      }
      distance = Math.max(distance, Math.abs(cumulative - (double) below / sorted.length));
    }
    return distance;
  }

  /** The function u · T of a value. */
  static DoubleUnaryOperator projection(Family family, double[] u) {
    return value -> {
      double sum = 0;
      for (int component = 0; component < u.length; component++) {
        sum += u[component] * family.statistic(value, component);
      }
      return sum;
    };
  }

  private void addCounts(double maximum) {
    double peak = Double.NEGATIVE_INFINITY;
    for (int count = 0; count <= maximum; count++) {
      points.add(new Point(count, 1));
      double logWeight = logDensity.applyAsDouble(count);
      peak = Math.max(peak, logWeight);
      if (maximum > MAX_COUNT && logWeight < peak + NEGLIGIBLE_LOG_WEIGHT) {
        return;
      }
      assertTrue(count < MAX_COUNT, "The sum over counts does not converge");
    }
  }

  /** The double-exponential rule, which copes with infinite ranges and with poles at the ends. */
  private void addInterval(Support.Interval interval) {
    double low = interval.low();
    double high = interval.high();
    for (int step = -STEP_COUNT; step <= STEP_COUNT; step++) {
      double u = Math.sinh(step * STEP);
      double du = Math.cosh(step * STEP) * STEP;
      if (Double.isFinite(low) && Double.isFinite(high)) {
        double distance = (high - low) / (1 + Math.exp(2 * Math.abs(u)));
        double width = (high - low) / (2 * Math.cosh(u) * Math.cosh(u)) * du;
        points.add(u < 0 ? Point.near(low, distance, width) : Point.near(high, -distance, width));
      } else if (Double.isFinite(low)) {
        points.add(Point.near(low, Math.exp(u), Math.exp(u) * du));
      } else if (Double.isFinite(high)) {
        points.add(Point.near(high, -Math.exp(-u), Math.exp(-u) * du));
      } else {
        points.add(new Point(Math.sinh(u), Math.cosh(u) * du));
      }
    }
  }

  private double average(ToDoubleFunction<Point> function) {
    return IntStream.range(0, points.size())
        .filter(i -> probabilities[i] > 0)
        .mapToDouble(i -> probabilities[i] * function.applyAsDouble(points.get(i)))
        .sum();
  }
}
