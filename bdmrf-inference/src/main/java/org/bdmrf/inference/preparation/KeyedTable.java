package org.bdmrf.inference.preparation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.RowIds;

/**
 * A table taken apart into its row ids and its other columns.
 *
 * @param rows the row of each id, in the table's order
 */
record KeyedTable(Table table, Column ids, Map<String, Integer> rows, List<Column> columns) {
  /** Takes the ids from the first of the given columns that the table has, or else finds them. */
  static KeyedTable of(Table table, List<String> idColumns) {
    Column ids =
        idColumns.stream()
            .flatMap(name -> table.findColumn(name).stream())
            .findFirst()
            .orElseGet(() -> findIds(table));
    Map<String, Integer> rows = new LinkedHashMap<>();
    for (int row = 0; row < table.rowCount(); row++) {
      if (ids.isMissing(row)) {
        throw new InputException(
            "%s, data row %d has no id in column '%s'. Give it one, or remove the row.",
            table.source(), row + 1, ids.name());
      }
      Integer earlier = rows.put(ids.formatCell(row), row);
      if (earlier != null) {
        throw new InputException(
            "%s has the id '%s' twice in column '%s', in data rows %d and %d. Keep one row for"
                + " each id, or name another column with %s.",
            table.source(), ids.formatCell(row), ids.name(), earlier + 1, row + 1, Setting.ID);
      }
    }
    List<Column> others = new ArrayList<>(table.columns());
    others.removeIf(column -> column.name().equals(ids.name()) || RowIds.isRowNumber(column));
    return new KeyedTable(table, ids, rows, others);
  }

  String source() {
    return table.source();
  }

  /** An id as this table's file spells it, such as 007 for 7; empty if the table lacks it. */
  String findIdText(String id) {
    Integer row = rows.get(id);
    return row == null || !ids.formatCell(row).equals(id)
        ? ""
        : table.findSourceText(ids.name()).map(text -> text.getCell(row)).orElse("");
  }

  /** This table's ids that are not among the given ones. */
  List<String> findIdsNotIn(List<String> kept) {
    Set<String> remaining = new LinkedHashSet<>(rows.keySet());
    kept.forEach(remaining::remove);
    return List.copyOf(remaining);
  }

  /** The columns at the given ids, with missing cells at those that this table lacks. */
  Table selectRows(List<String> selectedIds) {
    int[] selected = selectedIds.stream().mapToInt(id -> rows.getOrDefault(id, -1)).toArray();
    Table all = table.withColumns(columns);
    // A large matrix is not copied to leave it as it is.
    return Arrays.equals(selected, IntStream.range(0, table.rowCount()).toArray())
        ? all
        : all.selectRows(selected);
  }

  /** Never a row number, which would join rows by position. */
  private static Column findIds(Table table) {
    List<Column> candidates = new ArrayList<>(table.columns());
    candidates.removeIf(RowIds::isRowNumber);
    return candidates.stream()
        .filter(c -> RowIds.isNamedAsId(c) && RowIds.isId(c))
        .findFirst()
        .or(() -> candidates.stream().limit(1).filter(KeyedTable::mayHoldIds).findFirst())
        .or(() -> candidates.stream().filter(RowIds::isDistinctText).findFirst())
        .orElseThrow(() ->
            new InputException(
                "%s has no column that looks like row ids. Name it with %s.",
                table.source(), Setting.ID));
  }

  private static boolean mayHoldIds(Column column) {
    return RowIds.isNamedAsId(column) || RowIds.isDistinctText(column);
  }
}
