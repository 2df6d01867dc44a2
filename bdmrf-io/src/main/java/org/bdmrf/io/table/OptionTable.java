package org.bdmrf.io.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.specification.ColumnEntry;

/** Reads a small table of options. It may be saved in any way that a data table may. */
public final class OptionTable {
  private OptionTable() {}

  /**
   * Each row's cells as written, under the given headings. Headings match in any letter case and
   * order, and others are ignored unless they look like typos. An absent optional cell is empty.
   */
  public static List<Map<String, String>> read(
      Path file, List<String> required, List<String> optional) {
    CellBuffer buffer =
        new TableReader().withOrientation(Orientation.VARIABLES_IN_COLUMNS).readVerbatim(file);
    Map<String, Integer> indexByHeading =
        indexHeadings(file.toString(), buffer.header(), required, optional);
    List<Map<String, String>> rows = new ArrayList<>();
    for (int row = 0; row < buffer.rowCount(); row++) {
      Map<String, String> cells = new HashMap<>();
      for (Map.Entry<String, Integer> heading : indexByHeading.entrySet()) {
        int column = heading.getValue();
        cells.put(
            heading.getKey(), column < 0 ? "" : buffer.codes().decode(buffer.getCode(row, column)));
      }
      rows.add(cells);
    }
    return rows;
  }

  /**
   * The entries of a file with the heading {@code column}, and perhaps {@code family}, {@code
   * block} and {@code group}.
   */
  public static List<ColumnEntry> readColumns(Path file) {
    List<ColumnEntry> entries = new ArrayList<>();
    for (Map<String, String> row :
        read(file, List.of("column"), List.of("family", "block", "group"))) {
      entries.add(
          new ColumnEntry(
              row.getOrDefault("column", ""),
              blankIfMissing(row.getOrDefault("family", "")),
              blankIfMissing(row.getOrDefault("block", "")),
              blankIfMissing(row.getOrDefault("group", ""))));
    }
    if (entries.isEmpty()) {
      throw new InputException("%s lists no columns; add a row for each variable.", file);
    }
    requireOneSpelling(file, "block", entries.stream().map(ColumnEntry::block).toList());
    requireOneSpelling(file, "group", entries.stream().map(ColumnEntry::group).toList());
    return entries;
  }

  /** A spreadsheet's capital letter would otherwise make a block of its own. */
  private static void requireOneSpelling(Path file, String heading, List<String> cells) {
    Map<String, String> spellings = new HashMap<>();
    for (int row = 0; row < cells.size(); row++) {
      String cell = cells.get(row);
      String first = spellings.putIfAbsent(CellText.foldCase(cell), cell);
      if (first != null && !first.equals(cell)) {
        throw new InputException(
            "%s, data row %d: the %s '%s' is '%s' above. Spell them alike, or give them clearly different names.",
            file, row + 1, heading, cell, first);
      }
    }
  }

  /** R writes NA in an empty cell. */
  private static String blankIfMissing(String cell) {
    return cell.equals("NA") ? "" : cell;
  }

  private static Map<String, Integer> indexHeadings(
      String source, Header header, List<String> required, List<String> optional) {
    List<String> found = new ArrayList<>();
    for (String name : header.names()) {
      found.add(name.toLowerCase(Locale.ROOT));
    }
    Header.requireDistinct(source, found, "column");
    List<String> expected = new ArrayList<>(required);
    expected.addAll(optional);
    List<String> unknown = new ArrayList<>(found);
    unknown.removeAll(expected);
    Map<String, Integer> indexByHeading = new HashMap<>();
    for (String heading : expected) {
      int index = found.indexOf(heading);
      Optional<String> misspelling =
          index < 0 ? Spelling.findNearest(heading, unknown) : Optional.empty();
      if (misspelling.isPresent()) {
        throw new InputException(
            "%s has the heading '%s'. Did you mean '%s'?", source, misspelling.get(), heading);
      }
      if (index < 0 && required.contains(heading)) {
        throw new InputException(
            "%s needs the heading '%s', but line %d has %s.",
            source, heading, header.lastLine(), Spelling.formatNames(header.names()));
      }
      indexByHeading.put(heading, index);
    }
    return indexByHeading;
  }
}
