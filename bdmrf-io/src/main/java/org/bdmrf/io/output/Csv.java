package org.bdmrf.io.output;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.SourceText;
import org.bdmrf.data.Table;

/** Writes a table cell by cell, the same in every locale. */
public final class Csv {

  /** Receives the cells of each row. Empty text and NaN are missing. */
  interface Sink {
    void setText(int columnIndex, String text);

    void setNumber(int columnIndex, double value);

    void endRow();
  }

  private final List<String> header;
  private final Sink sink;
  private int cellCount;

  Csv(List<String> header, Sink sink) {
    this.header = header;
    this.sink = sink;
  }

  /** A table with this header, whose rows the given code writes. */
  public static Content of(List<String> header, Consumer<Csv> rows) {
    return new TableContent(header, rows, () -> ColumnSink.collect(header, rows));
  }

  /** The whole table, with an empty cell for each missing value. */
  public static Content of(Table table) {
    return new TableContent(
        table.columns().stream().map(Column::name).toList(), csv -> csv.rows(table), () -> table);
  }

  /** Appends the rows of a table that has the header's columns. */
  public void rows(Table table) {
    Column[] columns = table.columns().toArray(new Column[0]);
    SourceText[] sourceTexts =
        Arrays.stream(columns)
            .map(column -> table.findSourceText(column.name()).orElse(_ -> ""))
            .toArray(SourceText[]::new);
    int rowCount = table.rowCount();
    for (int i = 0; i < rowCount; i++) {
      for (int index = 0; index < columns.length; index++) {
        Column column = columns[index];
        String original = sourceTexts[index].getCell(i);
        if (!original.isEmpty()) {
          text(original);
        } else if (column instanceof NumberColumn numbers) {
          numberOrEmpty(numbers.getValue(i));
        } else {
          text(column.formatCell(i));
        }
      }
      endRow();
    }
  }

  /** A cell that stays text in a spreadsheet. */
  public Csv text(String text) {
    sink.setText(cellCount++, text);
    return this;
  }

  /** The shortest text that reads back as the number, which must be finite. */
  public Csv number(double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(
          "The column '" + header.get(cellCount) + "' cannot hold " + value + ".");
    }
    sink.setNumber(cellCount++, value);
    return this;
  }

  /** A number, or an empty cell for NaN. */
  public Csv numberOrEmpty(double value) {
    if (!Double.isNaN(value)) {
      return number(value);
    }
    sink.setNumber(cellCount++, value);
    return this;
  }

  public Csv flag(boolean value) {
    return text(Boolean.toString(value));
  }

  public void endRow() {
    if (cellCount != header.size()) {
      throw new IllegalStateException("A row has " + cellCount + " cells under " + header + ".");
    }
    sink.endRow();
    cellCount = 0;
  }
}
