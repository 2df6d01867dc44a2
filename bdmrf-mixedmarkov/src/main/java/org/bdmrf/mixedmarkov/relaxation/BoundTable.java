package org.bdmrf.mixedmarkov.relaxation;

import java.util.BitSet;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.jspecify.annotations.Nullable;

/** A factor whose weights are looked up. */
final class BoundTable extends BoundFactor {
  private static final double MAX_COUPLING_RATIO = 0.02;
  private static final double SOFT_PENALTY = 20;

  private final double[] table;
  private final int[] strides;
  private final double scale;
  private final double minSoftLogWeight;
  private final boolean stronglyCoupling;
  private double @Nullable [] logWeights;

  BoundTable(Factor factor, ChainState state) {
    super(factor, state);
    InteractionTable tabulated = factor.tabulate();
    table = tabulated.weights();
    strides = new int[ports.length];
    for (int slot = ports.length - 1, stride = 1; slot >= 0; stride *= tabulated.sizes()[slot--]) {
      strides[slot] = stride;
    }
    double maxWeight = Double.MIN_NORMAL;
    double minPositiveWeight = Double.MAX_VALUE;
    for (double weight : table) {
      maxWeight = Math.max(maxWeight, weight);
      minPositiveWeight = weight > 0 ? Math.min(minPositiveWeight, weight) : minPositiveWeight;
    }
    scale = 1 / maxWeight;
    minSoftLogWeight = Math.log(Math.min(minPositiveWeight, maxWeight)) - SOFT_PENALTY;
    boolean linksVariables =
        ports.length > 1 || (ports.length == 1 && ports[0] >= state.variableCount);
    stronglyCoupling =
        linksVariables
            && findMinCouplingWeight(tabulated.sizes()) <= MAX_COUPLING_RATIO * maxWeight;
  }

  /**
   * The minimum weight, ignoring states of a regular variable that are ruled out whatever the
   * others are. Those zeros couple no variables.
   */
  private double findMinCouplingWeight(int[] sizes) {
    BitSet ignored = new BitSet();
    for (int slot = 0; slot < ports.length; slot++) {
      if (ports[slot] < state.variableCount && !state.isPointer(ports[slot])) {
        boolean[] possible = new boolean[sizes[slot]];
        for (int cell = 0; cell < table.length; cell++) {
          possible[cell / strides[slot] % sizes[slot]] |= table[cell] > 0;
        }
        for (int cell = 0; cell < table.length; cell++) {
          if (!possible[cell / strides[slot] % sizes[slot]]) {
            ignored.set(cell);
          }
        }
      }
    }
    double minWeight = Double.MAX_VALUE;
    for (int cell = 0; cell < table.length; cell++) {
      minWeight = ignored.get(cell) ? minWeight : Math.min(minWeight, table[cell]);
    }
    return minWeight;
  }

  @Override
  double logWeight() {
    if (logWeights == null) {
      logWeights = new double[table.length];
      for (int cell = 0; cell < table.length; cell++) {
        logWeights[cell] = Math.log(table[cell]);
      }
    }
    int cell = 0;
    for (int slot = 0; slot < ports.length; slot++) {
      cell += state.readPort(ports[slot]) * strides[slot];
    }
    return logWeights[cell];
  }

  @Override
  double softLogWeight() {
    double log = logWeight();
    return log > minSoftLogWeight ? log : minSoftLogWeight;
  }

  @Override
  boolean isStronglyCoupling() {
    return stronglyCoupling;
  }

  @Override
  void multiplyWeights(int variable, int size, int[] pulledBack, double[] weights) {
    int base = 0;
    int ownStride = 0;
    int pulledStride = 0;
    for (int slot = 0; slot < ports.length; slot++) {
      if (ports[slot] == state.variableCount + variable) {
        pulledStride += strides[slot];
      } else if (state.sources[ports[slot]] == variable) {
        ownStride += strides[slot];
      } else {
        base += state.readPort(ports[slot]) * strides[slot];
      }
    }
    for (int value = 0; value < size; value++) {
      weights[value] *= scale * table[base + value * ownStride + pulledBack[value] * pulledStride];
    }
  }
}
