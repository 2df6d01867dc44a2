package org.bdmrf.mixedmarkov.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Slot;

/** The permanent edges of a model, which join the variables that share a factor. */
public final class MixedGraph {
  private final MixedMarkovModel model;
  private final List<SortedSet<Integer>> neighbors = new ArrayList<>();

  public MixedGraph(MixedMarkovModel model) {
    this.model = model;
    model.variables().forEach(_ -> neighbors.add(new TreeSet<>()));
    for (Factor factor : model.factors()) {
      for (Slot from : factor.scope()) {
        for (Slot to : factor.scope()) {
          if (from.variable() != to.variable()) {
            neighbors.get(from.variable()).add(to.variable());
          }
        }
      }
    }
  }

  public SortedSet<Integer> neighbors(int variable) {
    return Collections.unmodifiableSortedSet(neighbors.get(variable));
  }

  /**
   * Theorem 1: the variables that a regular variable's local characteristic depends on, or a
   * pointer's normalised one, while the pointers stay as they are in the configuration.
   */
  public List<String> markovBoundary(Configuration configuration, String name) {
    int variable = model.indexOf(name);
    SortedSet<Integer> members = new TreeSet<>(neighbors(variable));
    members.add(variable);
    for (int pointer = 0; pointer < neighbors.size(); pointer++) {
      if (configuration.target(pointer) == variable) {
        members.add(pointer);
        members.addAll(neighbors(pointer));
      }
    }
    for (int member : List.copyOf(members)) {
      members.add(configuration.target(member));
    }
    members.remove(MixedMarkovModel.NO_TARGET);
    members.remove(variable);
    return members.stream().map(model::name).toList();
  }
}
