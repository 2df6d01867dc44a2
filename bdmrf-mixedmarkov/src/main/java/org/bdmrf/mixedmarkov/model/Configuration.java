package org.bdmrf.mixedmarkov.model;

import org.bdmrf.data.InputException;

/** A state for every variable of a model. */
public final class Configuration {
  private final Posterior states;

  /** Takes the index of each variable's state. */
  public Configuration(MixedMarkovModel model, int[] states) {
    this.states = new Posterior(model, states);
    for (int variable = 0; variable < model().variables().size(); variable++) {
      if (this.states.isFree(variable)) {
        throw new InputException("A configuration needs a state for '%s'.", model().name(variable));
      }
    }
  }

  public MixedMarkovModel model() {
    return states.model();
  }

  public int state(int variable) {
    return states.state(variable);
  }

  public String state(String name) {
    int variable = model().indexOf(name);
    return model().stateName(variable, state(variable));
  }

  /** The variable that this one points to; {@link MixedMarkovModel#NO_TARGET} if nil or regular. */
  public int target(int variable) {
    return model().target(variable, state(variable));
  }

  /** The log of the product in equation 1. */
  public double logWeight() {
    double sum = 0;
    for (Factor factor : model().factors()) {
      sum += Math.log(factor.weight(resolveArguments(factor)));
    }
    return sum;
  }

  /** The states of a factor's slots. */
  public int[] resolveArguments(Factor factor) {
    return factor.scope().stream().mapToInt(states::state).toArray();
  }
}
