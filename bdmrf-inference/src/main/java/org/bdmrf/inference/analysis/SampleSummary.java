package org.bdmrf.inference.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;

/**
 * The size of the sample behind a fit.
 *
 * @param rowCount those of positive weight
 * @param sampleSize the effective sample size of the weighted rows
 * @param missingFraction the fraction of cells that are empty
 * @param clusters those of the rows of positive weight
 */
public record SampleSummary(
    int rowCount,
    boolean weighted,
    double sampleSize,
    double missingFraction,
    ClusterIndex clusters) {
  static SampleSummary of(Dataset data) {
    double[] weights = data.weights().values();
    long missing = 0;
    for (double[] column : data.values()) {
      for (int row = 0; row < column.length; row++) {
        missing += weights[row] > 0 && Double.isNaN(column[row]) ? 1 : 0;
      }
    }
    int[] rows = IntStream.range(0, weights.length).filter(row -> weights[row] > 0).toArray();
    int rowCount = rows.length;
    boolean weighted = Arrays.stream(weights).anyMatch(weight -> weight > 0 && weight != 1);
    double cells = (double) rowCount * data.values().size();
    return new SampleSummary(
        rowCount,
        weighted,
        data.weights().sampleSize(),
        missing / cells,
        data.clusters().select(rows));
  }
}
