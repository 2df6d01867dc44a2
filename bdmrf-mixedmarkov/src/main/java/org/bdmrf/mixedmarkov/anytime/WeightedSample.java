package org.bdmrf.mixedmarkov.anytime;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Pools independent runs, each with a weight w and an estimate f of each probability. */
final class WeightedSample {
  /** With fewer effective runs, the standard errors understate the error. */
  static final double MIN_EFFECTIVE_SIZE = 30;

  // Σ w f, Σ w² f and Σ w² f², by variable and state.
  private final double[][] sums;
  private final double[][] crossSums;
  private final double[][] squareSums;

  private long count;
  private double weightSum;
  private double weightSquareSum;

  /** All sums are in units of this weight, the largest so far. */
  private double logScale = Double.NEGATIVE_INFINITY;

  /** Takes the number of states of each variable whose marginal is required. */
  WeightedSample(int[] sizes) {
    sums = createTables(sizes);
    crossSums = createTables(sizes);
    squareSums = createTables(sizes);
  }

  static double[][] createTables(int[] sizes) {
    return Arrays.stream(sizes).mapToObj(double[]::new).toArray(double[][]::new);
  }

  void add(ImportanceSampler.Run run) {
    count++;
    if (run.logWeight() == Double.NEGATIVE_INFINITY) {
      return;
    }
    double scale = Math.min(1, Math.exp(logScale - run.logWeight()));
    logScale = Math.max(logScale, run.logWeight());
    double w = Math.exp(run.logWeight() - logScale);
    weightSum = scale * weightSum + w;
    weightSquareSum = scale * scale * weightSquareSum + w * w;
    for (int v = 0; v < sums.length; v++) {
      for (int state = 0; state < sums[v].length; state++) {
        double term = w * run.marginals()[v][state];
        sums[v][state] = scale * sums[v][state] + term;
        crossSums[v][state] = scale * scale * crossSums[v][state] + w * term;
        squareSums[v][state] = scale * scale * squareSums[v][state] + term * term;
      }
    }
  }

  long count() {
    return count;
  }

  /** Kish's effective number of runs. */
  double computeEffectiveSize() {
    return weightSum == 0 ? 0 : weightSum * weightSum / weightSquareSum;
  }

  boolean isReliable() {
    return computeEffectiveSize() >= MIN_EFFECTIVE_SIZE;
  }

  double computeLogMean() {
    return logScale + Math.log(weightSum / count);
  }

  /** The standard error of {@link #computeLogMean}, by the delta method. */
  double computeLogMeanError() {
    return floorError(Math.sqrt(Math.max(0, 1 / computeEffectiveSize() - 1.0 / count)));
  }

  double[] computeMarginal(int variable) {
    double total = Arrays.stream(sums[variable]).sum();
    return Arrays.stream(sums[variable]).map(sum -> sum / total).toArray();
  }

  /** The standard errors of a self-normalized estimate p: √(Σ w² (f - p)²) / Σ w. */
  double[] computeMarginalErrors(int v) {
    double[] p = computeMarginal(v);
    return IntStream.range(0, p.length)
        .mapToDouble(s -> squareSums[v][s] + p[s] * (p[s] * weightSquareSum - 2 * crossSums[v][s]))
        .map(variance -> floorError(Math.sqrt(Math.max(0, variance)) / weightSum))
        .toArray();
  }

  /** The largest standard error of the marginals or, if there are none, that of the log mean. */
  double computeMaxError() {
    return IntStream.range(0, sums.length)
        .mapToObj(this::computeMarginalErrors)
        .flatMapToDouble(Arrays::stream)
        .max()
        .orElseGet(this::computeLogMeanError);
  }

  /** A sample cannot rule out an event that is as rare as one of its runs. */
  private double floorError(double error) {
    return Math.max(error, 1 / computeEffectiveSize());
  }
}
