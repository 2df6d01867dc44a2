package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.family.Support;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.numerics.Vectors;

/**
 * Each chain's averages over some sweeps of a {@link ChainEnsemble}, and their pooled estimates.
 */
final class ChainAverages {
  /**
   * Added to a discrete statistic's variance, so that a visit to a rare value counts for little.
   */
  private static final double MIN_DISCRETE_VARIANCE = 1.0 / 128;

  private final Factorization model;
  private final int[] adjustable;
  private final ComponentData data;
  private final int chainCount;
  private int sweeps;

  /** By feature or variable, and by chain, sums over the sweeps. */
  private final double[][] features;

  private final double[][] values;
  private final double[][] squares;
  private final double[] parameters;

  private record Estimate(double mean, double standardError) {
    /** The two chains of a pair differ by sampling error alone. */
    static Estimate of(int chainCount, IntToDoubleFunction byChain) {
      double sum = 0;
      double squares = 0;
      for (int chain = 0; chain < chainCount; chain += 2) {
        double first = byChain.applyAsDouble(chain);
        double second = byChain.applyAsDouble(chain + 1);
        sum += first + second;
        squares += (first - second) * (first - second);
      }
      return new Estimate(sum / chainCount, Math.sqrt(squares) / chainCount);
    }
  }

  /**
   * How well the means are known to match, in standard deviations.
   *
   * @param standardError the greatest of any mean
   * @param bias the largest difference from the data's means, beyond sampling error
   */
  record Accuracy(double standardError, double bias) {
    static final Accuracy EXACT = new Accuracy(0, 0);

    Accuracy max(Accuracy other) {
      return new Accuracy(Math.max(standardError, other.standardError), Math.max(bias, other.bias));
    }

    boolean isWithin(double tolerance) {
      return standardError <= tolerance && bias <= tolerance;
    }
  }

  ChainAverages(
      MatchedStatistics statistics, int[] adjustable, ComponentData data, int chainCount) {
    this.adjustable = adjustable;
    this.data = data;
    this.chainCount = chainCount;
    model = statistics.layout().model();
    features = new double[model.featureCount()][];
    values = new double[model.size()][];
    squares = new double[model.size()][];
    parameters = new double[statistics.size()];
    for (int variable : adjustable) {
      values[variable] = new double[chainCount];
      squares[variable] = new double[chainCount];
      for (int k = 0; k < model.family(variable).dimension(); k++) {
        features[model.firstFeature(variable) + k] = new double[chainCount];
      }
    }
  }

  /** Adds one sweep's states, and the parameters under which they were drawn. */
  void add(ChainEnsemble ensemble, double[] currentParameters) {
    sweeps++;
    int offset = 0;
    for (StateColumns batch : ensemble.batches()) {
      for (int variable : adjustable) {
        if (model.family(variable).levels().size() != 2) {
          addValues(batch.getValues(variable), variable, offset);
        }
        for (int k = 0; k < model.family(variable).dimension(); k++) {
          int feature = model.firstFeature(variable) + k;
          addColumn(batch.getColumn(feature), features[feature], offset);
        }
      }
      offset += batch.size();
    }
    Vectors.addScaled(currentParameters, 1, parameters);
  }

  double[] computeMeanParameters() {
    return MathArrays.scale(1.0 / sweeps, parameters);
  }

  /**
   * By variable, the variance of its values plus a multiple of its standard error; 0 for a binary.
   */
  double[] computeVarianceBounds(double zScore) {
    double[] variances = new double[model.size()];
    Arrays.stream(adjustable)
        .forEach(variable -> variances[variable] = computeVarianceBound(variable, zScore));
    return variances;
  }

  int sweeps() {
    return sweeps;
  }

  Accuracy accuracy() {
    return Arrays.stream(adjustable).mapToObj(this::accuracy).reduce(Accuracy.EXACT, Accuracy::max);
  }

  Accuracy accuracy(int variable) {
    double criticalValue = 1 + Math.sqrt(2 * Math.log(2.0 * model.featureCount()));
    double minVariance =
        model.family(variable).support() instanceof Support.Interval ? 0 : MIN_DISCRETE_VARIANCE;
    Accuracy worst = Accuracy.EXACT;
    for (int component = 0; component < model.family(variable).dimension(); component++) {
      int feature = model.firstFeature(variable) + component;
      Estimate estimate = Estimate.of(chainCount, chain -> features[feature][chain] / sweeps);
      double deviation = Math.sqrt(data.getReferenceVariances(variable)[component] + minVariance);
      double distance = Math.abs(estimate.mean() - data.means()[variable][component]);
      double bias = distance - criticalValue * estimate.standardError();
      worst = worst.max(new Accuracy(estimate.standardError() / deviation, bias / deviation));
    }
    return worst;
  }

  private void addValues(double[] column, int variable, int offset) {
    double origin = data.origin(variable);
    double[] sums = values[variable];
    double[] squareSums = squares[variable];
    for (int i = 0; i < column.length; i++) {
      double value = column[i] - origin;
      sums[offset + i] += value;
      squareSums[offset + i] += value * value;
    }
  }

  private static void addColumn(double[] column, double[] sums, int offset) {
    for (int i = 0; i < column.length; i++) {
      sums[offset + i] += column[i];
    }
  }

  private double computeVarianceBound(int variable, double zScore) {
    double mean = Estimate.of(chainCount, chain -> values[variable][chain] / sweeps).mean();
    Estimate variance =
        Estimate.of(
            chainCount,
            chain ->
                (squares[variable][chain] - 2 * mean * values[variable][chain]) / sweeps
                    + mean * mean);
    return Math.max(0, variance.mean() + zScore * variance.standardError());
  }
}
