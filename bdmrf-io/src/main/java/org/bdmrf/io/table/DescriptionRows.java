package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;

/** Finds the rows below a header that describe the columns: questions, units, types and ids. */
final class DescriptionRows {
  /** Qualtrics writes two such rows, and a row of units may follow. */
  private static final int MAX_ROW_COUNT = 3;

  /** A column's type is known from this many cells. */
  private static final int MIN_CELL_COUNT = 3;

  private static final int MAX_COMPARED_COLUMNS = 100;

  /** How a cell compares with the cells below it. */
  private enum CellKind {
    DATA,
    DESCRIPTION,
    UNKNOWN
  }

  private DescriptionRows() {}

  /** The header, extended over those rows. */
  static Header skip(Header header, List<Line> lines, List<Diagnostic> diagnostics) {
    List<Line> body = lines.stream().filter(line -> line.number() > header.lastLine()).toList();
    List<Line> data = body.subList(Math.min(MAX_ROW_COUNT, body.size()), body.size());
    Set<String> categoricalNames = new HashSet<>();
    int count = 0;
    for (; count < body.size(); count++) {
      Line line = body.get(count);
      if (line.getCell(0).equals("#q2:types")) {
        IntStream.range(1, header.names().size())
            .filter(column -> line.getCell(column).equalsIgnoreCase("categorical"))
            .forEach(column -> categoricalNames.add(header.names().get(column)));
      } else if (!(header.isQiime() && line.startsWithHash())
          && body.stream().skip(count).limit(2).noneMatch(DescriptionRows::hasImportIds)
          && !(count < MAX_ROW_COUNT && describesColumns(line, data))) {
        break;
      }
    }
    if (count == 0) {
      return header;
    }
    long lastLine = body.get(count - 1).number();
    diagnostics.add(
        Diagnostic.of(
            INPUT_INTERPRETED,
            "Skipped %s below the header, which %s the columns.",
            count == 1 ? "the row" : "the " + count + " rows",
            count == 1 ? "describes" : "describe"));
    return new Header(lastLine, header.names(), categoricalNames);
  }

  /** Qualtrics writes these below its row of questions. */
  private static boolean hasImportIds(Line line) {
    return line.getCell(0).startsWith("{") && line.getCell(0).startsWith("ImportId", 2);
  }

  /**
   * Whether no cell is like its column's data, and several are unlike them. A respondent who
   * refused every question repeats one text, so most of those cells must differ.
   */
  private static boolean describesColumns(Line line, List<Line> data) {
    if (line.cells().stream().anyMatch(NumberSyntax::isNumber)) {
      return false;
    }
    List<String> descriptions = new ArrayList<>();
    for (int column = 0; column < Math.min(line.cells().size(), MAX_COMPARED_COLUMNS); column++) {
      CellKind kind = classifyCell(line.getCell(column), data, column);
      if (kind == CellKind.DATA) {
        return false;
      }
      if (kind == CellKind.DESCRIPTION) {
        descriptions.add(line.getCell(column));
      }
    }
    int distinctCount = new HashSet<>(descriptions).size();
    boolean areUnits =
        descriptions.stream().allMatch(DescriptionRows::isUnit)
            && !descriptions.stream().allMatch("-"::equals);
    return descriptions.size() > 1 && (areUnits || 2 * distinctCount > descriptions.size());
  }

  /** A dash stands below a column that has no unit. */
  private static boolean isUnit(String text) {
    return text.equals("-") || NumberSyntax.isQuantity("1 " + text.replaceAll("[\\[\\]()]", ""));
  }

  private static CellKind classifyCell(String cell, List<Line> data, int column) {
    if (MissingMarkers.isDefault(cell)) {
      return CellKind.UNKNOWN;
    }
    if (NumberSyntax.isQuantity(cell)) {
      return CellKind.DATA;
    }
    List<String> below = new ArrayList<>();
    data.forEach(line -> below.add(line.getCell(column)));
    below.removeIf(MissingMarkers::isDefault);
    if (below.stream().anyMatch(cell::equalsIgnoreCase)) {
      return CellKind.DATA;
    }
    if (below.size() < MIN_CELL_COUNT) {
      return CellKind.UNKNOWN;
    }
    if (below.stream().allMatch(NumberSyntax::isQuantity)) {
      // Such as "<0.5", which is a measurement.
      return cell.matches("[<>≤≥~=]+ ?[\\d.,]+") ? CellKind.DATA : CellKind.DESCRIPTION;
    }
    // A rare label is new too, but is seldom a question, or longer than the frequent ones.
    int maxLength = below.stream().mapToInt(String::length).max().orElseThrow();
    boolean isSentence = cell.contains(" ") && (cell.endsWith("?") || cell.length() > maxLength);
    return isSentence && 2 * new HashSet<>(below).size() <= below.size()
        ? CellKind.DESCRIPTION
        : CellKind.UNKNOWN;
  }
}
