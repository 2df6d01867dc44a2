package org.bdmrf.inference.outliers;

import java.util.List;
import org.bdmrf.numerics.StandardNormal;

/**
 * Columns as the standard normal variables whose quantiles they would be. A tied value only gives
 * an interval of that variable, so it has a mean and a variance. Thus a rare value of a sparse
 * column is no further out than its rarity implies.
 *
 * @param scores by row and column, the mean; NaN for a missing cell
 * @param tieVariances by row, the sum of the variances
 */
record ScoreMatrix(double[][] scores, double[] tieVariances) {
  /** Ranks come from a histogram, which takes no sort. Bins are 1/16 standard deviation wide. */
  private static final int BIN_COUNT = 128;

  private static final double MAX_Z_SCORE = 4;

  static ScoreMatrix of(List<double[]> columns, double[] weights) {
    short[][] bins = new short[columns.size()][];
    double[][] means = new double[bins.length][];
    double[] tieVariances = new double[weights.length];
    for (int index = 0; index < bins.length; index++) {
      bins[index] = assignBins(columns.get(index), weights);
      means[index] = scoreBins(bins[index], weights, tieVariances);
    }
    // Transposing the small bins, not the scores, stays within the cache.
    double[][] scores = new double[weights.length][bins.length];
    for (int row = 0; row < scores.length; row++) {
      for (int index = 0; index < bins.length; index++) {
        scores[row][index] = means[index][bins[index][row]];
      }
    }
    return new ScoreMatrix(scores, tieVariances);
  }

  /** A missing cell gets the bin {@code BIN_COUNT}. */
  private static short[] assignBins(double[] column, double[] weights) {
    double total = 0;
    double sum = 0;
    for (int row = 0; row < column.length; row++) {
      if (!Double.isNaN(column[row])) {
        total += weights[row];
        sum += weights[row] * column[row];
      }
    }
    double mean = sum / total;
    double squares = 0;
    for (int row = 0; row < column.length; row++) {
      double deviation = column[row] - mean;
      squares += Double.isNaN(deviation) ? 0 : weights[row] * deviation * deviation;
    }
    double scale = BIN_COUNT / (2 * MAX_Z_SCORE * Math.sqrt(squares / total));
    short[] bins = new short[column.length];
    for (int row = 0; row < column.length; row++) {
      int bin = (int) (BIN_COUNT / 2.0 + scale * (column[row] - mean));
      bins[row] =
          (short) (Double.isNaN(column[row]) ? BIN_COUNT : Math.clamp(bin, 0, BIN_COUNT - 1));
    }
    return bins;
  }

  /** Returns each bin's mean, and adds its variance to those of its rows. */
  private static double[] scoreBins(short[] bins, double[] weights, double[] tieVariances) {
    double[] histogram = new double[BIN_COUNT + 1];
    for (int row = 0; row < bins.length; row++) {
      histogram[bins[row]] += weights[row];
    }
    double total = 0;
    for (int bin = 0; bin < BIN_COUNT; bin++) {
      total += histogram[bin];
    }
    double[] means = new double[BIN_COUNT + 1];
    double[] variances = new double[BIN_COUNT + 1];
    means[BIN_COUNT] = Double.NaN;
    double cumulative = 0;
    double from = StandardNormal.quantile(0);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
      if (histogram[bin] > 0) {
        cumulative += histogram[bin];
        double to = StandardNormal.quantile(cumulative / total);
        double probability = histogram[bin] / total;
        // The clamps keep the rounding of a tiny probability inside the interval.
        means[bin] =
            Math.max(from, Math.min(to, StandardNormal.meanBetween(from, to, probability)));
        variances[bin] = Math.clamp(StandardNormal.varianceBetween(from, to, probability), 0, 1);
        from = to;
      }
    }
    for (int row = 0; row < bins.length; row++) {
      tieVariances[row] += variances[bins[row]];
    }
    return means;
  }
}
