package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.InteractionTable;

/** A factor that reads its arguments from a chain's state. */
abstract sealed class BoundFactor permits BoundTable, BoundFunction {
  /** A function with no more combinations than this is cheaper as a table. */
  private static final int MAX_TABULATED_COMBINATIONS = 256;

  final ChainState state;
  final int[] ports;

  /** The last {@link FactorSet} generation that contained this factor. */
  long generation;

  BoundFactor(Factor factor, ChainState state) {
    this.state = state;
    ports = new int[factor.scope().size()];
    Arrays.setAll(ports, slot -> state.findPort(factor.scope().get(slot)));
  }

  static BoundFactor of(Factor factor, ChainState state) {
    return factor.interaction() instanceof InteractionTable
            || factor.countCombinations() <= MAX_TABULATED_COMBINATIONS
        ? new BoundTable(factor, state)
        : new BoundFunction(factor, state);
  }

  abstract double logWeight();

  /** The log weight, with a large but finite penalty in place of a zero. */
  abstract double softLogWeight();

  /** Whether it may couple its variables so strongly that they must move together. */
  abstract boolean isStronglyCoupling();

  /**
   * Multiplies in the weight at each state of a variable that the factor reads, scaled to at most 1
   * so that a product which underflows could never have recovered.
   *
   * @param pulledBack for a pointer, the value that it would pull back in each state
   */
  abstract void multiplyWeights(int variable, int size, int[] pulledBack, double[] weights);
}
