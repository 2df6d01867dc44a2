package org.bdmrf.family;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.jspecify.annotations.Nullable;

/** What providers see of a column. It works out each summary once, and is not thread-safe. */
public final class ColumnProfile {
  /** What the user said of the column, short of naming a family. */
  public enum Kind {
    UNKNOWN,
    COUNT,
    CONTINUOUS
  }

  private final Column column;
  private final Kind kind;
  private final double[] weights;
  private final int[] clusterOfRow;
  private @Nullable FrequencyTable frequencies;

  /** The profile of equally weighted rows. */
  public ColumnProfile(Column column, Kind kind) {
    this(column, kind, DoubleStream.generate(() -> 1).limit(column.size()).toArray());
  }

  /**
   * Throws an {@link InputException} if a cell contradicts the kind.
   *
   * @param weights one for each row, which sum to the effective sample size; each value of the
   *     column must have some weight
   */
  public ColumnProfile(Column column, Kind kind, double[] weights) {
    this(column, kind, weights, new int[0]);
  }

  /** The same for repeated measures, given each row's cluster; empty if rows are independent. */
  public ColumnProfile(Column column, Kind kind, double[] weights, int[] clusterOfRow) {
    this.clusterOfRow = clusterOfRow;
    this.weights = weights;
    this.column = column;
    this.kind = kind;
    if (kind != Kind.UNKNOWN && !isNumeric()) {
      throw new InputException(
          "Column '%s' holds text, but is declared %s. Correct the cells, mark them as missing"
              + " with %s, or declare it categorical.",
          column.name(), kind.name().toLowerCase(Locale.ROOT), Setting.MISSING_MARKERS);
    }
    if (kind == Kind.COUNT && column instanceof NumberColumn numbers) {
      requireCounts(numbers);
    }
  }

  /** The profile of other cells in the same rows. */
  public ColumnProfile withColumn(Column other) {
    return new ColumnProfile(other, kind, weights, clusterOfRow);
  }

  public Column column() {
    return column;
  }

  public Kind kind() {
    return kind;
  }

  /** The number of rows that each row counts as. Callers must not modify it. */
  public double[] weights() {
    return weights;
  }

  public boolean isNumeric() {
    return column instanceof NumberColumn;
  }

  /** The observed numbers or, for text, the observed indexes of levels, with weighted counts. */
  public FrequencyTable getFrequencies() {
    if (frequencies == null) {
      frequencies = FrequencyTable.of(getCells(), weights);
    }
    return frequencies;
  }

  /**
   * How many cases have each value of {@link #getFrequencies}. A row is as many cases as its
   * frequency, but one case under survey weights, which are scaled to fractions. A cluster's rows
   * are one case.
   */
  public double[] countCases() {
    if (clusterOfRow.length > 0) {
      double[] cells = getCells();
      double[] counts = new double[getFrequencies().values().length];
      IntStream.range(0, cells.length)
          .filter(row -> weights[row] > 0 && !Double.isNaN(cells[row]))
          .mapToLong(row ->
              (long) clusterOfRow[row] * counts.length + getFrequencies().indexOf(cells[row]))
          .distinct()
          .forEach(pair -> counts[(int) (pair % counts.length)]++);
      return counts;
    }
    for (double weight : weights) {
      if (weight != Math.rint(weight)) {
        return FrequencyTable.of(getCells()).counts();
      }
    }
    return getFrequencies().counts();
  }

  private double[] getCells() {
    return column instanceof NumberColumn numbers ? numbers.values() : getLevelIndexes();
  }

  /** The largest observed value, or 0 if there is none. */
  public double largest() {
    double[] values = getFrequencies().values();
    return values.length == 0 ? 0 : values[values.length - 1];
  }

  private static void requireCounts(NumberColumn column) {
    for (int row = 0; row < column.size(); row++) {
      if (!column.isMissing(row) && !Support.COUNTS.contains(column.values()[row])) {
        throw new InputException(
            "Column '%s', data row %d: '%s' is not a count, which is %s. Correct the cell, mark it"
                + " as missing with %s, or declare the column continuous.",
            column.name(),
            row + 1,
            column.formatCell(row),
            Support.COUNTS.describe(),
            Setting.MISSING_MARKERS);
      }
    }
  }

  private double[] getLevelIndexes() {
    return Arrays.stream(column.asLabels().codes())
        .mapToDouble(code -> code == LabelColumn.MISSING ? Double.NaN : code)
        .toArray();
  }
}
