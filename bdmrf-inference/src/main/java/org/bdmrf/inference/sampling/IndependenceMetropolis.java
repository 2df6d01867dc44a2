package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.inference.sampling.SamplingStrategy.PlanningResult;
import org.bdmrf.inference.sampling.SamplingStrategy.SamplingPlan;
import org.bdmrf.numerics.LogWeights;

/**
 * Conditions on children by independence Metropolis: a whole proposal is drawn parents first, and
 * weighted by how likely it makes the evidence. That is where a child block's normalizing constant
 * enters.
 *
 * @param proposalCount the number of proposals for each row
 */
record IndependenceMetropolis(
    List<ComponentProposal> componentProposals, int[] free, int proposalCount)
    implements SamplingStep {
  private static final int PILOT_PROPOSAL_COUNT = 4000;

  /** The limit on the ratio of the maximum importance weight to the mean. */
  private static final double MAX_WEIGHT_RATIO = 40;

  /** One proposal is rejected with probability at most 1 - 1 / ratio, so all with e^-6. */
  private static final double PROPOSALS_PER_RATIO = 6;

  /** The fraction of proposals in which one finite parent takes a uniformly drawn value. */
  private static final double UNIFORM_FRACTION = 0.25;

  /** Proposes the free variables of one component, and gives the log weight. */
  @FunctionalInterface
  interface ComponentProposal extends Serializable {
    DoubleSupplier open(ModelState state, RandomGenerator random);
  }

  /** One proposal for each row, given the evidence that the state holds. */
  static IndependenceMetropolis of(
      Factorization model, List<PlannedComponent> plans, ModelState evidence) {
    BitSet free = new BitSet();
    plans.forEach(plan -> free.or(plan.component().findFreeVariables()));
    BitSet finiteParents = new BitSet();
    SamplingComponent.findConditionedGroups(
            plans.stream().map(PlannedComponent::component).toList())
        .forEach(group -> group.forEach(component -> finiteParents.or(component.inputs())));
    free.stream()
        .filter(variable -> SupportValues.enumerate(model.family(variable)).length == 0)
        .forEach(finiteParents::clear);
    List<ComponentProposal> proposals = new ArrayList<>();
    for (PlannedComponent plan : plans) {
      ComponentProposal proposal = createProposal(model, plan, evidence);
      int[] finite =
          Arrays.stream(plan.component().variables()).filter(finiteParents::get).toArray();
      proposals.add(
          finite.length == 0
              ? proposal
              : addUniformMove(
                  model, proposal, finite, UNIFORM_FRACTION / finiteParents.cardinality()));
    }
    return new IndependenceMetropolis(proposals, free.stream().toArray(), 1);
  }

  IndependenceMetropolis withProposalCount(int count) {
    return new IndependenceMetropolis(componentProposals, free, count);
  }

  /** Sets the proposal count from a pilot run, or rejects weights that are too uneven. */
  PlanningResult tuneProposalCount(ModelState start, RandomGenerator random) {
    DoubleSupplier proposal = openProposal(start.copy(), random);
    double[] weights = new double[PILOT_PROPOSAL_COUNT];
    Arrays.setAll(weights, _ -> proposal.getAsDouble());
    LogWeights.normalize(weights);
    double ratio = Arrays.stream(weights).max().orElseThrow() * PILOT_PROPOSAL_COUNT;
    if (!(ratio <= MAX_WEIGHT_RATIO)) {
      return Rejection.of(
          Rejection.Reason.DEGENERATE_WEIGHTS,
          "The largest importance weight is %.3g times the mean; the maximum is %.0f.",
          ratio,
          MAX_WEIGHT_RATIO);
    }
    int count = (int) Math.ceil(PROPOSALS_PER_RATIO * ratio);
    return new SamplingPlan(withProposalCount(count), "independence-metropolis", 0, count);
  }

  /**
   * A defensive mixture (Hesterberg, 1995), without which no proposal might hold a rare value that
   * the evidence makes likely. If variable j is redrawn uniformly from K values at the given rate,
   * the density is multiplied by 1 + rate × Σ (1 / (K p(x_j | rest)) - 1).
   */
  private static ComponentProposal addUniformMove(
      Factorization model, ComponentProposal proposal, int[] finite, double rate) {
    double[][] values = new double[finite.length][];
    Arrays.setAll(values, j -> SupportValues.enumerate(model.family(finite[j])));
    return (state, random) -> {
      DoubleSupplier draw = proposal.open(state, random);
      return () -> {
        double logWeight = draw.getAsDouble();
        int moved = (int) (random.nextDouble() / rate);
        if (moved < finite.length) {
          state.set(finite[moved], values[moved][random.nextInt(values[moved].length)]);
        }
        double ratio = 1;
        for (int j = 0; j < finite.length; j++) {
          double probability = Math.exp(model.node(finite[j]).logProbability(state));
          ratio += rate * (1 / (values[j].length * probability) - 1);
        }
        return logWeight - Math.log(ratio);
      };
    };
  }

  private static ComponentProposal createProposal(
      Factorization model, PlannedComponent plan, ModelState evidence) {
    SamplingComponent component = plan.component();
    if (component.evidence().length > 0 && plan.form() != null) {
      List<Optional<ClosedForm>> conditionals =
          ConnectedComponents.of(model, component.findFreeVariables()).stream()
              .map(variables -> ClosedForm.of(model, variables, SamplingPlanner.PROPOSAL_BUDGET))
              .toList();
      if (conditionals.stream().allMatch(Optional::isPresent)) {
        return createExactProposal(
            plan.form(), conditionals.stream().map(Optional::orElseThrow).toList());
      }
    }
    return createReplacementProposal(
        model, plan.draw(), component.evidence(), evidence.values(component.evidence()));
  }

  /**
   * With the rest y of a component drawn given its evidence e, the weight is p(e, y) / p(y | e).
   */
  private static ComponentProposal createExactProposal(
      ClosedForm joint, List<ClosedForm> conditionals) {
    return (state, random) ->
        () -> {
          double logProposal = 0;
          for (ClosedForm form : conditionals) {
            form.draw(state, random);
            logProposal += form.logProbability(state);
          }
          return joint.logProbability(state) - logProposal;
        };
  }

  /**
   * Draws a whole component, then restores its evidence one variable at a time. The product of
   * their node-conditionals is a proper weight, with a reversed Gibbs sweep as the backward kernel.
   */
  private static ComponentProposal createReplacementProposal(
      Factorization model, SamplingStep joint, int[] evidence, double[] values) {
    return (state, random) -> {
      Runnable draw = joint.open(state, random);
      return () -> {
        draw.run();
        double logWeight = 0;
        for (int i = 0; i < evidence.length; i++) {
          state.set(evidence[i], values[i]);
          logWeight += model.node(evidence[i]).logProbability(state);
        }
        return logWeight;
      };
    };
  }

  @Override
  public Runnable open(ModelState state, RandomGenerator random) {
    ModelState proposed = state.copy();
    DoubleSupplier proposal = openProposal(proposed, random);
    double[] currentLogWeight = {Double.NEGATIVE_INFINITY};
    return () -> {
      for (int i = 0; i < proposalCount; i++) {
        double logWeight = proposal.getAsDouble();
        if (logWeight + random.nextExponential() >= currentLogWeight[0]) {
          currentLogWeight[0] = logWeight;
          state.set(free, proposed.values(free));
        }
      }
    };
  }

  /** Each call draws a proposal into the state, and returns its log weight. */
  DoubleSupplier openProposal(ModelState state, RandomGenerator random) {
    List<DoubleSupplier> opened =
        componentProposals.stream().map(component -> component.open(state, random)).toList();
    return () -> {
      double logWeight = 0;
      for (DoubleSupplier component : opened) {
        logWeight += component.getAsDouble();
      }
      return logWeight;
    };
  }
}
