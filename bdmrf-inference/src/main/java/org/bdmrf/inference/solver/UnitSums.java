package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Kernels;

/**
 * Sums values of a design's rows within its independent sampling units. A unit is a cluster, or
 * else a case. A row of frequency k, like a cluster that a resample drew k times, is k equal units.
 */
final class UnitSums {
  /** Fewer people with baselines of their own are described, not sampled: their rows are units. */
  private static final int MIN_CLUSTER_COUNT_WITH_BASELINES = 5;

  /** By chunk and row, as in the design; 0 in the padding. */
  private final float[][] inverseCaseCounts;

  private final int[][] clusterOfRow;

  /** Empty if the units are cases. */
  private final double[] inverseMultiplicities;

  private final Kernels kernels;
  private final boolean hasOneCasePerRow;
  private final double unitCount;
  private final boolean isSimpleRandomSample;

  UnitSums(Design design, Kernels kernels) {
    this.kernels = kernels;
    RowWeights weights = design.data().weights();
    ClusterIndex clusters = design.data().clusters();
    int rows = design.chunkRows();
    inverseCaseCounts = new float[design.chunkCount()][rows];
    clusterOfRow = new int[design.chunkCount()][rows];
    double[] multiplicities =
        new double[Arrays.stream(clusters.clusterOfRow()).max().orElse(-1) + 1];
    double caseCount = 0;
    for (int row = 0; row < design.rows(); row++) {
      int source = design.getSourceRow(row);
      inverseCaseCounts[row / rows][row % rows] = (float) (1 / weights.caseCounts()[source]);
      caseCount += weights.caseCounts()[source];
      if (clusters.isKnown()) {
        int cluster = clusters.clusterOfRow()[source];
        clusterOfRow[row / rows][row % rows] = cluster;
        multiplicities[cluster] = clusters.getMultiplicity(cluster);
      }
    }
    hasOneCasePerRow =
        Arrays.stream(weights.caseCounts()).allMatch(count -> count == 0 || count == 1);
    boolean isClustered =
        Arrays.stream(multiplicities).filter(count -> count > 0).count()
            >= (clusters.hasBaselines() ? MIN_CLUSTER_COUNT_WITH_BASELINES : 2);
    inverseMultiplicities =
        isClustered
            ? Arrays.stream(multiplicities).map(count -> 1 / Math.max(1, count)).toArray()
            : new double[0];
    unitCount = isClustered ? Arrays.stream(multiplicities).sum() : caseCount;
    isSimpleRandomSample = !isClustered && design.sampleSize() >= caseCount * (1 - 1e-9);
  }

  double getUnitCount() {
    return unitCount;
  }

  /** Whether the units are cases of equal weight. */
  boolean isSimpleRandomSample() {
    return isSimpleRandomSample;
  }

  float[] getInverseCaseCounts(int chunk) {
    return inverseCaseCounts[chunk];
  }

  /** The sum over the units of their squared totals, for values by chunk and row. */
  double sumSquares(float[][] values) {
    return sumSquares(values, new float[values[0].length]);
  }

  /** The same, with a buffer of one chunk's length. */
  double sumSquares(float[][] values, float[] buffer) {
    double sum = 0;
    if (inverseMultiplicities.length == 0) {
      for (int chunk = 0; chunk < values.length; chunk++) {
        if (!hasOneCasePerRow) {
          RowLoops.multiply(values[chunk], inverseCaseCounts[chunk], buffer);
        }
        sum += kernels.computeDotProduct(values[chunk], hasOneCasePerRow ? values[chunk] : buffer);
      }
      return sum;
    }
    double[] totals = new double[inverseMultiplicities.length];
    for (int chunk = 0; chunk < values.length; chunk++) {
      for (int row = 0; row < values[chunk].length; row++) {
        totals[clusterOfRow[chunk][row]] += values[chunk][row];
      }
    }
    for (int cluster = 0; cluster < totals.length; cluster++) {
      sum += totals[cluster] * totals[cluster] * inverseMultiplicities[cluster];
    }
    return sum;
  }
}
