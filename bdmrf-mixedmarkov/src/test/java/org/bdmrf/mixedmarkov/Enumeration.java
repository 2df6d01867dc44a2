package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.model.Slot;
import org.bdmrf.mixedmarkov.result.Mode;

/** Equation 1 by brute force, and by name, so that it shares no indexing with the product. */
final class Enumeration {
  final double[][] marginals;
  double total;
  double maxWeight;
  private final List<int[]> configurations = new ArrayList<>();

  Enumeration(Posterior posterior) {
    MixedMarkovModel model = posterior.model();
    marginals = new double[model.variables().size()][];
    Arrays.setAll(marginals, variable -> new double[model.size(variable)]);
    visit(posterior, new int[marginals.length], 0);
    for (double[] marginal : marginals) {
      Arrays.setAll(marginal, state -> marginal[state] / total);
    }
  }

  static double computeWeight(MixedMarkovModel model, int[] states) {
    double product = 1;
    for (Factor factor : model.factors()) {
      int[] arguments = new int[factor.scope().size()];
      Arrays.setAll(arguments, slot -> readSlot(model, states, factor.scope().get(slot)));
      product *= factor.weight(arguments);
    }
    return product;
  }

  double distanceTo(double[][] others) {
    double distance = 0;
    for (int variable = 0; variable < marginals.length; variable++) {
      for (int state = 0; state < marginals[variable].length; state++) {
        distance =
            Math.max(distance, Math.abs(marginals[variable][state] - others[variable][state]));
      }
    }
    return distance;
  }

  /** Checks a mode's states and weight against the sums over all the other variables. */
  void assertMarginalMode(Mode mode) {
    Function<int[], List<Integer>> projection =
        states -> Arrays.stream(mode.variables()).mapToObj(variable -> states[variable]).toList();
    Map<List<Integer>, Double> sums = new HashMap<>();
    for (int[] states : configurations) {
      sums.merge(projection.apply(states), computeWeight(mode.model(), states), Double::sum);
    }
    double logMaximum = Math.log(Collections.max(sums.values()));
    assertThat(Math.log(sums.getOrDefault(projection.apply(mode.states()), 0.0)))
        .isCloseTo(logMaximum, within(1e-6));
    assertThat(mode.logWeight()).isCloseTo(logMaximum, within(1e-6));
  }

  private static int readSlot(MixedMarkovModel model, int[] states, Slot slot) {
    if (!slot.dereferenced()) {
      return states[slot.variable()];
    }
    String target = model.stateName(slot.variable(), states[slot.variable()]);
    return target.equals("nil") ? slot.size() - 1 : states[model.indexOf(target)];
  }

  private void visit(Posterior posterior, int[] states, int variable) {
    if (variable == states.length) {
      double weight = computeWeight(posterior.model(), states);
      total += weight;
      configurations.add(states.clone());
      maxWeight = Math.max(maxWeight, weight);
      for (int i = 0; i < states.length; i++) {
        marginals[i][states[i]] += weight;
      }
      return;
    }
    for (int state = 0; state < marginals[variable].length; state++) {
      if (posterior.isFree(variable) || posterior.state(variable) == state) {
        states[variable] = state;
        visit(posterior, states, variable + 1);
      }
    }
  }
}
