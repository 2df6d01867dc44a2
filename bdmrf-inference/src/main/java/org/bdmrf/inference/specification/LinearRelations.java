package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bdmrf.numerics.Vectors;

/** Gram-Schmidt on standardized columns, which shows when one is a combination of earlier ones. */
final class LinearRelations {
  /** The largest residual norm of a dependent column, unless its rounding explains more. */
  private static final double TOLERANCE = 0.01;

  private static final double ROUNDING_TOLERANCE = 1e-6;

  /** A unit vector, and its coefficients on the columns. */
  private record BasisVector(double[] cells, double[] coefficients) {}

  /** With fewer residual degrees of freedom, a fit as loose as rounding may occur by chance. */
  private static final int MIN_DEGREES_OF_FREEDOM = 30;

  /** The sampling error of a residual norm at that many degrees of freedom is 13%. */
  private static final double ROUNDING_MARGIN = 1.3;

  private final int columns;
  private final double[] roundingErrors;
  private final List<BasisVector> basis = new ArrayList<>();

  /** Takes the norm of each standardized column's rounding error. */
  LinearRelations(double[] roundingErrors) {
    this.roundingErrors = roundingErrors;
    columns = roundingErrors.length;
  }

  /**
   * Adds a column of mean 0 and norm 1.
   *
   * @return the coefficients under which it and earlier columns sum to zero, if there are any
   */
  Optional<double[]> add(int column, double[] standardized) {
    double[] residual = standardized.clone();
    double[] coefficients = new double[columns];
    coefficients[column] = 1;
    for (BasisVector vector : basis) {
      double projection = Vectors.dot(vector.cells(), residual);
      Vectors.addScaled(vector.cells(), -projection, residual);
      Vectors.addScaled(vector.coefficients(), -projection, coefficients);
    }
    double length = Vectors.norm(residual);
    int largest = findLargest(coefficients);
    int degreesOfFreedom = residual.length - basis.size() - 1;
    double rounding =
        degreesOfFreedom < MIN_DEGREES_OF_FREEDOM
            ? 0
            : ROUNDING_MARGIN
                * roundingErrors[largest]
                * Math.sqrt((double) degreesOfFreedom / residual.length);
    if (length < Math.max(TOLERANCE, rounding) * Math.abs(coefficients[largest])) {
      for (int i = 0; i < columns; i++) {
        coefficients[i] =
            Math.abs(coefficients[i]) > length / 2 + ROUNDING_TOLERANCE ? coefficients[i] : 0;
      }
      return Optional.of(coefficients);
    }
    basis.add(new BasisVector(divide(residual, length), divide(coefficients, length)));
    return Optional.empty();
  }

  /** The index of the element of largest magnitude. */
  static int findLargest(double[] values) {
    int largest = 0;
    for (int i = 1; i < values.length; i++) {
      largest = Math.abs(values[i]) > Math.abs(values[largest]) ? i : largest;
    }
    return largest;
  }

  static double[] divide(double[] values, double divisor) {
    double[] quotients = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      quotients[i] = values[i] / divisor;
    }
    return quotients;
  }
}
