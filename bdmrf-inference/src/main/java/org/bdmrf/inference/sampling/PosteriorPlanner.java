package org.bdmrf.inference.sampling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;

/**
 * Selects the {@link WeightedSampler} for some evidence. Expectations need no independent rows, so
 * every draw counts, where {@link Simulator} discards most. Not thread-safe.
 */
public final class PosteriorPlanner {
  /** A state of an enumeration costs about a quarter of a draw. */
  private static final int STATES_PER_DRAW = 4;

  private static final int MIN_PILOT_DRAWS = 64;
  private static final int MAX_PILOT_DRAWS = 1000;

  /** A chain starts from one of this many proposals, selected by weight. */
  private static final int START_PROPOSAL_COUNT = 8;

  private static final int DRAWS_PER_BURN_IN_SWEEP = 4;

  private final Factorization model;
  private final Sampler<BlockTarget> sampler;
  private final Map<BitSet, PlannedComponent> cache = new HashMap<>();

  /** The model must normalize. */
  public PosteriorPlanner(Factorization model, Sampler<BlockTarget> sampler) {
    this.model = model;
    this.sampler = sampler;
  }

  /** The first method that applies, given the total number of draws that will be taken. */
  public WeightedSampler plan(FixedValues fixed, int drawCount, RandomGenerator random) {
    List<SamplingComponent> components = fixed.findComponents(model);
    List<PlannedComponent> plans =
        new SamplingPlanner(model, sampler, fixed.state(), random)
            .planComponents(components, cache);
    IndependenceMetropolis prior = IndependenceMetropolis.of(model, plans, fixed.state());
    Optional<WeightedSampler> enumeration =
        planEnumeration(plans, prior.free(), fixed.state(), (double) STATES_PER_DRAW * drawCount);
    if (enumeration.isPresent()) {
      return enumeration.get();
    }
    ImportanceSampler importance = new ImportanceSampler(prior, fixed.state());
    if (importance.hasEvenWeights(
        Math.clamp(drawCount / 4, MIN_PILOT_DRAWS, MAX_PILOT_DRAWS), random)) {
      return importance;
    }
    Set<SamplingComponent> conditioned =
        SamplingComponent.findConditionedGroups(components).stream()
            .flatMap(List::stream)
            .collect(Collectors.toSet());
    List<PlannedComponent> remaining = new ArrayList<>(plans);
    remaining.removeIf(plan -> conditioned.contains(plan.component()));
    List<PlannedComponent> children =
        plans.stream().filter(plan -> conditioned.contains(plan.component())).toList();
    return new ExchangeSampler(
        model,
        children,
        IndependenceMetropolis.of(model, children, fixed.state()),
        SamplingStep.compose(remaining.stream().map(PlannedComponent::draw).toList()),
        fixed.state());
  }

  private Optional<WeightedSampler> planEnumeration(
      List<PlannedComponent> plans, int[] free, ModelState evidence, double maxStateCount) {
    double[][] values = new double[free.length][];
    double stateCount = 1;
    for (int i = 0; i < free.length; i++) {
      values[i] = SupportValues.enumerate(model.family(free[i]));
      stateCount *= values[i].length;
      if (stateCount == 0 || stateCount > maxStateCount) {
        return Optional.empty();
      }
    }
    List<ClosedForm> forms = new ArrayList<>();
    for (PlannedComponent plan : plans) {
      ClosedForm form =
          plan.component().isRoot() && plan.draw() instanceof ExactStep exact
              ? exact.form()
              : plan.form();
      if (form == null) {
        return Optional.empty();
      }
      forms.add(form);
    }
    return Optional.of(new StateEnumerator(free, values, (int) stateCount, forms, evidence));
  }

  private record StateEnumerator(
      int[] free, double[][] values, int stateCount, List<ClosedForm> forms, ModelState evidence)
      implements WeightedSampler {
    @Override
    public Method method() {
      return Method.ENUMERATION;
    }

    @Override
    public void run(int drawCount, RandomGenerator random, ObjDoubleConsumer<ModelState> sink) {
      ModelState state = evidence.copy();
      for (int index = 0; index < stateCount; index++) {
        for (int i = 0, quotient = index; i < free.length; quotient /= values[i++].length) {
          state.set(free[i], values[i][quotient % values[i].length]);
        }
        sink.accept(state, forms.stream().mapToDouble(form -> form.logProbability(state)).sum());
      }
    }
  }

  private record ImportanceSampler(IndependenceMetropolis prior, ModelState evidence)
      implements WeightedSampler {
    @Override
    public Method method() {
      return Method.IMPORTANCE_SAMPLING;
    }

    @Override
    public void run(int drawCount, RandomGenerator random, ObjDoubleConsumer<ModelState> sink) {
      ModelState state = evidence.copy();
      DoubleSupplier proposal = prior.openProposal(state, random);
      for (int draw = 0; draw < drawCount; draw++) {
        sink.accept(state, proposal.getAsDouble());
      }
    }

    /** Degenerate weights have an effective sample size near 1 at any number of draws. */
    boolean hasEvenWeights(int drawCount, RandomGenerator random) {
      DoubleSupplier proposal = prior.openProposal(evidence.copy(), random);
      double[] weights = new double[drawCount];
      Arrays.setAll(weights, _ -> proposal.getAsDouble());
      LogWeights.normalize(weights);
      return 1 / Vectors.dot(weights, weights) >= Math.sqrt(drawCount) / 2;
    }
  }

  /**
   * @param descendants draws the components that the evidence bears on only through their parents
   */
  private record ExchangeSampler(
      Factorization model,
      List<PlannedComponent> conditioned,
      IndependenceMetropolis prior,
      SamplingStep descendants,
      ModelState evidence)
      implements WeightedSampler {
    @Override
    public Method method() {
      return Method.EXCHANGE;
    }

    @Override
    public void run(int drawCount, RandomGenerator random, ObjDoubleConsumer<ModelState> sink) {
      ModelState state = evidence.copy();
      prior.withProposalCount(START_PROPOSAL_COUNT).open(state, random).run();
      Chain chain = new ExchangeChain(model, prior.free(), conditioned, state, random);
      ChainStep.runSweeps(chain, drawCount / DRAWS_PER_BURN_IN_SWEEP);
      Runnable drawDescendants = descendants.open(state, random);
      for (int draw = 0; draw < drawCount; draw++) {
        chain.sweep();
        drawDescendants.run();
        sink.accept(state, 0);
      }
    }
  }
}
