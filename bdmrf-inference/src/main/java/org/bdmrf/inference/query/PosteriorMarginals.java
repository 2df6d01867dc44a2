package org.bdmrf.inference.query;

import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.sampling.WeightedSampler;

/** The answer to a query: each variable's marginal, in the model's order. */
public record PosteriorMarginals(
    List<Marginal> variables, WeightedSampler.Method method, List<Diagnostic> diagnostics) {
  public PosteriorMarginals {
    variables = List.copyOf(variables);
    diagnostics = List.copyOf(diagnostics);
  }

  public Marginal get(String variable) {
    return variables.stream()
        .filter(marginal -> marginal.variable().equals(variable))
        .findAny()
        .orElseThrow(
            () -> new InputException("There is no variable '%s'; check its spelling.", variable));
  }

  /** The largest standard error of a probability, or of a mean in standard deviations. */
  public double computeMaxError() {
    return variables.stream().mapToDouble(Marginal::computeMaxError).max().orElse(0);
  }
}
