package org.bdmrf.io.mixed;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Spelling;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;

/** Checks that each table of a Bayesian network is a distribution of its scope's last variable. */
final class ConditionalTableCheck {
  /** Allows for probabilities that were rounded to two or three digits. */
  private static final double TOLERANCE = 0.02;

  private ConditionalTableCheck() {}

  /** A note on the tables whose rows do not sum to 1, if there are any. */
  static Optional<Diagnostic> check(MixedMarkovModel network, String source) {
    List<Factor> unnormalized =
        network.factors().stream()
            .filter(factor -> !factor.scope().isEmpty() && !isNormalized(factor, true))
            .toList();
    if (unnormalized.isEmpty()) {
      return Optional.empty();
    }
    List<String> children = unnormalized.stream().map(factor -> factor.labels().getLast()).toList();
    String cause =
        unnormalized.stream().allMatch(factor -> isNormalized(factor, false))
            ? "They would if the child changed slowest, as pgmpy has written UAI files. The answers"
                + " are then wrong: save the network as BIF instead."
            : "That is right if evidence was multiplied into them. Otherwise, check that the child is"
                + " last in its scope and changes fastest.";
    return Optional.of(
        Diagnostic.of(
                Diagnostic.Kind.INPUT_INTERPRETED,
                "%s is a Bayesian network, but the tables of %s have rows that do not sum to 1, and"
                    + " are used as written. %s",
                source,
                Spelling.formatNames(children),
                cause)
            .withVariables(children));
  }

  private static boolean isNormalized(Factor factor, boolean childFastest) {
    double[] weights = factor.tabulate().weights();
    int size = factor.scope().getLast().size();
    double[] sums = new double[weights.length / size];
    for (int cell = 0; cell < weights.length; cell++) {
      sums[childFastest ? cell / size : cell % sums.length] += weights[cell];
    }
    return Arrays.stream(sums).allMatch(sum -> Math.abs(sum - 1) <= TOLERANCE);
  }
}
