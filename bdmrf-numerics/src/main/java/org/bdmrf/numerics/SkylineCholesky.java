package org.bdmrf.numerics;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;

/**
 * The factor L of a matrix L Lᵀ. Each row is kept from its first non-zero entry, so chains and
 * lattices cost far less than full matrices.
 */
public final class SkylineCholesky implements Serializable {
  /** A pivot this small beside its diagonal entry is zero but for rounding. */
  private static final double MIN_RELATIVE_PIVOT = 1e-12;

  private final int[] start;
  private final double[][] rows;
  private final double[] inversePivots;

  private SkylineCholesky(SparseSymmetric matrix) {
    start = findRowStarts(matrix);
    rows = new double[start.length][];
    inversePivots = new double[start.length];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = new double[row - start[row]];
    }
    for (int i = 0; i < matrix.entries().length; i++) {
      int row = Math.max(matrix.rows()[i], matrix.columns()[i]);
      int column = Math.min(matrix.rows()[i], matrix.columns()[i]);
      rows[row][column - start[row]] += matrix.entries()[i];
    }
  }

  private SkylineCholesky(SkylineCholesky whole, int from) {
    inversePivots = Arrays.copyOfRange(whole.inversePivots, from, whole.inversePivots.length);
    start = new int[inversePivots.length];
    rows = new double[start.length][];
    for (int row = 0; row < rows.length; row++) {
      double[] entries = whole.rows[from + row];
      start[row] = Math.max(0, whole.start[from + row] - from);
      rows[row] = Arrays.copyOfRange(entries, entries.length - row + start[row], entries.length);
    }
  }

  /** The factor, or nothing if the matrix is not positive definite. */
  public static Optional<SkylineCholesky> of(SparseSymmetric matrix) {
    SkylineCholesky factor = new SkylineCholesky(matrix);
    for (int row = 0; row < matrix.size(); row++) {
      if (!factor.eliminate(row, matrix.diagonal()[row])) {
        return Optional.empty();
      }
    }
    return Optional.of(factor);
  }

  /** About how many multiplications factoring takes. */
  public static double estimateCost(SparseSymmetric matrix) {
    int[] start = findRowStarts(matrix);
    double estimateCost = 0;
    for (int row = 0; row < start.length; row++) {
      estimateCost += (row - start[row] + 1.0) * (row - start[row] + 1.0) / 2;
    }
    return estimateCost;
  }

  /** Replaces b by the solution of L x = b. */
  public void solveLower(double[] b) {
    for (int row = 0; row < b.length; row++) {
      b[row] =
          (b[row] - Vectors.dot(rows[row], 0, b, start[row], rows[row].length))
              * inversePivots[row];
    }
  }

  /** Replaces b by the solution of Lᵀ x = b. */
  public void solveUpper(double[] b) {
    for (int row = b.length - 1; row >= 0; row--) {
      double solved = b[row] * inversePivots[row];
      double[] entries = rows[row];
      int offset = start[row];
      b[row] = solved;
      for (int i = 0; i < entries.length; i++) {
        b[offset + i] -= entries[i] * solved;
      }
    }
  }

  /** The same as {@link #solveLower(double[])}, for each column of a matrix given by its rows. */
  public void solveLower(double[][] b) {
    for (int row = 0; row < b.length; row++) {
      for (int i = 0; i < rows[row].length; i++) {
        Vectors.addScaled(b[start[row] + i], -rows[row][i], b[row]);
      }
      BatchMath.scale(inversePivots[row], b[row], b[row]);
    }
  }

  /** The same as {@link #solveUpper(double[])}, for each column of a matrix given by its rows. */
  public void solveUpper(double[][] b) {
    for (int row = b.length - 1; row >= 0; row--) {
      BatchMath.scale(inversePivots[row], b[row], b[row]);
      for (int i = 0; i < rows[row].length; i++) {
        Vectors.addScaled(b[row], -rows[row][i], b[start[row] + i]);
      }
    }
  }

  /** The rows and columns from an index on: the factor of the leading block's Schur complement. */
  public SkylineCholesky extractTrailingBlock(int from) {
    return new SkylineCholesky(this, from);
  }

  /** Replaces x by Lᵀ x. */
  public void multiplyUpper(double[] x) {
    for (int row = 0; row < x.length; row++) {
      double[] entries = rows[row];
      double value = x[row];
      int offset = start[row];
      for (int i = 0; i < entries.length; i++) {
        x[offset + i] += entries[i] * value;
      }
      x[row] = value / inversePivots[row];
    }
  }

  /** The log determinant of L: half that of the matrix. */
  public double logDeterminant() {
    double sum = 0;
    for (double inverse : inversePivots) {
      sum -= Math.log(inverse);
    }
    return sum;
  }

  private boolean eliminate(int row, double diagonal) {
    double[] entries = rows[row];
    for (int column = start[row]; column < row; column++) {
      int from = Math.max(start[row], start[column]);
      double known =
          Vectors.dot(
              entries, from - start[row], rows[column], from - start[column], column - from);
      entries[column - start[row]] = (entries[column - start[row]] - known) * inversePivots[column];
    }
    double pivot = diagonal - Vectors.dot(entries, 0, entries, 0, entries.length);
    inversePivots[row] = 1 / Math.sqrt(pivot);
    return diagonal > 0 && pivot > MIN_RELATIVE_PIVOT * diagonal;
  }

  private static int[] findRowStarts(SparseSymmetric matrix) {
    int[] start = new int[matrix.size()];
    for (int row = 0; row < start.length; row++) {
      start[row] = row;
    }
    for (int i = 0; i < matrix.entries().length; i++) {
      int row = Math.max(matrix.rows()[i], matrix.columns()[i]);
      start[row] = Math.min(start[row], Math.min(matrix.rows()[i], matrix.columns()[i]));
    }
    return start;
  }
}
