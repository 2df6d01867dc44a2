package org.bdmrf.inference.outliers;

import java.util.Arrays;

/** Lists a column's values without sorting it, since most columns have too many to matter. */
final class DistinctValues {
  private DistinctValues() {}

  /** The observed values in ascending order, or any {@code maxCount + 1} if there are more. */
  static double[] find(double[] column, int maxCount) {
    double[] values = new double[maxCount + 1];
    int count = 0;
    for (int row = 0; row < column.length && count <= maxCount; row++) {
      // The first values are mostly the frequent ones, so the search ends early.
      int index = 0;
      while (index < count && values[index] != column[row]) {
        index++;
      }
      if (index == count && !Double.isNaN(column[row])) {
        values[count++] = column[row] + 0.0; // Turns -0.0 into 0.0.
      }
    }
    Arrays.sort(values, 0, count);
    return Arrays.copyOf(values, count);
  }
}
