package org.example.extensions;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** Labeled tab-separated values: each line is a row of {@code label:value} fields, in any order. */
public final class LtsvFormat implements TableFormat {
  /** For ServiceLoader. */
  public LtsvFormat() {}

  @Override
  public String name() {
    return "ltsv";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.hasSuffix(".ltsv");
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    List<Map<String, String>> rows = new ArrayList<>();
    try (var reader =
        new BufferedReader(new InputStreamReader(source.stream(), source.encoding()))) {
      for (String line : reader.readAllLines()) {
        rows.add(parseLine(line, rows.size() + 1, source));
      }
    }
    List<String> labels = rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    // The header counts as line 1, as it would in a CSV file.
    long lineNumber = 1;
    sink.addRecord(lineNumber, labels);
    for (Map<String, String> row : rows) {
      sink.addRecord(
          ++lineNumber, labels.stream().map(label -> row.getOrDefault(label, "")).toList());
    }
  }

  private static Map<String, String> parseLine(String line, int lineNumber, TableSource source) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (String field : line.isEmpty() ? new String[0] : line.split("\t", -1)) {
      String[] parts = field.split(":", 2);
      if (parts.length < 2 || cells.put(parts[0], parts[1]) != null) {
        throw new InputException(
            "%s, line %d: '%s' must be LABEL:VALUE, with a label that the line has only once.",
            source.name(), lineNumber, field);
      }
    }
    return cells;
  }
}
