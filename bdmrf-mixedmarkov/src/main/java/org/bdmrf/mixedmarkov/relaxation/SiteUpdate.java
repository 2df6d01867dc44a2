package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.LogWeights;

/**
 * Changes one variable by its local characteristic. A regular variable costs the size of its
 * current boundary, and a pointer its range.
 */
final class SiteUpdate {
  /** Above this total, whatever underflowed on the way was negligible. */
  private static final double MIN_ACCURATE_TOTAL = 1e-250;

  /** The weight of each state, after {@link #computeDirectWeights}. */
  final double[] weights;

  private final BoundModel model;
  private final ChainState state;
  private final FactorSet factors;
  private final int[] pulledBack;

  SiteUpdate(BoundModel model) {
    this.model = model;
    state = model.state;
    factors = new FactorSet(model);
    weights = new double[model.maxStateCount];
    pulledBack = new int[model.maxStateCount];
  }

  void draw(int variable, RandomGenerator random) {
    collectFactors(variable);
    state.set(variable, LogWeights.drawExponentiated(weights, computeWeights(variable), random));
  }

  /**
   * Computes the states' weights as if no pointer pointed to the variable, and returns the total.
   */
  double computeDirectWeights(int variable) {
    factors.clear();
    factors.addPort(variable);
    return computeWeights(variable);
  }

  /** Draws from the model with its zeros softened, raised to the power beta. */
  void drawTempered(int variable, double beta, RandomGenerator random) {
    collectFactors(variable);
    for (int value = 0; value < model.sizes[variable]; value++) {
      state.set(variable, value);
      weights[value] = beta * factors.softLogWeight();
    }
    state.set(variable, LogWeights.draw(weights, model.sizes[variable], random));
  }

  /** Draws a state that violates few hard constraints, ignoring the other weights. */
  void drawRepairing(int variable, double penalty, RandomGenerator random) {
    collectFactors(variable);
    for (int value = 0; value < model.sizes[variable]; value++) {
      state.set(variable, value);
      weights[value] = 0;
      for (int i = 0; i < factors.size; i++) {
        weights[value] -= factors.members[i].logWeight() == Double.NEGATIVE_INFINITY ? penalty : 0;
      }
    }
    state.set(variable, LogWeights.draw(weights, model.sizes[variable], random));
  }

  /** Moves to the state of maximum weight; returns whether the gain exceeds rounding error. */
  boolean maximize(int variable) {
    int previousState = state.values[variable];
    collectFactors(variable);
    computeLogWeights(variable);
    int best = LogWeights.argMax(weights, model.sizes[variable]);
    boolean improved = weights[best] > weights[previousState] + 1e-11;
    state.set(variable, improved ? best : previousState);
    return improved;
  }

  private void collectFactors(int variable) {
    factors.clear();
    factors.addReadersOf(variable);
  }

  /** Multiplies plain weights, and falls back to logs only where they underflow. */
  private double computeWeights(int variable) {
    int size = model.sizes[variable];
    int[] targets = state.targets[variable];
    for (int value = 0; value < targets.length; value++) {
      pulledBack[value] = state.values[targets[value]];
    }
    Arrays.fill(weights, 0, size, 1);
    for (int i = 0; i < factors.size; i++) {
      factors.members[i].multiplyWeights(variable, size, pulledBack, weights);
    }
    double total = 0;
    for (int value = 0; value < size; value++) {
      total += weights[value];
    }
    if (total > MIN_ACCURATE_TOTAL) {
      return total;
    }
    computeLogWeights(variable);
    return LogWeights.exponentiate(weights, size);
  }

  private void computeLogWeights(int variable) {
    for (int value = 0; value < model.sizes[variable]; value++) {
      state.set(variable, value);
      weights[value] = factors.logWeight(0, factors.size);
    }
  }
}
