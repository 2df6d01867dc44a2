package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Most tests use the second-difference matrix, whose inverse and spectrum have closed forms. */
class LinearAlgebraTest {
  private static SparseSymmetric createTridiagonal(int size, double diagonal) {
    return new SparseSymmetric(
        fill(size, diagonal),
        IntStream.range(1, size).toArray(),
        IntStream.range(0, size - 1).toArray(),
        fill(size - 1, -1));
  }

  private static double[] fill(int size, double value) {
    double[] values = new double[size];
    Arrays.fill(values, value);
    return values;
  }

  private static double[] computeInverseRow(int size, int row) {
    return IntStream.range(0, size)
        .mapToDouble(
            column -> (Math.min(row, column) + 1.0) * (size - Math.max(row, column)) / (size + 1))
        .toArray();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 11})
  void dotProductsMatchTheSumOfSquaresFormula(int size) {
    double[] x = IntStream.rangeClosed(1, size).asDoubleStream().toArray();
    double squares = size * (size + 1) * (2 * size + 1) / 6.0;
    assertThat(Vectors.dot(x, x)).isEqualTo(squares);
    assertThat(Vectors.dot(x, x, size - 1)).isEqualTo(squares - size * size);
    assertThat(Vectors.norm(x, 1, size)).isEqualTo(Math.sqrt(squares - 1));
    assertThat(Vectors.subtract(x, fill(size, 1)))
        .containsExactly(IntStream.range(0, size).asDoubleStream().toArray());
    assertThat(Vectors.dot(new float[] {1, 2, 3, 4}, new float[] {5, 6, 7, -8})).isEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 10})
  void denseCholeskyMatchesTheInverse(int size) {
    // The dense matrix is the inverse of the second-difference matrix.
    double[][] dense = new double[size][];
    Arrays.setAll(dense, row -> computeInverseRow(size, row));
    RegularizedCholesky factor = new RegularizedCholesky(dense);
    double[][] inverse = factor.computeInverseSubmatrix(IntStream.range(0, size).toArray());
    for (int row = 0; row < size; row++) {
      double[] unit = new double[size];
      unit[row] = 1;
      double[] expected = new double[size];
      createTridiagonal(size, 2).addProduct(unit, expected);
      assertThat(factor.solve(unit)).containsExactly(expected, within(1e-12));
      assertThat(inverse[row]).containsExactly(expected, within(1e-12));
    }
    assertThat(factor.computeInverseQuadraticForm(fill(size, 1))).isCloseTo(2, within(1e-12));
  }

  @Test
  void denseCholeskySolvesAConsistentSingularSystem() {
    double[] x = new RegularizedCholesky(new double[][] {{4}, {4, 4}}).solve(new double[] {8, 8});
    assertThat(x[0] + x[1]).isCloseTo(2, within(1e-9));
  }

  @Test
  void skylineCholeskyMatchesTheInverseAndTheDeterminant() {
    SkylineCholesky factor = SkylineCholesky.of(createTridiagonal(9, 2)).orElseThrow();
    double[] x = new double[9];
    x[3] = 1;
    factor.solveLower(x);
    double[] whitened = x.clone();
    factor.solveUpper(x);
    assertThat(x).containsExactly(computeInverseRow(9, 3), within(1e-12));
    factor.multiplyUpper(x);
    assertThat(x).containsExactly(whitened, within(1e-12));
    assertThat(factor.logDeterminant()).isCloseTo(Math.log(10) / 2, within(1e-12));
    assertThat(SkylineCholesky.of(createTridiagonal(9, 1.8))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.9, 2, 2.5})
  void lanczosMatchesTheSpectrum(double diagonal) {
    double expected = 1 - 2 / diagonal * Math.cos(Math.PI / 51);
    MinimumEigenvalue actual = MinimumEigenvalue.of(createTridiagonal(50, diagonal));
    assertThat(actual.estimate()).isCloseTo(expected, within(1e-8));
    assertThat(actual.isSurelyPositive()).isEqualTo(expected > 0);
  }

  /** The worst matrix has the entries -1 - radius, and is definite up to a radius of 0.3143. */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.3, 0.32, 0.5})
  void intervalTestsMatchTheWorstMatrix(double radius) {
    IntervalMatrix interval = new IntervalMatrix(createTridiagonal(9, 2.5), fill(8, radius));
    boolean definite = 2.5 > 2 * (1 + radius) * Math.cos(Math.PI / 10);
    assertThat(interval.isProvablyDefinite()).isEqualTo(definite);
    assertThat(interval.lowerBound().isDiagonallyDominant()).isEqualTo(radius < 0.25);
  }
}
