package org.bdmrf.inference.goodness;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.bdmrf.data.Message;

/**
 * The test of a whole model. Simes' rule combines the variables' dependent tests, so the model is
 * rejected exactly if Benjamini and Hochberg's procedure rejects some variable.
 *
 * @param variables in the network's order
 */
public record GoodnessOfFit(List<VariableFit> variables) {
  public static final double SIGNIFICANCE_LEVEL = 0.05;

  /** The whole model's verdict, by the largest effect size among the rejected variables. */
  public enum Grade {
    UNTESTED(Double.NaN),
    NOT_REJECTED(Double.NaN),
    // Cohen's (1988) conventions for w.
    NEGLIGIBLE_MISFIT(0),
    SMALL_MISFIT(0.1),
    MEDIUM_MISFIT(0.3),
    LARGE_MISFIT(0.5);

    private final double minEffectSize;

    Grade(double minEffectSize) {
      this.minEffectSize = minEffectSize;
    }
  }

  public GoodnessOfFit {
    variables = List.copyOf(variables);
  }

  /** The p-value of the whole model; NaN if no variable is tested. */
  public double computePValue() {
    return Arrays.stream(computeQValues()).filter(q -> !Double.isNaN(q)).min().orElse(Double.NaN);
  }

  /** For each variable, the lowest false discovery rate at which it is rejected, or NaN. */
  public double[] computeQValues() {
    int[] tested =
        IntStream.range(0, variables.size())
            .filter(i -> variables.get(i).isTested())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> variables.get(i).pValue()))
            .mapToInt(i -> i)
            .toArray();
    double[] qValues = new double[variables.size()];
    Arrays.fill(qValues, Double.NaN);
    double lowest = 1;
    for (int rank = tested.length; rank > 0; rank--) {
      lowest = Math.min(lowest, variables.get(tested[rank - 1]).pValue() * tested.length / rank);
      qValues[tested[rank - 1]] = lowest;
    }
    return qValues;
  }

  /** The rejected variables, largest effect size first. */
  public List<VariableFit> listRejected() {
    double[] qValues = computeQValues();
    return IntStream.range(0, qValues.length)
        .filter(i -> qValues[i] <= SIGNIFICANCE_LEVEL)
        .mapToObj(variables::get)
        .sorted(Comparator.comparingDouble(VariableFit::effectSize).reversed())
        .toList();
  }

  public Grade computeGrade() {
    List<VariableFit> rejected = listRejected();
    if (rejected.isEmpty()) {
      return variables.stream().anyMatch(VariableFit::isTested)
          ? Grade.NOT_REJECTED
          : Grade.UNTESTED;
    }
    return Arrays.stream(Grade.values())
        .filter(grade -> grade.minEffectSize <= rejected.getFirst().effectSize())
        .toList()
        .getLast();
  }

  /** The verdict, with its yardstick. */
  public Message summarize() {
    List<VariableFit> rejected = listRejected();
    Grade grade = computeGrade();
    if (rejected.isEmpty()) {
      return grade == Grade.UNTESTED
          ? Message.of("Test of fit: no variable can be tested.")
          : Message.of("Test of fit: not rejected at 5%% (p = %.2g).", computePValue());
    }
    return Message.of(
        "Test of fit: %s in %d of %d tested variables (p = %.2g), at most w = %.2f, in '%s'. Cohen's w is small from 0.1, medium from 0.3 and large from 0.5.",
        grade.name().toLowerCase(Locale.ROOT).replace('_', ' '),
        rejected.size(),
        variables.stream().filter(VariableFit::isTested).count(),
        computePValue(),
        rejected.getFirst().effectSize(),
        rejected.getFirst().variable());
  }
}
