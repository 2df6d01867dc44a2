package org.bdmrf.inference.pointer;

import java.util.Arrays;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.Vectors;

/**
 * The likelihood of a child that has a {@link org.bdmrf.model.Pointer}, and its derivatives in each
 * row. For log weights g, reference etas e and the neighbors' input n, a row has the log-likelihood
 *
 * <pre>log Σ exp(g - A(e) + (e + n) · T) - log Σ exp(g - A(e) + A(e + n)) + log h,</pre>
 *
 * where the sums run over the branches. The caller fills the inputs, and then evaluates. Only a
 * Gaussian's h is included, since no other depends on a parameter.
 */
final class MixtureLikelihood {
  /** Input, by branch and row. */
  final double[][] logWeights;

  /** Input, by branch. */
  final Moments[] references;

  /** Input, by component and row; empty if the child has no neighbors. */
  final double[][] neighborInput;

  /** Output, by branch and row: the probabilities given the child. */
  final double[][] posteriors;

  /** Output: the weighted derivatives with respect to each input, indexed as it is. */
  final double[][] logWeightScores;

  final double[][][] referenceScores;
  final double[][] neighborScores;

  /** Output, by branch: at the reference eta plus the neighbors' input. */
  final Moments[] conditionals;

  /** Output, without the rows' weights. */
  final double[] rowLogLikelihoods;

  private final double[][] statistics;
  private final double[] weights;
  private final double[][] priors;

  private final double[] maxima;
  private final double[] totals;

  MixtureLikelihood(
      double[][] statistics, double[] weights, int branchCount, boolean hasNeighbors) {
    this.statistics = statistics;
    this.weights = weights;
    int dimension = statistics.length;
    int rowCount = weights.length;
    logWeights = new double[branchCount][rowCount];
    references = new Moments[branchCount];
    Arrays.setAll(references, _ -> new Moments(dimension, rowCount));
    conditionals = new Moments[branchCount];
    Arrays.setAll(
        conditionals,
        branch -> hasNeighbors ? new Moments(dimension, rowCount) : references[branch]);
    neighborInput = new double[hasNeighbors ? dimension : 0][rowCount];
    posteriors = new double[branchCount][rowCount];
    priors = new double[branchCount][rowCount];
    logWeightScores = new double[branchCount][rowCount];
    referenceScores = new double[branchCount][dimension][rowCount];
    neighborScores = new double[neighborInput.length][rowCount];
    rowLogLikelihoods = new double[rowCount];
    maxima = new double[rowCount];
    totals = new double[rowCount];
  }

  /** Fills the outputs, and returns the log-likelihood: negative infinity outside the domain. */
  double evaluate(Family family) {
    for (int branch = 0; branch < references.length; branch++) {
      if (!evaluateBranch(family, branch)) {
        return Double.NEGATIVE_INFINITY;
      }
    }
    Arrays.fill(rowLogLikelihoods, 0);
    normalize(posteriors, 1);
    normalize(priors, -1);
    if (family instanceof QuadraticFamily gaussian) {
      double[] values = statistics[0];
      double halfPrecision = 0.5 / gaussian.variance();
      double logDeviation = Math.log(gaussian.variance()) / 2;
      for (int row = 0; row < values.length; row++) {
        rowLogLikelihoods[row] -= halfPrecision * values[row] * values[row] + logDeviation;
      }
    }
    for (double[] scores : neighborScores) {
      Arrays.fill(scores, 0);
    }
    for (int branch = 0; branch < references.length; branch++) {
      computeScores(branch);
    }
    return Vectors.dot(weights, rowLogLikelihoods);
  }

  /** The derivative in a Gaussian's log variance at fixed etas, where that of A is A itself. */
  double computeVarianceScore(double variance) {
    double score = 0;
    for (int row = 0; row < weights.length; row++) {
      score += weights[row] * (statistics[0][row] * statistics[0][row] / variance - 1) / 2;
    }
    for (int branch = 0; branch < references.length; branch++) {
      score -= Vectors.dot(logWeightScores[branch], references[branch].logPartition());
      double[] logPartitions = conditionals[branch].logPartition();
      for (int row = 0; row < weights.length; row++) {
        score -= weights[row] * priors[branch][row] * logPartitions[row];
      }
    }
    return score;
  }

  /** Writes a branch's two summands, and returns whether its etas are inside the domain. */
  private boolean evaluateBranch(Family family, int branch) {
    Moments reference = references[branch];
    Moments conditional = conditionals[branch];
    family.evaluate(reference);
    for (int k = 0; k < neighborInput.length; k++) {
      System.arraycopy(reference.eta(k), 0, conditional.eta(k), 0, weights.length);
      Vectors.addScaled(neighborInput[k], 1, conditional.eta(k));
    }
    if (neighborInput.length > 0) {
      family.evaluate(conditional);
    }
    double[] prior = priors[branch];
    double[] posterior = posteriors[branch];
    System.arraycopy(logWeights[branch], 0, posterior, 0, weights.length);
    Vectors.addScaled(reference.logPartition(), -1, posterior);
    System.arraycopy(posterior, 0, prior, 0, weights.length);
    Vectors.addScaled(conditional.logPartition(), 1, prior);
    for (int k = 0; k < statistics.length; k++) {
      double[] eta = conditional.eta(k);
      double[] statistic = statistics[k];
      for (int row = 0; row < eta.length; row++) {
        posterior[row] += eta[row] * statistic[row];
      }
    }
    return Double.isFinite(Vectors.dot(weights, prior));
  }

  /**
   * Turns logs into probabilities, and adds each row's log sum to its log-likelihood with a sign.
   */
  private void normalize(double[][] logs, double sign) {
    System.arraycopy(logs[0], 0, maxima, 0, maxima.length);
    for (int branch = 1; branch < logs.length; branch++) {
      double[] column = logs[branch];
      for (int row = 0; row < column.length; row++) {
        maxima[row] = Math.max(maxima[row], column[row]);
      }
    }
    Arrays.fill(totals, 0);
    for (double[] column : logs) {
      Vectors.addScaled(maxima, -1, column);
      BatchMath.exp(1, column, column);
      Vectors.addScaled(column, 1, totals);
    }
    for (double[] column : logs) {
      for (int row = 0; row < column.length; row++) {
        column[row] /= totals[row];
      }
    }
    BatchMath.logFromOneTo(logs.length, totals);
    Vectors.addScaled(totals, sign, rowLogLikelihoods);
    Vectors.addScaled(maxima, sign, rowLogLikelihoods);
  }

  private void computeScores(int branch) {
    double[] prior = priors[branch];
    double[] posterior = posteriors[branch];
    double[] logWeightScore = logWeightScores[branch];
    for (int row = 0; row < prior.length; row++) {
      logWeightScore[row] = weights[row] * (posterior[row] - prior[row]);
    }
    for (int k = 0; k < statistics.length; k++) {
      double[] scores = referenceScores[branch][k];
      double[] statistic = statistics[k];
      double[] means = conditionals[branch].mean(k);
      for (int row = 0; row < scores.length; row++) {
        scores[row] = weights[row] * (posterior[row] * statistic[row] - prior[row] * means[row]);
      }
      if (neighborScores.length > 0) {
        Vectors.addScaled(scores, 1, neighborScores[k]);
      }
      double[] referenceMeans = references[branch].mean(k);
      for (int row = 0; row < scores.length; row++) {
        scores[row] -= logWeightScore[row] * referenceMeans[row];
      }
    }
  }
}
