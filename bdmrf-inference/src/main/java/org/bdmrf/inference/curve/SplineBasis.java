package org.bdmrf.inference.curve;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Family;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.function.Range;

/**
 * The non-linear part of a linear spline in one variable. For the standardized statistic z, each
 * function is |z - knot| less its regression on z, so it adds nothing to the linear term.
 */
public final class SplineBasis {
  /** In standard deviations. The first knot alone detects a U shape. */
  static final double[] TEST_KNOTS = {0, -0.9, 0.9};

  /** A coarse estimate of a strong curve would leave a residual that other variables explain. */
  private static final double[] FINE_KNOTS = {0, -0.5, 0.5, -1, 1, -1.6, 1.6};

  /** From this many rows, over 30 of a normal variable lie beyond each outer fine knot. */
  private static final int MIN_ROWS_FOR_FINE_KNOTS = 600;

  /** Beyond this z-score the functions are constant, and so bounded. */
  private static final double MAX_Z_SCORE = 3;

  /** That of a normal variable's knot at z = 2. Below it, the knot has too few rows on one side. */
  private static final double MIN_VARIANCE = 0.02;

  private record BasisFunction(double knot, double mean, double slope) {
    double apply(double z) {
      return Math.abs(z - knot) - mean - slope * z;
    }
  }

  private final List<BasisFunction> functions = new ArrayList<>();
  private final double mean;
  private final double standardDeviation;
  private final Range zRange;
  private final double[] zScores;

  /** The basis of a variable with one statistic that varies. A binary variable's is empty. */
  SplineBasis(Design design, int variable, double[] knots) {
    Family family = design.family(variable);
    mean = design.scale(variable).mean()[0];
    standardDeviation = design.scale(variable).spread();
    Range range = Range.of(family);
    zRange =
        new Range(
            Math.max(-MAX_Z_SCORE, standardize(range.low())),
            Math.min(MAX_Z_SCORE, standardize(range.high())));
    double[] values = design.data().values().get(variable);
    double[] weights = design.data().weights().values();
    zScores = new double[values.length];
    for (int row = 0; row < values.length; row++) {
      double z = weights[row] > 0 ? standardize(family.statistic(values[row], 0)) : 0;
      zScores[row] = Math.clamp(z, zRange.low(), zRange.high());
    }
    for (double knot : knots) {
      double observed = findNearestZScore(knot, weights);
      if (functions.stream().noneMatch(function -> function.knot() == observed)) {
        addFunction(observed, weights);
      }
    }
  }

  /** The knots for estimates and adjustments. */
  public static double[] chooseKnots(Design design) {
    return design.sampleSize() < MIN_ROWS_FOR_FINE_KNOTS ? TEST_KNOTS : FINE_KNOTS;
  }

  /**
   * The columns of each variable's basis, for {@link Design#withPredictors}. They are computed on
   * access, so that only one variable's are in memory.
   */
  public static List<double[][]> listColumns(Design design, int[] variables, double[] knots) {
    return new AbstractList<>() {
      @Override
      public double[][] get(int index) {
        return new SplineBasis(design, variables[index], knots).computeColumns();
      }

      @Override
      public int size() {
        return variables.length;
      }
    };
  }

  /** The linear combination of the basis, as a function of the statistic. */
  PiecewiseLinear combine(double[] weights) {
    double[] knots =
        DoubleStream.concat(
                DoubleStream.of(zRange.low(), zRange.high()),
                functions.stream().mapToDouble(BasisFunction::knot))
            .map(z -> mean + standardDeviation * z)
            .sorted()
            .toArray();
    return PiecewiseLinear.of(
        knots,
        statistic -> {
          double sum = 0;
          for (int k = 0; k < weights.length; k++) {
            sum += weights[k] * functions.get(k).apply(standardize(statistic));
          }
          return sum;
        });
  }

  private double[][] computeColumns() {
    double[][] columns = new double[functions.size()][zScores.length];
    for (int k = 0; k < columns.length; k++) {
      BasisFunction function = functions.get(k);
      for (int row = 0; row < zScores.length; row++) {
        columns[k][row] = function.apply(zScores[row]);
      }
    }
    return columns;
  }

  private double standardize(double statistic) {
    return (statistic - mean) / standardDeviation;
  }

  /**
   * A knot must lie at an observed value. Between the levels of a rating no row constrains the
   * spline, so its height at a knot there would be arbitrary.
   */
  private double findNearestZScore(double knot, double[] weights) {
    double nearest = Double.POSITIVE_INFINITY;
    double minDistance = Double.POSITIVE_INFINITY;
    for (int row = 0; row < zScores.length; row++) {
      double distance = Math.abs(zScores[row] - knot);
      if ((distance < minDistance || (distance == minDistance && zScores[row] < nearest))
          && weights[row] > 0) {
        nearest = zScores[row];
        minDistance = distance;
      }
    }
    return nearest;
  }

  private void addFunction(double knot, double[] weights) {
    double total = 0;
    double zSum = 0;
    double zSquares = 0;
    double sum = 0;
    double squares = 0;
    double products = 0;
    for (int row = 0; row < zScores.length; row++) {
      double z = zScores[row];
      double distance = Math.abs(z - knot);
      total += weights[row];
      zSum += weights[row] * z;
      zSquares += weights[row] * z * z;
      sum += weights[row] * distance;
      squares += weights[row] * distance * distance;
      products += weights[row] * distance * z;
    }
    double covariance = (products - sum * zSum / total) / total;
    double slope = covariance / ((zSquares - zSum * zSum / total) / total);
    if ((squares - sum * sum / total) / total - slope * covariance >= MIN_VARIANCE) {
      functions.add(new BasisFunction(knot, (sum - slope * zSum) / total, slope));
    }
  }
}
