package org.bdmrf.inference.preparation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;

/**
 * An immutable plan for joining tables on their row ids. Rows keep the first table's order.
 *
 * <pre>{@code
 * Table joined = new Preparation()
 *     .add(Part.prefixed("mut", mutations))
 *     .add(Part.prefixed("rna", expression).withCounts(CountPreparation.DEFAULT))
 *     .run()
 *     .table();
 * }</pre>
 */
public final class Preparation {
  private static final int MAX_IDS_SHOWN = 100;

  private final List<Part> parts;
  private final List<String> idColumns;
  private final boolean keepsAll;
  private final Recipe recipe;

  public Preparation() {
    this(List.of(), List.of(), false, Recipe.NONE);
  }

  private Preparation(List<Part> parts, List<String> idColumns, boolean keepsAll, Recipe recipe) {
    this.parts = List.copyOf(parts);
    this.idColumns = List.copyOf(idColumns);
    this.keepsAll = keepsAll;
    this.recipe = recipe;
  }

  public Preparation add(Part part) {
    List<Part> more = new ArrayList<>(parts);
    more.add(part);
    return new Preparation(more, idColumns, keepsAll, recipe);
  }

  /** Names the columns of ids. A table that has none of them keeps the one that is found in it. */
  public Preparation withIds(List<String> columns) {
    return new Preparation(parts, columns, keepsAll, recipe);
  }

  /** Keeps the ids that some tables lack, with missing cells there. */
  public Preparation keepingAllRows() {
    return new Preparation(parts, idColumns, true, recipe);
  }

  /** Prepares raw counts as an earlier cohort's were. Their tables are found by their genes. */
  public Preparation following(Recipe earlier) {
    return new Preparation(parts, idColumns, keepsAll, earlier);
  }

  public PreparedTable run() {
    requireKnownIdColumns();
    List<String> summary = new ArrayList<>();
    List<KeyedTable> tables =
        TcgaBarcodes.align(
            parts.stream().map(p -> KeyedTable.of(p.table(), idColumns)).toList(), summary);
    List<String> ids = joinIds(tables);
    Map<Part, CountScale> given = matchScales();
    Map<String, List<String>> droppedIds = new LinkedHashMap<>();
    List<CountScale> scales = new ArrayList<>();
    JoinedColumns joined = new JoinedColumns(tables, ids);
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      KeyedTable table = tables.get(i);
      List<String> dropped = table.findIdsNotIn(ids);
      droppedIds.put(table.source(), dropped);
      summary.add(describeJoin(table, dropped));
      Table selected = table.selectRows(ids);
      List<Column> columns = selected.columns();
      Optional<CountScale> scale =
          Optional.ofNullable(given.get(part))
              .or(() ->
                  part.counts().map(counts -> counts.estimateScale(part, columns, ids, summary)));
      if (scale.isPresent()) {
        scales.add(scale.get());
        List<Column> genes = scale.get().apply(table.source(), columns, ids, summary);
        joined.add(scale.get().name(), scale.get().prefixesAll(), selected.withColumns(genes));
      } else {
        scales.addAll(part.listInheritedScales());
        joined.add(part.name(), part.prefixesAll(), selected);
      }
    }
    return new PreparedTable(joined.table(summary), new Recipe(scales), droppedIds, summary);
  }

  private Map<Part, CountScale> matchScales() {
    Map<Part, CountScale> given = new HashMap<>();
    for (CountScale scale : recipe.scales()) {
      List<Part> raw =
          parts.stream()
              .filter(part -> !given.containsKey(part) && part.priorRecipe().equals(Recipe.NONE))
              .toList();
      if (raw.isEmpty()) {
        throw new InputException(
            "The recipe needs a table of raw counts for '%s'; add it.", scale.name());
      }
      given.put(scale.findPart(raw), scale);
    }
    return given;
  }

  private void requireKnownIdColumns() {
    if (parts.isEmpty()) {
      throw new InputException("There are no tables to prepare; add one.");
    }
    List<String> names =
        parts.stream().flatMap(part -> part.table().columns().stream()).map(Column::name).toList();
    for (String id : idColumns) {
      if (!names.contains(id)) {
        throw new InputException(
            "No table has a column '%s'. %s", id, Spelling.formatSuggestion(id, names));
      }
    }
  }

  private List<String> joinIds(List<KeyedTable> tables) {
    Set<String> ids = new LinkedHashSet<>(tables.getFirst().rows().keySet());
    for (KeyedTable table : tables.subList(1, tables.size())) {
      Set<String> tableIds = table.rows().keySet();
      if (Collections.disjoint(ids, tableIds)) {
        throw new InputException(
            "%s shares no id with the tables before it: its column '%s' has %s, and they have %s."
                + " Spell the ids alike, name their column with %s, or use %s.",
            table.source(),
            table.ids().name(),
            Spelling.formatNames(tableIds),
            Spelling.formatNames(ids),
            Setting.ID,
            Setting.TRANSPOSED);
      }
      if (keepsAll) {
        ids.addAll(tableIds);
      } else {
        ids.retainAll(tableIds);
      }
    }
    return List.copyOf(ids);
  }

  private static String describeJoin(KeyedTable table, List<String> droppedIds) {
    String size =
        String.format(
            Locale.ROOT,
            "%s: %d rows, by '%s', and %d variables.",
            table.source(),
            table.rows().size(),
            table.ids().name(),
            table.columns().size());
    if (droppedIds.isEmpty()) {
      return size;
    }
    String shown =
        String.join(", ", droppedIds.subList(0, Math.min(droppedIds.size(), MAX_IDS_SHOWN)));
    String end = droppedIds.size() > MAX_IDS_SHOWN ? " and others." : ".";
    return size + " Lost " + droppedIds.size() + " that another table lacks: " + shown + end;
  }
}
