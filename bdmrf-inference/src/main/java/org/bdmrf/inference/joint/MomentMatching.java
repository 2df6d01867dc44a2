package org.bdmrf.inference.joint;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.numerics.Vectors;

/**
 * Moves a component's parameters toward the maximum of the joint likelihood, where the {@link
 * MatchedStatistics} have the data's means: stochastic approximation on persistent Gibbs chains
 * (Younes, 1989), with a fraction of a Newton step after every sweep. The estimate is the
 * parameters' average (Polyak and Juditsky, 1992).
 */
final class MomentMatching {
  /** The fraction of a Newton step that is kept until the parameters have settled. */
  private static final double INITIAL_GAIN = 0.2;

  /** The same afterward. Larger steps push chains out of rare states, which biases the average. */
  private static final double FINAL_GAIN = 0.05;

  /**
   * The fraction that applies to the next sweep only. It damps oscillation where chains are slow.
   */
  private static final double PROPORTIONAL_GAIN = 0.1;

  /** The trust region: the largest variance of a full step's change in log density. */
  private static final double MAX_STEP_VARIANCE = 4;

  /** The largest shift, as a fraction of the distance from the most extreme eta to its limit. */
  private static final double MAX_LIMIT_FRACTION = 0.5;

  private final ColumnSampler sampler;
  private final MatchedStatistics statistics;
  private final int chainCount;
  private final double[] targets;
  private final double[] maxErrors;
  private final InformationMatrix information;

  /** By index, the range of each parameter that has one. */
  private final Map<Integer, Range> bounds = new HashMap<>();

  private final double[] integral;
  private final double[] parameters;
  private double gain = INITIAL_GAIN;

  /** Starts from the state's parameters, which must be the sampler's. */
  MomentMatching(
      ColumnSampler sampler,
      BlockComponent component,
      ComponentData data,
      CalibrationState state,
      int chainCount) {
    this.sampler = sampler;
    this.chainCount = chainCount;
    statistics = state.getStatistics();
    targets = data.computeMeans(statistics);
    maxErrors = MathArrays.scale(2, statistics.computeBounds());
    information = new InformationMatrix(component, data, state, targets, chainCount);
    integral = state.getParameters().clone();
    parameters = integral.clone();
    Factorization current = sampler.partition().model();
    for (int variable : component.adjustable()) {
      for (int k = 0; component.hasLimit(variable) && k < data.means()[variable].length; k++) {
        int index = statistics.findMean(variable, k);
        bounds.put(index, computeBounds(current, variable, k, parameters[index]));
      }
    }
  }

  /** Tells whether the parameters are near their solution, so that steps should be small. */
  void setSettled(boolean isSettled) {
    gain = isSettled ? FINAL_GAIN : INITIAL_GAIN;
  }

  /** The parameters of the next sweep. Callers must not modify them. */
  double[] getParameters() {
    return parameters;
  }

  /** Takes a step from the chains' current states, and gives the sampler the new parameters. */
  void updateParameters(ChainEnsemble ensemble) {
    double[] gradient = Vectors.subtract(targets, ensemble.computeMeans(statistics));
    // Chains that diverged would otherwise decide the step alone, or make it NaN.
    for (int i = 0; i < gradient.length; i++) {
      gradient[i] =
          Double.isNaN(gradient[i])
              ? 0
              : Math.max(-maxErrors[i], Math.min(maxErrors[i], gradient[i]));
    }
    double[] step = information.solve(gradient);
    double limit = MAX_STEP_VARIANCE * (1 + (double) gradient.length / chainCount);
    double excess = Vectors.dot(step, gradient) / limit;
    if (Double.isFinite(excess)) {
      double length = 1 / Math.sqrt(Math.max(1, excess));
      Vectors.addScaled(step, gain * length, integral);
      System.arraycopy(integral, 0, parameters, 0, integral.length);
      Vectors.addScaled(step, PROPORTIONAL_GAIN * length, parameters);
      bounds.forEach((index, range) -> {
        integral[index] = Math.clamp(integral[index], range.low(), range.high());
        parameters[index] = Math.clamp(parameters[index], range.low(), range.high());
      });
      sampler.setParameters(parameters);
    }
  }

  /**
   * The shifts of an intercept that keep eta well inside its limits, so that the model still
   * normalizes. A margin of the distance before any shift stays unused, or repeated runs would
   * halve it down to rounding.
   */
  private static Range computeBounds(
      Factorization model, int variable, int component, double shift) {
    Tails tails = model.family(variable).tails(component);
    Range eta = Normalizability.boundEta(model, variable, component);
    double below =
        Double.isFinite(tails.lowestEta()) ? eta.low() - tails.lowestEta() : Double.MAX_VALUE;
    double above =
        Double.isFinite(tails.highestEta()) ? tails.highestEta() - eta.high() : Double.MAX_VALUE;
    return new Range(shift - boundChange(below, -shift), shift + boundChange(above, shift));
  }

  private static double boundChange(double distance, double shift) {
    double unused = DomainConstraint.MARGIN * (distance + shift);
    double change = Math.min(MAX_LIMIT_FRACTION * distance, distance - unused);
    return change > 0 ? change : 0;
  }
}
