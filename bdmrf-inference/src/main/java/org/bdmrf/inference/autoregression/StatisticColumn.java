package org.bdmrf.inference.autoregression;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/**
 * One component of a variable's sufficient statistic, as a numeric column.
 *
 * @param name the variable's own, unless it has several components
 * @param values NaN where the variable is missing
 */
public record StatisticColumn(String variable, String name, double[] values) {
  /** The columns of a variable. The first of many levels has none, since the others imply it. */
  public static List<StatisticColumn> of(Variable variable, double[] values) {
    Family family = variable.family();
    return IntStream.range(family.levels().size() == family.dimension() ? 1 : 0, family.dimension())
        .mapToObj(k ->
            new StatisticColumn(
                variable.name(),
                family.dimension() == 1 ? variable.name() : variable.name() + "[" + k + "]",
                Arrays.stream(values)
                    .map(value -> Double.isNaN(value) ? value : family.statistic(value, k))
                    .toArray()))
        .toList();
  }

  /** The columns of those named variables that the dataset has, in the order of the names. */
  public static List<StatisticColumn> of(Dataset data, Collection<String> names) {
    return names.stream()
        .filter(data.graph()::contains)
        .map(data.graph()::indexOf)
        .flatMap(index -> of(data.graph().variable(index), data.values().get(index)).stream())
        .toList();
  }

  public StatisticColumn withValues(double[] newValues) {
    return new StatisticColumn(variable, name, newValues);
  }

  /** The same columns with other values, which are missing wherever the columns' own are. */
  static List<StatisticColumn> replaceValues(List<StatisticColumn> columns, double[][] values) {
    return IntStream.range(0, values.length)
        .mapToObj(k -> columns.get(k).withObservedValues(values[k]))
        .toList();
  }

  private StatisticColumn withObservedValues(double[] newValues) {
    double[] masked = new double[values.length];
    Arrays.setAll(masked, row -> Double.isNaN(values[row]) ? Double.NaN : newValues[row]);
    return withValues(masked);
  }
}
