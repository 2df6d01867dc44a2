package org.bdmrf.inference.curve;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Support;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.conditional.ValueGrid;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * A term f(x) y within a block also draws x to where f is extreme. This fits the term g(x) that
 * restores the distribution of x: by maximum likelihood of its conditional on a grid of values,
 * with all other terms fixed. For Gaussians with y = f(x) + noise, g is -f² / 2σ².
 */
final class TiltRegression {
  /** A continuous variable's grid spans this many standard deviations each way, in 64 steps. */
  private static final double GRID_RADIUS = 4;

  private static final int GRID_SIZE = 65;
  private static final int MAX_DISCRETE_VALUES = 500;

  /** Of a larger table, every k-th row is used: calibration refines the result. */
  private static final int MAX_ROWS = 1000;

  /** The precision of a vague prior on each coefficient, since a few levels cannot identify all. */
  private static final double RIDGE = 0.01;

  /** Newton's method takes its early, damped steps on about this many of the rows. */
  private static final int WARM_START_ROWS = 200;

  private static final int MAX_EVALUATIONS = 60;

  /** The gain in twice the log-likelihood that is no longer worth a step. */
  private static final double TOLERANCE = 0.01;

  /** One of the curves that take the variable as their argument. */
  record Effect(CurvedConditional response, CurvedConditional.Spline spline)
      implements Serializable {
    /** On the response's eta, in units of the inverse of its standard deviation. */
    DoubleUnaryOperator toFunction(Design design) {
      double spread = design.scale(response.node()).spread();
      return statistic -> spread * response.evaluate(design, spline, statistic);
    }
  }

  private record Evaluation(double objective, double[] newtonStep, double decrement) {}

  private final double[] statistics;
  private final List<DoubleUnaryOperator> basis = new ArrayList<>();

  /** For each basis function, its value at each grid point. */
  private final double[][] features;

  /** For each row, the log weight of each grid point without g. */
  private final double[][] offsets;

  private final int[] observedPoints;
  private final double[] weights;

  private TiltRegression(Factorization model, Design design, int variable, List<Effect> effects) {
    double[] grid = createGrid(design, variable);
    statistics =
        Arrays.stream(grid).map(value -> model.family(variable).statistic(value, 0)).toArray();
    double mean = design.scale(variable).mean()[0];
    double spread = design.scale(variable).spread();
    basis.add(t -> (t - mean) / spread);
    basis.add(t -> Math.pow((t - mean) / spread, 2));
    for (double knot : SplineBasis.TEST_KNOTS) {
      basis.add(t -> Math.abs((t - mean) / spread - knot));
    }
    for (Effect effect : effects) {
      DoubleUnaryOperator curve = effect.toFunction(design);
      basis.add(curve);
      basis.add(curve.andThen(value -> value * value));
    }
    features =
        basis.stream()
            .map(f -> Arrays.stream(statistics).map(f).toArray())
            .toArray(double[][]::new);

    double[] allWeights = design.data().weights().values();
    int[] used = IntStream.range(0, allWeights.length).filter(row -> allWeights[row] > 0).toArray();
    int stride = Math.ceilDiv(used.length, MAX_ROWS);
    int[] rows = IntStream.range(0, used.length / stride).map(i -> used[i * stride]).toArray();
    double scale = design.sampleSize() / Arrays.stream(allWeights).sum();
    weights = Arrays.stream(rows).mapToDouble(row -> scale * allWeights[row]).toArray();
    Support.Grades points = new Support.Grades(grid);
    List<double[]> values = design.data().values();
    observedPoints =
        Arrays.stream(rows).map(row -> points.nearest(values.get(variable)[row])).toArray();
    offsets = new double[rows.length][];
    NodeConditional node = model.node(variable);
    ModelState state = new ModelState(model);
    ValueGrid valueGrid = node.createGrid(state, grid);
    for (int i = 0; i < rows.length; i++) {
      for (int input : node.inputs()) {
        state.set(input, values.get(input)[rows[i]]);
      }
      offsets[i] = node.computeLogWeights(state, valueGrid);
    }
  }

  /** Whether a grid can stand for the family's support. */
  static boolean supports(Family family) {
    int valueCount = SupportValues.enumerate(family).length;
    return family instanceof QuadraticFamily
        || (valueCount > 0 && valueCount <= MAX_DISCRETE_VALUES);
  }

  /** Returns g, as a function of the variable's statistic. */
  static PiecewiseLinear fit(
      Factorization model, Design design, int variable, List<Effect> effects) {
    TiltRegression regression = new TiltRegression(model, design, variable, effects);
    int stride = Math.ceilDiv(regression.offsets.length, WARM_START_ROWS);
    double[] start = regression.maximize(new double[regression.basis.size()], stride);
    double[] coefficients = regression.maximize(start, 1);
    return PiecewiseLinear.of(
        Arrays.stream(regression.statistics).map(t -> t + 0.0).sorted().distinct().toArray(),
        t ->
            Vectors.dot(
                coefficients,
                regression.basis.stream().mapToDouble(f -> f.applyAsDouble(t)).toArray()));
  }

  private static double[] createGrid(Design design, int variable) {
    if (!(design.family(variable) instanceof QuadraticFamily)) {
      return SupportValues.enumerate(design.family(variable));
    }
    return IntStream.range(0, GRID_SIZE)
        .mapToDouble(i -> GRID_RADIUS * (2.0 * i / (GRID_SIZE - 1) - 1))
        .map(z -> design.scale(variable).mean()[0] + design.scale(variable).spread() * z)
        .toArray();
  }

  /** Newton's method with step halving, on every stride-th row. The objective is concave. */
  private double[] maximize(double[] start, int stride) {
    double[] coefficients = start;
    Evaluation best = evaluate(coefficients, stride);
    double length = 1;
    for (int i = 0; i < MAX_EVALUATIONS && best.decrement() >= TOLERANCE; i++) {
      double[] trial = coefficients.clone();
      Vectors.addScaled(best.newtonStep(), length, trial);
      Evaluation evaluation = evaluate(trial, stride);
      if (evaluation.objective() > best.objective()) {
        coefficients = trial;
        best = evaluation;
        length = Math.min(1, 4 * length);
      } else {
        length /= 4;
      }
    }
    return coefficients;
  }

  private Evaluation evaluate(double[] coefficients, int stride) {
    int size = coefficients.length;
    double[] tilt = new double[statistics.length];
    double[] gradient = new double[size];
    double[][] information = new double[size][size];
    for (int k = 0; k < size; k++) {
      Vectors.addScaled(features[k], coefficients[k], tilt);
      gradient[k] = -RIDGE * coefficients[k];
      information[k][k] = RIDGE;
    }
    double objective = -RIDGE * Vectors.dot(coefficients, coefficients) / 2;
    double[] expectedCounts = new double[tilt.length];
    double[] means = new double[size];
    double[] probabilities = new double[tilt.length];
    for (int row = 0; row < offsets.length; row += stride) {
      System.arraycopy(offsets[row], 0, probabilities, 0, tilt.length);
      Vectors.addScaled(tilt, 1, probabilities);
      double logWeight = probabilities[observedPoints[row]];
      objective += weights[row] * (logWeight - LogWeights.normalizeApproximately(probabilities));
      Vectors.addScaled(probabilities, weights[row], expectedCounts);
      for (int k = 0; k < size; k++) {
        means[k] = Vectors.dot(features[k], probabilities);
      }
      for (int k = 0; k < size; k++) {
        gradient[k] += weights[row] * (features[k][observedPoints[row]] - means[k]);
        Vectors.addScaled(means, -weights[row] * means[k], information[k]);
      }
    }
    for (int point = 0; point < tilt.length; point++) {
      for (int k = 0; k < size; k++) {
        for (int l = 0; l < size; l++) {
          information[k][l] += expectedCounts[point] * features[k][point] * features[l][point];
        }
      }
    }
    double[] step = new RegularizedCholesky(information).solve(gradient);
    return new Evaluation(objective, step, Vectors.dot(step, gradient));
  }
}
