package org.bdmrf.mixedmarkov.sampled;

import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.relaxation.SweepCost;

/**
 * The initial and maximum run lengths. Their default counts operations and not time, so that
 * results are the same on every machine.
 */
record SweepBudget(int initialSweeps, int maxSweeps, boolean fitsTimeLimit) {
  private static final int MIN_SWEEPS = 256;
  private static final int INITIAL_SWEEPS = 1024;
  private static final int MAX_SWEEPS = 100_000;
  // The lookups to make for each unit of work that the time limit stands for.
  private static final double GIBBS_LOOKUPS = 1 / 3.0;
  private static final double TEMPERED_LOOKUPS = 1 / 15.0;

  static SweepBudget forGibbs(Posterior posterior, SamplingSettings settings) {
    SweepCost cost = SweepCost.of(posterior);
    return of(
        settings, GIBBS_LOOKUPS / settings.chains() / (cost.singleUpdates() + cost.blockMoves()));
  }

  static SweepBudget forAnnealing(Posterior posterior, SamplingSettings settings, int runs) {
    return of(settings, TEMPERED_LOOKUPS / runs / SweepCost.of(posterior).singleUpdates());
  }

  private static SweepBudget of(SamplingSettings settings, double sweepsPerWork) {
    if (settings.sweeps().isPresent()) {
      return new SweepBudget(settings.sweeps().getAsInt(), settings.sweeps().getAsInt(), true);
    }
    double sweepsInBudget = sweepsPerWork * settings.estimateWork();
    int maxSweeps = (int) Math.clamp(sweepsInBudget, MIN_SWEEPS, MAX_SWEEPS);
    return new SweepBudget(
        maxSweeps < 2 * INITIAL_SWEEPS ? maxSweeps : INITIAL_SWEEPS,
        maxSweeps,
        sweepsInBudget >= MIN_SWEEPS);
  }

  /** The next length to try, for an answer whose variance is this many times too large. */
  int computeNextLength(int sweeps, double varianceRatio) {
    return (int) Math.min(maxSweeps, sweeps * Math.max(2, 1.3 * varianceRatio));
  }
}
