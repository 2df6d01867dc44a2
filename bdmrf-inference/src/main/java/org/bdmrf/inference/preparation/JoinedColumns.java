package org.bdmrf.inference.preparation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.SourceText;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.RowIds;

/** Gathers the columns of several tables, and gives them distinct names. */
final class JoinedColumns {
  private record SourceColumn(
      String table, boolean prefixed, Column column, Optional<SourceText> text) {}

  private final Column ids;
  private final SourceText idText;
  private final List<SourceColumn> entries = new ArrayList<>();

  JoinedColumns(List<KeyedTable> tables, List<String> kept) {
    Column firstIds = tables.getFirst().ids();
    idText =
        row ->
            tables.stream()
                .map(table -> table.findIdText(kept.get(row)))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    // Under any other name, numeric ids would be read back as a variable.
    ids = LabelColumn.of(RowIds.hasIdHeader(firstIds) ? firstIds.name() : "id", kept);
  }

  void add(String table, boolean prefixesAll, Table content) {
    for (Column column : content.columns()) {
      entries.add(
          new SourceColumn(table, prefixesAll, column, content.findSourceText(column.name())));
    }
  }

  /** The ids, and then every column. Adds to the summary. */
  Table table(List<String> summary) {
    Map<String, Integer> nameCounts = new HashMap<>(Map.of(ids.name(), 1));
    entries.forEach(entry -> nameCounts.merge(entry.column().name(), 1, Integer::sum));
    List<Column> columns = new ArrayList<>(List.of(ids));
    Map<String, SourceText> texts = new HashMap<>(Map.of(ids.name(), idText));
    Set<String> duplicateNames = new LinkedHashSet<>();
    for (SourceColumn entry : entries) {
      String name = entry.column().name();
      boolean clashes = !entry.prefixed() && nameCounts.getOrDefault(name, 0) > 1;
      if (clashes) {
        duplicateNames.add(name);
      }
      boolean prefixed = entry.prefixed() || clashes;
      columns.add(entry.column().withName(prefixed ? Part.addPrefix(entry.table(), name) : name));
      entry.text().ifPresent(text -> texts.put(columns.getLast().name(), text));
    }
    if (!duplicateNames.isEmpty()) {
      summary.add(
          "Put the table's name before the shared names "
              + Spelling.formatNames(duplicateNames)
              + ".");
    }
    summary.add("The result has " + ids.size() + " rows and " + entries.size() + " variables.");
    return new Table("The joined table", columns, texts);
  }
}
