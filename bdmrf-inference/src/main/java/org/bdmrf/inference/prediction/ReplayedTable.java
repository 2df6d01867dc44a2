package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Model;
import org.bdmrf.model.Variable;

/**
 * A user's table after a model's steps.
 *
 * @param base the table without the columns that steps only appended, such as lagged copies
 * @param absentVariables the model's variables that the table has no column for
 */
record ReplayedTable(
    Table table, Table base, List<String> absentVariables, List<Diagnostic> diagnostics) {

  static ReplayedTable of(Model model, Table input, Recipe recipe) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    Table table = input;
    Table base = input;
    for (DataStep step : recipe.findPendingSteps(model, input.source(), diagnostics::add)) {
      Table next = step.replay(table, model.graph(), diagnostics::add);
      boolean appendsOnly =
          next.columns().stream().limit(table.columns().size()).toList().equals(table.columns());
      base = appendsOnly ? base : next;
      table = next;
    }
    List<String> absent = findAbsentVariables(model, table);
    List<String> absentColumns =
        Stream.concat(absent.stream(), findAbsentEventColumns(model, table)).toList();
    if (!absentColumns.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
                  Diagnostic.Kind.MISSING_COLUMN,
                  "%s has no column for %s, which is taken as missing in every row.",
                  input.source(),
                  Spelling.formatNames(absentColumns))
              .withVariables(absent));
    }
    // Steps build new tables, which lack the source text of the columns that they pass on.
    return new ReplayedTable(
        input.withColumns(table.columns()),
        input.withColumns(base.columns()),
        absent,
        List.copyOf(diagnostics));
  }

  private static Stream<String> findAbsentEventColumns(Model model, Table table) {
    return model.graph().variables().stream()
        .flatMap(variable ->
            variable.family() instanceof CensoredFamily family
                ? Stream.of(family.coding().column())
                : Stream.empty())
        .filter(name -> table.findColumn(name).isEmpty());
  }

  private static List<String> findAbsentVariables(Model model, Table table) {
    Set<String> latent = FactorScores.findLatentNames(model);
    return model.graph().variables().stream()
        .map(Variable::name)
        .filter(name -> table.findColumn(name).isEmpty() && !latent.contains(name))
        .toList();
  }
}
