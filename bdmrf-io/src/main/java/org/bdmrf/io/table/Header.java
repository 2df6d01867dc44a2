package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;

/**
 * The record that names the columns.
 *
 * @param lastLine the line after which the data start
 * @param names one for each cell of a data record, up to the last that has a name
 * @param categoricalNames the columns that the file declares to hold labels, even if numbers
 */
record Header(long lastLine, List<String> names, Set<String> categoricalNames) {
  /** QIIME's first column names, which look like comments. In lower case, without spaces. */
  private static final Set<String> QIIME_NAMES = Set.of("#sampleid", "#otuid", "#featureid");

  /** What a first column is called if it has no name, as R and pandas write it. */
  static final String ROW_IDS = Table.ROW_IDS;

  /** Finds the header below any title and comments. */
  static Header find(String source, List<Line> lines, List<Diagnostic> diagnostics) {
    if (lines.isEmpty()) {
      throw new InputException("%s is empty; it needs a header and rows of data.", source);
    }
    int index = findHeaderIndex(lines);
    Line header = lines.get(index);
    List<String> names = new ArrayList<>(header.cells());
    for (String name : names) {
      CellText.requireDecoded(name, source, header.number());
    }
    if (lacksRowNameCell(header, lines.subList(index + 1, lines.size()))) {
      names.addFirst("");
    }
    while (names.getLast().isEmpty()) {
      names.removeLast();
    }
    if (names.getFirst().isEmpty()) {
      names.set(0, ROW_IDS);
    }
    validateNames(source, header.number(), names);
    if (index > 0) {
      diagnostics.add(
          Diagnostic.of(
              INPUT_INTERPRETED,
              "Took line %d for the header, and skipped those above it.",
              header.number()));
    }
    return new Header(header.number(), names, Set.of());
  }

  /** Whether the file is QIIME's, in which any later record that starts with # is a comment. */
  boolean isQiime() {
    return isQiimeName(names.getFirst());
  }

  /** Rejects a duplicate name. {@code unit} is "column" or "data row". */
  static void requireDistinct(String source, List<String> names, String unit) {
    Map<String, Integer> indexByName = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Integer earlier = indexByName.put(names.get(i), i);
      if (earlier != null && !names.get(i).isEmpty()) {
        throw new InputException(
            "%s has the duplicate name '%s', in %ss %d and %d. Rename or remove one.",
            source, names.get(i), unit, earlier + 1, i + 1);
      }
    }
  }

  private static boolean isQiimeName(String name) {
    return QIIME_NAMES.contains(name.toLowerCase(Locale.ROOT).replace(" ", ""));
  }

  private static int findHeaderIndex(List<Line> lines) {
    int width = countUsedColumns(lines);
    int index = 0;
    while (index < lines.size() - 1 && isPreamble(lines.get(index), width)) {
      if (isQiimeName(lines.get(index).cells().getFirst())) {
        return index;
      }
      index++;
    }
    if (index == 0) {
      return 0;
    }
    // With numbers in it, this is data: the header was passed over for its # or its empty cells.
    Line above = lines.get(index - 1);
    boolean fits =
        above.countNonEmptyCells() >= (above.startsWithHash() ? Math.max(2, width - 1) : 2);
    boolean aligned = above.cells().size() >= width - 1;
    boolean isData =
        countNumbers(lines.get(index).cells()) > 0 && !hasNumericNames(lines.get(index));
    return fits && aligned && (isData || above.cells().getFirst().equals("#")) ? index - 1 : index;
  }

  /** How many columns hold something in the records of the modal length. */
  private static int countUsedColumns(List<Line> lines) {
    int modalLength = RecordSample.findModalLength(lines);
    BitSet used = new BitSet();
    for (Line line : lines) {
      for (int i = 0; line.cells().size() == modalLength && i < modalLength; i++) {
        if (!line.cells().get(i).isEmpty()) {
          used.set(i);
        }
      }
    }
    return used.cardinality();
  }

  private static boolean isPreamble(Line line, int width) {
    int nonEmptyCount = line.countNonEmptyCells();
    boolean title = nonEmptyCount == 1 && width > 1 && !line.cells().getFirst().isEmpty();
    return line.startsWithHash()
        || title
        || (nonEmptyCount < width - 1 && nonEmptyCount <= (width + 1) / 2);
  }

  /** R's write.table leaves out the header cell above its row names. */
  private static boolean lacksRowNameCell(Line header, List<Line> body) {
    int length = header.cells().size();
    if (RecordSample.findModalLength(body) != length + 1) {
      return false;
    }
    Set<String> rowNames = new HashSet<>();
    boolean lastIsUsed = false;
    for (Line line : body) {
      String first = line.cells().getFirst();
      if (!rowNames.add(first) || isMeasurement(first)) {
        return false;
      }
      lastIsUsed |= line.cells().size() > length && !line.cells().get(length).isEmpty();
    }
    return lastIsUsed;
  }

  private static void validateNames(String source, long line, List<String> names) {
    if (names.size() > TableReader.MAX_COLUMNS) {
      throw new InputException(
          "%s has %,d columns, and the limit is %,d. Keep those that you need.",
          source, names.size(), TableReader.MAX_COLUMNS);
    }
    boolean hasDuplicates = new HashSet<>(names).size() < names.size();
    if (2 * countNumbers(names) >= names.size()
        && !hasNumericNames(new Line(line, names))
        && (hasDuplicates || names.stream().anyMatch(Header::isMeasurement))) {
      throw new InputException(
          "%s seems to have no header: line %d holds numbers. Add a line of column names above it.",
          source, line);
    }
    requireDistinct(source, names, "column");
  }

  /** Whether the names after the first are five or more rising numbers, like years. */
  private static boolean hasNumericNames(Line line) {
    double last = Double.NEGATIVE_INFINITY;
    for (String cell : line.cells().subList(1, line.cells().size())) {
      double value =
          NumberSyntax.isNumber(cell) ? Double.parseDouble(cell.replace(',', '.')) : last;
      if (value <= last) {
        return false;
      }
      last = value;
    }
    return line.cells().size() > 5;
  }

  private static boolean isMeasurement(String cell) {
    return NumberSyntax.isNumber(cell) && !cell.chars().allMatch(Character::isDigit);
  }

  private static int countNumbers(List<String> cells) {
    return (int) cells.stream().filter(NumberSyntax::isNumber).count();
  }
}
