package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.model.Model;
import org.bdmrf.numerics.Vectors;

/**
 * A component's parameters of its {@link MatchedStatistics}, and the factor that caps each
 * variable's weights.
 */
final class CalibrationState {
  /** The smallest multiplier of one step, for weights that still have over half their size. */
  private static final double MIN_STEP = 0.88;

  private static final double MIN_FACTOR = 1e-12;

  private final BlockComponent component;
  private final ComponentData data;
  private final double[] factors;

  private MatchedStatistics.Scope scope = MatchedStatistics.Scope.MEANS;
  private MatchedStatistics statistics;
  private double[] parameters;

  CalibrationState(BlockComponent component, ComponentData data) {
    this.component = component;
    this.data = data;
    factors = new double[data.means().length];
    Arrays.fill(factors, 1);
    statistics = new MatchedStatistics(component, data, scope);
    parameters = new double[statistics.size()];
  }

  MatchedStatistics.Scope getScope() {
    return scope;
  }

  /** The scope must not narrow. The parameters of further statistics start at zero. */
  void setScope(MatchedStatistics.Scope wider) {
    scope = wider;
    statistics = new MatchedStatistics(component, data, scope);
    parameters = Arrays.copyOf(parameters, statistics.size());
  }

  MatchedStatistics getStatistics() {
    return statistics;
  }

  double getFactor(int variable) {
    return factors[variable];
  }

  /** The backing array of the parameters of {@link #getStatistics}, which start at zero. */
  double[] getParameters() {
    return parameters;
  }

  void setParameters(double[] parameters) {
    this.parameters = parameters;
  }

  /** Adds a vector to the intercept of an adjustable variable. */
  void shiftIntercept(int variable, double[] shift) {
    for (int k = 0; k < shift.length; k++) {
      parameters[statistics.findMean(variable, k)] += shift[k];
    }
  }

  Correction toCorrection() {
    return statistics.toCorrection(parameters);
  }

  /** The model with the current corrections. */
  Factorization applyTo(Model model) {
    return new Factorization(toCorrection().applyTo(model));
  }

  boolean hasHalvedFactor() {
    return Arrays.stream(factors).anyMatch(factor -> factor <= 0.5);
  }

  /** Those of the variables whose factors are above the minimum. */
  int[] findReducible(BitSet variables) {
    return variables.stream().filter(variable -> factors[variable] > MIN_FACTOR).toArray();
  }

  /**
   * Multiplies a factor by the target, or by the step limit if that is larger. Steps grow, since
   * weights that still fail at half their size can be too large by many orders of magnitude.
   */
  void reduceFactor(int variable, double target) {
    multiplyFactor(variable, Math.max(computeStepLimit(variable), target));
  }

  /** A larger step, for weights so strong that no intercept moves the variable. */
  void halveFactor(int variable) {
    multiplyFactor(variable, Math.min(0.5, computeStepLimit(variable)));
  }

  private double computeStepLimit(int variable) {
    return MIN_STEP * Math.min(1, 2 * factors[variable]);
  }

  private void multiplyFactor(int variable, double multiplier) {
    factors[variable] = Math.max(MIN_FACTOR, factors[variable] * multiplier);
    Arrays.stream(statistics.findEdgesOf(variable)).forEach(edge -> parameters[edge] *= multiplier);
    if (factors[variable] <= 0.5) {
      resetShift(variable);
    }
    // A shift's bounds hold only for the weights at the time. Shrinking a curve can raise a linear
    // weight, since the curve's term also corrects the other edges of its response.
    Arrays.stream(component.adjustable()).filter(component::hasLimit).forEach(this::resetShift);
  }

  /**
   * Resets a shift that was estimated under weights that diverged. Eta at the means instead moves
   * toward that of the variable's marginal distribution, in proportion to the shrinkage.
   */
  private void resetShift(int variable) {
    Arrays.stream(statistics.findStatisticsOf(variable)).forEach(index -> parameters[index] = 0);
    if (!component.hasLimit(variable)) {
      Factorization initial = component.factorization();
      double[] marginal = initial.family(variable).naturalParameter(data.means()[variable]);
      double[] atMeans = initial.node(variable).evaluateEta(data.atMeans(initial));
      shiftIntercept(
          variable, MathArrays.scale(1 - factors[variable], Vectors.subtract(marginal, atMeans)));
    }
  }
}
