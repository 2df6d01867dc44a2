package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.List;
import java.util.function.BooleanSupplier;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;

/**
 * Decides whether records with too few cells omit trailing empty ones, as some programs do, or have
 * lost a cell at an unknown index.
 */
final class ShortRecords {
  /** Above this fraction of the records, short ones are a convention and not damage. */
  private static final double MIN_SYSTEMATIC_FRACTION = 0.05;

  private int recordCount;
  private int shortCount;
  private long firstLine;
  private int firstCellCount;

  private boolean hasTrailingEmptyCell;

  void addFullRecord(boolean endsWithEmptyCell) {
    recordCount++;

    hasTrailingEmptyCell |= endsWithEmptyCell;
  }

  void addShortRecord(long line, int cellCount) {
    recordCount++;

    if (shortCount++ == 0) {
      firstLine = line;
      firstCellCount = cellCount;
    }
  }

  /**
   * Accepts short records if they are frequent, or if the file writes empty cells everywhere but at
   * the end of a record. A single one may be truncated.
   */
  void validate(
      String source,
      int width,
      BooleanSupplier hasInteriorEmptyCell,
      List<Diagnostic> diagnostics) {
    if (shortCount == 0) {
      return;
    }
    boolean isFrequent = shortCount > MIN_SYSTEMATIC_FRACTION * recordCount;
    if (shortCount == 1
        || (!isFrequent && (hasTrailingEmptyCell || !hasInteriorEmptyCell.getAsBoolean()))) {
      throw new InputException(
          "%s, line %d has %d cells, but the header has %d. Complete the row, with an empty cell for"
              + " each missing value, or remove it.",
          source, firstLine, firstCellCount, width);
    }
    diagnostics.add(
        Diagnostic.of(
            INPUT_INTERPRETED,
            "Rows with fewer cells than the header: %d, from line %d. Read their last cells as empty.",
            shortCount,
            firstLine));
  }
}
