package org.bdmrf.inference.selection;

import java.util.BitSet;
import java.util.List;

/** Node-wise regressions whose terms of one kind a {@link StepwiseSearch} adds and removes. */
public interface StepwiseModel<T> {
  boolean contains(T term);

  void set(T term, boolean present);

  /** The nodes whose regressions change with the term. */
  int[] getNodes(T term);

  /**
   * Tests every present term, and every absent one that could pass, given the other present terms.
   *
   * @param outdated the nodes whose regressions have changed since the last call
   * @param minZScore below which an absent term need not be tested exactly
   * @return the tests, strongest first
   */
  List<TermTest<T>> test(BitSet outdated, double minZScore);
}
