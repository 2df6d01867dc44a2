package org.bdmrf.mixedmarkov.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.mixedmarkov.field.PlannedField;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.Interaction;
import org.bdmrf.mixedmarkov.model.InteractionTable;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.model.Slot;

/** Theorem 2: observing a pointer pushes its edges forward to the variable that it points to. */
public final class Conditioning {
  /** Above this memory, impossible evidence is rejected only where one factor rules it out. */
  private static final long MAX_CHECK_BYTES = 64 << 20;

  private Conditioning() {}

  /**
   * The model of the variables that are not observed. An observed one that a free pointer can still
   * reach stays, clamped by an indicator. Every configuration keeps its weight.
   */
  public static MixedMarkovModel condition(Posterior posterior) {
    posterior.requireNonzeroFactors();
    if (!PlannedField.of(posterior, MAX_CHECK_BYTES).map(PlannedField::isPossible).orElse(true)) {
      throw posterior.createImpossibleEvidenceError();
    }
    MixedMarkovModel model = posterior.model();
    MixedMarkovModelBuilder result = MixedMarkovModel.builder();
    model.factors().forEach(factor -> pushForward(factor, posterior, result));
    BitSet reachable = findReachableTargets(posterior);
    for (int variable = 0; variable < model.variables().size(); variable++) {
      if (posterior.isFree(variable)) {
        result.variable(model.variables().get(variable));
      } else if (reachable.get(variable)) {
        double[] indicator = new double[model.size(variable)];
        indicator[posterior.state(variable)] = 1;
        result.variable(model.variables().get(variable));
        result.clique(model.name(variable)).weights(indicator);
      }
    }
    return result.build();
  }

  private static BitSet findReachableTargets(Posterior posterior) {
    MixedMarkovModel model = posterior.model();
    BitSet reachable = new BitSet();
    for (int pointer = 0; pointer < model.variables().size(); pointer++) {
      int targetCount = posterior.isFree(pointer) ? model.targetCount(pointer) : 0;
      for (int state = 0; state < targetCount; state++) {
        reachable.set(model.target(pointer, state));
      }
    }
    return reachable;
  }

  private static void pushForward(
      Factor factor, Posterior posterior, MixedMarkovModelBuilder result) {
    List<Slot> scope = new ArrayList<>();
    int[] fixed = new int[factor.scope().size()];
    int[] positions = new int[fixed.length];
    for (int i = 0; i < fixed.length; i++) {
      fixed[i] = posterior.state(factor.scope().get(i));
      if (fixed[i] == Posterior.FREE) {
        Slot slot = resolveSlot(factor.scope().get(i), posterior);
        if (!scope.contains(slot)) {
          scope.add(slot);
        }
        positions[i] = scope.indexOf(slot);
      }
    }
    Factor pushed = new Factor(scope, restrict(factor.interaction(), fixed, positions));
    boolean isTable = factor.interaction() instanceof InteractionTable;
    result.clique(pushed.labels()).interaction(isTable ? pushed.tabulate() : pushed.interaction());
  }

  private static Slot resolveSlot(Slot slot, Posterior posterior) {
    if (posterior.isFree(slot.variable())) {
      return slot;
    }
    MixedMarkovModel model = posterior.model();
    int target = model.target(slot.variable(), posterior.state(slot.variable()));
    return new Slot(model.name(target), target, false, model.size(target));
  }

  private static Interaction restrict(Interaction original, int[] fixed, int[] positions) {
    return free -> {
      int[] states = new int[fixed.length];
      for (int i = 0; i < states.length; i++) {
        states[i] = fixed[i] == Posterior.FREE ? free[positions[i]] : fixed[i];
      }
      return original.weight(states);
    };
  }
}
