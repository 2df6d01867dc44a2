package org.bdmrf.inference.outliers;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Vectors;

/**
 * Finds rows whose normal scores lie far from the principal subspace of the central rows: the
 * orthogonal distance of robust PCA (Hubert, Rousseeuw and Vanden Branden, 2005). The limit comes
 * from the distances' own distribution, so heavy tails and further factors raise it.
 */
final class DistantRows {
  /** A distance over fewer variables is one odd cell, which normal scores already bound. */
  private static final int MIN_COLUMN_COUNT = 5;

  /** Bounds the cost. A row that adds false edges is extreme in a fraction of any such sample. */
  private static final int MAX_COLUMN_COUNT = 500;

  /** The rows nearest the center, by weight, from which the subspace is estimated. */
  private static final double REFERENCE_FRACTION = 0.8;

  /** Of the log squared distance. A normal tail beyond it holds 1 row in 4,000. */
  private static final double MIN_Z_SCORE = 3.5;

  /**
   * Of the squared distance to its median. Over many variables, harmless ratios are significant.
   */
  private static final double MIN_RATIO = 2;

  private static final double NORMAL_UPPER_QUARTILE = 0.6745;

  private DistantRows() {}

  /** Takes data whose weights are positive, and rows that are already known to be outliers. */
  static BitSet findRows(Dataset data, BitSet excluded) {
    BitSet distant = new BitSet();
    List<double[]> columns = selectColumns(data);
    if (columns.size() < MIN_COLUMN_COUNT) {
      return distant;
    }
    double[] weights = data.weights().values().clone();
    ScoreMatrix matrix = ScoreMatrix.of(columns, weights);
    double[][] rows = matrix.scores();
    int[] cellCounts = new int[rows.length];
    double[] distances = new double[rows.length];
    for (int row = 0; row < rows.length; row++) {
      for (double score : rows[row]) {
        cellCounts[row] += Double.isNaN(score) ? 0 : 1;
        distances[row] += Double.isNaN(score) ? 0 : score * score;
      }
      distances[row] = (distances[row] + matrix.tieVariances()[row]) / Math.max(1, cellCounts[row]);
      weights[row] = excluded.get(row) || cellCounts[row] < MIN_COLUMN_COUNT ? 0 : weights[row];
    }
    double cutoff = computeQuantile(distances, weights, REFERENCE_FRACTION);
    double[] referenceWeights = new double[rows.length];
    Arrays.setAll(referenceWeights, row -> distances[row] <= cutoff ? weights[row] : 0);
    FactorResiduals.replaceScores(rows, referenceWeights);

    Arrays.setAll(
        distances,
        row ->
            (Vectors.dot(rows[row], rows[row]) + matrix.tieVariances()[row])
                / Math.max(1, cellCounts[row]));
    double median = computeQuantile(distances, weights, 0.5);
    double scale =
        Math.log(computeQuantile(distances, weights, 0.75) / median) / NORMAL_UPPER_QUARTILE;
    double medianCellCount =
        computeQuantile(Arrays.stream(cellCounts).asDoubleStream().toArray(), weights, 0.5);
    // The log of a chi-square with k degrees of freedom has a variance of about 2 / k.
    double excessVariance = Math.max(0, scale * scale - 2 / medianCellCount);
    Subgroups subgroups = new Subgroups(data, rows, weights);
    for (int row = 0; row < rows.length; row++) {
      double ratio = distances[row] / median;
      if (weights[row] > 0
          && ratio > MIN_RATIO
          && Math.log(ratio) > MIN_Z_SCORE * Math.sqrt(excessVariance + 2.0 / cellCounts[row])) {
        distant.set(row, !subgroups.contains(row, (distances[row] - median) * cellCounts[row]));
      }
    }
    return distant;
  }

  /** The network's variables with three or more ordered values. A rare level is no evidence. */
  private static List<double[]> selectColumns(Dataset data) {
    int[] variables =
        IntStream.range(0, data.graph().size())
            .filter(v -> !data.graph().blocks().get(data.graph().blockOf(v)).covariates())
            .filter(v -> data.graph().variable(v).family().dimension() == 1)
            .filter(v -> !(data.graph().variable(v).family() instanceof CensoredFamily))
            .filter(v -> DistinctValues.find(data.values().get(v), 2).length > 2)
            .toArray();
    int count = Math.min(variables.length, MAX_COLUMN_COUNT);
    return IntStream.range(0, count)
        .mapToObj(i -> data.values().get(variables[(int) ((long) i * variables.length / count)]))
        .toList();
  }

  /** The least value with at least this fraction of the weight at or below it. */
  private static double computeQuantile(double[] values, double[] weights, double fraction) {
    FrequencyTable table = FrequencyTable.of(values, weights);
    double remaining = fraction * Arrays.stream(weights).sum();
    int index = 0;
    while (index < table.values().length - 1 && table.counts()[index] < remaining) {
      remaining -= table.counts()[index++];
    }
    return table.values()[index];
  }
}
