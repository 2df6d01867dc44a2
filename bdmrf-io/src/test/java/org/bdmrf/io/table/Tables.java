package org.bdmrf.io.table;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/** Reads tables from text, and shows them as text that says which columns are numbers. */
final class Tables {
  private Tables() {}

  static TableFile read(TableReader reader, byte[] bytes) {
    return reader.read(new ByteArrayInputStream(bytes), "t.csv");
  }

  static Table read(TableReader reader, String text) {
    return read(reader, text.getBytes(StandardCharsets.UTF_8)).table();
  }

  static Table read(String text) {
    return read(new TableReader(), text);
  }

  static List<String> format(Table table) {
    return table.columns().stream().map(Tables::format).toList();
  }

  private static String format(Column column) {
    return column.name()
        + (column instanceof NumberColumn ? " # " : " $ ")
        + IntStream.range(0, column.size())
            .mapToObj(column::formatCell)
            .collect(Collectors.joining("|"));
  }
}
