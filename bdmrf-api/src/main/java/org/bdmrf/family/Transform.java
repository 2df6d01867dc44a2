package org.bdmrf.family;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bdmrf.data.FrequencyTable;

/**
 * An immutable, nondecreasing map from the numbers in a table to the values that a family models.
 * To be saved, it needs the name of a {@link TransformProvider}.
 */
public interface Transform extends Serializable {
  Transform NONE = new Identity();

  /** The name of the provider that builds this transform. */
  String name();

  /** The options from which the provider builds this transform again. */
  FamilyOptions options();

  /** The modeled value, which is not finite outside the transform's domain. */
  double apply(double recorded);

  /** The inverse. It must be defined for any value, since a Gaussian can draw any. */
  double undo(double modeled);

  /** The log of the derivative, which turns a density of modeled values into one of numbers. */
  double computeLogSlope(double recorded);

  /** Leaves numbers as they are. */
  record Identity() implements Transform {
    @Override
    public String name() {
      return "none";
    }

    @Override
    public FamilyOptions options() {
      return FamilyOptions.NONE;
    }

    @Override
    public double apply(double recorded) {
      return recorded;
    }

    @Override
    public double undo(double modeled) {
      return modeled;
    }

    @Override
    public double computeLogSlope(double recorded) {
      return 0;
    }
  }

  /** The natural logarithm. */
  record Logarithm() implements Transform {
    @Override
    public String name() {
      return "log";
    }

    @Override
    public FamilyOptions options() {
      return FamilyOptions.NONE;
    }

    @Override
    public double apply(double recorded) {
      return Math.log(recorded);
    }

    @Override
    public double undo(double modeled) {
      return Math.exp(modeled);
    }

    @Override
    public double computeLogSlope(double recorded) {
      return -Math.log(recorded);
    }
  }

  /**
   * Replaces a number by its quantile in the standard normal distribution. Knot k has the recorded
   * number values[k], is modeled as scores[k], and owns the modeled range from[k] to to[k], so ties
   * come back as ties. Between knots the map is linear, and beyond them constant.
   *
   * @param whole whether recorded numbers are whole
   */
  record NormalScores(double[] values, double[] scores, double[] from, double[] to, boolean whole)
      implements Transform {
    /**
     * Slopes span this many knots each way, since the differences between single values are noisy.
     */
    private static final int SLOPE_KNOTS = 3;

    @Override
    public String name() {
      return "normal-scores";
    }

    /** Omits the infinite ends: the first knot owns all below it, and the last all above. */
    @Override
    public FamilyOptions options() {
      Map<String, Object> options = new LinkedHashMap<>();
      options.put("whole", whole);
      options.put("values", Arrays.stream(values).boxed().toList());
      options.put("scores", Arrays.stream(scores).boxed().toList());
      options.put("from", Arrays.stream(from, 1, from.length).boxed().toList());
      options.put("to", Arrays.stream(to, 0, to.length - 1).boxed().toList());
      return new FamilyOptions(options);
    }

    @Override
    public double computeLogSlope(double recorded) {
      int k = new Support.Grades(values).nearest(recorded);
      int low = Math.max(0, k - SLOPE_KNOTS);
      int high = Math.min(values.length - 1, k + SLOPE_KNOTS);
      return Math.log((scores[high] - scores[low]) / (values[high] - values[low]));
    }

    @Override
    public double apply(double recorded) {
      int k = FrequencyTable.findFloorIndex(values, recorded);
      if (recorded <= values[k] || k == values.length - 1) {
        return scores[k];
      }
      return interpolate(recorded, values[k], values[k + 1], scores[k], scores[k + 1]);
    }

    @Override
    public double undo(double modeled) {
      int k = FrequencyTable.findFloorIndex(from, modeled);
      if (modeled <= to[k] || k == values.length - 1) {
        return values[k];
      }
      double recorded = interpolate(modeled, to[k], from[k + 1], values[k], values[k + 1]);
      return whole ? Math.rint(recorded) : recorded;
    }

    private static double interpolate(double x, double x0, double x1, double y0, double y1) {
      return y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
    }
  }
}
