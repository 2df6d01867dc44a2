package org.bdmrf.inference.survival;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.solver.CoxRegression;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.RoundNumbers;

/** Turns each censored outcome's regression into hazard ratios in its parents' own units. */
public final class HazardRatios {
  /** With this many degrees of freedom, t's quantiles are the normal's to six digits. */
  private static final double MAX_DEGREES_OF_FREEDOM = 1e7;

  /** Where a parent orders all the events, an interval has no limit that a double can hold. */
  private static final double MAX_LOG_RATIO = Math.log(1e300);

  /** Two values on a family's scale. */
  private record Comparison(String label, double value, double reference) {}

  private HazardRatios() {}

  /** By outcome and then by parent, covariates first. Takes one fit for each node. */
  public static List<HazardRatio> estimate(NodewiseProblem problem, List<NodeFit> fits) {
    Design design = problem.design();
    List<HazardRatio> ratios = new ArrayList<>();
    for (NodeFit fit : fits) {
      if (design.family(fit.node()) instanceof CensoredFamily && fit.predictors().length > 0) {
        CoxRegression regression = new CoxRegression(problem.workspace().matrix(), fit);
        for (int parent : fit.predictors()) {
          for (Comparison comparison : listComparisons(design, parent)) {
            ratios.add(
                createRatio(
                    design.graph().variable(parent).name(),
                    design.graph().variable(fit.node()).name(),
                    comparison.label(),
                    regression.estimateContrast(parent, comparison.value(), comparison.reference()),
                    problem.imputedData().varianceInflation(parent, fit.node())));
          }
        }
      }
    }
    return ratios;
  }

  private static HazardRatio createRatio(
      String from, String to, String label, CoxRegression.Contrast contrast, double inflation) {
    double estimate = contrast.estimate();
    double error = Math.sqrt(contrast.variance() * inflation);
    TDistribution t =
        new TDistribution(null, Math.min(contrast.degreesOfFreedom(), MAX_DEGREES_OF_FREEDOM));
    double margin = t.inverseCumulativeProbability(0.975) * error;
    return new HazardRatio(
        from,
        to,
        label,
        toRatio(estimate),
        toRatio(estimate - margin),
        toRatio(estimate + margin),
        error,
        error > 0 ? 2 * t.cumulativeProbability(-Math.abs(estimate) / error) : Double.NaN);
  }

  private static double toRatio(double logRatio) {
    return Math.exp(Math.clamp(logRatio, -MAX_LOG_RATIO, MAX_LOG_RATIO));
  }

  /**
   * Each level with the first; one unit where the log hazard is linear and the values span it;
   * otherwise the quartiles.
   */
  private static List<Comparison> listComparisons(Design design, int parent) {
    Variable variable = design.graph().variable(parent);
    Family family = variable.family();
    List<String> levels = family.levels();
    FrequencyTable table =
        FrequencyTable.of(design.data().values().get(parent), design.data().weights().values());
    double[] values = table.values();
    if (!levels.isEmpty()) {
      int[] present =
          IntStream.range(0, values.length)
              .filter(index -> table.counts()[index] > 0)
              .map(index -> (int) values[index])
              .toArray();
      return Arrays.stream(present)
          .skip(1)
          .mapToObj(level ->
              new Comparison(
                  levels.get(level) + " vs " + levels.get(present[0]), level, present[0]))
          .toList();
    }
    boolean isLinear =
        variable.transform() instanceof Transform.Identity
            && family.dimension() == 1
            && values[values.length - 1] - values[0] >= 1
            && Arrays.stream(values).allMatch(value -> family.statistic(value, 0) == value);
    return List.of(isLinear ? new Comparison("per unit", 1, 0) : compareQuartiles(variable, table));
  }

  /** Where one value fills both quartiles, the median of the other values stands in for one. */
  private static Comparison compareQuartiles(Variable variable, FrequencyTable table) {
    double[] counts = table.counts().clone();
    int first = findQuantile(counts, 0.25);
    int second = findQuantile(counts, 0.75);
    if (first == second) {
      counts[first] = 0;
      second = findQuantile(counts, 0.5);
    }
    Transform transform = variable.transform();
    double low = transform.undo(table.values()[Math.min(first, second)]);
    double high = transform.undo(table.values()[Math.max(first, second)]);
    // Rounded, since a quartile can be an individual's value.
    double step = RoundNumbers.floorStep(Math.max((high - low) / 10, Double.MIN_NORMAL));
    double reference = RoundNumbers.round(low, step, RoundingMode.CEILING);
    double value = RoundNumbers.round(high, step, RoundingMode.FLOOR);
    return new Comparison(
        NumberColumn.format(value) + " vs " + NumberColumn.format(reference),
        transform.apply(value),
        transform.apply(reference));
  }

  private static int findQuantile(double[] counts, double fraction) {
    double remaining = fraction * Arrays.stream(counts).sum();
    int index = 0;
    while (index < counts.length - 1 && counts[index] < remaining) {
      remaining -= counts[index++];
    }
    return index;
  }
}
