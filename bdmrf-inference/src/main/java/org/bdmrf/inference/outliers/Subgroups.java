package org.bdmrf.inference.outliers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Vectors;

/**
 * Tells a distant row that belongs to a subgroup from an outlier. If residuals are a subgroup's
 * shift plus noise, the inner product of two members' residuals is about the excess of either's
 * squared norm over the median, and that of a member and another row is about 0.
 */
final class Subgroups {
  /** A shift that this fraction of the rows shares is a property of the population. */
  private static final double MIN_ROW_FRACTION = 0.04;

  /** The rows that estimate that fraction, to a standard error of 0.004. */
  private static final int MAX_SAMPLE_SIZE = 2500;

  /** A variable with up to this many values marks groups, as a mutation or a genotype does. */
  private static final int MAX_LEVEL_COUNT = 3;

  private final Dataset data;
  private final double[][] residuals;
  private final double[] weights;

  /** For each variable that marks groups, and for the clusters. Built when first needed. */
  private final List<Grouping> groupings = new ArrayList<>();

  private record Grouping(double[] levelOfRow, Map<Double, Level> levels) {}

  /** The weighted sum of a level's residuals. */
  private record Level(double[] sum, double weight, int rowCount) {}

  Subgroups(Dataset data, double[][] residuals, double[] weights) {
    this.data = data;
    this.residuals = residuals;
    this.weights = weights;
  }

  /**
   * Whether enough other rows share a row's shift, or the others of one of its levels do.
   *
   * @param excess of the row's squared norm over the median
   */
  boolean contains(int row, double excess) {
    return computeSharingFraction(row, excess) >= MIN_ROW_FRACTION
        || getGroupings().stream().anyMatch(grouping -> isSharedByLevel(row, excess, grouping));
  }

  private double computeSharingFraction(int row, double excess) {
    int sampleSize = Math.min(weights.length, MAX_SAMPLE_SIZE);
    double sharing = 0;
    double total = 0;
    for (int i = 0; i < sampleSize; i++) {
      int other = (int) ((long) i * weights.length / sampleSize);
      if (other != row) {
        total += weights[other];
        sharing += Vectors.dot(residuals[row], residuals[other]) > excess / 2 ? weights[other] : 0;
      }
    }
    return sharing / total;
  }

  private boolean isSharedByLevel(int row, double excess, Grouping grouping) {
    if (Double.isNaN(grouping.levelOfRow()[row])) {
      return false;
    }
    Level level =
        grouping
            .levels()
            .computeIfAbsent(
                grouping.levelOfRow()[row], value -> sumLevel(grouping.levelOfRow(), value));
    double[] residual = residuals[row];
    double product =
        Vectors.dot(residual, level.sum()) - weights[row] * Vectors.dot(residual, residual);
    return level.rowCount() > 1 && product > (level.weight() - weights[row]) * excess / 2;
  }

  /** A level of over twice the minimum fraction is left empty, since the other test covers it. */
  private Level sumLevel(double[] levelOfRow, double value) {
    int[] rows =
        IntStream.range(0, weights.length)
            .filter(row -> levelOfRow[row] == value && weights[row] > 0)
            .toArray();
    double[] sum = new double[residuals[0].length];
    if (rows.length > 2 * MIN_ROW_FRACTION * weights.length) {
      return new Level(sum, 0, 0);
    }
    double weight = 0;
    for (int row : rows) {
      Vectors.addScaled(residuals[row], weights[row], sum);
      weight += weights[row];
    }
    return new Level(sum, weight, rows.length);
  }

  private List<Grouping> getGroupings() {
    if (groupings.isEmpty()) {
      for (int variable = 0; variable < data.graph().size(); variable++) {
        double[] column = data.values().get(variable);
        if (data.graph().variable(variable).family().dimension() > 1
            || DistinctValues.find(column, MAX_LEVEL_COUNT).length <= MAX_LEVEL_COUNT) {
          groupings.add(new Grouping(column, new HashMap<>()));
        }
      }
      if (data.clusters().isKnown()) {
        double[] clusters =
            Arrays.stream(data.clusters().clusterOfRow()).asDoubleStream().toArray();
        groupings.add(new Grouping(clusters, new HashMap<>()));
      }
    }
    return groupings;
  }
}
