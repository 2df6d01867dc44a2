package org.bdmrf.inference.evidence;

import org.bdmrf.inference.selection.PairTests;
import org.bdmrf.numerics.ChiSquare;

/**
 * A pair's unshrunk estimate. An effect is ±√-ln(1 - ρ²) for a strength ρ: on that scale the root
 * of a likelihood ratio is the effect over its standard error.
 *
 * @param unit the effect that corresponds to a χ² statistic of 1; usually the standard error
 * @param orientation what the z-score is multiplied by so that no coding of the variables changes
 *     it; 0 if unknown
 */
record PairEffect(
    PairTests.PairTest test,
    double effect,
    double standardError,
    double unit,
    int degreesOfFreedom,
    int orientation) {
  /** Each one-sided test of equivalence is at 5% (Schuirmann, 1987). */
  private static final double EQUIVALENCE_Z_SCORE = 1.645;

  static double toEffect(double strength) {
    return Math.copySign(
        Math.sqrt(-Math.log(Math.max(1 - strength * strength, Math.ulp(1.0)))), strength);
  }

  static double toStrength(double effect) {
    return Math.copySign(Math.sqrt(-Math.expm1(-effect * effect)), effect);
  }

  StrengthPrior.Observation toObservation() {
    double zScore = Math.max(0, ChiSquare.toZScore(effect / unit, degreesOfFreedom));
    return new StrengthPrior.Observation(
        Math.copySign(zScore, effect) * (orientation < 0 ? -1 : 1), orientation != 0);
  }

  /** The strength at a true z-score, given in the orientation of {@link #toObservation}. */
  double computeStrength(double zScore) {
    if (degreesOfFreedom == 1) {
      return toStrength(unit * (orientation < 0 ? -zScore : zScore));
    }
    double noncentrality =
        ChiSquare.toStatistic(Math.abs(zScore), degreesOfFreedom)
            - ChiSquare.toStatistic(0, degreesOfFreedom);
    return toStrength(unit * Math.sqrt(noncentrality));
  }

  double computeStrengthError() {
    return standardError * Math.exp(-effect * effect);
  }

  /**
   * The root of a χ² with noncentrality λ has a mean near √(λ + df - 1), and a variance below 1.
   */
  boolean isNegligible(double negligibleStrength) {
    double bound = toEffect(negligibleStrength) / standardError;
    return Math.abs(effect) / standardError + EQUIVALENCE_Z_SCORE
        < Math.sqrt(bound * bound + degreesOfFreedom - 1);
  }
}
