package org.bdmrf.io.table;

import java.util.Arrays;
import org.bdmrf.data.SourceText;
import org.bdmrf.io.output.SpreadsheetText;

/** Collects one column's cells in a single character buffer, which spares a string for each. */
final class SourceTextBuffer implements SourceText {
  private final StringBuilder characters = new StringBuilder();
  private int[] offsets = new int[16];
  private int rowCount;

  /** Sets a cell, and discards any at or after {@code row}. Rows that were skipped are empty. */
  void setCell(int row, char[] buffer, int offset, int length) {
    if (row + 1 >= offsets.length) {
      offsets = Arrays.copyOf(offsets, row + row / 2 + 2);
    }
    for (; rowCount < row; rowCount++) {
      offsets[rowCount + 1] = offsets[rowCount];
    }
    characters.setLength(offsets[row]);
    offsets[row + 1] = characters.append(buffer, offset, length).length();
    rowCount = row + 1;
  }

  @Override
  public String getCell(int row) {
    return row < rowCount
        ? SpreadsheetText.restore(characters.substring(offsets[row], offsets[row + 1]))
        : "";
  }
}
