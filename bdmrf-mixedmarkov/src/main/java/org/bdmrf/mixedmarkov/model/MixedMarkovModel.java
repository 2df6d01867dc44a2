package org.bdmrf.mixedmarkov.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;

/**
 * A distribution proportional to a product of mixed interaction functions: equation 1 of Fridman,
 * Mixed Markov models, PNAS 2003. Variables and states are indexed in the order of declaration.
 */
public final class MixedMarkovModel implements Serializable {
  /** The target of a pointer that is nil. */
  public static final int NO_TARGET = -1;

  private final Nodes nodes;
  private final List<Factor> factors;

  MixedMarkovModel(Nodes nodes, List<Factor> factors) {
    this.nodes = nodes;
    this.factors = List.copyOf(factors);
  }

  public static MixedMarkovModelBuilder builder() {
    return new MixedMarkovModelBuilder();
  }

  public List<Node> variables() {
    return nodes.list;
  }

  public List<Factor> factors() {
    return factors;
  }

  public List<Slot> resolveSlots(List<String> scope) {
    return nodes.resolveSlots(scope);
  }

  /** The same variables under other factors, whose slots must be this model's. */
  public MixedMarkovModel withFactors(List<Factor> factors) {
    return new MixedMarkovModel(nodes, factors);
  }

  public String name(int variable) {
    return nodes.list.get(variable).name();
  }

  public String stateName(int variable, int state) {
    return nodes.list.get(variable).states().get(state);
  }

  /** The number of a variable's states. */
  public int size(int variable) {
    return nodes.sizes[variable];
  }

  public boolean isAddress(int variable) {
    return nodes.targets[variable].length > 0;
  }

  /** The number of variables that this one can point to: 0 if it is regular. */
  public int targetCount(int variable) {
    return nodes.targets[variable].length;
  }

  /** The variable that a pointer in the given state points to, or {@link #NO_TARGET}. */
  public int target(int pointer, int state) {
    int[] targets = nodes.targets[pointer];
    return state < targets.length ? targets[state] : NO_TARGET;
  }

  public boolean has(String name) {
    return nodes.findIndex(name) >= 0;
  }

  public int indexOf(String name) {
    if (!has(name)) {
      throw new InputException(
          "The model has no variable '%s'. %s",
          name, Spelling.formatSuggestion(name, nodes.list.stream().map(Node::name).toList()));
    }
    return nodes.findIndex(name);
  }

  /** The index of a state, in {@linkplain Spelling#indexOf any spelling}. */
  public int stateIndex(int variable, String state) {
    List<String> states = nodes.list.get(variable).states();
    int index = Spelling.indexOf(state, states);
    if (index < 0) {
      throw new InputException(
          "The variable '%s' has no state '%s'. Its states are %s.",
          name(variable), state, Spelling.formatNames(states));
    }
    return index;
  }

  /** The model with nothing observed. */
  public Posterior prior() {
    int[] observed = new int[variables().size()];
    Arrays.fill(observed, Posterior.FREE);
    return new Posterior(this, observed);
  }

  /** The model with some variables observed, each in the named state. */
  public Posterior given(Map<String, String> evidence) {
    return prior().given(evidence);
  }
}
