package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.numerics.Vectors;

/**
 * Marks the parts of a composition. A model describes them only up to their sum, so simulated rows
 * are rescaled to the total: Aitchison's closure operation.
 *
 * @param whole whether the parts are integers, as rarefied counts are
 */
public record Closure(List<String> parts, double total, boolean whole) implements DataStep {
  public Closure {
    parts = List.copyOf(parts);
    if (!(total > 0 && Double.isFinite(total))) {
      throw new InputException("The 'total' of a closure must be positive, not %s.", total);
    }
  }

  /** A user's rows already have the total. */
  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    return table;
  }

  /**
   * Rescales each row's numeric parts in place. The others, which are fixed or have a few levels,
   * keep their values and count toward the total.
   */
  public void rescaleRows(Table table, Set<String> fixedNames) {
    List<double[]> scaled = new ArrayList<>();
    double[] remainders = new double[table.rowCount()];
    Arrays.fill(remainders, total);
    for (String part : parts) {
      switch (table.column(part)) {
        case NumberColumn numbers when !fixedNames.contains(part) -> scaled.add(numbers.values());
        case NumberColumn numbers -> Vectors.addScaled(numbers.values(), -1, remainders);
        case LabelColumn labels -> Vectors.addScaled(parseLabels(labels), -1, remainders);
      }
    }
    for (int row = 0; row < remainders.length; row++) {
      rescaleRow(scaled, row, Math.max(0, remainders[row]));
    }
  }

  private static double[] parseLabels(LabelColumn labels) {
    if (!labels.levels().stream().allMatch(LabelColumn::isNumber)) {
      throw new InputException(
          "The part '%s' of a closure has levels that are not numbers.", labels.name());
    }
    double[] levels = labels.levels().stream().mapToDouble(Double::parseDouble).toArray();
    return Arrays.stream(labels.codes()).mapToDouble(code -> levels[code]).toArray();
  }

  /** Rounding the cumulative sums, not the parts, keeps the sum of integers exact. */
  private void rescaleRow(List<double[]> columns, int row, double targetSum) {
    double sum = 0;
    for (double[] column : columns) {
      sum += Math.max(0, column[row]);
    }
    double cumulative = 0;
    for (int i = 0; sum > 0 && i < columns.size(); i++) {
      double part = Math.max(0, columns.get(i)[row]) * targetSum / sum;
      columns.get(i)[row] = whole ? Math.rint(cumulative + part) - Math.rint(cumulative) : part;
      cumulative += part;
    }
  }
}
