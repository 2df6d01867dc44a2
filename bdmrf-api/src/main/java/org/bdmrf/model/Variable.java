package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;

/** A node: a column's name, its family, and the transform between the two. */
public record Variable(String name, Family family, Transform transform) implements Serializable {
  public Variable(String name, Family family) {
    this(name, family, Transform.NONE);
  }

  /**
   * A column's cells as the family's values, with NaN for a missing one. Levels match by name.
   *
   * @throws InputException naming the first cell that the family cannot take
   */
  public double[] encode(Column column) {
    if (!family.levels().isEmpty()) {
      return encodeLevels(column.asLabels());
    }
    if (!(column instanceof NumberColumn numbers)) {
      throw createCellException(column, column.asLabels().findFirstNonNumericRow(), "a number");
    }
    double[] values = numbers.values();
    if (!(transform instanceof Transform.Identity)) {
      values = applyTransform(values);
    }
    Support support = family.support();
    for (int row = 0; row < values.length; row++) {
      if (!support.contains(values[row]) && !numbers.isMissing(row)) {
        throw createCellException(column, row, describeDomain());
      }
    }
    return values;
  }

  /**
   * The same from a table, in which a censored time has two columns. If one of the variable's
   * columns is absent, every cell is missing.
   */
  public double[] encode(Table table) {
    double[] missing = new double[table.rowCount()];
    Arrays.fill(missing, Double.NaN);
    Column absent = new NumberColumn(name, missing);
    Column column = table.findColumn(name).orElse(absent);
    return family instanceof CensoredFamily censored
        ? censored
            .coding()
            .encode(column, table.findColumn(censored.coding().column()).orElse(absent))
        : encode(column);
  }

  /** The names of the variable's columns in a table. */
  public List<String> listColumnNames() {
    return family instanceof CensoredFamily censored
        ? List.of(name, censored.coding().column())
        : List.of(name);
  }

  /** The family's values as the columns of {@link #listColumnNames}. */
  public List<Column> decodeColumns(double[] values) {
    return family instanceof CensoredFamily censored
        ? censored.coding().decode(name, values)
        : List.of(decode(values));
  }

  /**
   * One label, or one number in the user's units, as the family's value.
   *
   * @throws InputException if the variable cannot take it
   */
  public double parseValue(String text) {
    if (!family.levels().isEmpty()) {
      return requireLevelIndex(text);
    }
    double number = LabelColumn.isNumber(text) ? Double.parseDouble(text) : Double.NaN;
    if (!Double.isFinite(number) || !family.support().contains(transform.apply(number))) {

      throw new InputException("'%s' cannot be '%s'; it must be %s.", name, text, describeDomain());
    }
    return transform.apply(number);
  }

  /** The family's values as a column in the user's own units and labels. */
  public Column decode(double[] values) {
    if (family.levels().isEmpty()) {
      double[] recorded = new double[values.length];
      Arrays.setAll(recorded, i -> Double.isNaN(values[i]) ? values[i] : transform.undo(values[i]));
      return new NumberColumn(name, recorded);
    }
    int[] codes = new int[values.length];
    Arrays.setAll(codes, i -> Double.isNaN(values[i]) ? LabelColumn.MISSING : (int) values[i]);
    // Levels that share one statistic are ordered by it.
    return new LabelColumn(name, family.levels(), codes, family.dimension() == 1);
  }

  /**
   * The index of the level with this name, in {@linkplain Spelling#indexOf any spelling}, or -1.
   */
  public int levelIndex(String label) {
    return Spelling.indexOf(label, family.levels());
  }

  int requireLevelIndex(String label) {
    int index = levelIndex(label);
    if (index < 0) {
      throw new InputException(
          "'%s' has no level '%s'. Its levels are %s.",
          name, label, String.join(", ", family.levels()));
    }
    return index;
  }

  private String describeDomain() {
    return switch (transform) {
      case Transform.Identity _ -> family.support().describe();
      case Transform.Logarithm _ when family.support().equals(Support.REALS) -> "above 0";
      default -> family.support().describe() + " after its " + transform.name() + " transform";
    };
  }

  private double[] applyTransform(double[] recorded) {
    double[] values = new double[recorded.length];
    for (int row = 0; row < values.length; row++) {
      values[row] = Double.isNaN(recorded[row]) ? Double.NaN : transform.apply(recorded[row]);
    }
    return values;
  }

  private double[] encodeLevels(LabelColumn labels) {
    int[] indexes = labels.levels().stream().mapToInt(this::levelIndex).toArray();
    double[] values = new double[labels.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = labels.isMissing(row) ? Double.NaN : indexes[labels.codes()[row]];
      if (values[row] < 0) {
        throw createCellException(labels, row, "one of " + String.join(", ", family.levels()));
      }
    }
    return values;
  }

  private InputException createCellException(Column column, int row, String expected) {
    return new InputException(
        "Column '%s', data row %d: '%s' must be %s for the family %s. Correct the cell, or mark it"
            + " as missing with %s.",
        name, row + 1, column.formatCell(row), expected, family.name(), Setting.MISSING_MARKERS);
  }
}
