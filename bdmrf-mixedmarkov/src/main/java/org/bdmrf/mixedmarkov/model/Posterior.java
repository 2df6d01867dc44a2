package org.bdmrf.mixedmarkov.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;

/** A model with its evidence clamped: what queries ask about, and what samplers draw from. */
public final class Posterior implements Serializable {
  /** The state of a variable that is not observed. */
  public static final int FREE = -1;

  private final MixedMarkovModel model;
  private final int[] observed;

  /** Takes the index of each variable's state, or {@link #FREE}. */
  public Posterior(MixedMarkovModel model, int[] observed) {
    if (observed.length != model.variables().size()) {
      throw new InputException(
          "The model has %d variables, not %d.", model.variables().size(), observed.length);
    }
    for (int variable = 0; variable < observed.length; variable++) {
      if (observed[variable] < FREE || observed[variable] >= model.size(variable)) {
        throw new InputException(
            "The variable '%s' has the states 0 to %d, not %d.",
            model.name(variable), model.size(variable) - 1, observed[variable]);
      }
    }
    this.model = model;
    this.observed = observed.clone();
  }

  public MixedMarkovModel model() {
    return model;
  }

  public boolean isFree(int variable) {
    return observed[variable] == FREE;
  }

  /** The index of the observed state, or {@link #FREE}. */
  public int state(int variable) {
    return observed[variable];
  }

  /** Adds more evidence, which must not contradict the existing evidence. */
  public Posterior given(Map<String, String> evidence) {
    int[] extended = observed.clone();
    for (Map.Entry<String, String> entry : evidence.entrySet()) {
      int variable = model.indexOf(entry.getKey());
      extended[variable] = model.stateIndex(variable, entry.getValue());
      if (!isFree(variable) && extended[variable] != observed[variable]) {
        throw new InputException(
            "The variable '%s' is set to both '%s' and '%s'. Keep one.",
            entry.getKey(), model.stateName(variable, observed[variable]), entry.getValue());
      }
    }
    return new Posterior(model, extended);
  }

  /** The state that the evidence fixes a slot to, or {@link #FREE}. */
  public int state(Slot slot) {
    int state = observed[slot.variable()];
    if (state == FREE || !slot.dereferenced()) {
      return state;
    }
    int target = model.target(slot.variable(), state);
    return target == MixedMarkovModel.NO_TARGET ? slot.size() - 1 : observed[target];
  }

  /** Rejects evidence that a single factor rules out, naming that factor. */
  public void requireNonzeroFactors() {
    for (Factor factor : model.factors()) {
      int[] states = new int[factor.scope().size()];
      boolean fixed = true;
      for (int slot = 0; slot < states.length && fixed; slot++) {
        states[slot] = state(factor.scope().get(slot));
        fixed = states[slot] != FREE;
      }
      if (fixed && factor.weight(states) == 0) {
        throw new InputException(
            "%s The factor on %s has weight 0 there.",
            createImpossibleEvidenceError().message(), factor.labels());
      }
    }
  }

  /** The error for when every configuration that agrees with the evidence has weight 0. */
  public InputException createImpossibleEvidenceError() {
    List<String> evidence = new ArrayList<>();
    for (int variable = 0; variable < observed.length; variable++) {
      if (!isFree(variable)) {
        evidence.add(model.name(variable) + "=" + model.stateName(variable, observed[variable]));
      }
    }
    return evidence.isEmpty()
        ? new InputException(
            "Every configuration of the model has weight 0. Relax a zero in its tables.")
        : new InputException(
            "The evidence %s is impossible under the model. Change it, or relax a zero in the"
                + " tables.",
            Spelling.formatNames(evidence));
  }
}
