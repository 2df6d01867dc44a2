package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Redraws together a few regular variables that strongly coupling factors currently link, such as
 * the sites under two templates that must agree. The choice of the cluster, and the choice to abort
 * the move, never depend on its members' states, so the move leaves the distribution invariant.
 */
final class ClusterMove {
  private static final int FACTORS_PER_MOVE = 16;
  private static final int BASELINE_READER_COUNT = 64;
  private static final int MAX_DOUBLINGS = 7;
  private static final int MIN_SIZE_LIMIT = 3;
  private static final int STEPS_PER_STATE = 4;
  private static final int MAX_MEMBERS = MIN_SIZE_LIMIT << MAX_DOUBLINGS;

  private final BoundModel model;
  private final ChainState state;
  private final BoundFactor[] couplingFactors;
  private final int moveCount;
  private final FactorSet factors;
  private final RandomGenerator random;
  private final boolean[] isMember;
  private final int[] members = new int[MAX_MEMBERS];
  private final int[] selectedStates = new int[MAX_MEMBERS];

  /** The factors between two ends read that member, and no later one. */
  private final int[] ends = new int[MAX_MEMBERS + 1];

  private int memberCount;
  private long remainingSteps;
  private double bestKey;

  ClusterMove(BoundModel model, RandomGenerator random) {
    this.model = model;
    this.random = random;
    state = model.state;
    couplingFactors =
        Arrays.stream(model.factors)
            .filter(BoundFactor::isStronglyCoupling)
            .toArray(BoundFactor[]::new);
    moveCount = (int) Math.ceil(couplingFactors.length / (FACTORS_PER_MOVE * computeCostRatio()));
    factors = new FactorSet(model);
    isMember = new boolean[state.variableCount];
  }

  void sweep() {
    for (int move = 0; move < moveCount; move++) {
      growCluster(
          couplingFactors[random.nextInt(couplingFactors.length)],
          MIN_SIZE_LIMIT << drawDoublingCount());
      if (memberCount > 1) {
        resampleCluster(
            ((long) memberCount * model.sizes[members[0]] * STEPS_PER_STATE)
                << drawDoublingCount());
      }
    }
  }

  /** A move costs all the factors that read its members, so moves around a hub must be fewer. */
  private double computeCostRatio() {
    double readers = 0;
    for (BoundFactor factor : couplingFactors) {
      for (int port : factor.ports) {
        readers += model.readers[port].length;
      }
    }
    return Math.max(1, readers / Math.max(1, couplingFactors.length) / BASELINE_READER_COUNT);
  }

  /** Twice the effort is spent a quarter as often, so large moves cost little on average. */
  private int drawDoublingCount() {
    return Math.min(MAX_DOUBLINGS, Integer.numberOfTrailingZeros(random.nextInt()) / 2);
  }

  private void growCluster(BoundFactor seed, int limit) {
    memberCount = 0;
    addMembers(seed, limit);
    factors.clear();
    for (int member = 0, next = 0; member < memberCount && memberCount < limit; member++) {
      factors.addReadersOf(members[member]);
      for (; next < factors.size; next++) {
        if (factors.members[next].isStronglyCoupling()) {
          addMembers(factors.members[next], limit);
        }
      }
    }
    for (int member = 0; member < memberCount; member++) {
      isMember[members[member]] = false;
    }
  }

  private void addMembers(BoundFactor factor, int limit) {
    int first = random.nextInt(factor.ports.length);
    for (int i = 0; i < factor.ports.length && memberCount < limit; i++) {
      int variable = state.sources[factor.ports[(first + i) % factor.ports.length]];
      if (model.isFree(variable) && !state.isPointer(variable) && !isMember[variable]) {
        isMember[variable] = true;
        members[memberCount++] = variable;
      }
    }
  }

  private void resampleCluster(long steps) {
    int[] previousStates = new int[memberCount];
    factors.clear();
    ends[memberCount] = 0;
    for (int member = memberCount - 1; member >= 0; member--) {
      previousStates[member] = state.values[members[member]];
      factors.addReadersOf(members[member]);
      ends[member] = factors.size;
    }
    remainingSteps = steps;
    bestKey = Double.NEGATIVE_INFINITY;
    enumerate(0, 0);
    int[] result = remainingSteps >= 0 ? selectedStates : previousStates;
    for (int member = 0; member < memberCount; member++) {
      state.set(members[member], result[member]);
    }
  }

  /** Visits the allowed combinations, and keeps one by the Gumbel-max trick. */
  private void enumerate(int member, double logWeight) {
    if (member == memberCount) {
      double key = logWeight - Math.log(random.nextExponential());
      if (key > bestKey) {
        bestKey = key;
        for (int i = 0; i < memberCount; i++) {
          selectedStates[i] = state.values[members[i]];
        }
      }
      return;
    }
    for (int value = 0; value < model.sizes[members[member]] && --remainingSteps >= 0; value++) {
      state.set(members[member], value);
      double increment = factors.logWeight(ends[member + 1], ends[member]);
      if (increment > Double.NEGATIVE_INFINITY) {
        enumerate(member + 1, logWeight + increment);
      }
    }
  }
}
