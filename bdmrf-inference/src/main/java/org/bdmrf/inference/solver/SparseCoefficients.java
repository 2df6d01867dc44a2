package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.numerics.Kernels;

/** The coefficients of some columns, in the form that the kernels take. */
final class SparseCoefficients {
  private final int[] columns;
  private final float[][] scales;

  SparseCoefficients(WorkingSet set) {
    this(Arrays.copyOf(set.columns, set.slots), set.coefficients, set.width);
  }

  /** Takes {@code width} coefficients for each of the design's {@code columns} in turn. */
  SparseCoefficients(int[] columns, double[] coefficients, int width) {
    this.columns = columns;
    scales = new float[width][columns.length];
    for (int c = 0; c < width; c++) {
      for (int slot = 0; slot < columns.length; slot++) {
        scales[c][slot] = (float) coefficients[slot * width + c];
      }
    }
  }

  int getColumnCount() {
    return columns.length;
  }

  /** Adds each component's combination of the columns to its target. */
  void addTo(float[][] targets, float[][] chunk, Kernels kernels) {
    for (int c = 0; c < scales.length; c++) {
      kernels.addCombination(chunk, columns, scales[c], columns.length, targets[c]);
    }
  }
}
