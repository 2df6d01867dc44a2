package org.bdmrf.mixedmarkov.learning;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.numerics.LogWeights;

/**
 * Flattens a model's tables into one vector of log weights. Zeros and functions are not learned.
 */
final class Parameters implements Serializable {
  static final int FIXED = -1;

  final MixedMarkovModel structure;
  private final int[] offsets;

  Parameters(MixedMarkovModel structure) {
    this.structure = structure;
    List<Factor> factors = structure.factors();
    offsets = new int[factors.size() + 1];
    for (int factor = 0; factor < factors.size(); factor++) {
      offsets[factor + 1] = offsets[factor] + getTable(factor).length;
    }
  }

  int size() {
    return offsets[offsets.length - 1];
  }

  /** The parameter of a factor of the field at the given states, or {@link #FIXED}. */
  int findIndex(int factorIndex, int[] states) {
    return factorIndex < structure.factors().size()
            && structure.factors().get(factorIndex).interaction() instanceof InteractionTable table
            && table.weight(states) > 0
        ? offsets[factorIndex] + table.computeIndex(states)
        : FIXED;
  }

  /** The logs of the structure's own weights. */
  double[] getInitialValues() {
    double[] theta = new double[size()];
    for (int factor = 0; factor < offsets.length - 1; factor++) {
      double[] table = getTable(factor);
      for (int cell = 0; cell < table.length; cell++) {
        theta[offsets[factor] + cell] = table[cell] > 0 ? Math.log(table[cell]) : 0;
      }
    }
    return theta;
  }

  /** The structure with the given log weights, each table scaled to a largest weight of 1. */
  MixedMarkovModel toModel(double[] theta) {
    List<Factor> factors = new ArrayList<>(structure.factors());
    for (int i = 0; i < factors.size(); i++) {
      double[] initialWeights = getTable(i);
      if (initialWeights.length > 0) {
        int offset = offsets[i];
        double[] weights = new double[initialWeights.length];
        Arrays.setAll(
            weights,
            cell -> initialWeights[cell] > 0 ? theta[offset + cell] : Double.NEGATIVE_INFINITY);
        LogWeights.exponentiate(weights, weights.length);
        factors.set(i, Factor.ofTable(factors.get(i).scope(), weights));
      }
    }
    return structure.withFactors(factors);
  }

  private double[] getTable(int factor) {
    return structure.factors().get(factor).interaction() instanceof InteractionTable table
        ? table.weights()
        : new double[0];
  }
}
