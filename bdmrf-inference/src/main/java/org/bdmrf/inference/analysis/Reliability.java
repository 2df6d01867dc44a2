package org.bdmrf.inference.analysis;

import java.io.Serializable;

/**
 * How often levels occur, by the probability that the model gave them, in tenths. Intercepts match
 * a level's overall frequency whatever else is wrong, so this is what shows a misfit. Of two
 * levels, only the second counts.
 *
 * @param fractions of the pairs of a row and a level, those that fall in each tenth
 * @param predicted their mean probability, or 0 if there are none
 * @param observed the fraction of them in which the level occurred, or 0 if there are none
 */
public record Reliability(double[] fractions, double[] predicted, double[] observed)
    implements Serializable {
  /** That of a variable without levels. */
  public static final Reliability NONE =
      new Reliability(new double[0], new double[0], new double[0]);

  private static final int BINS = 10;

  /** Takes each level's probability in each row, the rows' levels, and weights that sum to 1. */
  static Reliability of(double[][] probabilities, double[] levels, double[] weights) {
    double[] fractions = new double[BINS];
    double[] predicted = new double[BINS];
    double[] observed = new double[BINS];
    int first = probabilities.length == 2 ? 1 : 0;
    for (int level = first; level < probabilities.length; level++) {
      for (int row = 0; row < levels.length; row++) {
        double fraction = weights[row] / (probabilities.length - first);
        int bin = Math.min(BINS - 1, (int) (BINS * probabilities[level][row]));
        fractions[bin] += fraction;
        predicted[bin] += fraction * probabilities[level][row];
        observed[bin] += levels[row] == level ? fraction : 0;
      }
    }
    for (int bin = 0; bin < BINS; bin++) {
      if (fractions[bin] > 0) {
        predicted[bin] /= fractions[bin];
        observed[bin] /= fractions[bin];
      }
    }
    return new Reliability(fractions, predicted, observed);
  }

  /** The mean absolute difference between predicted probability and observed frequency. */
  public double error() {
    double sum = 0;
    for (int bin = 0; bin < fractions.length; bin++) {
      sum += fractions[bin] * Math.abs(observed[bin] - predicted[bin]);
    }
    return sum;
  }
}
