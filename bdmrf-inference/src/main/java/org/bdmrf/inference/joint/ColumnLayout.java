package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Feature;

/**
 * Numbers the columns of a {@link StateColumns}, and computes those that follow from the values.
 * The model's features come first, then each variable's value, and then its position among the
 * knots of its {@link MarginalBasis}, if it has one.
 */
final class ColumnLayout {
  private final Factorization model;
  private final int[][] columnsByVariable;
  private final List<List<FunctionTable>> tablesByVariable = new ArrayList<>();

  ColumnLayout(Factorization model, Map<Integer, MarginalBasis> marginals) {
    this.model = model;
    columnsByVariable = new int[model.size()][];
    for (int variable = 0; variable < model.size(); variable++) {
      // By source column, and then by target column.
      Map<Integer, Map<Integer, CovariateFunction>> functions = new TreeMap<>();
      for (int index : model.functionsOf(variable)) {
        Feature feature = model.feature(index);
        functions
            .computeIfAbsent(
                model.firstFeature(variable) + feature.component(), _ -> new TreeMap<>())
            .put(index, Objects.requireNonNull(feature.function()));
      }
      MarginalBasis marginal = marginals.get(variable);
      if (marginal != null) {
        int source = marginal.isReweighted() ? findValue(variable) : model.firstFeature(variable);
        functions
            .computeIfAbsent(source, _ -> new TreeMap<>())
            .put(findPosition(variable), marginal.position());
      }
      List<Integer> columns = new ArrayList<>(List.of(findValue(variable)));
      for (int component = 0; component < model.family(variable).dimension(); component++) {
        columns.add(model.firstFeature(variable) + component);
      }
      List<FunctionTable> tables = new ArrayList<>();
      functions.forEach((source, byTarget) -> {
        tables.add(new FunctionTable(source, byTarget));
        columns.addAll(byTarget.keySet());
      });
      tablesByVariable.add(tables);
      columnsByVariable[variable] = new int[columns.size()];
      Arrays.setAll(columnsByVariable[variable], columns::get);
    }
  }

  Factorization model() {
    return model;
  }

  int countColumns() {
    return model.featureCount() + 2 * model.size();
  }

  int findValue(int variable) {
    return model.featureCount() + variable;
  }

  int findPosition(int variable) {
    return model.featureCount() + model.size() + variable;
  }

  /** The columns of a variable, its value first. */
  int[] listColumns(int variable) {
    return columnsByVariable[variable];
  }

  /** Computes a variable's other columns from its values. */
  void updateFeatures(int variable, double[][] columns) {
    Family family = model.family(variable);
    double[] values = columns[findValue(variable)];
    for (int component = 0; component < family.dimension(); component++) {
      double[] statistics = columns[model.firstFeature(variable) + component];
      if (family instanceof QuadraticFamily) {
        System.arraycopy(values, 0, statistics, 0, values.length);
      } else {
        evaluateStatistic(family, component, values, statistics);
      }
    }
    applyFunctions(variable, columns);
  }

  void applyFunctions(int variable, double[][] columns) {
    for (FunctionTable table : tablesByVariable.get(variable)) {
      table.evaluate(columns);
    }
  }

  private static void evaluateStatistic(
      Family family, int component, double[] values, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = family.statistic(values[i], component);
    }
  }
}
