package org.bdmrf.inference.autoregression;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;

/** Removes the effects of people, occasions, trends and covariates from columns, by backfitting. */
final class FixedEffects {
  private static final int MAX_ITERATIONS = 100;

  /** Backfitting ends when it lowers the sum of squares by less than this fraction. */
  private static final double TOLERANCE = 1e-7;

  /** Residuals with less than this fraction of the column's sum of squares are rounding error. */
  private static final double ROUNDING_TOLERANCE = 1e-12;

  private final int[] people;
  private final int[] occasions;
  private final double[] weights;
  private final LeastSquares regression;

  /**
   * A column without the effects of time and covariates.
   *
   * @param personMeans by person; NaN for one without an observed value
   * @param deviations by row, from the person's mean; NaN where the column is missing
   */
  record Decomposition(double[] personMeans, double[] deviations) {}

  /** Adjusts for the lag index's time effects and for every covariate but the baselines. */
  FixedEffects(Dataset data) {
    LagIndex index = data.clusters().lagIndex();
    people = getPeople(data);
    occasions = index.occasions();
    weights = data.weights().values();
    List<String> covariates =
        data.graph().blocks().stream()
            .filter(block -> block.covariates() && !block.name().equals(index.baselineBlock()))
            .flatMap(block -> block.variables().stream().map(Variable::name))
            .sorted()
            .toList();
    double[][] predictors =
        Stream.concat(
                index.trends().stream(),
                StatisticColumn.of(data, covariates).stream().map(StatisticColumn::values))
            .map(this::centerPredictor)
            .toArray(double[][]::new);
    regression = new LeastSquares(predictors, weights);
  }

  /** Each row's person. Without baselines, all rows share one mean. */
  static int[] getPeople(Dataset data) {
    return data.clusters().hasBaselines() ? data.clusters().clusterOfRow() : new int[data.rows()];
  }

  Decomposition decompose(double[] values) {
    double[] residuals = values.clone();
    double[] personMeans = subtractMeans(residuals, people, weights);
    double previous = sumSquares(residuals, weights);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      subtractMeans(residuals, occasions, weights);
      double[] adjusted = regression.computeResiduals(replaceMissing(residuals));
      Arrays.setAll(residuals, row -> Double.isNaN(values[row]) ? Double.NaN : adjusted[row]);
      Vectors.addScaled(subtractMeans(residuals, people, weights), 1, personMeans);
      double squares = sumSquares(residuals, weights);
      if (previous - squares <= TOLERANCE * previous) {
        break;
      }
      previous = squares;
    }
    return new Decomposition(personMeans, removeRoundingError(residuals, values, weights));
  }

  static double[] replaceMissing(double[] values) {
    double[] replaced = new double[values.length];
    for (int row = 0; row < values.length; row++) {
      replaced[row] = Double.isNaN(values[row]) ? 0 : values[row];
    }
    return replaced;
  }

  private double[] centerPredictor(double[] values) {
    double[] centered = values.clone();
    subtractMeans(centered, people, weights);
    return replaceMissing(removeRoundingError(centered, values, weights));
  }

  /** Zeros, if the residuals are those of an exact fit to the values. */
  static double[] removeRoundingError(double[] residuals, double[] values, double[] weights) {
    return sumSquares(residuals, weights) > ROUNDING_TOLERANCE * sumSquares(values, weights)
        ? residuals
        : Arrays.stream(residuals).map(residual -> Double.isNaN(residual) ? residual : 0).toArray();
  }

  private static double sumSquares(double[] values, double[] weights) {
    double[] observed = replaceMissing(values);
    return LeastSquares.sumProducts(observed, observed, weights);
  }

  /** Centers the values within their groups, in place, and returns the groups' means. */
  static double[] subtractMeans(double[] values, int[] groups, double[] weights) {
    double[] means = new double[Arrays.stream(groups).max().orElse(-1) + 1];
    double[] totals = new double[means.length];
    for (int row = 0; row < groups.length; row++) {
      if (weights[row] > 0 && !Double.isNaN(values[row])) {
        means[groups[row]] += weights[row] * values[row];
        totals[groups[row]] += weights[row];
      }
    }
    Arrays.setAll(means, group -> means[group] / totals[group]);
    for (int row = 0; row < groups.length; row++) {
      values[row] -= means[groups[row]];
    }
    return means;
  }
}
