package org.bdmrf.mixedmarkov.relaxation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Metropolis moves of pointers that share factors: a common shift translates a whole template, and
 * a swap passes a constraint that two pointers differ.
 */
final class PointerMoves {
  private static final int SHIFTS_PER_SWEEP = 2;

  private final BoundModel model;
  private final ChainState state;
  private final FactorSet factors;
  private final RandomGenerator random;
  private final List<int[]> groups = new ArrayList<>();

  PointerMoves(BoundModel model, RandomGenerator random) {
    this.model = model;
    this.random = random;
    state = model.state;
    factors = new FactorSet(model);
    boolean[] grouped = new boolean[state.variableCount];
    for (int variable : model.free) {
      if (state.isPointer(variable) && !grouped[variable]) {
        int[] group = findGroup(variable, grouped);
        if (group.length > 1) {
          groups.add(group);
        }
      }
    }
  }

  void sweep() {
    sweep(1, false);
  }

  /** Moves in the model with its zeros softened, raised to the power beta. */
  void sweepTempered(double beta) {
    sweep(beta, true);
  }

  private void sweep(double beta, boolean soft) {
    for (int[] group : groups) {
      factors.clear();
      for (int pointer : group) {
        factors.addReadersOf(pointer);
      }
      for (int shift = 0; shift < SHIFTS_PER_SWEEP; shift++) {
        acceptOrReject(group, proposeShift(group), beta, soft);
      }
      acceptOrReject(group, proposeSwap(group), beta, soft);
    }
  }

  private void acceptOrReject(int[] group, int[] proposal, double beta, boolean soft) {
    int[] previousStates = getStates(group);
    double previousLogWeight = logWeight(soft);
    setStates(group, proposal);
    if (beta * (previousLogWeight - logWeight(soft)) >= random.nextExponential()) {
      setStates(group, previousStates);
    }
  }

  /**
   * The offset is as likely as its opposite, and its bound is either the range or log-uniform
   * within it.
   */
  private int[] proposeShift(int[] group) {
    int range = model.sizes[group[0]];
    int maxOffset = random.nextBoolean() ? range : (int) Math.pow(range, random.nextDouble());
    int offset = (1 + random.nextInt(maxOffset)) * (random.nextBoolean() ? 1 : -1);
    int[] states = getStates(group);
    for (int i = 0; i < group.length; i++) {
      int targets = model.posterior.model().targetCount(group[i]);
      states[i] = states[i] < targets ? Math.floorMod(states[i] + offset, targets) : states[i];
    }
    return states;
  }

  private int[] proposeSwap(int[] group) {
    int first = random.nextInt(group.length);
    int second = random.nextInt(group.length);
    int[] states = getStates(group);
    if (model.sizes[group[first]] == model.sizes[group[second]]) {
      states[first] = state.values[group[second]];
      states[second] = state.values[group[first]];
    }
    return states;
  }

  private double logWeight(boolean soft) {
    return soft ? factors.softLogWeight() : factors.logWeight(0, factors.size);
  }

  private int[] getStates(int[] group) {
    int[] states = new int[group.length];
    Arrays.setAll(states, i -> state.values[group[i]]);
    return states;
  }

  private void setStates(int[] group, int[] states) {
    for (int i = 0; i < group.length; i++) {
      state.set(group[i], states[i]);
    }
  }

  private int[] findGroup(int first, boolean[] grouped) {
    List<Integer> group = new ArrayList<>(List.of(first));
    grouped[first] = true;
    factors.clear();
    for (int member = 0, next = 0; member < group.size(); member++) {
      factors.addReadersOf(group.get(member));
      for (; next < factors.size; next++) {
        for (int port : factors.members[next].ports) {
          int variable = port % state.variableCount;
          if (state.isPointer(variable) && model.isFree(variable) && !grouped[variable]) {
            grouped[variable] = true;
            group.add(variable);
          }
        }
      }
    }
    return group.stream().mapToInt(Integer::intValue).toArray();
  }
}
