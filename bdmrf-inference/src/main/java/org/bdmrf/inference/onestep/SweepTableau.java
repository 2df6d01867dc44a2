package org.bdmrf.inference.onestep;

import java.util.Arrays;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * A quadratic loss under the sweep operator (Goodnight, 1979), which moves one parameter into or
 * out of the model. With S the parameters in the model, and H the Hessian:
 *
 * <ul>
 *   <li>inside S, the matrix is -H<sub>SS</sub>⁻¹ and the values are the estimates;
 *   <li>outside S, the matrix is the information that S leaves, and the values are the scores.
 * </ul>
 */
final class SweepTableau {
  /** Shared with other tableaus until the first sweep. */
  private double[][] matrix;

  private boolean isShared = true;
  private final double[] values;

  SweepTableau(double[][] matrix, double[] values) {
    this.matrix = matrix;
    this.values = values;
  }

  double[][] getMatrix() {
    return matrix;
  }

  double[] getValues() {
    return values;
  }

  /** Moves the parameters from {@code start} to {@code end}, exclusive, in or out. */
  void sweep(int start, int end, boolean isEntering) {
    if (isShared) {
      matrix = matrix.clone();
      Arrays.setAll(matrix, i -> matrix[i].clone());
      isShared = false;
    }
    for (int k = start; k < end; k++) {
      sweep(k, isEntering ? 1 : -1);
    }
  }

  /**
   * √(vᵀ |M|⁻¹ v) for a block M on the matrix's diagonal, with the sign of v if that is one number.
   * For the tableau's own values, it is the root of the block's Wald or score statistic.
   */
  static double computeRoot(double[][] matrix, double[] vector, int start, int end) {
    if (end == start + 1) {
      return vector[start] / Math.sqrt(Math.abs(matrix[start][start]));
    }
    double[][] block = new double[end - start][end - start];
    for (int i = start; i < end; i++) {
      Vectors.addScaled(
          Arrays.copyOfRange(matrix[i], start, end),
          Math.signum(matrix[start][start]),
          block[i - start]);
    }
    return Math.sqrt(
        new RegularizedCholesky(block)
            .computeInverseQuadraticForm(Arrays.copyOfRange(vector, start, end)));
  }

  private void sweep(int k, double sign) {
    double[] pivotRow = matrix[k];
    double inversePivot = 1 / pivotRow[k];
    for (int i = 0; i < matrix.length; i++) {
      if (i != k) {
        double ratio = pivotRow[i] * inversePivot;
        Vectors.addScaled(pivotRow, -ratio, matrix[i]);
        matrix[i][k] = sign * ratio;
        values[i] -= ratio * values[k];
      }
    }
    for (int j = 0; j < pivotRow.length; j++) {
      pivotRow[j] *= sign * inversePivot;
    }
    pivotRow[k] = -inversePivot;
    values[k] *= sign * inversePivot;
  }
}
