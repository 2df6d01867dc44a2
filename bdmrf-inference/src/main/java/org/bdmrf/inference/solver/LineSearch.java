package org.bdmrf.inference.solver;

import java.util.function.DoubleSupplier;

/** Step control, which also keeps eta inside a family's natural domain. */
final class LineSearch {
  private static final int MAX_HALVINGS = 50;

  /** The relative error that float columns cause in a loss. */
  private static final double RELATIVE_ROUNDING_ERROR = 2e-7;

  private LineSearch() {}

  static boolean isNoWorse(double objective, double reference) {
    return objective <= reference + RELATIVE_ROUNDING_ERROR * (1 + Math.abs(reference));
  }

  /**
   * Halves the step from some coefficients to the set's until the objective is no worse than it was
   * there, and returns the fraction of the step that is left.
   */
  static double backtrack(
      WorkingSet set, double[] from, double reference, DoubleSupplier objective) {
    double fraction = 1;
    for (int halvings = 0;
        !isNoWorse(objective.getAsDouble(), reference) && fraction > 0;
        halvings++) {
      boolean exhausted = halvings == MAX_HALVINGS;
      fraction = exhausted ? 0 : fraction / 2;
      for (int i = 0; i < from.length; i++) {
        set.coefficients[i] = exhausted ? from[i] : (from[i] + set.coefficients[i]) / 2;
      }
    }
    return fraction;
  }
}
