package org.bdmrf.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/**
 * The distribution of a pointer, or of another finite variable, given each row of a table, in
 * either kind of model.
 *
 * @param name for the pointer of a block-directed model, its child
 * @param probabilities by row and state
 */
public record StatePosterior(String name, List<String> states, double[][] probabilities) {
  public StatePosterior {
    states = List.copyOf(states);
  }

  /**
   * A table's columns that are no variables, such as ids, and then each variable's likeliest state
   * under its name and a column name=state with each probability.
   */
  public static Table tabulate(
      Table rows, Predicate<String> isVariable, List<StatePosterior> posteriors) {
    requirePointers(posteriors.size());
    List<Column> columns = new ArrayList<>(rows.columns());
    columns.removeIf(column -> isVariable.test(column.name()));
    posteriors.forEach(posterior -> columns.addAll(posterior.toColumns()));
    return rows.withColumns(columns);
  }

  /** Rejects a model whose {@code pointerCount} is 0. */
  public static void requirePointers(int pointerCount) {
    if (pointerCount == 0) {
      throw new InputException("The model has no pointer, so there is no target to predict.");
    }
  }

  private List<Column> toColumns() {
    int[] modes = Arrays.stream(probabilities).mapToInt(StatePosterior::findMode).toArray();
    List<Column> columns = new ArrayList<>(List.of(new LabelColumn(name, states, modes, false)));
    for (int state = 0; state < states.size(); state++) {
      int index = state;
      columns.add(
          new NumberColumn(
              name + "=" + states.get(state),
              Arrays.stream(probabilities).mapToDouble(row -> row[index]).toArray()));
    }
    return columns;
  }

  private static int findMode(double[] row) {
    return IntStream.range(0, row.length).reduce(0, (best, i) -> row[i] > row[best] ? i : best);
  }
}
