package org.bdmrf.io.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.SourceText;
import org.jspecify.annotations.Nullable;

/** Collects the records below the header into one array of cell codes for each column. */
final class CellBuffer {
  private static final long[] RELEASED = {};

  private final String source;
  private final Header header;
  private final CellCodes codes;
  private final int textColumnCount;
  private final boolean shortRecordsAllowed;
  private final boolean isQiime;
  private final long[][] columns;
  private final @Nullable SourceTextBuffer[] sourceTexts;
  private final ShortRecords shortRecords = new ShortRecords();
  private int capacity = 16;
  private int rowCount;
  private long line;
  private int cellCount;
  private boolean belowHeader;
  private boolean blank;

  /** The first {@code textColumns} columns keep their cells as written, even if numbers. */
  CellBuffer(
      String source,
      Header header,
      CellCodes codes,
      int textColumnCount,
      boolean shortRecordsAllowed) {
    this.source = source;
    this.header = header;
    this.codes = codes;
    isQiime = header.isQiime();
    this.textColumnCount = textColumnCount;
    this.shortRecordsAllowed = shortRecordsAllowed;
    columns = new long[header.names().size()][capacity];
    sourceTexts = new SourceTextBuffer[columns.length];
  }

  /** Starts to keep the original cells of the selected columns, and returns them by name. */
  Map<String, SourceText> keepSourceText(Predicate<String> columnNames) {
    Map<String, SourceText> byName = new HashMap<>();
    for (int column = 0; column < columns.length; column++) {
      if (columnNames.test(names().get(column))) {
        SourceTextBuffer text = new SourceTextBuffer();
        sourceTexts[column] = text;
        byName.put(names().get(column), text);
      }
    }
    return byName;
  }

  Header header() {
    return header;
  }

  CellCodes codes() {
    return codes;
  }

  List<String> names() {
    return header.names();
  }

  int width() {
    return columns.length;
  }

  int rowCount() {
    return rowCount;
  }

  long getCode(int row, int column) {
    return columns[column][row];
  }

  /** Returns a column's array, which may be longer than the table, and drops the reference. */
  long[] releaseColumn(int column) {
    long[] cells = columns[column];
    columns[column] = RELEASED;
    return cells;
  }

  void addRecord(long line, List<? extends @Nullable Object> cells) {
    beginRecord(line);
    for (Object cell : cells) {
      if (cell instanceof Number number
          && Double.isFinite(number.doubleValue())
          && cellCount >= textColumnCount) {
        setSourceText(new char[0], 0, 0);
        addCode(Double.doubleToRawLongBits(number.doubleValue()));
      } else {
        char[] text = CellText.format(cell).toCharArray();
        addCell(text, 0, text.length);
      }
    }
    endRecord();
  }

  void beginRecord(long line) {
    this.line = line;
    belowHeader = line > header.lastLine();
    blank = true;
    cellCount = 0;
  }

  void addCell(char[] buffer, int offset, int length) {
    setSourceText(buffer, offset, length);
    int start = offset;
    int end = offset + length;
    while (start < end && buffer[start] <= ' ') {
      start++;
    }
    while (start < end && buffer[end - 1] <= ' ') {
      end--;
    }
    long cellCode =
        cellCount < textColumnCount ? CellCodes.EMPTY : codes.encodeNumber(buffer, start, end);
    if (cellCode == CellCodes.EMPTY && start < end && belowHeader) {
      cellCode = encodeText(new String(buffer, start, end - start));
    }
    addCode(cellCode);
  }

  private void setSourceText(char[] buffer, int offset, int length) {
    SourceTextBuffer text = cellCount < sourceTexts.length ? sourceTexts[cellCount] : null;
    if (text != null && belowHeader) {
      text.setCell(rowCount, buffer, offset, length);
    }
  }

  private void addCode(long cellCode) {
    if (!belowHeader) {
      return;
    }
    int index = cellCount++;
    blank &= cellCode == CellCodes.EMPTY;
    if (index < columns.length) {
      columns[index][rowCount] = cellCode;
    } else if (cellCode != CellCodes.EMPTY) {
      throw new InputException(
          "%s, line %d has more cells than the header's %d names: '%s' is in column %d. Name that"
              + " column, or put quotes around a cell that holds the separator.",
          source, line, columns.length, codes.decode(cellCode), index + 1);
    }
  }

  void endRecord() {
    if (blank) {
      return;
    }
    if (isComment()) {
      return;
    }
    if (cellCount >= columns.length) {
      shortRecords.addFullRecord(columns[columns.length - 1][rowCount] == CellCodes.EMPTY);
    } else {
      shortRecords.addShortRecord(line, cellCount);
      for (int column = cellCount; column < columns.length; column++) {
        columns[column][rowCount] = CellCodes.EMPTY;
      }
    }
    if (++rowCount == capacity) {
      grow();
    }
  }

  /** Call after the last record. */
  void validateShortRecords(List<Diagnostic> diagnostics) {
    if (!shortRecordsAllowed) {
      shortRecords.validate(source, columns.length, this::hasInteriorEmptyCell, diagnostics);
    }
  }

  private long encodeText(String cell) {
    CellText.requireDecoded(cell, source, line);
    return codes.encodeText(CellText.clean(cell));
  }

  private boolean isComment() {
    boolean isSingleCell = cellCount == 1 && columns.length > 1;
    if (!isSingleCell && !isQiime) {
      return false;
    }
    String first = codes.decode(columns[0][rowCount]);
    return first.startsWith("#") || first.equals("```");
  }

  private boolean hasInteriorEmptyCell() {
    for (int column = 1; column < columns.length; column++) {
      for (int row = 0; row < rowCount; row++) {
        if (columns[column - 1][row] == CellCodes.EMPTY
            && columns[column][row] != CellCodes.EMPTY) {
          return true;
        }
      }
    }
    return false;
  }

  private void grow() {
    if (rowCount > TableReader.MAX_ROWS) {
      throw new InputException(
          "%s has more than the limit of %,d rows. Use a sample of them, or count repeated rows"
              + " and pass %s.",
          source, TableReader.MAX_ROWS, Setting.FREQUENCIES);
    }
    capacity =
        Math.min(capacity < 1024 ? 2 * capacity : capacity / 2 * 3, TableReader.MAX_ROWS + 1);
    long heap = Runtime.getRuntime().maxMemory();
    if ((long) Long.BYTES * capacity * columns.length > heap / 3 * 2) {
      throw new InputException(
          "%s does not fit in Java's %,d MB of memory: it outgrows it at line %d. Keep fewer rows or"
              + " columns, or allow more, as in JAVA_OPTS=-Xmx16g.",
          source, heap >> 20, line);
    }
    for (int column = 0; column < columns.length; column++) {
      columns[column] = Arrays.copyOf(columns[column], capacity);
    }
  }
}
