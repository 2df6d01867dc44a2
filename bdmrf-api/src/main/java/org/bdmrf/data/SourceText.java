package org.bdmrf.data;

/**
 * A column's cells exactly as its file had them, for an output that copies the column. An empty
 * cell defers to the column's own value.
 */
@FunctionalInterface
public interface SourceText {
  String getCell(int row);

  /** The cells of the given rows, in the given order. Row -1 stands for an empty cell. */
  default SourceText selectRows(int[] rows) {
    return row -> rows[row] < 0 ? "" : getCell(rows[row]);
  }
}
