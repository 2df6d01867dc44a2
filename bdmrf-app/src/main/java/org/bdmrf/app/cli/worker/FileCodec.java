package org.bdmrf.app.cli.worker;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.TableContent;
import org.bdmrf.io.table.ValueLabels;

/** Converts between a file's content and its protocol value, which is a table or text. */
final class FileCodec {
  private static final Set<String> BOOLEAN_LEVELS = Set.of("false", "true");

  private FileCodec() {}

  static Object encode(Content content) {
    if (content instanceof TableContent table) {
      List<Column> columns = table.toTable().columns();
      return Map.of(
          "names", columns.stream().map(Column::name).toArray(String[]::new),
          "columns", columns.stream().map(FileCodec::encodeColumn).toList());
    }
    StringWriter text = new StringWriter();
    try {
      content.writeTo(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static Map<String, Object> encodeColumn(Column column) {
    return switch (column) {
      case NumberColumn numbers -> Map.of("type", "number", "values", numbers.values());
      case LabelColumn labels -> {
        boolean isBoolean =
            !labels.levels().isEmpty() && BOOLEAN_LEVELS.containsAll(labels.levels());
        yield Map.of(
            "type", isBoolean ? "boolean" : "text",
            "levels", labels.levels().toArray(String[]::new),
            "codes", labels.codes());
      }
    };
  }

  /** Messages call the file {@code source}. */
  static Content decode(String source, Object value) {
    if (value instanceof String[] text) {
      return out -> out.write(text[0]);
    }
    String[] names = (String[]) Fields.of(value).get("names");
    List<Fields> encoded =
        ((List<?>) Fields.of(value).get("columns")).stream().map(Fields::of).toList();
    if (names.length == 0) {
      throw new InputException("%s has no columns.", source);
    }
    Map<NavigableMap<Double, String>, Long> itemCounts =
        encoded.stream()
            .map(FileCodec::decodeValueLabels)
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < names.length; index++) {
      Fields fields = encoded.get(index);
      NavigableMap<Double, String> labels = decodeValueLabels(fields);
      boolean isScaleItem = itemCounts.getOrDefault(labels, 0L) >= ValueLabels.MIN_SCALE_ITEM_COUNT;
      Column column =
          fields.has("codes")
              ? decodeLabels(names[index], fields)
              : decodeNumbers(source, names[index], fields);
      columns.add(ValueLabels.apply(column, labels, isScaleItem));
    }
    return Csv.of(new Table(source, columns));
  }

  private static NavigableMap<Double, String> decodeValueLabels(Fields fields) {
    NavigableMap<Double, String> labels = new TreeMap<>();
    if (fields.has("labels")) {
      double[] codes = (double[]) fields.get("labeled_values");
      String[] texts = (String[]) fields.get("labels");
      IntStream.range(0, codes.length).forEach(index -> labels.put(codes[index], texts[index]));
    }
    return labels;
  }

  private static NumberColumn decodeNumbers(String source, String name, Fields fields) {
    double[] values = (double[]) fields.get("values");
    for (int index = 0; index < values.length; index++) {
      if (Double.isInfinite(values[index])) {
        throw new InputException(
            "%s: column '%s' holds %s. Replace it with a finite or a missing value.",
            source, name, values[index]);
      }
      // R's NA is a NaN with a payload, which must not distinguish equal rows.
      values[index] = Double.isNaN(values[index]) ? Double.NaN : values[index];
    }
    return fields.has("rows")
        ? NumberColumn.ofSparse(
            name, ((int[]) fields.get("size"))[0], (int[]) fields.get("rows"), values)
        : new NumberColumn(name, values);
  }

  /**
   * As in a file, unused levels are dropped, empty text is missing, plain text is sorted, and a
   * column without values is numeric.
   */
  private static Column decodeLabels(String name, Fields fields) {
    String type = fields.getString("type");
    String[] declared = (String[]) fields.get("levels");
    int[] codes = (int[]) fields.get("codes");
    boolean[] used = new boolean[declared.length];
    Arrays.stream(codes).filter(code -> code >= 0).forEach(code -> used[code] = true);
    Stream<String> present =
        IntStream.range(0, used.length)
            .filter(code -> used[code] && !declared[code].isEmpty())
            .mapToObj(code -> declared[code])
            .distinct();
    List<String> levels =
        (type.equals("text") ? present.sorted(Comparator.naturalOrder()) : present).toList();
    if (levels.isEmpty()) {
      return new NumberColumn(name, Arrays.stream(codes).mapToDouble(_ -> Double.NaN).toArray());
    }
    Map<String, Integer> indexByLevel =
        IntStream.range(0, levels.size())
            .boxed()
            .collect(Collectors.toMap(levels::get, index -> index));
    int[] newCodes =
        Arrays.stream(declared)
            .mapToInt(level -> indexByLevel.getOrDefault(level, LabelColumn.MISSING))
            .toArray();
    Arrays.setAll(codes, row -> codes[row] < 0 ? LabelColumn.MISSING : newCodes[codes[row]]);
    return new LabelColumn(name, levels, codes, type.equals("ordered") || isReorderedPair(levels));
  }

  /** Whether two levels are in neither R's nor pandas' default order, so that the user chose it. */
  private static boolean isReorderedPair(List<String> levels) {
    return levels.size() == 2
        && levels.getFirst().compareTo(levels.getLast()) > 0
        && levels.getFirst().compareToIgnoreCase(levels.getLast()) > 0;
  }
}
