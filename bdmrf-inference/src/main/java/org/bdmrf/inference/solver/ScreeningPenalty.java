package org.bdmrf.inference.solver;

import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.numerics.ChiSquare;

/**
 * A penalty that keeps nearly every real neighbor, along with some noise for later steps to drop.
 */
public final class ScreeningPenalty {
  private ScreeningPenalty() {}

  /**
   * Two standard errors of a correlation, or more where that would let in more noise predictors
   * than a twentieth of the rows.
   */
  public static Penalty of(Design design) {
    double rows = design.sampleSize();
    double zScore = Math.max(2, ChiSquare.computeCriticalZScore(rows / 20 / design.columns()));
    double penalty = zScore / Math.sqrt(rows);
    return new Penalty(penalty, penalty);
  }
}
