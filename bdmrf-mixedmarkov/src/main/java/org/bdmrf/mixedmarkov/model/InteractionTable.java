package org.bdmrf.mixedmarkov.model;

/** An interaction with every weight listed, the last slot changing fastest. Arrays are shared. */
public record InteractionTable(int[] sizes, double[] weights) implements Interaction {
  /** The maximum number of weights in one table. */
  public static final int MAX_WEIGHTS = 50_000_000;

  @Override
  public double weight(int[] states) {
    return weights[computeIndex(states)];
  }

  public int computeIndex(int[] states) {
    int index = 0;
    for (int slot = 0; slot < sizes.length; slot++) {
      index = index * sizes[slot] + states[slot];
    }
    return index;
  }
}
