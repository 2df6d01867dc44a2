package org.bdmrf.mixedmarkov.graph;

import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.model.AddressVariable;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Slot;

/** The distribution of one variable given all the others, indexed by its state. */
public final class LocalCharacteristic {
  private LocalCharacteristic() {}

  /** Equation 2: P(X = state | the rest). */
  public static double[] of(Configuration configuration, String name) {
    double[] logWeights = computeLogWeights(configuration, configuration.model().indexOf(name));
    double[] weights =
        exponentiateRelativeTo(logWeights, Arrays.stream(logWeights).max().orElseThrow(), name);
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }

  /** Equation 3: P(X = state | the rest) / P(X = nil | the rest), for a pointer. */
  public static double[] normalised(Configuration configuration, String name) {
    int variable = configuration.model().indexOf(name);
    if (!(configuration.model().variables().get(variable) instanceof AddressVariable pointer
        && pointer.nil())) {
      throw new InputException(
          "Only a pointer that allows nil has a normalised local characteristic; '%s' is not one.",
          name);
    }
    double[] logWeights = computeLogWeights(configuration, variable);
    return exponentiateRelativeTo(logWeights, logWeights[logWeights.length - 1], name + "=nil");
  }

  private static double[] exponentiateRelativeTo(
      double[] logWeights, double reference, String label) {
    if (reference == Double.NEGATIVE_INFINITY) {
      throw new InputException("The other variables' states leave '%s' with weight 0.", label);
    }
    return Arrays.stream(logWeights).map(log -> Math.exp(log - reference)).toArray();
  }

  private static double[] computeLogWeights(Configuration configuration, int variable) {
    double[] logWeights = new double[configuration.model().size(variable)];
    for (Factor factor : configuration.model().factors()) {
      List<Slot> scope = factor.scope();
      if (scope.stream().anyMatch(slot -> readsVariable(configuration, slot, variable))) {
        int[] states = configuration.resolveArguments(factor);
        for (int state = 0; state < logWeights.length; state++) {
          for (int i = 0; i < states.length; i++) {
            if (readsVariable(configuration, scope.get(i), variable)) {
              states[i] = resolveArgument(configuration, scope.get(i), variable, state);
            }
          }
          logWeights[state] += Math.log(factor.weight(states));
        }
      }
    }
    return logWeights;
  }

  private static boolean readsVariable(Configuration configuration, Slot slot, int variable) {
    return slot.variable() == variable
        || (slot.dereferenced() && configuration.target(slot.variable()) == variable);
  }

  private static int resolveArgument(
      Configuration configuration, Slot slot, int variable, int state) {
    if (!slot.dereferenced() || slot.variable() != variable) {
      return state;
    }
    int target = configuration.model().target(variable, state);
    return target == MixedMarkovModel.NO_TARGET ? slot.size() - 1 : configuration.state(target);
  }
}
