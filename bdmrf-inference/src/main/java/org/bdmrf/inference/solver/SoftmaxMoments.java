package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.numerics.Kernels;
import org.bdmrf.numerics.Vectors;

/**
 * One chunk's covariances under a family of indicators, which are diag(p) - p pᵀ. A standardized
 * basis function takes only three values over consecutive levels. So by summation by parts, an
 * expectation needs a few tail probabilities, however many levels there are.
 */
final class SoftmaxMoments {
  /** Of the values of a basis function, which has variance 1. */
  private static final double MAX_ROUNDING_ERROR = 1e-9;

  /** With fewer, plain sums are as quick, and more precise near a probability of 1. */
  private static final int MIN_LEVEL_COUNT = 14;

  private final double[][] basis;
  private final Kernels kernels;
  private final int[] levels;

  /** By level and row, the probability of that level or a later one. */
  private final float[][] tails;

  /** By component and row, the expectation of the basis function. */
  private final float[][] means;

  SoftmaxMoments(Moments moments, double[][] basis, Kernels kernels) {
    this.basis = basis;
    this.kernels = kernels;
    levels = IntStream.range(0, basis[0].length).toArray();
    tails = new float[levels.length][moments.rows()];
    double[] tail = new double[moments.rows()];
    for (int level = levels.length - 1; level >= 0; level--) {
      Vectors.addScaled(moments.mean(level), 1, tail);
      RowLoops.narrow(tail, tails[level]);
    }
    means = Arrays.stream(basis).map(this::computeExpectations).toArray(float[][]::new);
  }

  /** Whether the statistic has one indicator for each of many levels. */
  static boolean isApplicable(Family family) {
    int count = family.dimension();
    return count >= MIN_LEVEL_COUNT
        && family.levels().size() == count
        && IntStream.range(0, count * count)
            .allMatch(i -> isIndicator(family, i / count, i % count));
  }

  private static boolean isIndicator(Family family, int level, int component) {
    return family.statistic(level, component) == (level == component ? 1 : 0);
  }

  float[] computeCovariances(int c, int d) {
    double[] products = new double[levels.length];
    RowLoops.addProduct(basis[c], basis[d], products);
    float[] covariances = computeExpectations(products);
    RowLoops.subtractProduct(means[c], means[d], covariances);
    return covariances;
  }

  /** Each value less the one before. Differences from rounding are 0, so that kernels skip them. */
  static float[] computeSteps(double[] valuesByLevel, double scale) {
    float[] steps = new float[valuesByLevel.length];
    double previous = 0;
    for (int level = 0; level < steps.length; level++) {
      double step = valuesByLevel[level] - previous;
      if (Math.abs(step) > MAX_ROUNDING_ERROR) {
        steps[level] = (float) (scale * step);
        previous = valuesByLevel[level];
      }
    }
    return steps;
  }

  private float[] computeExpectations(double[] valuesByLevel) {
    float[] expectations = new float[tails[0].length];
    kernels.addCombination(
        tails, levels, computeSteps(valuesByLevel, 1), levels.length, expectations);
    return expectations;
  }
}
