package org.bdmrf.numerics;

/**
 * Factors a small symmetric matrix that may be singular, as those of duplicated columns are. A
 * pivot that is zero to within rounding is replaced by a tiny one.
 */
public final class RegularizedCholesky {
  private static final double MIN_RELATIVE_PIVOT = 1e-7;

  private final double[][] lower;

  /** Reads the lower triangle, and overwrites it. */
  public RegularizedCholesky(double[][] matrix) {
    lower = matrix;
    int paired = lower.length - lower.length % 2;
    for (int i = 0; i < paired; i += 2) {
      eliminateTwo(lower[i], lower[i + 1], i);
      finishRow(i, i);
      finishRow(i + 1, i);
    }
    if (paired < lower.length) {
      finishRow(paired, 0);
    }
  }

  /** The first entries of two rows, two by two, so that each number read serves two products. */
  private void eliminateTwo(double[] a, double[] b, int count) {
    for (int j = 0; j < count; j += 2) {
      double[] x = lower[j];
      double[] y = lower[j + 1];
      double ax = a[j];
      double ay = a[j + 1];
      double bx = b[j];
      double by = b[j + 1];
      for (int k = 0; k < j; k++) {
        ax -= a[k] * x[k];
        ay -= a[k] * y[k];
        bx -= b[k] * x[k];
        by -= b[k] * y[k];
      }
      a[j] = ax / x[j];
      b[j] = bx / x[j];
      a[j + 1] = (ay - a[j] * y[j]) / y[j + 1];
      b[j + 1] = (by - b[j] * y[j]) / y[j + 1];
    }
  }

  private void finishRow(int i, int from) {
    double[] row = lower[i];
    for (int j = from; j < i; j++) {
      row[j] = (row[j] - Vectors.dot(row, lower[j], j)) / lower[j][j];
    }
    double floor = Math.max(MIN_RELATIVE_PIVOT * row[i], Double.MIN_NORMAL);
    row[i] = Math.sqrt(Math.max(row[i] - Vectors.dot(row, row, i), floor));
  }

  /** L⁻¹ b, so that the dot product of two such vectors is aᵀ M⁻¹ b. */
  private double[] whiten(double[] b) {
    double[] x = b.clone();
    for (int i = 0; i < lower.length; i++) {
      x[i] = (x[i] - Vectors.dot(lower[i], x, i)) / lower[i][i];
    }
    return x;
  }

  /** L⁻¹ B, for a matrix given by its rows. */
  public double[][] whitenColumns(double[][] rows) {
    double[][] x = new double[rows.length][];
    for (int i = 0; i < x.length; i++) {
      double[] sum = rows[i].clone();
      for (int j = 0; j < i; j++) {
        Vectors.addScaled(x[j], -lower[i][j], sum);
      }
      x[i] = new double[sum.length];
      Vectors.addScaled(sum, 1 / lower[i][i], x[i]);
    }
    return x;
  }

  /** The log determinant of M, less that of its leading rows and columns before an index. */
  public double computeLogDeterminant(int from) {
    double sum = 0;
    for (int i = from; i < lower.length; i++) {
      sum += 2 * Math.log(lower[i][i]);
    }
    return sum;
  }

  /** M⁻¹ b. */
  public double[] solve(double[] b) {
    double[] x = whiten(b);
    for (int i = lower.length - 1; i >= 0; i--) {
      x[i] /= lower[i][i];
      double[] row = lower[i];
      double known = x[i];
      for (int j = 0; j < i; j++) {
        x[j] -= row[j] * known;
      }
    }
    return x;
  }

  /** bᵀ M⁻¹ b. */
  public double computeInverseQuadraticForm(double[] b) {
    double[] x = whiten(b);
    return Vectors.dot(x, x);
  }

  /** The entries of M⁻¹ among some indexes. */
  public double[][] computeInverseSubmatrix(int[] indexes) {
    double[][] whitened = new double[indexes.length][];
    double[][] inverse = new double[indexes.length][indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      double[] unit = new double[lower.length];
      unit[indexes[i]] = 1;
      whitened[i] = whiten(unit);
      for (int j = 0; j <= i; j++) {
        inverse[i][j] = Vectors.dot(whitened[i], whitened[j], lower.length);
        inverse[j][i] = inverse[i][j];
      }
    }
    return inverse;
  }
}
