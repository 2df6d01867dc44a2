package org.bdmrf.families.finite;

import java.util.Optional;
import org.bdmrf.numerics.Vectors;

/**
 * Chooses an ordinal's scores. Normal scores suit a rating that cuts up a hidden Gaussian. A count
 * whose rate the neighbors multiply needs its own values, or its misfit links it falsely to all
 * that share those neighbors.
 */
final class OrdinalScores {
  /** The fractions of the way from the first scores to the values that are tried. */
  private static final double[] BLENDS = {0.5, 1};

  /**
   * The gain in log-likelihood that other scores must bring: a likelihood ratio test at about 1%.
   */
  private static final double CLEAR_GAIN = 3;

  /** Above this correlation the two scorings are as good as one. */
  private static final double ALIKE = 0.98;

  /** Values closer than this many standard deviations would make scores that do not ascend. */
  private static final double MIN_SPACING = 1e-9;

  private OrdinalScores() {}

  /** The fit of scores nearer to the values, if it is clearly the better. */
  static Optional<BinnedContingencyTable.Fit> findBetterScores(
      BinnedContingencyTable table, double[] scores, double[] values) {
    Optional<BinnedContingencyTable.Fit> best = Optional.empty();
    double[] proportions = table.gradeProportions();
    double[] spaced = standardize(values, proportions);
    if (!isAscending(spaced)
        || covariance(standardize(scores, proportions), spaced, proportions) > ALIKE) {
      return best;
    }
    double needed = table.fit(scores).logLikelihood() + CLEAR_GAIN;
    for (double blend : BLENDS) {
      double[] blended = new double[scores.length];
      for (int k = 0; k < blended.length; k++) {
        blended[k] = (1 - blend) * scores[k] + blend * spaced[k];
      }
      BinnedContingencyTable.Fit fit = table.fit(standardize(blended, proportions));
      if (fit.logLikelihood() > needed) {
        needed = fit.logLikelihood();
        best = Optional.of(fit);
      }
    }
    return best;
  }

  private static boolean isAscending(double[] scores) {
    for (int k = 1; k < scores.length; k++) {
      if (!(scores[k] - scores[k - 1] > MIN_SPACING)) {
        return false;
      }
    }
    return true;
  }

  private static double[] standardize(double[] numbers, double[] amounts) {
    double[] proportions = Proportions.of(amounts);
    double mean = Vectors.dot(numbers, proportions);
    double[] centered = new double[numbers.length];
    for (int k = 0; k < centered.length; k++) {
      centered[k] = numbers[k] - mean;
    }
    double deviation = Math.sqrt(covariance(centered, centered, proportions));
    for (int k = 0; k < centered.length; k++) {
      centered[k] /= deviation;
    }
    return centered;
  }

  private static double covariance(double[] centered, double[] others, double[] proportions) {
    double sum = 0;
    for (int k = 0; k < proportions.length; k++) {
      sum += proportions[k] * centered[k] * others[k];
    }
    return sum;
  }
}
