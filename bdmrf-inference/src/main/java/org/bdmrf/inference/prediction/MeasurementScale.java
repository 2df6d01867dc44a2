package org.bdmrf.inference.prediction;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;
import org.bdmrf.model.Variable;

/** The mapping between the numbers in a table and the values that a family models. */
final class MeasurementScale {
  /** Among numbers that are not integers, a knot with this standard normal probability is a tie. */
  private static final double MIN_TIE_PROBABILITY = 0.04;

  /** Over so short an interval the standard normal density is as good as constant. */
  private static final double MIN_INTERVAL_WIDTH = 1e-6;

  private static final double SQRT_TWO = Math.sqrt(2);

  private MeasurementScale() {}

  /** The recorded number that the transform took to a value. */
  static double of(Transform transform, double value) {
    if (!(transform instanceof Transform.NormalScores knots)) {
      return transform.undo(value);
    }
    int k = FrequencyTable.findFloorIndex(knots.scores(), value);
    double[] values = knots.values();
    if (value <= knots.scores()[k] || k == values.length - 1) {
      return values[k];
    }
    double fraction = (value - knots.scores()[k]) / (knots.scores()[k + 1] - knots.scores()[k]);
    double recorded = values[k] + fraction * (values[k + 1] - values[k]);
    return knots.whole() ? Math.rint(recorded) : recorded;
  }

  /** The number nearest to a mean that the variable's column could hold. */
  static double roundToSupport(Variable variable, double mean) {
    if (variable.transform() instanceof Transform.NormalScores knots) {
      int k = FrequencyTable.findFloorIndex(knots.values(), mean);
      if (!hasRangeAbove(knots, k) || mean < knots.values()[0]) {
        return knots.values()[findNearestIndex(knots.values(), mean)];
      }
      return knots.whole() ? Math.rint(mean) : mean;
    }
    if (!(variable.transform() instanceof Transform.Identity)) {
      return mean;
    }
    Support support = variable.family().support();
    if (support instanceof Support.Grades grades) {
      return grades.values()[findNearestIndex(grades.values(), mean)];
    }
    return support instanceof Support.Counts ? Math.rint(mean) : mean;
  }

  /** Whether a recorded number has a probability under normal scores, rather than a density. */
  static boolean isDiscrete(Transform.NormalScores knots, double recorded) {
    if (knots.whole() || knots.values().length == 1) {
      return true;
    }
    int k = Arrays.binarySearch(knots.values(), recorded + 0.0);
    // The first test avoids the error function for the many narrow knots.
    return k >= 0
        && knots.to()[k] - knots.from()[k] > 2.5 * MIN_TIE_PROBABILITY
        && logNormalInterval(knots.from()[k], knots.to()[k]) > Math.log(MIN_TIE_PROBABILITY);
  }

  /**
   * The log probability that a Gaussian is recorded as a number. One that the transform never gives
   * back, having not been seen, has the nearest knot's probability divided by the distance to it.
   */
  static double logProbability(
      Transform.NormalScores knots, double recorded, double mean, double variance) {
    double[] values = knots.values();
    int k = FrequencyTable.findFloorIndex(values, recorded);
    boolean reachable = recorded == values[k] || (recorded > values[k] && hasRangeAbove(knots, k));
    double number = reachable ? recorded : values[findNearestIndex(values, recorded)];
    double half = knots.whole() ? 0.5 : 0;
    int knot = Arrays.binarySearch(values, number + 0.0);
    double low = half == 0 ? knots.from()[knot] : findThreshold(knots, number - half);
    double high = half == 0 ? knots.to()[knot] : findThreshold(knots, number + half);
    double deviation = Math.sqrt(variance);
    return logNormalInterval((low - mean) / deviation, (high - mean) / deviation)
        - Math.log1p(Math.abs(recorded - number));
  }

  /** The modeled value at which the inverse transform passes a number that is no knot. */
  private static double findThreshold(Transform.NormalScores knots, double number) {
    double[] values = knots.values();
    if (number < values[0] || number >= values[values.length - 1]) {
      return number < values[0] ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    int k = FrequencyTable.findFloorIndex(values, number);
    double fraction = (number - values[k]) / (values[k + 1] - values[k]);
    return knots.to()[k] + fraction * (knots.from()[k + 1] - knots.to()[k]);
  }

  /** log(Φ(high) - Φ(low)), from the scaled error function so that far tails keep their digits. */
  private static double logNormalInterval(double low, double high) {
    if (high - low < MIN_INTERVAL_WIDTH) {
      // Rounding can leave the interval of one count among very many with no width at all.
      double width = Math.max(high - low, Math.ulp(1.0));
      return Math.log(width) - (low * high + Math.log(2 * Math.PI)) / 2;
    }
    if (high < 0) {
      return logNormalInterval(-high, -low);
    }
    double near = low / SQRT_TWO;
    double far = high / SQRT_TWO;
    if (low < 5) {
      return Math.log((Erfc.value(near) - Erfc.value(far)) / 2);
    }
    double upperTail = Erfcx.value(far) * Math.exp(near * near - far * far);
    return Math.log((Erfcx.value(near) - upperTail) / 2) - near * near;
  }

  private static boolean hasRangeAbove(Transform.NormalScores knots, int k) {
    return k + 1 < knots.values().length && knots.to()[k] < knots.from()[k + 1];
  }

  private static int findNearestIndex(double[] ascending, double x) {
    int k = FrequencyTable.findFloorIndex(ascending, x);
    return k + 1 < ascending.length && ascending[k + 1] - x < x - ascending[k] ? k + 1 : k;
  }
}
