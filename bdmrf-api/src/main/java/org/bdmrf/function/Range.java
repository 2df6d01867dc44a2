package org.bdmrf.function;

import java.io.Serializable;
import org.bdmrf.family.Family;
import org.bdmrf.family.Tails;

/** The numbers between two ends, which may be infinite. */
public record Range(double low, double high) implements Serializable {
  public static final Range ALL = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** The smallest range that holds every component of a family's statistic. */
  public static Range of(Family family) {
    Range range = of(family.tails());
    for (int component = 1; component < family.dimension(); component++) {
      range = range.union(of(family.tails(component)));
    }
    return range;
  }

  /** The range of one component of a statistic. */
  public static Range of(Tails tails) {
    return new Range(tails.lowest(), tails.highest());
  }

  public static Range between(double one, double other) {
    return new Range(Math.min(one, other), Math.max(one, other));
  }

  public boolean isBounded() {
    return Double.isFinite(low) && Double.isFinite(high);
  }

  public Range plus(Range other) {
    return new Range(low + other.low, high + other.high);
  }

  public Range times(double factor) {
    return between(product(low, factor), product(high, factor));
  }

  public Range times(Range other) {
    return times(other.low).union(times(other.high));
  }

  /** The least range that holds both. */
  public Range union(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** An infinite end stands for large finite numbers, so zero times it is zero. */
  private static double product(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
  }
}
