package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.random.RandomGenerator;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.numerics.Vectors;

/**
 * Draws from a family of two levels by comparing its log odds with a logistic variate. A table
 * brackets that variate, so only one draw in a thousand takes a logarithm.
 */
record BernoulliSampler(double lowStatistic, double statisticRange, double baseLogOdds)
    implements Serializable {
  private static final int BIN_COUNT = 1024;
  private static final double[] LOGITS = new double[BIN_COUNT + 1];

  static {
    for (int bin = 0; bin <= BIN_COUNT; bin++) {
      LOGITS[bin] = logit((double) bin / BIN_COUNT);
    }
  }

  BernoulliSampler(ScalarFamily family) {
    this(
        family.statistic(0),
        family.statistic(1) - family.statistic(0),
        family.logBaseMeasure(1) - family.logBaseMeasure(0));
  }

  /** The index of a level. */
  int drawLevel(double eta, RandomGenerator random) {
    double logOdds = baseLogOdds + statisticRange * eta;
    double uniform = random.nextDouble();
    int bin = (int) (uniform * BIN_COUNT);
    int exceedsLowerBound = Vectors.extractSignBit(LOGITS[bin] - logOdds);
    int exceedsUpperBound = Vectors.extractSignBit(LOGITS[bin + 1] - logOdds);
    return exceedsLowerBound == exceedsUpperBound
        ? exceedsUpperBound
        : Vectors.extractSignBit(logit(uniform) - logOdds);
  }

  private static double logit(double probability) {
    return Math.log(probability / (1 - probability));
  }
}
