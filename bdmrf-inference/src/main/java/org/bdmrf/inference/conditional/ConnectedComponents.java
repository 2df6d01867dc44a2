package org.bdmrf.inference.conditional;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Splits variables into the sets that are independent once all other variables are given. */
public final class ConnectedComponents {
  private ConnectedComponents() {}

  /**
   * The connected components of the selected variables within each block, parents first. Each is in
   * breadth-first order, which keeps the bandwidth of a precision matrix's Cholesky factor small.
   */
  public static List<int[]> of(Factorization model, BitSet selected) {
    List<int[]> components = new ArrayList<>();
    BitSet unvisited = (BitSet) selected.clone();
    int[] queue = new int[selected.cardinality()];
    for (int root = unvisited.nextSetBit(0); root >= 0; root = unvisited.nextSetBit(root)) {
      int size = 0;
      queue[size++] = root;
      unvisited.clear(root);
      // Earlier blocks are already visited, so every unvisited input is in the root's block.
      for (int head = 0; head < size; head++) {
        for (int input : model.node(queue[head]).inputs()) {
          if (unvisited.get(input)) {
            unvisited.clear(input);
            queue[size++] = input;
          }
        }
      }
      components.add(Arrays.copyOf(queue, size));
    }
    return components;
  }

  public static BitSet toBitSet(int... variables) {
    BitSet set = new BitSet();
    for (int variable : variables) {
      set.set(variable);
    }
    return set;
  }

  /** The variables outside a component that it depends on. */
  public static BitSet findInputs(Factorization model, int[] component) {
    BitSet inputs = new BitSet();
    for (int variable : component) {
      for (int input : model.node(variable).inputs()) {
        inputs.set(input);
      }
    }
    inputs.andNot(toBitSet(component));
    return inputs;
  }

  /** The terms that contain any of the variables, which are of one block, without duplicates. */
  public static List<Monomial> collectTerms(Factorization model, int[] component) {
    Set<Monomial> terms = new LinkedHashSet<>();
    for (int variable : component) {
      terms.addAll(model.termsOf(variable));
    }
    return new ArrayList<>(terms);
  }
}
