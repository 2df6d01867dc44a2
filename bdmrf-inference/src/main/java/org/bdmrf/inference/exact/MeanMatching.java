package org.bdmrf.inference.exact;

import java.util.Arrays;
import java.util.Optional;
import org.bdmrf.family.Family;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.conditional.TabulatedDistribution;
import org.bdmrf.numerics.LogWeights;

/**
 * Intercepts under which finite variables have given means, by iterative proportional fitting on
 * the table of their states.
 *
 * @param shifts by variable, what to add to its intercept
 * @param means by variable, the mean statistics once shifted
 * @param variances by variable, that of its values once shifted; 0 where it is not finite
 */
public record MeanMatching(double[][] shifts, double[][] means, double[] variances) {
  private static final double BUDGET = 2e7;
  private static final int MAX_ITERATIONS = 200;

  /** In standard deviations of a statistic. */
  private static final double TOLERANCE = 0.005;

  /**
   * Matches linked variables, which must have no parents, unless they have too many states to sum
   * over.
   *
   * @param means each variable's mean statistics, in the graph's order
   */
  public static Optional<MeanMatching> of(Factorization model, int[] members, double[][] means) {
    return FiniteEnumeration.of(model, members, new int[0], BUDGET)
        .map(form -> matchMeans(model, form, means));
  }

  private static MeanMatching matchMeans(
      Factorization model, FiniteEnumeration form, double[][] means) {
    double[][] shifts = new double[means.length][];
    Arrays.setAll(shifts, variable -> new double[means[variable].length]);
    double[][] fittedMeans = Arrays.stream(means).map(double[]::clone).toArray(double[][]::new);
    double[] variances = new double[means.length];
    double[] table = form.computeLogWeights(new ModelState(model));
    LogWeights.normalize(table);
    boolean changed = true;
    for (int iteration = 0; changed && iteration < MAX_ITERATIONS; iteration++) {
      changed = false;
      int stride = 1;
      for (int variable : form.variables()) {
        Family family = model.family(variable);
        double[] marginal = new double[SupportValues.enumerate(family).length];
        for (int state = 0; state < table.length; state++) {
          marginal[state / stride % marginal.length] += table[state];
        }
        double[] tilted = marginal.clone();
        for (int component = 0; component < family.dimension(); component++) {
          double step = applyNewtonStep(family, component, tilted, means[variable][component]);
          shifts[variable][component] += step;
          changed |= step != 0;
        }
        for (int state = 0; state < table.length; state++) {
          int digit = state / stride % marginal.length;
          table[state] *= marginal[digit] == 0 ? 1 : tilted[digit] / marginal[digit];
        }
        TabulatedDistribution values =
            new TabulatedDistribution(SupportValues.enumerate(family), tilted);
        Arrays.setAll(fittedMeans[variable], k -> values.mean(value -> family.statistic(value, k)));
        variances[variable] = values.variance(value -> value);
        stride *= marginal.length;
      }
    }
    return new MeanMatching(shifts, fittedMeans, variances);
  }

  /** Takes one bounded Newton step on a marginal, in place, and returns it. */
  private static double applyNewtonStep(
      Family family, int component, double[] marginal, double target) {
    double[] values = SupportValues.enumerate(family);
    TabulatedDistribution distribution = new TabulatedDistribution(values, marginal);
    double mean = distribution.mean(value -> family.statistic(value, component));
    double variance = distribution.variance(value -> family.statistic(value, component));
    if (!(Math.abs(target - mean) > TOLERANCE * Math.sqrt(variance))) {
      return 0;
    }
    double maxStep = 1 / (family.tails(component).highest() - family.tails(component).lowest());
    double step = Math.clamp((target - mean) / variance, -maxStep, maxStep);
    for (int i = 0; i < marginal.length; i++) {
      marginal[i] = Math.log(marginal[i]) + step * family.statistic(values[i], component);
    }
    LogWeights.normalize(marginal);
    return step;
  }
}
