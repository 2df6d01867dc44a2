package org.bdmrf.format;

import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Receives one table, either as records or as typed columns. Records include the header and
 * anything above it, and are interpreted as those of a CSV file are.
 */
public interface TableSink {
  /**
   * Adds a record. A cell is a {@link Number}, null if it is empty, or text.
   *
   * @param lineNumber the record's location in messages: positive, and increasing
   */
  void addRecord(long lineNumber, List<? extends @Nullable Object> cells);

  /** Starts a record whose cells follow singly, which spares a parser one string for each. */
  void beginRecord(long lineNumber);

  /** Adds the next cell of the current record. The buffer is not retained. */
  void addCell(char[] buffer, int offset, int length);

  void endRecord();

  /** Declares, before the first record, that records omit their trailing empty cells. */
  void allowShortRecords();

  /** Declares, before the first record, that an ambiguous "1,234" has a decimal comma. */
  void preferDecimalComma();

  /** Adds a column whose type, missing cells and order of levels the file itself declares. */
  void addColumn(Column column);

  /** Tells the user what was skipped or reinterpreted. */
  void report(Diagnostic diagnostic);
}
