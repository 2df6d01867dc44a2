package org.bdmrf.inference.sampling;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.family.Family;
import org.bdmrf.family.Support;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.exact.ClosedForm;

/** Detects bounded counts whose draws lie at the upper bound of their range. */
final class SaturationDetector {
  private static final double SATURATED_FRACTION = 0.9;
  private static final int DRAW_COUNT = 20;

  /** The slope per count below which a statistic has reached its plateau. */
  private static final double MAX_PLATEAU_SLOPE = 0.25;

  private final Factorization model;
  private final BitSet saturated = new BitSet();

  SaturationDetector(Factorization model) {
    this.model = model;
  }

  /** Estimates the means from a few draws into the state. */
  void recordSaturation(
      int[] variables, ClosedForm form, ModelState state, RandomGenerator random) {
    if (variables.length > 1 && Arrays.stream(variables).anyMatch(this::isBoundedCount)) {
      double[] means = new double[variables.length];
      for (int draw = 0; draw < DRAW_COUNT; draw++) {
        form.draw(state, random);
        Arrays.setAll(means, i -> means[i] + state.value(variables[i]) / DRAW_COUNT);
      }
      recordSaturation(variables, means);
    }
  }

  void recordSaturation(int[] variables, double[] means) {
    for (int i = 0; i < variables.length; i++) {
      if (isBoundedCount(variables[i])
          && isSaturated(model.family(variables[i]), Math.rint(means[i]))) {
        saturated.set(variables[i]);
      }
    }
  }

  List<Diagnostic> diagnostics() {
    if (saturated.isEmpty()) {
      return List.of();
    }
    int[] variables = saturated.stream().toArray();
    return List.of(
        Diagnostic.of(
                Diagnostic.Kind.SAMPLING_LIMITATION,
                "The draws of %s lie at the upper bound of their range, as under strong positive weights among counts. If the data lie lower, fit these columns as 'count' instead.",
                model.formatNames(variables))
            .withVariables(Arrays.stream(variables).mapToObj(model::name).toList()));
  }

  private static boolean isSaturated(Family family, double count) {
    double statistic = family.statistic(count, 0);
    boolean hasMaximum = !family.support().contains(Double.MAX_VALUE);
    return statistic > SATURATED_FRACTION * family.tails().highest()
        && (hasMaximum || family.statistic(count + 1, 0) - statistic <= MAX_PLATEAU_SLOPE);
  }

  private boolean isBoundedCount(int variable) {
    return isBoundedCount(model.family(variable));
  }

  static boolean isBoundedCount(Family family) {
    return family.levels().isEmpty()
        && family.support() instanceof Support.Counts
        && Range.of(family).isBounded();
  }
}
