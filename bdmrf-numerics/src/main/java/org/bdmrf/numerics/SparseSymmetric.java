package org.bdmrf.numerics;

import java.util.Arrays;

/**
 * A symmetric matrix as its diagonal and a list of entries off it, each pair listed one way round.
 * Entries at the same position are summed.
 */
public record SparseSymmetric(double[] diagonal, int[] rows, int[] columns, double[] entries) {
  public int size() {
    return diagonal.length;
  }

  /** Whether each diagonal entry outweighs the rest of its row, which proves it definite. */
  public boolean isDiagonallyDominant() {
    double[] rest = new double[size()];
    for (int i = 0; i < entries.length; i++) {
      rest[rows[i]] += Math.abs(entries[i]);
      rest[columns[i]] += Math.abs(entries[i]);
    }
    for (int row = 0; row < rest.length; row++) {
      if (!(rest[row] < diagonal[row] * (1 - 1e-9))) {
        return false;
      }
    }
    return true;
  }

  /** The matrix rescaled on both sides to have ones on its diagonal, which must be positive. */
  SparseSymmetric withUnitDiagonal() {
    double[] scaled = new double[entries.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = entries[i] / Math.sqrt(diagonal[rows[i]]) / Math.sqrt(diagonal[columns[i]]);
    }
    double[] ones = new double[size()];
    Arrays.fill(ones, 1);
    return new SparseSymmetric(ones, rows, columns, scaled);
  }

  /** Adds the product with a vector to the result. */
  void addProduct(double[] vector, double[] result) {
    for (int row = 0; row < diagonal.length; row++) {
      result[row] += diagonal[row] * vector[row];
    }
    for (int i = 0; i < entries.length; i++) {
      result[rows[i]] += entries[i] * vector[columns[i]];
      result[columns[i]] += entries[i] * vector[rows[i]];
    }
  }
}
