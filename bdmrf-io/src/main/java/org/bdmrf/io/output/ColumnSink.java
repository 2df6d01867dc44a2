package org.bdmrf.io.output;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/** Collects an output's cells as columns: labels where any cell is text, and otherwise numbers. */
final class ColumnSink implements Csv.Sink {
  private static final int INITIAL_CAPACITY = 16;

  // Each column's arrays grow only when it receives a cell of their type.
  private final double[][] numbers;
  private final String[][] texts;
  private int rowCount;

  private ColumnSink(int columnCount) {
    numbers = new double[columnCount][0];
    texts = new String[columnCount][0];
  }

  static Table collect(List<String> header, Consumer<Csv> rows) {
    ColumnSink sink = new ColumnSink(header.size());
    rows.accept(new Csv(header, sink));
    return new Table(
        "The results",
        IntStream.range(0, header.size())
            .mapToObj(index -> sink.createColumn(index, header.get(index)))
            .toList());
  }

  @Override
  public void setText(int columnIndex, String text) {
    if (text.isEmpty() && numbers[columnIndex].length > 0) {
      setNumber(columnIndex, Double.NaN);
      return;
    }
    if (rowCount >= texts[columnIndex].length) {
      texts[columnIndex] = Arrays.copyOf(texts[columnIndex], 2 * rowCount + INITIAL_CAPACITY);
    }
    texts[columnIndex][rowCount] = text;
  }

  @Override
  public void setNumber(int columnIndex, double value) {
    int capacity = numbers[columnIndex].length;
    if (rowCount >= capacity) {
      numbers[columnIndex] = Arrays.copyOf(numbers[columnIndex], 2 * rowCount + INITIAL_CAPACITY);
      Arrays.fill(numbers[columnIndex], capacity, numbers[columnIndex].length, Double.NaN);
    }
    numbers[columnIndex][rowCount] = value;
  }

  @Override
  public void endRow() {
    rowCount++;
  }

  private Column createColumn(int index, String name) {
    NumberColumn values = new NumberColumn(name, Arrays.copyOf(numbers[index], rowCount));
    String[] cells = Arrays.copyOf(texts[index], texts[index].length == 0 ? 0 : rowCount);
    boolean hasText = Arrays.stream(cells).anyMatch(cell -> cell != null && !cell.isEmpty());
    if (!hasText && (cells.length == 0 || numbers[index].length > 0)) {
      return values;
    }
    Arrays.setAll(cells, row -> cells[row] == null ? values.formatCell(row) : cells[row]);
    return LabelColumn.of(name, Arrays.asList(cells));
  }
}
