package org.bdmrf.io.report;

import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.graph.Glossary;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.json.JsonWriter;

/** Columns and arrays as JSON. A missing number is an empty string. */
final class ColumnJson {
  private ColumnJson() {}

  /** Writes each column with its entry in the glossary. */
  static void writeColumns(
      JsonWriter json, List<Column> columns, Function<String, Glossary.Entry> glossary)
      throws IOException {
    json.list(LINES);
    for (Column column : columns) {
      Glossary.Entry entry = glossary.apply(column.name());
      json.object(INLINE).key("name").text(column.name());
      json.key("heading").text(entry.heading()).key("definition").text(entry.definition());
      if (column instanceof NumberColumn numbers) {
        writeNumbers(json.key("values"), numbers.values());
      } else {
        json.key("levels").texts(column.asLabels().levels());
        writeIntegers(json.key("codes"), column.asLabels().codes());
      }
      json.end();
    }
    json.end();
  }

  static List<Column> readColumns(JsonValue list) {
    return list.items().stream().map(ColumnJson::readColumn).toList();
  }

  static void writeIntegers(JsonWriter json, int[] values) throws IOException {
    json.numbers(Arrays.stream(values).asDoubleStream().toArray());
  }

  /** Integers from {@code min} up to, but not including, {@code end}. */
  static int[] readIndexes(JsonValue list, int min, int end) {
    if (Arrays.stream(list.numbers()).anyMatch(value -> value < min || value >= end)) {
      throw list.createError("Expected indexes from %d to %d.", min, end - 1);
    }
    return Arrays.stream(list.numbers()).mapToInt(value -> (int) value).toArray();
  }

  static void writeNumbers(JsonWriter json, double... values) throws IOException {
    json.list(INLINE);
    for (double value : values) {
      writeNumber(json, value);
    }
    json.end();
  }

  /** Rounds ordinary magnitudes to six digits, which halves the page. */
  static void writeNumber(JsonWriter json, double value) throws IOException {
    if (!Double.isFinite(value)) {
      json.text("");
      return;
    }
    double factor = 1;
    while (Math.abs(value) * factor < 1e5 && factor < 1e22) {
      factor *= 10;
    }
    json.number(factor < 1e22 ? Math.rint(value * factor) / factor : value);
  }

  private static Column readColumn(JsonValue column) {
    String name = column.get("name").text();
    if (column.find("levels").isPresent()) {
      List<String> levels = column.get("levels").texts();
      return new LabelColumn(
          name, levels, readIndexes(column.get("codes"), LabelColumn.MISSING, levels.size()));
    }
    return new NumberColumn(
        name,
        column.get("values").items().stream()
            .mapToDouble(cell -> cell.isText() ? Double.NaN : cell.number())
            .toArray());
  }
}
