package org.bdmrf.inference.bootstrap;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.Measure;

/**
 * How well one centrality survives the loss of cases.
 *
 * @param correlations for each of {@link #DROP_FRACTIONS}, each subsample's correlation with the
 *     whole table's values; 0 where the subsample's are all equal
 */
public record Stability(Measure measure, List<double[]> correlations) {
  /** The fractions of cases dropped: ten steps from 0.05 to 0.75. */
  public static final List<Double> DROP_FRACTIONS =
      IntStream.range(0, 10).mapToObj(step -> Math.round(50 + step * 700 / 9.0) / 1000.0).toList();

  private static final double MIN_CORRELATION = 0.7;
  private static final double MIN_SUCCESS_RATE = 0.95;

  /**
   * The CS coefficient: the largest fraction at which over 95% of subsamples correlate above 0.7.
   */
  public double coefficient() {
    return IntStream.range(0, DROP_FRACTIONS.size())
        .filter(step -> getSuccessRate(step) > MIN_SUCCESS_RATE)
        .mapToDouble(DROP_FRACTIONS::get)
        .max()
        .orElse(0);
  }

  /** The fraction of one step's subsamples that correlate above 0.7. */
  public double getSuccessRate(int step) {
    return Arrays.stream(correlations.get(step))
        .map(correlation -> correlation > MIN_CORRELATION ? 1 : 0)
        .average()
        .orElse(Double.NaN);
  }

  public double getMeanCorrelation(int step) {
    return Arrays.stream(correlations.get(step)).average().orElse(Double.NaN);
  }
}
