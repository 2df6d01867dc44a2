package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.CovarianceCompletion;
import org.bdmrf.numerics.Vectors;

/**
 * The mean extended BIC of a sample of nodes, each regressed on some factors' scores and on
 * neighbors from forward selection. A node's own column is left out of the scores.
 */
final class DescriptionLength {
  private static final int MAX_NODE_COUNT = 48;

  /** Neighbors come from this many columns, the most correlated with a node given the factors. */
  private static final int MAX_CANDIDATE_COUNT = 48;

  /** A weighted sum of the columns, and each column's covariance with it. */
  private record Score(double[] weights, double[] covariances) {}

  private final double[][] columns;
  private final double sampleSize;

  /** The sampled nodes, and each one's correlations with all columns. */
  private final int[] nodes;

  private final double[][] nodeCorrelations;

  private final List<Score> scores = new ArrayList<>();
  private final Map<Integer, double[]> correlationCache = new HashMap<>();
  private double currentLength = Double.NaN;

  /** The columns must be centered and have norm 1. */
  DescriptionLength(double[][] columns, double sampleSize) {
    this.columns = columns;
    this.sampleSize = sampleSize;
    nodes = new int[Math.min(MAX_NODE_COUNT, columns.length)];
    Arrays.setAll(nodes, i -> i * columns.length / nodes.length);
    nodeCorrelations = new double[nodes.length][columns.length];
  }

  /** Adds a factor if it saves more than the log n that BIC charges for each node's loading. */
  boolean addIfShorter(double[] loadings) {
    if (Double.isNaN(currentLength)) {
      for (int column = 0; column < columns.length; column++) {
        for (int i = 0; i < nodes.length; i++) {
          nodeCorrelations[i][column] = Vectors.dot(columns[nodes[i]], columns[column]);
        }
      }
      currentLength = computeMeanLength();
    }
    double[] sum = ComponentSearch.combine(columns, loadings);
    scores.add(new Score(loadings, ComponentSearch.correlate(columns, sum)));
    double length = computeMeanLength();
    boolean shorter = currentLength - length > Math.log(sampleSize);
    if (shorter) {
      currentLength = length;
    } else {
      scores.removeLast();
    }
    return shorter;
  }

  private double computeMeanLength() {
    double sum = 0;
    for (int i = 0; i < nodes.length; i++) {
      sum += computeLength(nodes[i], nodeCorrelations[i]);
    }
    return sum / nodes.length;
  }

  private double computeLength(int node, double[] correlations) {
    List<double[]> factorRows = whitenScores(node, correlations);
    double[] residual = correlations.clone();
    factorRows.forEach(row -> Vectors.addScaled(row, -row[node], residual));
    int[] candidates = screenCandidates(residual, node);
    List<double[]> rows = new ArrayList<>();
    factorRows.forEach(row -> rows.add(CovarianceCompletion.gather(row, candidates)));
    double[] covariances = CovarianceCompletion.gather(residual, candidates);
    double[] variances = new double[candidates.length];
    Arrays.fill(variances, 1);
    rows.forEach(row -> ForwardSelection.subtractSquares(row, variances));
    double penalty = Math.log(sampleSize * columns.length);
    ForwardSelection regression =
        ForwardSelection.run(
            residual[node],
            covariances,
            variances,
            pivot -> computePartialRow(candidates, pivot, rows),
            sampleSize,
            penalty);
    return sampleSize * Math.log(regression.variance()) + penalty * regression.predictors().length;
  }

  /** The columns' covariances with an orthonormal basis of the scores without the node's column. */
  private List<double[]> whitenScores(int node, double[] correlations) {
    List<double[]> rows = new ArrayList<>();
    for (Score score : scores) {
      double[] weights = score.weights.clone();
      weights[node] = 0;
      double[] row = score.covariances.clone();
      Vectors.addScaled(correlations, -score.weights[node], row);
      for (double[] earlier : rows) {
        Vectors.addScaled(earlier, -Vectors.dot(earlier, weights), row);
      }
      double deviation =
          Math.sqrt(Math.max(ForwardSelection.MIN_VARIANCE, Vectors.dot(row, weights)));
      BatchMath.scale(1 / deviation, row, row);
      rows.add(row);
    }
    return rows;
  }

  private static int[] screenCandidates(double[] covariances, int node) {
    // The largest sizes so far, in ascending order. The node's own is usually one of them.
    double[] largest = new double[MAX_CANDIDATE_COUNT + 1];
    for (double covariance : covariances) {
      double size = Math.abs(covariance);
      for (int rank = 0; rank < largest.length && size > largest[rank]; rank++) {
        largest[Math.max(0, rank - 1)] = largest[rank];
        largest[rank] = size;
      }
    }
    int[] candidates = new int[covariances.length];
    int count = 0;
    for (int i = 0; i < covariances.length; i++) {
      candidates[count] = i;
      count += i != node && Math.abs(covariances[i]) >= largest[0] ? 1 : 0;
    }
    return Arrays.copyOf(candidates, count);
  }

  /** One candidate's covariances with all, given the factors. */
  private double[] computePartialRow(int[] candidates, int pivot, List<double[]> factorRows) {
    double[] cached = getCachedRow(candidates[pivot]);
    for (int other : candidates) {
      if (Double.isNaN(cached[other])) {
        cached[other] = Vectors.dot(columns[candidates[pivot]], columns[other]);
      }
    }
    double[] row = CovarianceCompletion.gather(cached, candidates);
    factorRows.forEach(factor -> Vectors.addScaled(factor, -factor[pivot], row));
    return row;
  }

  /** NaN marks the entries that are not computed yet. */
  private double[] getCachedRow(int column) {
    return correlationCache.computeIfAbsent(
        column,
        _ -> {
          double[] row = new double[columns.length];
          Arrays.fill(row, Double.NaN);
          return row;
        });
  }
}
