package org.bdmrf.data;

import java.util.Arrays;

/** The distinct numbers of a column in ascending order, and how often each occurs. */
public record FrequencyTable(double[] values, double[] counts) {
  /** Integers below this, as most codes and counts are, are counted without sorting. */
  private static final int DIRECT_COUNT_LIMIT = 256;

  /** Counts the cells that are not NaN. */
  public static FrequencyTable of(double[] cells) {
    double[] occurrences = new double[DIRECT_COUNT_LIMIT];
    for (double cell : cells) {
      int integer = (int) cell;
      if (integer == cell && integer >= 0 && integer < DIRECT_COUNT_LIMIT) {
        occurrences[integer]++;
      } else if (!Double.isNaN(cell)) {
        return countBySorting(cells);
      }
    }
    double[] values = new double[DIRECT_COUNT_LIMIT];
    int distinctCount = 0;
    for (int integer = 0; integer < DIRECT_COUNT_LIMIT; integer++) {
      if (occurrences[integer] > 0) {
        values[distinctCount] = integer;
        occurrences[distinctCount++] = occurrences[integer];
      }
    }
    return new FrequencyTable(
        Arrays.copyOf(values, distinctCount), Arrays.copyOf(occurrences, distinctCount));
  }

  /** Counts each cell that is not NaN as its row's weight. */
  public static FrequencyTable of(double[] cells, double[] weights) {
    FrequencyTable table = of(cells);
    for (int row = 0; row < cells.length; row++) {
      if (weights[row] != 1 && !Double.isNaN(cells[row])) {
        table.counts[table.indexOf(cells[row])] += weights[row] - 1;
      }
    }
    return table;
  }

  private static FrequencyTable countBySorting(double[] cells) {
    double[] sorted = new double[cells.length];
    int observedCount = 0;
    for (double cell : cells) {
      if (!Double.isNaN(cell)) {
        sorted[observedCount++] = cell + 0.0; // Turns -0.0 into 0.0.
      }
    }
    Arrays.sort(sorted, 0, observedCount);
    double[] counts = new double[observedCount];
    int distinctCount = 0;
    for (int i = 0; i < observedCount; i++) {
      if (distinctCount == 0 || sorted[i] != sorted[distinctCount - 1]) {
        sorted[distinctCount++] = sorted[i];
      }
      counts[distinctCount - 1]++;
    }
    return new FrequencyTable(
        Arrays.copyOf(sorted, distinctCount), Arrays.copyOf(counts, distinctCount));
  }

  /** The index of a value, or a negative number if it does not occur. */
  public int indexOf(double value) {
    return search(values, value);
  }

  /** The last index among ascending values whose value is at most {@code value}, or else 0. */
  public static int findFloorIndex(double[] values, double value) {
    // The loop's length is fixed, so no branch depends on the data.
    int index = 0;
    for (int length = values.length; length > 1; length -= length >> 1) {
      int middle = index + (length >> 1);
      index = value < values[middle] ? index : middle;
    }
    return index;
  }

  /** The index of a value among ascending ones, with the result of a binary search. */
  public static int search(double[] values, double value) {
    // Codes that count up from the first value are found without a search.
    int guess = values.length == 0 ? -1 : (int) (value - values[0]);
    boolean found = guess >= 0 && guess < values.length && values[guess] == value;
    return found ? guess : Arrays.binarySearch(values, value + 0.0);
  }
}
