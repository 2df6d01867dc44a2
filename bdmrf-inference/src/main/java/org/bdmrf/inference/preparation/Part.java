package org.bdmrf.inference.preparation;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;

/**
 * One of the tables to join.
 *
 * @param name what goes before a column's name, with an underscore, to tell it from others
 * @param prefixesAll whether every column takes the name, or only those that other tables have too
 * @param counts how to treat the columns, if they are sequencing counts
 * @param priorRecipe the recipe by which the table was prepared before, which the result inherits
 */
public record Part(
    String name,
    Table table,
    boolean prefixesAll,
    Optional<CountPreparation> counts,
    Recipe priorRecipe) {
  /** A table whose columns are all renamed, so that a glob such as {@code rna_*} selects them. */
  public static Part prefixed(String name, Table table) {
    return new Part(name, table, true, Optional.empty(), Recipe.NONE);
  }

  /** A table whose columns keep their names where they can. */
  public static Part named(String name, Table table) {
    return new Part(name, table, false, Optional.empty(), Recipe.NONE);
  }

  public Part withCounts(CountPreparation preparation) {
    return new Part(name, table, prefixesAll, Optional.of(preparation), priorRecipe);
  }

  /**
   * Treats the table as sequencing counts if it has no recipe, {@linkplain
   * CountPreparation#resemblesCounts resembles counts} and had its variables in rows, as count
   * matrices do, or in a sparse format. In the other orientation it is left unchanged, with a
   * diagnostic.
   */
  public Part detectCounts(
      CountPreparation preparation, boolean variablesInRows, Consumer<Diagnostic> diagnostics) {
    if (!priorRecipe.equals(Recipe.NONE) || !CountPreparation.resemblesCounts(table)) {
      return this;
    }
    if (variablesInRows
        || table.columns().stream()
            .anyMatch(column -> column instanceof NumberColumn numbers && numbers.isSparse())) {
      return withCounts(preparation);
    }
    diagnostics.accept(
        Diagnostic.of(
            Diagnostic.Kind.INPUT_INTERPRETED,
            "If %s holds sequencing counts, pass %s %s to normalise them.",
            table.source(),
            Setting.COUNTS,
            name));
    return this;
  }

  List<CountScale> listInheritedScales() {
    return priorRecipe.scales().stream()
        .map(scale -> prefixesAll ? scale.withOuterPrefix(name) : scale)
        .toList();
  }

  static String addPrefix(String name, String column) {
    return name + "_" + column;
  }
}
