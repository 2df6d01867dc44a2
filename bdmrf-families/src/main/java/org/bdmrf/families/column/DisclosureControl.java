package org.bdmrf.families.column;

import java.math.RoundingMode;
import org.bdmrf.numerics.RoundNumbers;

/**
 * Keeps an individual's number out of a saved family or transform. A model may hold a value that
 * enough cases share, the mean of enough cases (microaggregation), or a coarsely rounded number.
 */
public final class DisclosureControl {
  /** The minimum cell size that statistical offices commonly require of a published table. */
  public static final int MIN_CASE_COUNT = 5;

  /** An integer up to this size is a point of a rating scale or a small count, however rare. */
  private static final int MAX_SCALE_POINT = 20;

  private DisclosureControl() {}

  static boolean isPublishable(double value, double caseCount) {
    return caseCount >= MIN_CASE_COUNT
        || (value == Math.rint(value) && Math.abs(value) <= MAX_SCALE_POINT);
  }

  /**
   * The value if it is publishable, and otherwise a multiple of the largest round step up to {@code
   * maxStep}.
   */
  public static double coarsen(double value, double caseCount, double maxStep, RoundingMode mode) {
    if (isPublishable(value, caseCount) || maxStep < Double.MIN_NORMAL) {
      return value;
    }
    // An integer is a multiple of every round step below 1, and so stays an integer.
    double rounded = RoundNumbers.round(value, RoundNumbers.floorStep(maxStep), mode);
    return Double.isFinite(rounded) ? rounded : value;
  }
}
