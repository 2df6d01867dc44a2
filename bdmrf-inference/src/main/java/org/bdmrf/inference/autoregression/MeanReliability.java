package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;

/**
 * Keeps within-person dependence out of the between-person network.
 *
 * <p>People's means have the covariance C = B + N, where B is that of their true levels and N that
 * of a mean of few occasions. The means are mapped linearly to have the precision P = B⁻¹ off the
 * diagonal, and P C P on it. Their partial correlations then vanish where the true levels' do, and
 * have the sampling variance that tests assume. With many occasions the map is the identity.
 */
final class MeanReliability {
  /** The least fraction of any direction's variance that counts as between people. */
  private static final double MIN_RELIABILITY = 0.05;

  /** The steps after which an innovation has no further effect. */
  private static final int HORIZON = 12;

  /** With fewer people for each column, C is nearly singular. */
  private static final int MIN_PERSONS_PER_COLUMN = 2;

  /** Keeps the standardized C invertible when columns are constant or collinear. */
  private static final double RIDGE = 1e-8;

  private MeanReliability() {}

  /**
   * N, from the responses of a mean to the innovations before and during its occasions.
   *
   * @param slopes the autoregression's, by present column and then by past column
   */
  static double[][] computeNoise(double[][] slopes, double[][] innovationCovariance, int rowCount) {
    int size = slopes.length;
    RealMatrix companion = MatrixUtils.createRealMatrix(slopes[0].length, slopes[0].length);
    companion.setSubMatrix(slopes, 0, 0);
    IntStream.range(size, slopes[0].length).forEach(k -> companion.setEntry(k, k - size, 1));
    RealMatrix state = MatrixUtils.createRealMatrix(slopes[0].length, size);
    IntStream.range(0, size).forEach(k -> state.setEntry(k, k, 1));
    // The sums of the first h impulse responses.
    List<RealMatrix> sums = new ArrayList<>(List.of(MatrixUtils.createRealMatrix(size, size)));
    for (RealMatrix response = state;
        sums.size() <= HORIZON;
        response = companion.multiply(response)) {
      sums.add(sums.getLast().add(response.getSubMatrix(0, size - 1, 0, size - 1)));
    }
    RealMatrix covariance = MatrixUtils.createRealMatrix(innovationCovariance);
    RealMatrix noise = MatrixUtils.createRealMatrix(size, size);
    for (int age = 1; age < rowCount + HORIZON; age++) {
      RealMatrix response =
          sums.get(Math.min(age, HORIZON)).subtract(sums.get(Math.max(0, age - rowCount)));
      noise = noise.add(response.multiply(covariance).multiply(response.transpose()));
    }
    return noise.scalarMultiply(1.0 / rowCount / rowCount).getData();
  }

  /**
   * The dataset with its means mapped. Their regression on the other variables keeps its natural
   * parameters.
   *
   * @param names the columns of means, in the order of {@code noise}
   */
  static Dataset correct(Dataset people, List<String> names, double[][] noise) {
    List<String> otherNames =
        people.graph().variables().stream()
            .map(Variable::name)
            .filter(n -> !names.contains(n))
            .toList();
    List<StatisticColumn> columns = StatisticColumn.of(people, names);
    double[][] others = centerColumns(StatisticColumn.of(people, otherNames), people.weights());
    if (people.rows() < MIN_PERSONS_PER_COLUMN * (names.size() + others.length)) {
      return people;
    }
    double[] weights = people.weights().values();
    double[][] means = centerColumns(columns, people.weights());
    double[][] residuals =
        LeastSquares.mapColumns(means, new LeastSquares(others, weights)::computeResiduals);
    double[][] raw = LeastSquares.computeCovariance(residuals, weights);
    double[] scales = new double[raw.length];
    Arrays.setAll(scales, k -> raw[k][k] > 0 ? 1 / Math.sqrt(raw[k][k]) : 1);
    RealMatrix scale = MatrixUtils.createRealDiagonalMatrix(scales);
    RealMatrix covariance =
        transform(scale, MatrixUtils.createRealMatrix(raw))
            .add(MatrixUtils.createRealIdentityMatrix(raw.length).scalarMultiply(RIDGE));
    RealMatrix whitening = mapEigenvalues(covariance, x -> 1 / Math.sqrt(x));
    RealMatrix noiseFractions =
        transform(whitening.multiply(scale), MatrixUtils.createRealMatrix(noise));
    RealMatrix precision =
        transform(
            whitening, mapEigenvalues(noiseFractions, x -> 1 / Math.max(MIN_RELIABILITY, 1 - x)));
    RealMatrix target = precision.copy();
    RealMatrix sandwich = transform(precision, covariance);
    IntStream.range(0, raw.length).forEach(k -> target.setEntry(k, k, sandwich.getEntry(k, k)));

    RealMatrix residualPart = scale.multiply(MatrixUtils.createRealMatrix(residuals));
    RealMatrix fittedPart =
        scale.multiply(MatrixUtils.createRealMatrix(means)).subtract(residualPart);
    RealMatrix mapped =
        mapEigenvalues(target, x -> 1 / Math.sqrt(x))
            .multiply(whitening)
            .multiply(residualPart)
            .add(mapEigenvalues(target, x -> 1 / x).multiply(precision).multiply(fittedPart));
    double[][] rows = mapped.getData();
    Arrays.setAll(
        rows,
        k -> raw[k][k] > 0 ? Arrays.stream(rows[k]).map(x -> x / scales[k]).toArray() : means[k]);
    List<double[]> values = new ArrayList<>(people.values());
    StatisticColumn.replaceValues(columns, rows)
        .forEach(column -> values.set(people.graph().indexOf(column.name()), column.values()));
    return new Dataset(people.graph(), values, people.weights(), people.offsets());
  }

  private static double[][] centerColumns(List<StatisticColumn> columns, RowWeights weights) {
    double[][] centered = columns.stream().map(c -> c.values().clone()).toArray(double[][]::new);
    int[] oneGroup = new int[weights.values().length];
    Arrays.stream(centered)
        .forEach(column -> FixedEffects.subtractMeans(column, oneGroup, weights.values()));
    return LeastSquares.mapColumns(centered, FixedEffects::replaceMissing);
  }

  /** A S Aᵀ. */
  private static RealMatrix transform(RealMatrix map, RealMatrix symmetric) {
    return map.multiply(symmetric).multiply(map.transpose());
  }

  private static RealMatrix mapEigenvalues(RealMatrix symmetric, DoubleUnaryOperator function) {
    EigenDecomposition eigen =
        new EigenDecomposition(symmetric.add(symmetric.transpose()).scalarMultiply(0.5));
    double[] values = Arrays.stream(eigen.getRealEigenvalues()).map(function).toArray();
    return transform(eigen.getV(), MatrixUtils.createRealDiagonalMatrix(values));
  }
}
