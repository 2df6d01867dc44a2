package org.bdmrf.inference.specification;

import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.family.Support;
import org.bdmrf.model.RowWeights;

/** Checks the cells of a column that must hold numbers. */
public final class NumberChecks {
  static final Support POSITIVE = new Support.Interval(0, Double.POSITIVE_INFINITY, false);

  private NumberChecks() {}

  /** The column's numbers, all of which are missing or within the support. */
  public static double[] require(Column column, Support support, String use) {
    if (!(column instanceof NumberColumn numbers)) {
      throw createCellException(column, column.asLabels().findFirstNonNumericRow(), use, support);
    }
    double[] values = numbers.values();
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row]) && !support.contains(values[row])) {
        throw createCellException(column, row, use, support);
      }
    }
    return values;
  }

  /** The weights in a column that has the role of weights or of frequencies. */
  static RowWeights weights(Column column, Role role) {
    boolean isFrequency = role == Role.FREQUENCIES;
    String use = isFrequency ? "a frequency" : "a weight";
    Support support =
        isFrequency ? Support.COUNTS : new Support.Interval(0, Double.POSITIVE_INFINITY, true);
    double[] values = require(column, support, use);
    for (int row = 0; row < values.length; row++) {
      if (column.isMissing(row)) {
        throw createCellException(column, row, use, support);
      }
    }
    RowWeights weights =
        isFrequency ? RowWeights.frequencies(values) : RowWeights.importance(values);
    if (!(weights.sampleSize() > TableSpec.MIN_ROWS - 1)
        || Double.isInfinite(weights.sampleSize())) {
      throw new InputException(
          "The effective sample size of weight column '%s' is %.1f; it must be finite and at least %d. Check that it is the right column.",
          column.name(), weights.sampleSize(), TableSpec.MIN_ROWS);
    }
    return weights;
  }

  private static InputException createCellException(
      Column column, int row, String use, Support support) {
    return new InputException(
        "Column '%s', data row %d has %s, but %s must be %s. Correct the cell%s.",
        column.name(),
        row + 1,
        column.isMissing(row) ? "no value" : "'" + column.formatCell(row) + "'",
        use,
        support.describe(),
        column.isMissing(row)
            ? ""
            : Message.of(", or mark it as missing with %s", Setting.MISSING_MARKERS));
  }
}
