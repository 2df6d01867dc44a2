package org.bdmrf.inference.comparison;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.replication.Variation;
import org.bdmrf.model.Dataset;

/**
 * The nodes whose edges would differ between groups for want of data. A group says nothing about a
 * variable that is constant in it. It selects fewer edges of a variable that it often misses, while
 * permuted groups miss it equally.
 */
final class UntestedNodes {
  /** Below this ratio of two observed fractions, standard errors differ by over 15%. */
  private static final double MIN_OBSERVED_RATIO = 0.75;

  /** Permuted groups differ by chance too, but seldom by this many standard errors. */
  private static final double MIN_Z_SCORE = 3;

  private record ObservedFraction(double value, double sampleSize) {}

  private final List<String> names;
  private final BitSet constant = new BitSet();
  private final BitSet unequallyObserved = new BitSet();

  /** Takes the data as weighted in each group, and the names of the network's nodes. */
  UntestedNodes(List<Dataset> groups, List<String> names) {
    this.names = names;
    for (int node = 0; node < names.size(); node++) {
      int variable = groups.getFirst().graph().indexOf(names.get(node));
      if (groups.stream().anyMatch(group -> Variation.isConstant(group, variable))) {
        constant.set(node);
      } else {
        unequallyObserved.set(node, isUnequallyObserved(groups, variable));
      }
    }
  }

  BitSet toBitSet() {
    BitSet all = (BitSet) constant.clone();
    all.or(unequallyObserved);
    return all;
  }

  List<Diagnostic> diagnose() {
    List<Diagnostic> diagnostics = new ArrayList<>();
    if (!constant.isEmpty()) {
      diagnostics.add(describe(Diagnostic.Kind.CONSTANT_VARIABLE, "Constant", constant));
    }
    if (!unequallyObserved.isEmpty()) {
      diagnostics.add(
          describe(
              Diagnostic.Kind.RESAMPLING_LIMITATION, "Missing far more often", unequallyObserved));
    }
    return diagnostics;
  }

  private Diagnostic describe(Diagnostic.Kind kind, String cause, BitSet nodes) {
    List<String> variables = nodes.stream().mapToObj(names::get).toList();
    return Diagnostic.of(
            kind,
            "%s in some group, and so in no test: %s.",
            cause,
            Spelling.formatNames(variables))
        .withVariables(variables);
  }

  private static boolean isUnequallyObserved(List<Dataset> groups, int variable) {
    List<ObservedFraction> fractions =
        groups.stream()
            .map(group -> computeObservedFraction(group, variable))
            .sorted(Comparator.comparingDouble(ObservedFraction::value))
            .toList();
    ObservedFraction low = fractions.getFirst();
    ObservedFraction high = fractions.getLast();
    double pooled =
        (low.value * low.sampleSize + high.value * high.sampleSize)
            / (low.sampleSize + high.sampleSize);
    double variance = pooled * (1 - pooled) * (1 / low.sampleSize + 1 / high.sampleSize);
    return low.value < MIN_OBSERVED_RATIO * high.value
        && high.value - low.value > MIN_Z_SCORE * Math.sqrt(variance);
  }

  private static ObservedFraction computeObservedFraction(Dataset group, int variable) {
    double[] values = group.values().get(variable);
    double[] weights = group.weights().values();
    double observed = 0;
    double total = 0;
    for (int row = 0; row < values.length; row++) {
      observed += Double.isNaN(values[row]) ? 0 : weights[row];
      total += weights[row];
    }
    return new ObservedFraction(observed / total, group.weights().sampleSize());
  }
}
