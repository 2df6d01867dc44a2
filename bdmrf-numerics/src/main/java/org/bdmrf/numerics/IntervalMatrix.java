package org.bdmrf.numerics;

import java.util.Arrays;

/**
 * The symmetric matrices whose entries off the diagonal lie within some radii of a center's. Either
 * of two tests can show that all are positive definite; neither is necessary.
 *
 * @param radii one for each of the center's entries
 */
public record IntervalMatrix(SparseSymmetric center, double[] radii) {
  /** The inverse is dense, so beyond this size it is not computed. */
  private static final int MAX_INVERTED_SIZE = 400;

  private static final int POWER_STEPS = 50;

  /**
   * A matrix that all of them exceed. A radius r comes off the diagonal by 2 r x y ≤ r (s x² + y² /
   * s), where s is the ratio of the two scales, so that units do not matter.
   */
  public SparseSymmetric lowerBound() {
    double[] diagonal = center.diagonal().clone();
    for (int i = 0; i < radii.length; i++) {
      if (radii[i] != 0) {
        int row = center.rows()[i];
        int column = center.columns()[i];
        double ratio = Math.sqrt(center.diagonal()[row]) / Math.sqrt(center.diagonal()[column]);
        diagonal[row] -= radii[i] * ratio;
        diagonal[column] -= radii[i] / ratio;
      }
    }
    return new SparseSymmetric(diagonal, center.rows(), center.columns(), center.entries());
  }

  /**
   * Whether the center C is definite and |C⁻¹| R has a spectral radius below 1. Then none of the
   * matrices is singular, so no eigenvalue can cross 0 on the way from the center to any of them.
   */
  public boolean isProvablyDefinite() {
    return center.size() <= MAX_INVERTED_SIZE
        && SkylineCholesky.of(center)
            .map(this::computeAbsoluteInverse)
            .filter(this::isContraction)
            .isPresent();
  }

  private double[][] computeAbsoluteInverse(SkylineCholesky factor) {
    double[][] inverse = new double[center.size()][center.size()];
    for (int row = 0; row < inverse.length; row++) {
      double[] entries = inverse[row];
      entries[row] = 1;
      factor.solveLower(entries);
      factor.solveUpper(entries);
      Arrays.setAll(entries, column -> Math.abs(entries[column]));
    }
    return inverse;
  }

  /** The radius is below 1 if some positive vector shrinks in every element. */
  private boolean isContraction(double[][] inverse) {
    SparseSymmetric radiusMatrix =
        new SparseSymmetric(new double[center.size()], center.rows(), center.columns(), radii);
    double[] vector = new double[center.size()];
    Arrays.setAll(vector, row -> Math.sqrt(inverse[row][row]));
    for (int step = 0; step < POWER_STEPS; step++) {
      double[] product = new double[vector.length];
      radiusMatrix.addProduct(vector, product);
      boolean shrinks = true;
      for (int row = 0; row < vector.length; row++) {
        double image = Vectors.dot(inverse[row], product);
        shrinks &= image < vector[row] * (1 - 1e-9);
        // The mean with the last vector stays positive, and cannot oscillate.
        vector[row] = (vector[row] + image) / 2;
      }
      if (shrinks) {
        return true;
      }
    }
    return false;
  }
}
