package org.bdmrf.inference.query;

import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;

/**
 * One variable's distribution given a query's evidence and interventions.
 *
 * @param states its levels or ordinal grades; empty for other variables
 * @param mean in the user's units; NaN for a variable with levels, like the next two
 * @param standardError the Monte Carlo error of the mean, which is 0 where it is exact
 */
public record Marginal(
    String variable,
    List<StateProbability> states,
    double mean,
    double standardDeviation,
    double standardError) {
  /** A state's probability, and its Monte Carlo error. */
  public record StateProbability(String state, double probability, double standardError) {}

  public Marginal {
    states = List.copyOf(states);
  }

  /** The probability of a level or a grade. */
  public double probability(String state) {
    List<String> names = states.stream().map(StateProbability::state).toList();
    int index = Spelling.indexOf(state, names);
    if (index < 0) {
      throw new InputException(
          "'%s' has no state '%s'; its states are %s.", variable, state, names);
    }
    return states.get(index).probability();
  }

  /** The largest standard error, where that of the mean is in standard deviations. */
  double computeMaxError() {
    return Math.max(
        standardDeviation > 0 ? standardError / standardDeviation : 0,
        states.stream().mapToDouble(StateProbability::standardError).max().orElse(0));
  }
}
