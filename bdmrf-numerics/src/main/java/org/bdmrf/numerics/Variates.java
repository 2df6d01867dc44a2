package org.bdmrf.numerics;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Random draws that need no set-up, since a Gibbs sampler changes the parameters every time. */
public final class Variates {
  /** The minimum rate for which transformed rejection is valid. */
  private static final double REJECTION_RATE = 10;

  /** Beyond this rate, rounding in the rejection test outweighs the Poisson's skew. */
  private static final double NORMAL_RATE = 1e10;

  /** From this variance on, a rounded normal draw has a skewness within 0.15 of the binomial's. */
  private static final double MIN_NORMAL_VARIANCE = 50;

  private Variates() {}

  /** A uniform permutation of 0 to size - 1, by the inside-out Fisher-Yates shuffle. */
  public static int[] drawPermutation(int size, RandomGenerator random) {
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      int index = random.nextInt(i + 1);
      order[i] = order[index];
      order[index] = i;
    }
    return order;
  }

  /** A systematic sample, in which each index occurs about its weight times {@code scale} times. */
  public static int[] sampleSystematically(double[] weights, double scale) {
    int[] indexes = new int[weights.length];
    int count = 0;
    double pending = 0.5;
    for (int index = 0; index < weights.length; index++) {
      for (pending += weights[index] * scale; pending >= 1; pending--) {
        indexes = count < indexes.length ? indexes : Arrays.copyOf(indexes, 2 * count);
        indexes[count++] = index;
      }
    }
    return Arrays.copyOf(indexes, count);
  }

  /** The cost does not grow with the number of trials, which need not fit an int. */
  public static double drawBinomial(double trials, double probability, RandomGenerator random) {
    if (probability > 0.5) {
      return trials - drawBinomial(trials, 1 - probability, random);
    }
    double variance = trials * probability * (1 - probability);
    if (variance >= MIN_NORMAL_VARIANCE) {
      double normal = trials * probability + Math.sqrt(variance) * random.nextGaussian();
      return Math.clamp(Math.rint(normal), 0, trials);
    }
    // The waiting times between successes are geometric.
    double rate = -Math.log1p(-probability);
    int successes = -1;
    for (double used = 0; used <= trials; successes++) {
      used += rate > 0 ? 1 + Math.floor(random.nextExponential() / rate) : Double.POSITIVE_INFINITY;
    }
    return successes;
  }

  public static double drawPoisson(double rate, RandomGenerator random) {
    if (rate < REJECTION_RATE) {
      return drawPoissonByInversion(rate, random);
    }
    if (rate < NORMAL_RATE) {
      return drawPoissonByRejection(rate, random);
    }
    return Math.rint(rate * (1 + random.nextGaussian() / Math.sqrt(rate)));
  }

  /** A gamma variate of scale 1, by Marsaglia and Tsang's method (2000). */
  public static double drawGamma(double shape, RandomGenerator random) {
    if (shape == 1) {
      return random.nextExponential();
    }
    if (!Double.isFinite(shape)) {
      // The test of acceptance would be NaN, and never pass.
      return shape;
    }
    if (shape < 1) {
      return drawGamma(shape + 1, random) * Math.exp(-random.nextExponential() / shape);
    }
    double center = shape - 1.0 / 3;
    double scale = 1 / Math.sqrt(9 * center);
    while (true) {
      double z = random.nextGaussian();
      double root = 1 + scale * z;
      double cube = root * root * root;
      if (root > 0
          && -random.nextExponential() < z * z / 2 + center * (1 - cube + Math.log(cube))) {
        return center * cube;
      }
    }
  }

  private static double drawPoissonByInversion(double rate, RandomGenerator random) {
    double probability = Math.exp(-rate);
    double remaining = random.nextDouble() - probability;
    int count = 0;
    while (remaining >= 0 && probability > 0) {
      count++;
      probability *= rate / count;
      remaining -= probability;
    }
    return count;
  }

  /** Hörmann's transformed rejection with squeeze (1993), with his constants and letters. */
  private static double drawPoissonByRejection(double rate, RandomGenerator random) {
    double b = 0.931 + 2.53 * Math.sqrt(rate);
    double a = -0.059 + 0.02483 * b;
    double squeeze = 0.9277 - 3.6224 / (b - 2);
    while (true) {
      double u = random.nextDouble() - 0.5;
      double v = random.nextDouble();
      double margin = 0.5 - Math.abs(u);
      double count = Math.floor((2 * a / margin + b) * u + rate + 0.43);
      if (margin >= 0.07 && v <= squeeze) {
        return count;
      }
      double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
      if (count >= 0
          && Math.log(v * hat) <= count * Math.log(rate) - rate - LogFactorial.of(count)) {
        return count;
      }
    }
  }
}
