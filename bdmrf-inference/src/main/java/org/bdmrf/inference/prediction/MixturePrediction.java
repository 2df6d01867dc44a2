package org.bdmrf.inference.prediction;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Moments;
import org.bdmrf.inference.conditional.PointerMixture;
import org.bdmrf.numerics.LogWeights;

/**
 * The prediction of a child that has a pointer: the mixture of its predictions given each target.
 */
final class MixturePrediction extends Prediction {
  private final List<Prediction> branches;

  /** By row and target, given everything but the child. */
  private final double[][] logPriors;

  MixturePrediction(Predictor predictor, PointerMixture pointer, List<Prediction> branches) {
    super(predictor, pointer.branches().getFirst(), branches.getFirst().moments());
    this.branches = branches;
    int child = pointer.branches().getFirst().variable();
    logPriors = new double[predictor.rows()][];
    Arrays.setAll(logPriors, row -> pointer.computeLogPriors(predictor.imputeInputs(child, row)));
  }

  /** The natural parameter and the log-partition are their means over the targets. */
  @Override
  public Moments moments() {
    int dimension = variable().family().dimension();
    Moments mixed = new Moments(dimension, logPriors.length);
    average(branch -> branch.moments().logPartition(), mixed.logPartition());
    for (int k = 0; k < dimension; k++) {
      int component = k;
      average(branch -> branch.moments().eta(component), mixed.eta(component));
      double[] means = average(branch -> branch.moments().mean(component), mixed.mean(component));
      average(
          branch -> computeSquaredErrors(branch.moments(), component, means),
          mixed.variance(component));
    }
    return mixed;
  }

  @Override
  public double[] means() {
    return average(Prediction::means, new double[logPriors.length]);
  }

  @Override
  public double[][] probabilities() {
    double[][] mixed = new double[variable().family().levels().size()][logPriors.length];
    for (int target = 0; target < branches.size(); target++) {
      double[][] probabilities = branches.get(target).probabilities();
      for (int level = 0; level < mixed.length; level++) {
        addWeighted(target, probabilities[level], mixed[level]);
      }
    }
    return mixed;
  }

  @Override
  public double[] logLikelihoods() {
    double[][] logJoints = computeLogJoints();
    double[] result = observed();
    Arrays.setAll(
        result,
        row -> Double.isNaN(result[row]) ? Double.NaN : LogWeights.normalize(logJoints[row]));
    return result;
  }

  @Override
  public double[] draw(int[] rows, RandomGenerator random) {
    double[] draws = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int target = LogWeights.draw(logPriors[rows[i]].clone(), branches.size(), random);
      draws[i] = branches.get(target).draw(new int[] {rows[i]}, random)[0];
    }
    return draws;
  }

  /** By row and target, the probability given the child's cell too, if it is observed. */
  double[][] computePosteriors() {
    double[][] posteriors = computeLogJoints();
    Arrays.stream(posteriors).forEach(LogWeights::normalize);
    return posteriors;
  }

  /** By row and target, the log prior plus the log-likelihood of an observed cell. */
  private double[][] computeLogJoints() {
    double[][] logs = Arrays.stream(logPriors).map(double[]::clone).toArray(double[][]::new);
    for (int target = 0; target < branches.size(); target++) {
      double[] logLikelihoods = branches.get(target).logLikelihoods();
      for (int row = 0; row < logs.length; row++) {
        logs[row][target] += Double.isNaN(logLikelihoods[row]) ? 0 : logLikelihoods[row];
      }
    }
    return logs;
  }

  /** Adds each row's mean over the targets to the result, and returns it. */
  private double[] average(Function<Prediction, double[]> column, double[] result) {
    for (int target = 0; target < branches.size(); target++) {
      addWeighted(target, column.apply(branches.get(target)), result);
    }
    return result;
  }

  private void addWeighted(int target, double[] values, double[] sums) {
    for (int row = 0; row < sums.length; row++) {
      sums[row] += Math.exp(logPriors[row][target]) * values[row];
    }
  }

  /** Each row's expected squared distance of the statistic from a center. */
  private static double[] computeSquaredErrors(Moments moments, int component, double[] centers) {
    double[] errors = new double[centers.length];
    for (int row = 0; row < errors.length; row++) {
      double bias = moments.mean(component)[row] - centers[row];
      errors[row] = moments.variance(component)[row] + bias * bias;
    }
    return errors;
  }
}
