package org.bdmrf.families.continuous;

import java.util.Optional;
import org.bdmrf.families.column.ColumnDistribution;

/**
 * Whether a column can be modeled as Gaussian in its own units. Light tails and two humps pass:
 * they are what a strong binary neighbor makes of a variable that is Gaussian given the rest.
 */
final class NormalityScreen {
  private static final double SKEWNESS = 0.5;
  private static final double EXCESS_KURTOSIS = 1;
  private static final double TIED_FRACTION = 0.1;
  private static final int TIED_CELLS = 5;

  /** How far, in standard deviations, an outlier lies beyond a normal sample's usual extreme. */
  private static final double OUTLIER_MARGIN = 1.5;

  /** In standard deviations. */
  private static final double GREATEST_OFFSET = 1e10;

  private NormalityScreen() {}

  /** What calls for normal scores, if anything. A moment must also stand clear of its noise. */
  static Optional<String> computeDeparture(ColumnDistribution shape) {
    double n = shape.size();
    if (shape.modeCount() == shape.size()) {
      return Optional.of("constant");
    }
    if (shape.isWhole()) {
      return Optional.of("whole numbers");
    }
    if (!isWorkable(shape.variance()) || !isResolved(shape.mean(), shape.variance())) {
      return Optional.of("extreme units");
    }
    if (Math.abs(shape.skewness()) > Math.max(SKEWNESS, 3 * Math.sqrt(6 / n))) {
      return Optional.of("skewed");
    }
    if (shape.furthest() > Math.sqrt(2 * Math.log(n)) + OUTLIER_MARGIN) {
      return Optional.of("outliers");
    }
    if (shape.excessKurtosis() > Math.max(EXCESS_KURTOSIS, 4 * Math.sqrt(24 / n))) {
      return Optional.of("heavy tails");
    }
    if (shape.modeCount() > Math.max(TIED_CELLS, TIED_FRACTION * n)) {
      return Optional.of("many ties");
    }
    return Optional.empty();
  }

  /** Whether a model, which is not centred, keeps enough digits of the spread beside the mean. */
  private static boolean isResolved(double mean, double variance) {
    return Math.abs(mean) < GREATEST_OFFSET * Math.sqrt(variance);
  }

  /** Whether a product of two such variances, or of their inverses, is still a double. */
  static boolean isWorkable(double variance) {
    return variance > 1e-150 && variance < 1e150;
  }
}
