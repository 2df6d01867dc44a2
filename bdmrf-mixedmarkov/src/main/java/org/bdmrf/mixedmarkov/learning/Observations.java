package org.bdmrf.mixedmarkov.learning;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/** Matches a table's columns to a model's variables, and its cells to their states, by name. */
final class Observations {
  private Observations() {}

  /** A distinct row, the number of its first occurrence from 1, and how often it occurs. */
  record RowPattern(int[] states, int firstRow, int count) {}

  /** By row and variable, the index of the observed state, or {@link Posterior#FREE}. */
  static int[][] readStates(Table data, MixedMarkovModel model) {
    int[][] rows = new int[data.rowCount()][model.variables().size()];
    for (int[] row : rows) {
      Arrays.fill(row, Posterior.FREE);
    }
    for (Column column : data.columns()) {
      if (model.has(column.name())) {
        fillStates(rows, column.asLabels(), model, data.source());
      }
    }
    if (Arrays.stream(rows)
        .flatMapToInt(Arrays::stream)
        .allMatch(state -> state == Posterior.FREE)) {
      throw new InputException(
          "%s has no value of any variable of the model. Name its columns as the variables.",
          data.source());
    }
    return rows;
  }

  static List<RowPattern> findPatterns(Table data, MixedMarkovModel model) {
    int[][] rows = readStates(data, model);
    Map<IntBuffer, RowPattern> distinct = new LinkedHashMap<>();
    for (int row = 0; row < rows.length; row++) {
      if (Arrays.stream(rows[row]).anyMatch(state -> state != Posterior.FREE)) {
        distinct.merge(
            IntBuffer.wrap(rows[row]),
            new RowPattern(rows[row], row + 1, 1),
            (first, _) -> new RowPattern(first.states, first.firstRow, first.count + 1));
      }
    }

    return new ArrayList<>(distinct.values());
  }

  private static void fillStates(
      int[][] rows, LabelColumn column, MixedMarkovModel model, String source) {
    int variable = model.indexOf(column.name());
    int[] states = new int[column.levels().size()];
    Arrays.fill(states, Posterior.FREE);
    for (int row = 0; row < rows.length; row++) {
      int code = column.codes()[row];
      if (code != LabelColumn.MISSING) {
        if (states[code] == Posterior.FREE) {
          try {
            states[code] = model.stateIndex(variable, column.formatCell(row));
          } catch (InputException e) {
            throw new InputException("%s, row %d: %s", source, row + 1, e.message());
          }
        }
        rows[row][variable] = states[code];
      }
    }
  }
}
