package org.bdmrf.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Equally long columns with distinct names. */
public final class Table {
  /** The name of a column of row ids that has none in its file. */
  public static final String ROW_IDS = "(row id)";

  private final String source;
  private final List<Column> columns;
  private final Map<String, Column> byName = new HashMap<>();
  private final Map<String, SourceText> sourceTexts;

  /** The source is what messages call the table: usually its file's name. */
  public Table(String source, List<? extends Column> columns) {
    this(source, columns, Map.of());
  }

  /** A table that also keeps the original cells of some columns, by name. */
  public Table(
      String source,
      List<? extends Column> columns,
      Map<String, ? extends SourceText> sourceTexts) {
    this.sourceTexts = Map.copyOf(sourceTexts);
    this.source = source;
    this.columns = List.copyOf(columns);
    for (Column column : columns) {
      if (byName.put(column.name(), column) != null) {
        throw new InputException(
            "%s has two columns named '%s'; rename one.", source, column.name());
      }
      if (column.size() != columns.getFirst().size()) {
        throw new InputException(
            "%s: column '%s' has %d rows, but the first column has %d.",
            source, column.name(), column.size(), columns.getFirst().size());
      }
    }
  }

  public String source() {
    return source;
  }

  public List<Column> columns() {
    return columns;
  }

  public int rowCount() {
    return columns.isEmpty() ? 0 : columns.getFirst().size();
  }

  public Optional<Column> findColumn(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  public Column column(String name) {
    return findColumn(name)
        .orElseThrow(() -> new InputException("%s has no column '%s'.", source, name));
  }

  /** A column's original cells, if they were kept. An output writes these in its place. */
  public Optional<SourceText> findSourceText(String name) {
    return Optional.ofNullable(sourceTexts.get(name));
  }

  /** A table of other columns. Those that are this table's own keep their source text. */
  @SuppressWarnings("ReferenceEquality")
  public Table withColumns(List<? extends Column> replacements) {
    Map<String, SourceText> kept = new HashMap<>();
    for (Column column : replacements) {
      if (byName.get(column.name()) == column) {
        findSourceText(column.name()).ifPresent(text -> kept.put(column.name(), text));
      }
    }
    return new Table(source, replacements, kept);
  }

  /** A table of the given rows, in the given order. */
  public Table selectRows(int[] rowIndexes) {
    Map<String, SourceText> selected = new HashMap<>();
    sourceTexts.forEach((name, text) -> selected.put(name, text.selectRows(rowIndexes)));
    return new Table(
        source, columns.stream().map(column -> column.selectRows(rowIndexes)).toList(), selected);
  }
}
