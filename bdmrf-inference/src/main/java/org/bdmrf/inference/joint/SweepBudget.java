package org.bdmrf.inference.joint;

/** The work that the calibration of a component may still do, in sweeps of a single chain. */
final class SweepBudget {
  /** The part that is kept for matching the moments after the last shrinkage. */
  private final double reserve;

  private double remaining;

  SweepBudget(double sweepCount) {
    remaining = sweepCount;
    reserve = sweepCount / 2;
  }

  void spend(double sweepCount) {
    remaining -= sweepCount;
  }

  boolean canSpend(double sweepCount) {
    return remaining >= sweepCount;
  }

  /** Whether enough remains to change the weights and match again. */
  boolean hasReserve() {
    return remaining >= reserve;
  }
}
