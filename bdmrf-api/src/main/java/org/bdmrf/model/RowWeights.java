package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;

/**
 * How much each row counts. Only the weights' ratios matter to an estimate.
 *
 * @param sampleSize the effective number of independent rows, for tests and criteria
 * @param caseCounts how many independent cases share each row's weight: its frequency, or 1 under
 *     survey weights, times its copies in a resample
 * @param multiplicities in a bootstrap resample, how often each case in it was drawn, in the order
 *     of their rows; empty if no case is repeated
 */
public record RowWeights(
    double[] values, double sampleSize, double[] caseCounts, int[] multiplicities)
    implements Serializable {
  public RowWeights(double[] values, double sampleSize, double[] caseCounts) {
    this(values, sampleSize, caseCounts, new int[0]);
  }

  public static RowWeights equal(int rows) {
    double[] ones = new double[rows];
    Arrays.fill(ones, 1);
    return frequencies(ones);
  }

  /** Weights that count identical rows. */
  public static RowWeights frequencies(double[] counts) {
    return new RowWeights(counts, Arrays.stream(counts).sum(), counts);
  }

  /** Survey or kernel weights, with Kish's effective sample size (Σw)² / Σw². */
  public static RowWeights importance(double[] weights) {
    double[] caseCounts = Arrays.stream(weights).map(Math::signum).toArray();
    return new RowWeights(weights, computeEffectiveSize(weights, caseCounts), caseCounts);
  }

  /** The weights, scaled so that they sum to {@code sampleSize}. Frequencies are unchanged. */
  public double[] toRowCounts() {
    double scale = sampleSize / Arrays.stream(values).sum();
    return Arrays.stream(values).map(weight -> weight * scale).toArray();
  }

  /** The weights of a resample that takes each row the given number of times. */
  public RowWeights times(int[] copies) {
    double[] product = new double[values.length];
    Arrays.setAll(product, row -> values[row] * copies[row]);
    double[] counts = new double[values.length];
    Arrays.setAll(counts, row -> caseCounts[row] * copies[row]);
    double fraction = Arrays.stream(product).sum() / Arrays.stream(values).sum();
    return new RowWeights(product, sampleSize * fraction, counts);
  }

  /** The same cases, with each row's weight multiplied by a factor, and Kish's sample size. */
  public RowWeights scaleBy(double[] factors) {
    double[] product = new double[values.length];
    Arrays.setAll(product, row -> values[row] * factors[row]);
    return new RowWeights(product, computeEffectiveSize(product, caseCounts), caseCounts);
  }

  /** Kish's (Σw)² / Σw², over the cases of rows with these weights and case counts. */
  public static double computeEffectiveSize(double[] weights, double[] caseCounts) {
    double total = Arrays.stream(weights).sum();
    double squares = 0;
    for (int row = 0; row < weights.length; row++) {
      double fraction = weights[row] / total;
      squares += weights[row] > 0 ? fraction * fraction / caseCounts[row] : 0;
    }
    return total > 0 ? 1 / squares : 0;
  }
}
