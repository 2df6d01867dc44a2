package org.bdmrf.family;

/** Finds the natural parameter of a scalar family from its mean, which rises with it. */
final class MeanInversion {
  private static final int DOUBLINGS = 60;
  private static final int HALVINGS = 200;
  private static final double MARGIN = 1e-6;

  private MeanInversion() {}

  static double solve(ScalarFamily family, double targetMean) {
    double mean = clampInside(family.tails(), targetMean);
    double low = family.tails().lowestEta();
    double high = family.tails().highestEta();
    double start = Math.min(Math.max(0, low + 1), high - 1);
    if (Double.isInfinite(low)) {
      low = findBracket(family, mean, start, -1);
    }
    if (Double.isInfinite(high)) {
      high = findBracket(family, mean, start, 1);
    }
    for (int i = 0; i < HALVINGS && Math.nextUp(low) < Math.nextDown(high); i++) {
      double middle = low / 2 + high / 2;
      if (family.mean(middle) < mean) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low / 2 + high / 2;
  }

  /** Moves a mean off a bound, where its eta would be infinite. */
  private static double clampInside(Tails tails, double mean) {
    double margin = MARGIN * Math.min(1, tails.highest() - tails.lowest());
    if (mean <= tails.lowest()) {
      return tails.lowest() + margin;
    }
    return mean >= tails.highest() ? tails.highest() - margin : mean;
  }

  /** Walks from the start in growing steps until the mean is passed. */
  private static double findBracket(ScalarFamily family, double mean, double start, int direction) {
    double step = direction;
    for (int i = 0; i < DOUBLINGS && direction * (family.mean(start + step) - mean) < 0; i++) {
      step *= 2;
    }
    return start + step;
  }
}
