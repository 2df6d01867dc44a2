package org.bdmrf.inference.resampling;

import java.util.Arrays;
import org.bdmrf.model.Dataset;

/** Groups rows by the rarest level that they have in any variable. */
final class Strata {
  private Strata() {}

  /**
   * For each of some rows, which may repeat, a key that is equal within a stratum and less for a
   * rarer one.
   */
  static long[] of(Dataset data, int[] rows) {
    long[] strata = new long[rows.length];
    Arrays.fill(strata, Long.MAX_VALUE);
    long levelOffset = 0;
    for (int variable = 0; variable < data.graph().size(); variable++) {
      long[] counts = new long[data.graph().variable(variable).family().levels().size()];
      double[] values = data.values().get(variable);
      for (int i = 0; counts.length > 0 && i < rows.length; i++) {
        if (!Double.isNaN(values[rows[i]])) {
          counts[(int) values[rows[i]]]++;
        }
      }
      for (int i = 0; counts.length > 0 && i < rows.length; i++) {
        if (!Double.isNaN(values[rows[i]])) {
          int level = (int) values[rows[i]];
          strata[i] = Math.min(strata[i], (counts[level] << Integer.SIZE) + levelOffset + level);
        }
      }
      levelOffset += counts.length;
    }
    return strata;
  }
}
