package org.bdmrf.inference.sampling;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.Support;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.sampling.Chain;

/**
 * Conditions on children one variable at a time, for evidence too informative for {@link
 * IndependenceMetropolis}. A move changes its children's normalizing constants. They come from a
 * closed form or else cancel against a draw of the child, by the exchange algorithm of Murray,
 * Ghahramani and MacKay (2006).
 */
final class ExchangeChain implements Chain {
  /**
   * Random-walk steps span this many powers of ten, since children can make a parent's posterior
   * narrow.
   */
  private static final double STEP_DECADES = 3.5;

  private static final double MAX_STEP = 3;

  /** How often a finite variable gets a uniform proposal, which can cost a draw of each child. */
  private static final double UNIFORM_PROPOSAL_RATE = 0.125;

  /** A child, with its sampler on the scratch state. */
  private record ChildSampler(PlannedComponent child, int[] inputs, Runnable draw) {}

  private final Factorization model;
  private final int[] free;
  private final List<List<ChildSampler>> childrenOf = new ArrayList<>();
  private final ModelState state;
  private final ModelState scratch;
  private final RandomGenerator random;

  /** Starts from the state as given. */
  ExchangeChain(
      Factorization model,
      int[] free,
      List<PlannedComponent> children,
      ModelState state,
      RandomGenerator random) {
    this.model = model;
    this.free = free;
    this.state = state;
    this.random = random;
    scratch = state.copy();
    List<ChildSampler> samplers = new ArrayList<>();
    for (PlannedComponent child : children) {
      int[] inputs =
          ConnectedComponents.findInputs(model, child.component().variables()).stream().toArray();
      samplers.add(new ChildSampler(child, inputs, child.draw().open(scratch, random)));
    }
    for (int variable : free) {
      childrenOf.add(
          samplers.stream()
              .filter(sampler -> sampler.child().component().inputs().get(variable))
              .toList());
    }
  }

  @Override
  public void sweep() {
    for (int i = 0; i < free.length; i++) {
      NodeConditional node = model.node(free[i]);
      List<ChildSampler> children = childrenOf.get(i);
      double previous = state.value(free[i]);
      node.update(state, random);
      if (!children.isEmpty()) {
        acceptOrReject(free[i], previous, 0, children);
        applyRandomWalkStep(node, children);
      }
    }
  }

  @Override
  public double value(int variable) {
    return state.value(variable);
  }

  /** A symmetric step, which reaches values that the node-conditional would never propose. */
  private void applyRandomWalkStep(NodeConditional node, List<ChildSampler> children) {
    double previous = state.value(node.variable());
    double proposed = proposeSymmetrically(node, previous);
    if (proposed != previous && model.family(node.variable()).support().contains(proposed)) {
      double previousLogDensity = node.logWeight(state);
      state.set(node.variable(), proposed);
      acceptOrReject(
          node.variable(), previous, node.logWeight(state) - previousLogDensity, children);
    }
  }

  private double proposeSymmetrically(NodeConditional node, double previous) {
    Family family = node.resolveFamily(state);
    if (!family.levels().isEmpty() || family.support() instanceof Support.Grades) {
      double[] values = SupportValues.enumerate(family);
      return random.nextDouble() < UNIFORM_PROPOSAL_RATE
          ? values[random.nextInt(values.length)]
          : previous;
    }
    double standardDeviation =
        Math.sqrt(Moments.at(family, node.evaluateEta(state)).variance(0)[0]);
    double step = standardDeviation * MAX_STEP * Math.pow(10, -STEP_DECADES * random.nextDouble());
    double length = family.support() instanceof Support.Counts ? Math.ceil(step) : step;
    return random.nextBoolean() ? previous + length : previous - length;
  }

  /** Accepts the proposed value, which the state contains, or restores the previous one. */
  private void acceptOrReject(
      int variable, double previous, double ownLogRatio, List<ChildSampler> children) {
    double proposed = state.value(variable);
    if (proposed == previous) {
      return;
    }
    double logRatio = ownLogRatio;
    for (ChildSampler sampler : children) {
      PlannedComponent child = sampler.child();
      logRatio += computeLogRatio(child, state, variable, previous, proposed);
      if (child.form() == null) {
        scratch.set(sampler.inputs(), state.values(sampler.inputs()));
        sampler.draw().run();
        logRatio -= computeLogRatio(child, scratch, variable, previous, proposed);
      }
    }
    if (!(logRatio + random.nextExponential() >= 0)) {
      state.set(variable, previous);
    }
  }

  private static double computeLogRatio(
      PlannedComponent child,
      ModelState evaluationState,
      int variable,
      double previous,
      double proposed) {
    evaluationState.set(variable, previous);
    double previousLogDensity = logDensity(child, evaluationState);
    evaluationState.set(variable, proposed);
    return logDensity(child, evaluationState) - previousLogDensity;
  }

  private static double logDensity(PlannedComponent child, ModelState evaluationState) {
    ClosedForm form = child.form();
    return form == null
        ? child.energy().evaluate(evaluationState)
        : form.logProbability(evaluationState);
  }
}
