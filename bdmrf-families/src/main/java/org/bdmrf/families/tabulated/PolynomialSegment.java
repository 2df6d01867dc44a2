package org.bdmrf.families.tabulated;

import java.util.function.DoubleFunction;

/**
 * The log-partition near one eta, as a polynomial whose derivatives are the mean and the variance.
 * It interpolates the variance and integrates twice, since differentiating would magnify rounding.
 * The variance at a distance d from the center is v0 + v1 d + ... + v4 d⁴.
 */
record PolynomialSegment(
    double center,
    double logPartition,
    double mean,
    double v0,
    double v1,
    double v2,
    double v3,
    double v4) {
  private static final double INNER_NODE = Math.cos(0.3 * Math.PI);
  private static final double OUTER_NODE = Math.cos(0.1 * Math.PI);

  /** Interpolates at the five Chebyshev nodes of an interval, by even and odd parts. */
  static PolynomialSegment interpolate(
      double center, double radius, DoubleFunction<DirectSummation> sums) {
    DirectSummation middle = sums.apply(center);
    double inner = INNER_NODE * radius;
    double outer = OUTER_NODE * radius;
    double innerBelow = sums.apply(center - inner).variance();
    double innerAbove = sums.apply(center + inner).variance();
    double outerBelow = sums.apply(center - outer).variance();
    double outerAbove = sums.apply(center + outer).variance();

    double v0 = middle.variance();
    double innerOdd = (innerAbove - innerBelow) / (2 * inner);
    double outerOdd = (outerAbove - outerBelow) / (2 * outer);
    double innerEven = ((innerAbove + innerBelow) / 2 - v0) / (inner * inner);
    double outerEven = ((outerAbove + outerBelow) / 2 - v0) / (outer * outer);
    double v3 = (outerOdd - innerOdd) / (outer * outer - inner * inner);
    double v4 = (outerEven - innerEven) / (outer * outer - inner * inner);
    double v1 = innerOdd - v3 * inner * inner;
    double v2 = innerEven - v4 * inner * inner;
    return new PolynomialSegment(center, middle.logPartition(), middle.mean(), v0, v1, v2, v3, v4);
  }

  /** A piece that holds at its center alone. */
  static PolynomialSegment at(double eta, DirectSummation sum) {
    return new PolynomialSegment(eta, sum.logPartition(), sum.mean(), sum.variance(), 0, 0, 0, 0);
  }

  double logPartitionAt(double eta) {
    double d = eta - center;
    return logPartition
        + d * mean
        + d * d * evaluateSeries(d, 1.0 / 2, 1.0 / 6, 1.0 / 12, 1.0 / 20, 1.0 / 30);
  }

  double meanAt(double eta) {
    double d = eta - center;
    return mean + d * evaluateSeries(d, 1, 1.0 / 2, 1.0 / 3, 1.0 / 4, 1.0 / 5);
  }

  double varianceAt(double eta) {
    return evaluateSeries(eta - center, 1, 1, 1, 1, 1);
  }

  /**
   * The variance's terms, each times a factor. Unlike Horner's rule, calls share their products.
   */
  private double evaluateSeries(double d, double f0, double f1, double f2, double f3, double f4) {
    double d2 = d * d;
    double low = f0 * v0 + f1 * (v1 * d);
    return low + d2 * (f2 * v2 + f3 * (v3 * d) + f4 * (v4 * d2));
  }
}
