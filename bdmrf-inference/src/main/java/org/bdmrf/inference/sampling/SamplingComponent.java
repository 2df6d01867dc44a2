package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;

/**
 * Linked variables of one block, which are drawn together given their parents.
 *
 * @param evidence the observed variables, if the component has free parents
 * @param inputs the free variables of other blocks that they depend on
 */
record SamplingComponent(int[] variables, int[] evidence, BitSet inputs) implements Serializable {
  boolean isRoot() {
    return inputs.isEmpty();
  }

  /** The variables that are not observed. */
  BitSet findFreeVariables() {
    BitSet free = ConnectedComponents.toBitSet(variables);
    free.andNot(ConnectedComponents.toBitSet(evidence));
    return free;
  }

  /** The components, parents first. An observed variable without free parents is in none. */
  static List<SamplingComponent> findComponents(
      Factorization model, BitSet observed, BitSet intervened) {
    BitSet stochastic = new BitSet();
    stochastic.set(0, model.size());
    stochastic.andNot(intervened);
    BitSet free = (BitSet) stochastic.clone();
    free.andNot(observed);
    List<SamplingComponent> components = new ArrayList<>();
    for (int[] linked : ConnectedComponents.of(model, stochastic)) {
      BitSet inputs = ConnectedComponents.findInputs(model, linked);
      inputs.and(free);
      SamplingComponent component =
          new SamplingComponent(
              linked, Arrays.stream(linked).filter(observed::get).toArray(), inputs);
      if (component.evidence().length == 0 || !inputs.isEmpty()) {
        components.add(component);
      } else {
        ConnectedComponents.of(model, component.findFreeVariables())
            .forEach(rest -> components.add(new SamplingComponent(rest, new int[0], inputs)));
      }
    }
    return components;
  }

  /**
   * The sets of components that evidence makes dependent: each one with evidence, and its
   * ancestors.
   */
  static List<List<SamplingComponent>> findConditionedGroups(List<SamplingComponent> components) {
    List<BitSet> groups = new ArrayList<>();
    for (int last = 0; last < components.size(); last++) {
      if (components.get(last).evidence().length > 0) {
        BitSet group = findAncestors(components, last);
        groups.stream().filter(group::intersects).toList().forEach(group::or);
        groups.removeIf(group::intersects);
        groups.add(group);
      }
    }
    return groups.stream().map(group -> group.stream().mapToObj(components::get).toList()).toList();
  }

  private static BitSet findAncestors(List<SamplingComponent> components, int last) {
    BitSet group = new BitSet();
    BitSet required = ConnectedComponents.toBitSet(components.get(last).variables());
    for (int index = last; index >= 0; index--) {
      if (Arrays.stream(components.get(index).variables()).anyMatch(required::get)) {
        group.set(index);
        required.or(components.get(index).inputs());
      }
    }
    return group;
  }
}
