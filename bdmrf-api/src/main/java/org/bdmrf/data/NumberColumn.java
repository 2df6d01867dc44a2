package org.bdmrf.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of numbers, with NaN for a missing cell. A sparse one stores no zeros. */
public final class NumberColumn implements Column {
  /** Receives one cell. */
  @FunctionalInterface
  public interface CellConsumer {
    void accept(int row, double value);
  }

  private final String name;
  private final int size;
  private final double[] storedValues;

  /** The row of each stored value; null if every row is stored. */
  private final int @Nullable [] storedRows;

  public NumberColumn(String name, double[] values) {
    this(name, values.length, null, values);
  }

  private NumberColumn(String name, int size, int @Nullable [] storedRows, double[] storedValues) {
    this.name = name;
    this.size = size;
    this.storedRows = storedRows;
    this.storedValues = storedValues;
  }

  /** A column that is 0 except in {@code rows}, which must be strictly ascending. */
  public static NumberColumn ofSparse(String name, int size, int[] rows, double[] values) {
    return new NumberColumn(name, size, rows, values);
  }

  /** The shortest text that reads back as the number, with no ".0" on a whole one. */
  public static String format(double value) {
    boolean isInteger = value == Math.rint(value) && Math.abs(value) < 1e15;
    return isInteger ? Long.toString((long) value) : Double.toString(value);
  }

  @Override
  public String name() {
    return name;
  }

  /** Every row's value. A sparse column allocates the array at each call. */
  public double[] values() {
    if (storedRows == null) {
      return storedValues;
    }
    double[] values = new double[size];
    forEachNonzero((row, value) -> values[row] = value);
    return values;
  }

  public double getValue(int row) {
    if (storedRows == null) {
      return storedValues[row];
    }
    int index = Arrays.binarySearch(storedRows, row);
    return index < 0 ? 0 : storedValues[index];
  }

  /** Passes the cells that are not 0, including missing ones, in the order of their rows. */
  public void forEachNonzero(CellConsumer consumer) {
    for (int index = 0; index < storedValues.length; index++) {
      if (storedValues[index] != 0) {
        consumer.accept(storedRows == null ? index : storedRows[index], storedValues[index]);
      }
    }
  }

  /** The cells that are not 0, including missing ones, in the order of their rows. */
  public double[] getNonzeroValues() {
    double[] nonzeros = new double[storedValues.length];
    int count = 0;
    for (double value : storedValues) {
      nonzeros[count] = value;
      count += value == 0 ? 0 : 1;
    }
    return Arrays.copyOf(nonzeros, count);
  }

  public boolean isSparse() {
    return storedRows != null;
  }

  /** A column of this name and kind of storage, with other values. */
  public NumberColumn withValues(double[] values) {
    if (storedRows == null) {
      return new NumberColumn(name, values);
    }
    int[] rows = new int[values.length];
    int count = 0;
    for (int row = 0; row < values.length; row++) {
      rows[count] = row;
      count += values[row] == 0 ? 0 : 1;
    }
    double[] nonzeros = new double[count];
    Arrays.setAll(nonzeros, index -> values[rows[index]]);
    return ofSparse(name, values.length, Arrays.copyOf(rows, count), nonzeros);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isMissing(int row) {
    return Double.isNaN(getValue(row));
  }

  @Override
  public String formatCell(int row) {
    return isMissing(row) ? "" : format(getValue(row));
  }

  @Override
  public LabelColumn asLabels() {
    double[] values = values();
    FrequencyTable frequencies = FrequencyTable.of(values);
    int[] codes = new int[size];
    for (int row = 0; row < size; row++) {
      codes[row] =
          Double.isNaN(values[row]) ? LabelColumn.MISSING : frequencies.indexOf(values[row]);
    }
    return new LabelColumn(
        name, Arrays.stream(frequencies.values()).mapToObj(NumberColumn::format).toList(), codes);
  }

  @Override
  public NumberColumn selectRows(int[] rows) {
    double[] values = values();
    double[] selected = new double[rows.length];
    Arrays.setAll(selected, i -> rows[i] < 0 ? Double.NaN : values[rows[i]]);
    return withValues(selected);
  }

  @Override
  public NumberColumn withName(String name) {
    return new NumberColumn(name, size, storedRows, storedValues);
  }
}
