package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.report.SectionContent;

/** Builds a table with a row for each item, to serve both a CSV file and the report. */
final class TableBuilder<T> {
  private static final Pattern VARIABLE_COLUMN = Pattern.compile("from|to|target|variable(_\\d+)?");

  private final List<T> items;
  private final List<Column> columns = new ArrayList<>();
  private final List<BiConsumer<Csv, T>> cellWriters = new ArrayList<>();

  TableBuilder(List<T> items) {
    this.items = items;
  }

  /** Adds a column of each item's {@code toString}. */
  TableBuilder<T> text(String name, Function<T, Object> cell) {
    columns.add(LabelColumn.of(name, items.stream().map(cell).map(Object::toString).toList()));
    cellWriters.add((csv, item) -> csv.text(cell.apply(item).toString()));
    return this;
  }

  TableBuilder<T> number(String name, ToDoubleFunction<T> cell) {
    columns.add(new NumberColumn(name, items.stream().mapToDouble(cell).toArray()));
    cellWriters.add((csv, item) -> csv.numberOrEmpty(cell.applyAsDouble(item)));
    return this;
  }

  /** Adds a column of booleans, which the report shows as yes and no. */
  TableBuilder<T> flag(String name, Predicate<T> cell) {
    columns.add(
        LabelColumn.of(name, items.stream().map(item -> cell.test(item) ? "yes" : "no").toList()));
    cellWriters.add((csv, item) -> csv.flag(cell.test(item)));
    return this;
  }

  Content toCsv() {
    return Csv.of(
        columns.stream().map(Column::name).toList(),
        csv -> {
          for (T item : items) {
            cellWriters.forEach(writer -> writer.accept(csv, item));
            csv.endRow();
          }
        });
  }

  /** For a table with signs: its variables are named with the level that counts as 1. */
  SectionContent toSectionContent(NodeLabels labels) {
    return new SectionContent.Rows(
        columns.stream()
            .map(column ->
                column instanceof LabelColumn names
                        && VARIABLE_COLUMN.matcher(names.name()).matches()
                    ? new LabelColumn(
                        names.name(),
                        names.levels().stream().map(labels::format).toList(),
                        names.codes())
                    : column)
            .toList());
  }

  SectionContent toSectionContent() {
    return new SectionContent.Rows(columns);
  }
}
