package org.bdmrf.mixedmarkov.result;

import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;

/**
 * The distribution of each variable, observed ones included.
 *
 * @param probabilities indexed by variable and then by state
 */
public record Marginals(MixedMarkovModel model, double[][] probabilities, Accuracy accuracy) {
  public double probability(String variable, String state) {
    int index = model.indexOf(variable);
    return probabilities[index][model.stateIndex(index, state)];
  }

  /** What limits an approximate answer; empty for an exact one. */
  public List<Diagnostic> diagnostics() {
    return switch (accuracy) {
      case Accuracy.Exact _ -> List.of();
      case Accuracy.MarkovChains _, Accuracy.ImportanceSampling _ ->
          List.of(
              Diagnostic.of(
                  Diagnostic.Kind.SAMPLING_LIMITATION,
                  "The marginals are sampled, with standard errors of at most %.2g.",
                  maxError()));
      case Accuracy.BeliefPropagation(boolean converged) ->
          List.of(
              Diagnostic.of(
                  converged ? Diagnostic.Kind.SAMPLING_LIMITATION : Diagnostic.Kind.NOT_CONVERGED,
                  "The marginals come from belief propagation, which %s. It has no error estimate,"
                      + " and can be far off where cycles are short and couplings strong.",
                  converged ? "converged" : "did not converge"));
    };
  }

  /** See {@link Accuracy#maxError}. */
  public double maxError() {
    return accuracy.maxError();
  }
}
