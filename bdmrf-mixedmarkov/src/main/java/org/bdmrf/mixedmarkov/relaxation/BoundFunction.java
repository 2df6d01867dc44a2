package org.bdmrf.mixedmarkov.relaxation;

import org.bdmrf.mixedmarkov.model.Factor;

/** A factor whose weights are computed. */
final class BoundFunction extends BoundFactor {
  /** Below the log of any positive double. */
  private static final double MIN_SOFT_LOG_WEIGHT = -765;

  private final Factor factor;
  private final int[] arguments;
  private final int[] variableSlots;
  private final boolean[] dereferenced;

  BoundFunction(Factor factor, ChainState state) {
    super(factor, state);
    this.factor = factor;
    arguments = new int[ports.length];
    variableSlots = new int[ports.length];
    dereferenced = new boolean[ports.length];
  }

  @Override
  double logWeight() {
    for (int slot = 0; slot < ports.length; slot++) {
      arguments[slot] = state.readPort(ports[slot]);
    }
    return Math.log(factor.weight(arguments));
  }

  @Override
  double softLogWeight() {
    return Math.max(MIN_SOFT_LOG_WEIGHT, logWeight());
  }

  /** A function's zeros cannot be known in advance. */
  @Override
  boolean isStronglyCoupling() {
    return ports.length > 1;
  }

  @Override
  void multiplyWeights(int variable, int size, int[] pulledBack, double[] weights) {
    int slotCount = bindArguments(variable);
    int firstSlot = variableSlots[0];
    boolean firstDereferenced = dereferenced[0];
    double maxWeight = 1;
    for (int value = 0; value < size; value++) {
      arguments[firstSlot] = firstDereferenced ? pulledBack[value] : value;
      for (int i = 1; i < slotCount; i++) {
        arguments[variableSlots[i]] = dereferenced[i] ? pulledBack[value] : value;
      }
      double weight = factor.weight(arguments);
      weights[value] *= weight;
      if (weight > maxWeight) {
        maxWeight = weight;
      }
    }
    double scale = 1 / maxWeight;
    for (int value = 0; scale < 1 && value < size; value++) {
      weights[value] *= scale;
    }
  }

  /** Fills in the arguments, and lists and counts the slots that read the variable. */
  private int bindArguments(int variable) {
    int slotCount = 0;
    for (int slot = 0; slot < ports.length; slot++) {
      arguments[slot] = state.readPort(ports[slot]);
      boolean isDereferenced = ports[slot] == state.variableCount + variable;
      if (isDereferenced || state.sources[ports[slot]] == variable) {
        dereferenced[slotCount] = isDereferenced;
        variableSlots[slotCount++] = slot;
      }
    }
    return slotCount;
  }
}
