package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;

/** Makes columns of cell codes: numbers if every observed cell is one, and labels otherwise. */
final class ColumnTyping {
  private static final Set<String> TOTALS = Set.of("total", "totals", "grand total", "sum");

  /** A number that is kept as text takes about a quarter of this. */
  private static final int HEAP_BYTES_PER_LABEL = 256;

  private final String source;
  private final CellCodes codes;
  private final List<Diagnostic> diagnostics;
  private final ReaderSettings settings;
  private final Map<Message, List<String>> columnsByInterpretation = new LinkedHashMap<>();
  private long numbersAsLabels;

  ColumnTyping(
      String source, CellCodes codes, ReaderSettings settings, List<Diagnostic> diagnostics) {
    this.source = source;
    this.codes = codes;
    this.diagnostics = diagnostics;
    this.settings = settings;
  }

  /** What means a missing value in each of these columns. */
  List<MissingMarkers> resolveMissingMarkers(List<String> names) {
    return MissingMarkers.of(source, names, settings);
  }

  /** The grid's columns, less the empty ones with no name and any last row of totals. */
  List<Column> createColumns(CellBuffer buffer) {
    int rowCount = buffer.rowCount();
    if (endsWithTotals(buffer)) {
      rowCount--;
      diagnostics.add(
          Diagnostic.of(INPUT_INTERPRETED, "Skipped the last row, which holds totals."));
    }
    List<MissingMarkers> missing = resolveMissingMarkers(buffer.names());
    List<Column> columns = new ArrayList<>();
    for (int c = 0; c < buffer.width(); c++) {
      String name = buffer.names().get(c);
      long[] cells = buffer.releaseColumn(c);
      boolean unnamed = name.isEmpty() || name.equals(Header.ROW_IDS);
      if (unnamed && Arrays.stream(cells, 0, rowCount).allMatch(code -> code == CellCodes.EMPTY)) {
        continue;
      }
      if (name.isEmpty()) {
        throw new InputException(
            "%s: column %d has values but no name. Name it in the header.", source, c + 1);
      }
      columns.add(
          buffer.header().categoricalNames().contains(name)
              ? toLabelColumn(name, cells, rowCount, missing.get(c))
              : createColumn(name, cells, rowCount, missing.get(c)));
    }
    return columns;
  }

  Column createColumn(String name, long[] cells, int rowCount, MissingMarkers missing) {
    NumberColumnParser parser = new NumberColumnParser(codes, missing, codes.syntax());
    Optional<double[]> values = parser.parse(cells, rowCount);
    if (values.isEmpty()
        && !codes.syntax().certain()
        && hasDecimalMark(cells[parser.failedRow()])) {
      parser = new NumberColumnParser(codes, missing, detectSyntax(cells, rowCount));
      values = parser.parse(cells, rowCount);
    }
    if (values.isEmpty()) {
      requireHeapForLabels(name, codes.decode(cells[parser.failedRow()]), parser.failedRow());
    }
    if (values.isEmpty() || (parser.hasTextNumbers() && areIds(cells, rowCount))) {
      return toLabelColumn(name, cells, rowCount, missing);
    }
    if (!parser.unit().isEmpty()) {
      addInterpretation(name, Message.of("read numbers with the unit '%s'", parser.unit()));
    }
    for (String marker : parser.markers()) {
      if (!missing.isExpected(marker)) {
        addInterpretation(name, describeMarker(marker));
      }
    }
    return new NumberColumn(name, values.get());
  }

  /** Adds one diagnostic for each interpretation, however many columns share it. */
  void reportInterpretations() {
    columnsByInterpretation.forEach((interpretation, names) ->
        diagnostics.add(
            Diagnostic.of(
                    INPUT_INTERPRETED, "In %s, %s.", Spelling.formatNames(names), interpretation)
                .withVariables(names)));
  }

  private void addInterpretation(String name, Message interpretation) {
    columnsByInterpretation.computeIfAbsent(interpretation, _ -> new ArrayList<>()).add(name);
  }

  private static Message describeMarker(String marker) {
    return Message.of(
        "read '%s' as missing; if it is a value, list it in %s", marker, Setting.NOT_MISSING);
  }

  private boolean hasDecimalMark(long code) {
    String text = codes.decode(code);
    return text.contains(".") || text.contains(",");
  }

  /**
   * The syntax of a column whose first rows did not show the decimal mark. A fraction that is
   * already parsed fixes the file's own mark.
   */
  private NumberSyntax detectSyntax(long[] cells, int rowCount) {
    List<String> texts = new ArrayList<>();
    for (int row = 0; row < rowCount; row++) {
      if (CellCodes.isText(cells[row])) {
        texts.add(codes.decode(cells[row]));
      } else if (Double.longBitsToDouble(cells[row]) % 1 != 0) {
        return codes.syntax();
      }
    }
    return NumberSyntax.detect(texts, codes.syntax().decimalMark() == ',');
  }

  private boolean endsWithTotals(CellBuffer buffer) {
    int last = buffer.rowCount() - 1;
    long code = buffer.getCode(last, 0);
    return last > 0
        && TOTALS.contains(toLowerCase(codes.decode(code)).replace(":", ""))
        && IntStream.range(0, last).noneMatch(row -> buffer.getCode(row, 0) == code);
  }

  /** Whether the cells are distinct strings of equally many digits, like 007 and 120. */
  private boolean areIds(long[] cells, int rowCount) {
    Set<String> seen = new HashSet<>();
    int length = codes.decode(cells[0]).length();
    for (int row = 0; row < rowCount; row++) {
      String text = codes.decode(cells[row]);
      if (text.length() != length
          || !text.chars().allMatch(Character::isDigit)
          || !seen.add(text)) {
        return false;
      }
    }
    return true;
  }

  private LabelColumn toLabelColumn(
      String name, long[] cells, int rowCount, MissingMarkers missing) {
    Map<Long, Integer> spellingByCode = new LinkedHashMap<>();
    for (int row = 0; row < rowCount; row++) {
      spellingByCode.putIfAbsent(cells[row], LabelColumn.MISSING);
    }
    List<String> texts = spellingByCode.keySet().stream().map(codes::decode).toList();
    LabelColumnBuilder labels = new LabelColumnBuilder(rowCount);
    Iterator<String> nextText = texts.iterator();
    for (Map.Entry<Long, Integer> entry : spellingByCode.entrySet()) {
      String text = nextText.next();
      boolean isMarker = missing.matchesAmongLabels(text, texts);
      if (!isMarker && !missing.matches(Double.longBitsToDouble(entry.getKey()))) {
        entry.setValue(labels.addSpelling(text));
      }
      if (isMarker && (missing.isUndeclaredNull(text) || !missing.isExpected(text))) {
        addInterpretation(name, describeMarker(text));
      } else if (missing.isUndeclaredNull(text)) {
        addInterpretation(
            name,
            Message.of(
                "read '%s' as a genotype; if it means missing, list it in %s",
                text, Setting.MISSING_MARKERS));
      }
      numbersAsLabels += CellCodes.isText(entry.getKey()) ? 0 : 1;
    }
    for (int row = 0; row < rowCount; row++) {
      labels.set(row, spellingByCode.getOrDefault(cells[row], LabelColumn.MISSING));
    }
    return labels.toColumn(name, diagnostics);
  }

  /** A word like "n.d." in every column of a large matrix would turn all its numbers into text. */
  private void requireHeapForLabels(String name, String word, int row) {
    if (numbersAsLabels > Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_LABEL) {
      throw new InputException(
          "%s has words among the numbers of many columns: column '%s', data row %d has '%s'."
              + " Correct them, or mark them as missing with %s.",
          source, name, row + 1, word, Setting.MISSING_MARKERS);
    }
  }

  private static String toLowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
