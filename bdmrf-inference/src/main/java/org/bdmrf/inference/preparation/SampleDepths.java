package org.bdmrf.inference.preparation;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;

/** Each sample's sequencing depth; NaN if it has no counts. */
record SampleDepths(double[] bySample) {
  /** In a table with fewer zeros, a sample whose upper quartile is 0 is a failed library. */
  private static final double MIN_SPARSE_ZERO_FRACTION = 1.0 / 3;

  /** The total, if zeros are common and some sample's upper quartile is 0. */
  static DepthMeasure chooseMeasure(List<NumberColumn> genes, int sampleCount) {
    int[] zeroCounts = new int[sampleCount];
    Arrays.fill(zeroCounts, genes.size());
    genes.forEach(gene -> gene.forEachNonzero((row, _) -> zeroCounts[row]--));
    boolean sparse =
        IntStream.of(zeroCounts).average().orElse(0) > MIN_SPARSE_ZERO_FRACTION * genes.size()
            && IntStream.of(zeroCounts).anyMatch(count -> count > 0.75 * (genes.size() - 1));
    return sparse ? DepthMeasure.TOTAL : DepthMeasure.UPPER_QUARTILE;
  }

  static SampleDepths of(
      DepthMeasure measure, String source, List<NumberColumn> genes, List<String> ids) {
    double[] depths = new double[ids.size()];
    if (measure == DepthMeasure.TOTAL) {
      genes.forEach(
          gene -> gene.forEachNonzero((row, x) -> depths[row] += Double.isNaN(x) ? 0 : x));
      return new SampleDepths(Arrays.stream(depths).map(x -> x > 0 ? x : Double.NaN).toArray());
    }
    for (int row = 0; row < depths.length; row++) {
      depths[row] = computeQuartile(genes, row);
      if (depths[row] == 0) {
        throw new InputException(
            "%s: sample '%s' has no reads for three quarters of the genes, so it cannot be scaled."
                + " Remove it, or keep the counts as they are with %s and fit with"
                + " %s.",
            source, ids.get(row), Setting.NO_COUNTS, Setting.OFFSET);
      }
    }
    return new SampleDepths(depths);
  }

  /** Summed in ascending order, so that the order of the samples changes no digit. */
  double computeMean() {
    return Arrays.stream(bySample).filter(Double::isFinite).sorted().average().orElse(1);
  }

  /** The gene's counts, had every sample the given depth. A sparse column stays sparse. */
  NumberColumn scale(NumberColumn gene, double targetDepth) {
    double[] counts = gene.values();
    double[] values = new double[bySample.length];
    Arrays.setAll(values, row -> counts[row] * targetDepth / bySample[row]);
    return gene.withValues(values);
  }

  /** As R's quantile gives it. */
  private static double computeQuartile(List<NumberColumn> genes, int row) {
    double[] counts =
        genes.stream().mapToDouble(g -> g.getValue(row)).filter(Double::isFinite).toArray();
    return new Percentile().withEstimationType(Percentile.EstimationType.R_7).evaluate(counts, 75);
  }
}
