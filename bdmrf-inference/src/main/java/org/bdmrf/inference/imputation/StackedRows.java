package org.bdmrf.inference.imputation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;

/**
 * The rows of a completed dataset: every original row, and then the further copies of the
 * incomplete ones.
 *
 * @param incomplete the rows of positive weight that have a missing cell
 */
record StackedRows(int originalRowCount, int[] incomplete, int copies) implements Serializable {
  private static final int MAX_COPY_COUNT = 10;
  private static final int MIN_COPY_COUNT = 2;

  /** Larger tables take fewer copies, down to two. Tests allow for the noise that this leaves. */
  private static final double CELL_BUDGET = 2e6;

  static StackedRows of(Dataset data) {
    BitSet incompleteRows = new BitSet();
    for (double[] column : data.values()) {
      for (int row = 0; row < column.length; row++) {
        if (Double.isNaN(column[row]) && data.weights().values()[row] > 0) {
          incompleteRows.set(row);
        }
      }
    }
    double maxCopyCount = CELL_BUDGET / incompleteRows.cardinality() / data.graph().size();
    int copies =
        incompleteRows.isEmpty()
            ? 1
            : (int) Math.clamp(maxCopyCount, MIN_COPY_COUNT, MAX_COPY_COUNT);
    return new StackedRows(data.rows(), incompleteRows.stream().toArray(), copies);
  }

  /** A stack whose rows are the first of this one's. */
  StackedRows withFewestCopies() {
    return new StackedRows(originalRowCount, incomplete, MIN_COPY_COUNT);
  }

  boolean isComplete() {
    return copies == 1;
  }

  int rows() {
    return originalRowCount + incomplete.length * (copies - 1);
  }

  /** The original row of which a row is a copy. */
  int source(int row) {
    return row < originalRowCount ? row : incomplete[(row - originalRowCount) % incomplete.length];
  }

  double[] repeat(double[] column) {
    double[] repeated = new double[rows()];
    Arrays.setAll(repeated, row -> column[source(row)]);
    return repeated;
  }

  /** Divides each row's weight among its copies. */
  RowWeights splitWeights(RowWeights weights) {
    return new RowWeights(
        split(weights.values()), weights.sampleSize(), split(weights.caseCounts()));
  }

  private double[] split(double[] column) {
    double[] divided = column.clone();
    for (int row : incomplete) {
      divided[row] /= copies;
    }
    return repeat(divided);
  }
}
