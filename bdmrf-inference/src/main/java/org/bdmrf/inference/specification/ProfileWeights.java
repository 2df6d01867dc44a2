package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.inference.specification.ColumnPlan.Request;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.RowWeights;

/**
 * The row weights under which families and transforms are estimated.
 *
 * @param rowCounts the weights, whose sum is the effective sample size
 * @param sourceRows for each row, itself or, if its weight is 0, a row of positive weight; empty if
 *     no weight is 0
 * @param clusterOfRow each row's person or cluster; empty if rows are independent
 */
record ProfileWeights(double[] rowCounts, int[] sourceRows, int[] clusterOfRow) {
  /** Of the total weight. Keeps the normal scores of adjacent values distinct in a double. */
  private static final double MIN_FRACTION = 1e-11;

  static ProfileWeights of(List<Request> requests, int rowCount, Optional<Column> clusterIds) {
    RowWeights weights = readWeights(requests, rowCount);
    double[] values = weights.values();
    int[] sourceRows = new int[0];
    if (Arrays.stream(values).anyMatch(weight -> weight == 0)) {
      sourceRows = new int[rowCount];
      int source = IntStream.range(0, rowCount).filter(row -> values[row] > 0).min().orElseThrow();
      for (int row = 0; row < rowCount; row++) {
        source = values[row] > 0 ? row : source;
        sourceRows[row] = source;
      }
    }
    double minCount = MIN_FRACTION * weights.sampleSize();
    return new ProfileWeights(
        Arrays.stream(weights.toRowCounts())
            .map(count -> count > 0 ? Math.max(count, minCount) : 0)
            .toArray(),
        sourceRows,
        clusterIds.map(ClusterIndex::of).orElse(ClusterIndex.NONE).clusterOfRow());
  }

  ColumnProfile createProfile(Column column, ColumnProfile.Kind kind) {
    return new ColumnProfile(column, kind, rowCounts, clusterOfRow);
  }

  /** The column, in which a row of weight 0 adds no value to the family's support. */
  Column replaceUnusedCells(Column column) {
    return sourceRows.length == 0 ? column : column.selectRows(sourceRows);
  }

  private static RowWeights readWeights(List<Request> requests, int rowCount) {
    try {
      return requests.stream()
          .filter(request -> request.role() == Role.WEIGHTS || request.role() == Role.FREQUENCIES)
          .findFirst()
          .map(request -> NumberChecks.weights(request.column(), request.role()))
          .orElseGet(() -> RowWeights.equal(rowCount));
    } catch (InputException _) {
      return RowWeights.equal(rowCount); // The weight column's own decision reports the error.
    }
  }
}
