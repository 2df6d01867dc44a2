package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.bdmrf.data.InputException;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.TabulatedDistribution;
import org.bdmrf.inference.conditional.ValueGrid;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/** One variable's node-conditional in each row of a {@link Predictor}. */
public sealed class Prediction permits MixturePrediction {
  /** Steps of a quarter of a standard deviation: a fit tabulates every row of each tilted node. */
  private static final int POINT_COUNT = 96;

  /** The first rows keep their tabulated distributions for later draws, in about 16 MB. */
  private static final int MAX_CACHED_VALUES = 1 << 21;

  private final Predictor predictor;
  private final PredictionData data;
  private final int index;
  private final Variable variable;
  private final Family family;
  private final NodeConditional node;
  private final Moments moments;

  /** Unless the node is plain, each row's mean in the user's units; otherwise empty. */
  private final double[] tabulatedMeans;

  private final List<TabulatedDistribution> cachedRows = new ArrayList<>();
  private double @Nullable [] recorded;

  Prediction(Predictor predictor, NodeConditional node, Moments moments) {
    this.predictor = predictor;
    this.node = node;
    index = node.variable();
    this.moments = moments;
    data = predictor.data();
    variable = data.model().graph().variable(index);
    family = variable.family();

    tabulatedMeans = new double[node.isPlain() ? 0 : moments.rows()];
    for (int row = 0; row < tabulatedMeans.length; row++) {
      integrateRow(row);
    }
  }

  public Variable variable() {
    return variable;
  }

  /** The natural parameter, and the mean and variance of the statistic, on the model's scale. */
  public Moments moments() {
    return moments;
  }

  /** The cells in the user's units, or as indexes of levels; NaN where one is missing. */
  public double[] observed() {
    if (recorded == null) {
      recorded = data.recorded(index, predictor.firstRow(), predictor.firstRow() + moments.rows());
    }
    return recorded.clone();
  }

  /** The cells as the family's values. */
  public double[] observedValues() {
    return Arrays.copyOfRange(
        data.values(index), predictor.firstRow(), predictor.firstRow() + moments.rows());
  }

  /**
   * The mean, or the family's own point prediction, in the user's units. For a variable with
   * levels, see {@link #probabilities}.
   */
  public double[] means() {
    DoubleUnaryOperator fromEta = meanFromEta();
    double[] means = new double[moments.rows()];
    double[] eta = new double[family.dimension()];
    for (int row = 0; row < means.length; row++) {
      OptionalDouble ownPrediction = predictByFamily(row, loadEta(row, eta));
      if (ownPrediction.isPresent()) {
        means[row] = variable.transform().undo(ownPrediction.getAsDouble());
      } else if (fromEta != null) {
        means[row] = fromEta.applyAsDouble(moments.eta(0)[row]);
      } else {
        means[row] =
            node.isPlain() ? tabulate(row).mean(variable.transform()::undo) : tabulatedMeans[row];
      }
      requireFinite(means[row], row);
    }
    return means;
  }

  /** For each level, its probability in each row. */
  public double[][] probabilities() {
    double[][] probabilities = new double[family.levels().size()][moments.rows()];
    if (!node.isPlain()) {
      for (int row = 0; row < moments.rows(); row++) {
        double[] rowProbabilities = tabulate(row).probabilities();
        for (int level = 0; level < probabilities.length; level++) {
          probabilities[level][row] = rowProbabilities[level];
        }
      }
    } else if (probabilities.length == 2 && family instanceof ScalarFamily scalar) {
      double low = scalar.statistic(0);
      double span = scalar.statistic(1) - low;
      for (int row = 0; row < moments.rows(); row++) {
        probabilities[1][row] = Math.clamp((moments.mean(0)[row] - low) / span, 0, 1);
        probabilities[0][row] = 1 - probabilities[1][row];
      }
    } else {
      for (int level = 0; level < probabilities.length; level++) {
        fillProbabilities(level, probabilities[level]);
      }
    }
    for (double[] levelProbabilities : probabilities) {
      for (int row = 0; row < levelProbabilities.length; row++) {
        requireFinite(levelProbabilities[row], row);
      }
    }
    return probabilities;
  }

  /**
   * A valid cell for each row: the index of the most probable level, or the number nearest the
   * mean.
   */
  double[] computePointPredictions() {
    if (family.levels().isEmpty()) {
      double[] numbers = means();
      for (int row = 0; row < numbers.length; row++) {
        numbers[row] = MeasurementScale.roundToSupport(variable, numbers[row]);
      }
      return numbers;
    }
    double[][] probabilities = probabilities();
    double[] modes = new double[moments.rows()];
    for (int level = 1; level < probabilities.length; level++) {
      for (int row = 0; row < modes.length; row++) {
        if (probabilities[level][row] > probabilities[(int) modes[row]][row]) {
          modes[row] = level;
        }
      }
    }
    return modes;
  }

  /** The log probability or log density of each recorded cell; NaN where one is missing. */
  public double[] logLikelihoods() {
    double[] result = observed();
    for (int row = 0; row < result.length; row++) {
      if (!Double.isNaN(result[row])) {
        result[row] = logLikelihood(row, result[row]);
        requireFinite(result[row], row);
      }
    }
    return result;
  }

  /** An independent draw from the conditional of each listed row, in the user's units. */
  public double[] draw(int[] rows, RandomGenerator random) {
    double[] eta = new double[family.dimension()];
    double[] draws = new double[rows.length];
    TabulatedDistribution table = null;
    for (int i = 0; i < rows.length; i++) {
      if (!node.isPlain() && (i == 0 || rows[i] != rows[i - 1])) {
        table = tabulate(rows[i]);
      }
      draws[i] =
          variable
              .transform()
              .undo(
                  table == null
                      ? family.sample(loadEta(rows[i], eta), random)
                      : table.draw(random));
    }
    return draws;
  }

  /**
   * Each statistic of each input, by row; NaN where it is missing. Hidden factors are inferred
   * without this variable's cells, as in its prediction. Callers must not modify the columns.
   */
  public List<double[]> listInputStatistics() {

    List<double[]> columns = new ArrayList<>();
    for (int input : data.model().node(index).inputs()) {
      for (int component = 0; component < data.model().family(input).dimension(); component++) {
        columns.add(predictor.getFeature(data.model().firstFeature(input) + component, index));
      }
    }
    return columns;
  }

  /** See {@link Scores.VariableScore#predictability}. */
  public double predictability() {
    return ScoreSums.of(this, false).score().predictability();
  }

  double weight(int row) {
    return data.weight(predictor.firstRow() + row);
  }

  /** Rows without weight are passed over, since a fit never saw them. */
  private void requireFinite(double number, int row) {
    if (!Double.isFinite(number) && weight(row) > 0) {
      throw new InputException(
          "Data row %d: the prediction of '%s' is too extreme to hold. Check that the row is in the units that the model knows, or weaken the model's weights.",
          predictor.firstRow() + row + 1, variable.name());
    }
  }

  private double logLikelihood(int row, double cell) {
    if (variable.transform() instanceof Transform.NormalScores knots
        && family instanceof QuadraticFamily
        && MeasurementScale.isDiscrete(knots, cell)) {
      return MeasurementScale.logProbability(
          knots, cell, moments.mean(0)[row], moments.variance(0)[row]);
    }
    double value = data.values(index)[predictor.firstRow() + row];
    double logSlope = variable.transform().computeLogSlope(cell);
    if (family instanceof CensoredFamily censored) {
      return censored.computeLogLikelihood(value, moments.eta(0)[row]);
    }
    if (!node.isPlain()) {
      ModelState state = predictor.imputeInputs(index, row);
      state.set(index, value);
      return node.logProbability(state) + logSlope;
    }
    double sum = family.logBaseMeasure(value) - moments.logPartition()[row] + logSlope;
    for (int component = 0; component < family.dimension(); component++) {
      sum += moments.eta(component)[row] * family.statistic(value, component);
    }
    return sum;
  }

  /** Overwrites {@code eta} with a row's natural parameter, and returns it. */
  private double[] loadEta(int row, double[] eta) {
    for (int component = 0; component < eta.length; component++) {
      eta[component] = moments.eta(component)[row];
    }
    return eta;
  }

  /** The family's own point prediction; under a tilt, at the eta that has the same moments. */
  private OptionalDouble predictByFamily(int row, double[] eta) {
    OptionalDouble prediction = family.predictValue(eta);
    if (prediction.isEmpty() || node.isPlain()) {
      return prediction;
    }
    double[] mean = new double[eta.length];
    Arrays.setAll(mean, component -> moments.mean(component)[row]);
    return family.predictValue(family.naturalParameter(mean));
  }

  /** A closed form for the mean in the user's units, if there is one. */
  private @Nullable DoubleUnaryOperator meanFromEta() {
    if (!node.isPlain() || !(family instanceof ScalarFamily scalar)) {
      return null;
    }
    if (variable.transform() instanceof Transform.Identity) {
      return scalar::meanValue;
    }
    if (!(family instanceof QuadraticFamily quadratic)) {
      return null;
    }
    double variance = quadratic.variance();
    if (variable.transform() instanceof Transform.NormalScores knots) {
      BackTransformedMean table = data.getBackTransformedMean(index, knots, variance);
      return eta -> table.evaluate(variance * eta);
    }
    return variable.transform() instanceof Transform.Logarithm
        ? eta -> Math.exp(variance * eta + variance / 2)
        : null;
  }

  private void fillProbabilities(int level, double[] result) {
    for (int component = 0; component < family.dimension(); component++) {
      double statistic = family.statistic(level, component);
      for (int row = 0; statistic != 0 && row < result.length; row++) {
        result[row] += statistic * moments.eta(component)[row];
      }
    }
    double logBase = family.logBaseMeasure(level);
    for (int row = 0; row < result.length; row++) {
      result[row] = Math.exp(result[row] + logBase - moments.logPartition()[row]);
    }
  }

  /** Replaces the untilted family's moments by the node's, and stores the recorded mean. */
  private void integrateRow(int row) {
    ModelState state = predictor.imputeInputs(index, row);
    ValueGrid grid = node.findGrid(state, POINT_COUNT);
    double[] probabilities = node.computeLogWeights(state, grid);
    LogWeights.normalize(probabilities);
    if (row == cachedRows.size() && (long) row * probabilities.length < MAX_CACHED_VALUES) {
      cachedRows.add(new TabulatedDistribution(grid.values(), probabilities));
    }
    tabulatedMeans[row] = Vectors.dot(probabilities, grid.recordedValues());
    for (int component = 0; component < family.dimension(); component++) {
      double[] statistics = grid.statistics()[component];
      double mean = Vectors.dot(probabilities, statistics);
      double variance = 0;
      for (int i = 0; i < statistics.length; i++) {
        variance += probabilities[i] * (statistics[i] - mean) * (statistics[i] - mean);
      }
      moments.mean(component)[row] = mean;
      moments.variance(component)[row] = variance;
    }
  }

  private TabulatedDistribution tabulate(int row) {
    return row < cachedRows.size()
        ? cachedRows.get(row)
        : node.tabulate(predictor.imputeInputs(index, row), POINT_COUNT);
  }
}
