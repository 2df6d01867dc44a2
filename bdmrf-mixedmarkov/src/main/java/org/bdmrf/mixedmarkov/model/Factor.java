package org.bdmrf.mixedmarkov.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.InputException;

/** An interaction over a clique: one term of Fridman's equation 1. */
public record Factor(List<Slot> scope, Interaction interaction) implements Serializable {
  public Factor {
    scope = List.copyOf(scope);
  }

  /** The interaction's weight, which must be finite and at least 0. */
  public double weight(int[] states) {
    double weight = interaction.weight(states);
    if (!isWeight(weight)) {
      throw new InputException(
          "The factor on %s gives %s at the states %s. Weights must be finite and at least 0.",
          labels(), weight, Arrays.toString(states));
    }
    return weight;
  }

  public List<String> labels() {
    return scope.stream().map(Slot::label).toList();
  }

  /** The number of combinations of the slots' states. */
  public double countCombinations() {
    return countCombinations(scope);
  }

  public InteractionTable tabulate() {
    if (interaction instanceof InteractionTable table) {
      return table;
    }
    int[] sizes = computeTableSizes(scope);
    int[] states = new int[sizes.length];
    double[] weights = new double[(int) countCombinations()];
    for (int index = 0; index < weights.length; index++) {
      weights[index] = weight(states);
      for (int slot = sizes.length - 1; slot >= 0 && ++states[slot] == sizes[slot]; slot--) {
        states[slot] = 0;
      }
    }
    return new InteractionTable(sizes, weights);
  }

  /** The factor with the given table, which must match the scope and is not copied. */
  public static Factor ofTable(List<Slot> scope, double[] weights) {
    Factor factor = new Factor(scope, new InteractionTable(computeTableSizes(scope), weights));
    if (weights.length != factor.countCombinations()) {
      throw new InputException(
          "The factor on %s has %d weights, but needs %.0f: its slots have %s states.",
          factor.labels(),
          weights.length,
          factor.countCombinations(),
          Arrays.toString(computeTableSizes(scope)));
    }
    for (int i = 0; i < weights.length; i++) {
      if (!isWeight(weights[i])) {
        throw new InputException(
            "Weight %d of the factor on %s is %s. Weights must be finite and not negative;"
                + " they are not logarithms.",
            i + 1, factor.labels(), weights[i]);
      }
    }
    return factor;
  }

  private static boolean isWeight(double weight) {
    return weight >= 0 && weight <= Double.MAX_VALUE;
  }

  private static double countCombinations(List<Slot> scope) {
    double product = 1;
    for (Slot slot : scope) {
      product *= slot.size();
    }
    return product;
  }

  private static int[] computeTableSizes(List<Slot> scope) {
    if (countCombinations(scope) > InteractionTable.MAX_WEIGHTS) {
      throw new InputException(
          "A table on %s would hold %.3g weights, and the limit is %,d. Split the factor.",
          scope.stream().map(Slot::label).toList(),
          countCombinations(scope),
          InteractionTable.MAX_WEIGHTS);
    }
    int[] sizes = new int[scope.size()];
    Arrays.setAll(sizes, slot -> scope.get(slot).size());
    return sizes;
  }
}
