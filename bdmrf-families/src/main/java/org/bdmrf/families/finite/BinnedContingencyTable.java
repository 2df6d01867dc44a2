package org.bdmrf.families.finite;

import java.util.Arrays;
import org.bdmrf.family.Support;
import org.bdmrf.numerics.Vectors;

/**
 * Rows counted by their grade and by a bin of their index u, which gives the maximum-likelihood
 * base measure w of P(grade k | u) ∝ w[k] exp(b u score[k]), with the slope b free. At each b,
 * iterative scaling matches the grades' shares; the covariance of u and the score then rises with
 * b, so bisection matches that too.
 */
final class BinnedContingencyTable {
  private static final int BINS = 48;

  /** The index is binned out to this many standard deviations. */
  private static final double REACH = 4;

  /** Stops short of separation, at a correlation of about 0.9 between index and score. */
  private static final double STEEPEST = 5;

  private static final int HALVINGS = 8;
  private static final int SCALINGS = 20;

  /** Keeps a grade that a resample lacks possible. */
  private static final double MIN_PROPORTION = 1e-6;

  private static final double MIN_WEIGHT = 1e-250;

  /**
   * The weights that go best with some scores.
   *
   * @param product the mean of index × score that they give
   * @param logLikelihood of all the rows
   */
  record Fit(double[] scores, double[] weights, double product, double logLikelihood) {}

  private final double[] gradeProportions;

  /** For each grade, the sum of share × index over its rows. */
  private final double[] gradeIndexes;

  private final double[] binProportions = new double[BINS];
  private final double[] binIndexes = new double[BINS];
  private final double sampleSize;

  /** Takes each row's value, its index at mean 0 and variance 1, and its weight. */
  BinnedContingencyTable(Support.Grades grades, double[] values, double[] index, double[] weights) {
    gradeProportions = new double[grades.values().length];
    gradeIndexes = new double[gradeProportions.length];
    Arrays.fill(gradeProportions, MIN_PROPORTION);
    double[] proportions = Proportions.of(weights);
    double[][] cells = new double[BINS][gradeProportions.length];

    for (int row = 0; row < values.length; row++) {
      double clipped = Math.max(-REACH, Math.min(REACH, index[row]));
      int bin = Math.min(BINS - 1, (int) ((clipped + REACH) / (2 * REACH) * BINS));
      cells[bin][grades.nearest(values[row])] += proportions[row];
      binProportions[bin] += proportions[row];
      binIndexes[bin] += proportions[row] * clipped;
    }
    sampleSize = Arrays.stream(weights).sum();
    for (int bin = 0; bin < BINS; bin++) {
      binIndexes[bin] = binProportions[bin] > 0 ? binIndexes[bin] / binProportions[bin] : 0;
      for (int k = 0; k < gradeProportions.length; k++) {
        gradeProportions[k] += cells[bin][k];
        gradeIndexes[k] += cells[bin][k] * binIndexes[bin];
      }
    }
  }

  double[] gradeProportions() {
    return gradeProportions;
  }

  /** For ascending scores of about variance 1. */
  Fit fit(double[] scores) {
    double observed = Vectors.dot(gradeIndexes, scores);
    double slope = STEEPEST / 2;
    Fit fit = matchProportions(scores, slope);
    for (int halving = 2; halving <= HALVINGS; halving++) {
      slope += Math.scalb(fit.product() < observed ? STEEPEST : -STEEPEST, -halving);
      fit = matchProportions(scores, slope);
    }
    return fit;
  }

  private Fit matchProportions(double[] scores, double slope) {
    double[] logWeights = createInitialLogWeights(scores, slope);
    double[][] chances = new double[BINS][scores.length];
    double logLikelihood = slope * Vectors.dot(gradeIndexes, scores);
    for (int bin = 0; bin < BINS; bin++) {
      for (int k = 0; k < scores.length; k++) {
        chances[bin][k] = logWeights[k] + slope * binIndexes[bin] * scores[k];
      }
      logLikelihood -= binProportions[bin] * exponentiate(chances[bin]);
    }
    double[] factors = new double[scores.length];
    Arrays.fill(factors, 1);
    for (int scaling = 0; scaling < SCALINGS; scaling++) {
      rescale(factors, chances);
    }
    double product = 0;
    for (int bin = 0; bin < BINS; bin++) {
      double total = Vectors.dot(factors, chances[bin]);
      logLikelihood -= binProportions[bin] * Math.log(total);
      for (int k = 0; k < scores.length; k++) {
        product +=
            binProportions[bin]
                * factors[k]
                * chances[bin][k]
                / total
                * binIndexes[bin]
                * scores[k];
      }
    }
    for (int k = 0; k < scores.length; k++) {
      logWeights[k] += Math.log(factors[k]);
    }
    logLikelihood += Vectors.dot(gradeProportions, logWeights);
    exponentiate(logWeights);
    return new Fit(scores, Proportions.of(logWeights), product, sampleSize * logLikelihood);
  }

  /** Midway between two grades' mean indexes, their odds are about those of their shares. */
  private double[] createInitialLogWeights(double[] scores, double slope) {
    double[] logWeights = new double[scores.length];
    for (int k = 1; k < scores.length; k++) {
      double midway =
          (gradeIndexes[k - 1] / gradeProportions[k - 1] + gradeIndexes[k] / gradeProportions[k])
              / 2;
      logWeights[k] =
          logWeights[k - 1]
              + Math.log(gradeProportions[k] / gradeProportions[k - 1])
              - slope * midway * (scores[k] - scores[k - 1]);
    }
    return logWeights;
  }

  private void rescale(double[] factors, double[][] chances) {
    double[] fitted = new double[factors.length];
    for (int bin = 0; bin < BINS; bin++) {
      if (binProportions[bin] > 0) {
        double scale = binProportions[bin] / Vectors.dot(factors, chances[bin]);
        for (int k = 0; k < fitted.length; k++) {
          fitted[k] += scale * chances[bin][k];
        }
      }
    }
    for (int k = 0; k < fitted.length; k++) {
      factors[k] = gradeProportions[k] / fitted[k];
    }
  }

  /** Turns logarithms into positive numbers of which the largest is 1, and returns its log. */
  private static double exponentiate(double[] logs) {
    double largest = Double.NEGATIVE_INFINITY;
    for (double log : logs) {
      largest = Math.max(largest, log);
    }
    for (int k = 0; k < logs.length; k++) {
      logs[k] = Math.max(MIN_WEIGHT, Math.exp(logs[k] - largest));
    }
    return largest;
  }
}
