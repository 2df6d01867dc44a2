package org.bdmrf.sampling;

/** Chains cut in half, so that one which drifts disagrees with itself. */
final class SplitChains {
  private final double[][] centered;
  private final double[] means;
  private final int length;

  SplitChains(double[][] chains) {
    if (chains.length == 0 || chains[0].length < 4) {
      throw new IllegalArgumentException("Diagnostics need a chain of at least four values.");
    }
    length = chains[0].length / 2;
    centered = new double[2 * chains.length][length];
    means = new double[centered.length];
    for (int half = 0; half < centered.length; half++) {
      double[] chain = chains[half / 2];
      if (chain.length != chains[0].length) {
        throw new IllegalArgumentException("The chains must be equally long.");
      }
      int start = half % 2 == 0 ? 0 : chain.length - length;
      means[half] = average(chain, start, length);
      for (int i = 0; i < length; i++) {
        centered[half][i] = chain[start + i] - means[half];
      }
    }
  }

  int count() {
    return centered.length;
  }

  int length() {
    return length;
  }

  double[] means() {
    return means;
  }

  double mean() {
    return average(means, 0, means.length);
  }

  /** The mean of the halves' variances. */
  double within() {
    return autocovariance(0) * length / (length - 1);
  }

  /** The variance of the halves' means. */
  double between() {
    double mean = mean();
    double sum = 0;
    for (double half : means) {
      sum += (half - mean) * (half - mean);
    }
    return sum / (count() - 1);
  }

  /** Sums the autocorrelations in pairs, by Geyer's initial monotone sequence. */
  double varianceOfMean() {
    double within = within();
    double variance = autocovariance(0) + between();
    if (variance == 0) {
      return 0;
    }
    double time = -1;
    double pair = Double.POSITIVE_INFINITY;
    for (int lag = 0; lag + 1 < length; lag += 2) {
      double even = lag == 0 ? within : autocovariance(lag);
      pair = Math.min(pair, 2 - (2 * within - even - autocovariance(lag + 1)) / variance);
      if (pair <= 0) {
        break;
      }
      time += 2 * pair;
    }
    double total = (double) count() * length;
    // Noise can make short chains look better than independent ones by any factor.
    return variance * Math.max(time, 1 / Math.max(1, Math.log10(total))) / total;
  }

  private double autocovariance(int lag) {
    double sum = 0;
    for (double[] half : centered) {
      for (int i = lag; i < length; i++) {
        sum += half[i] * half[i - lag];
      }
    }
    return sum / length / count();
  }

  /** Averages about the first value, so that a constant's mean is exact. */
  private static double average(double[] values, int start, int count) {
    double sum = 0;
    for (int i = start; i < start + count; i++) {
      sum += values[i] - values[start];
    }
    return values[start] + sum / count;
  }
}
