package org.bdmrf.inference.goodness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.CovarianceCompletion;

/**
 * The functions of a value and its row whose means a test of fit compares. The nuisance functions
 * come first: they span the scores of the estimated parameters. The tested ones follow: the
 * curvature of the mean, the trend of the variance and, unless the base measure was estimated
 * freely, the dispersion and the skewness.
 */
final class MomentFunctions {
  /** Standardized values level off here, so that no single row decides a test. */
  private static final double BOUND = 3;

  /** Bounds the cost. With more inputs, eta stands for their scores, which is conservative. */
  private static final int MAX_INPUT_COUNT = 16;

  /** For each function, a column of weighted differences by case. The lists are modifiable. */
  record Differences(List<double[]> nuisance, List<double[]> tested) {}

  /** One component's mean in each case, and the center and scale of those. */
  private record Component(int index, double[] means, double meanCenter, double meanScale) {}

  private final Family family;
  private final Moments moments;
  private final int[] rows;
  private final List<double[]> inputs = new ArrayList<>();
  private final List<Component> components;
  private final boolean hasFreeMarginal;
  private final boolean hasEstimatedDispersion;

  /** Takes the row of each case. */
  MomentFunctions(Variable variable, Moments moments, List<double[]> inputs, int[] rows) {
    this.moments = moments;
    this.rows = rows;
    family = variable.family();
    List<Component> all = new ArrayList<>();
    for (int index = 0; index < family.dimension(); index++) {
      all.add(summarizeComponent(index));
    }
    // Of many levels, the one whose probability varies most bounds the cost.
    components =
        family.levels().isEmpty()
            ? all
            : List.of(Collections.max(all, Comparator.comparingDouble(Component::meanScale)));
    if (inputs.size() <= MAX_INPUT_COUNT) {
      this.inputs.addAll(inputs);
    } else {
      components.forEach(component -> this.inputs.add(moments.eta(component.index)));
    }
    hasFreeMarginal =
        !family.levels().isEmpty()
            || family.support() instanceof Support.Grades
            || variable.transform() instanceof Transform.NormalScores;
    hasEstimatedDispersion =
        family instanceof QuadraticFamily quadratic
            ? !quadratic.isVarianceFixed()
            : family instanceof ReshapableFamily reshapable && reshapable.isReshapable();
  }

  /** Each function at the observed values less that at the drawn ones, both the family's own. */
  Differences subtract(double[] observed, double[] drawn, double[] weights) {
    Differences differences = new Differences(new ArrayList<>(), new ArrayList<>());
    for (Component component : components) {
      double[][] columns = subtractPowers(component, observed, drawn, weights);
      differences.nuisance.add(columns[0]);
      for (double[] input : inputs) {
        differences.nuisance.add(multiplyByInput(columns[0], input));
      }
      Collections.addAll(differences.tested, columns[1], columns[2]);
      Collections.addAll(
          hasFreeMarginal ? differences.nuisance : differences.tested, columns[3], columns[4]);
    }
    if (hasEstimatedDispersion) {
      // The score of a Gaussian's variance or a gamma's shape is a multiple of the log base
      // measure.
      double[] column = new double[rows.length];
      for (int i = 0; i < column.length; i++) {
        column[i] =
            weights[i] * (family.logBaseMeasure(observed[i]) - family.logBaseMeasure(drawn[i]));
      }
      differences.nuisance.add(column);
    }
    return differences;
  }

  /**
   * The columns of the statistic, the mean's curvature, the variance's trend, a square and a cube.
   */
  private double[][] subtractPowers(
      Component component, double[] observed, double[] drawn, double[] weights) {
    double[] variances = moments.variance(component.index);
    double meanVariance = component.meanScale * component.meanScale;
    double[][] columns = new double[5][rows.length];
    for (int i = 0; i < rows.length; i++) {
      if (observed[i] == drawn[i]) {
        continue;
      }
      double mean = component.means[i];
      double first = family.statistic(observed[i], component.index);
      double second = family.statistic(drawn[i], component.index);
      double firstResidual = standardize(first - mean, variances[rows[i]]);
      double secondResidual = standardize(second - mean, variances[rows[i]]);
      double index = standardize(mean - component.meanCenter, meanVariance);
      double x = hasFreeMarginal ? first - component.meanCenter : firstResidual;
      double y = hasFreeMarginal ? second - component.meanCenter : secondResidual;
      columns[0][i] = weights[i] * (first - second);
      columns[1][i] = weights[i] * (firstResidual - secondResidual) * index * index;
      columns[2][i] =
          weights[i] * (firstResidual * firstResidual - secondResidual * secondResidual) * index;
      columns[3][i] = weights[i] * (x * x - y * y);
      columns[4][i] = weights[i] * (x * x * x - y * y * y);
    }
    return columns;
  }

  /** The input is taken relative to the first case, so that a large mean costs no precision. */
  private double[] multiplyByInput(double[] column, double[] input) {
    double reference = input[rows[0]];
    double[] products = new double[column.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = column[i] * (input[rows[i]] - reference);
    }
    return products;
  }

  private static double standardize(double deviation, double variance) {
    return variance > 0
        ? deviation / Math.sqrt(variance + deviation * deviation * (1 / (BOUND * BOUND)))
        : 0;
  }

  /** Sums about the first mean, so that a constant is exactly its own center. */
  private Component summarizeComponent(int index) {
    double[] means = CovarianceCompletion.gather(moments.mean(index), rows);
    double sum = 0;
    for (double mean : means) {
      sum += mean - means[0];
    }
    double center = means[0] + sum / means.length;
    double squares = 0;
    for (double mean : means) {
      squares += (mean - center) * (mean - center);
    }
    return new Component(index, means, center, Math.sqrt(squares / means.length));
  }
}
