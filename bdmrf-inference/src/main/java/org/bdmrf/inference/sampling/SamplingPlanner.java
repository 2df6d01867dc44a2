package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Energy;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.inference.exact.LeafFinder;
import org.bdmrf.inference.exact.ReducedModel;
import org.bdmrf.inference.sampling.BlockTarget.Start;
import org.bdmrf.inference.sampling.Rejection.Reason;
import org.bdmrf.inference.sampling.SamplingStrategy.PlanningResult;
import org.bdmrf.inference.sampling.SamplingStrategy.SamplingPlan;
import org.bdmrf.inference.sampling.Simulator.ComponentSummary;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;

/** Selects a {@link SamplingStrategy} for each component, and tunes its chains on pilot rows. */
final class SamplingPlanner {
  /** The maximum operation count of an enumeration that runs once, for a root component. */
  private static final double ROOT_BUDGET = 5e7;

  /** The maximum operation count of an enumeration that runs for each row. */
  private static final double ROW_BUDGET = 4000;

  static final double PROPOSAL_BUDGET = 5 * ROW_BUDGET;

  // The limits once Gibbs sampling has failed.
  private static final double EXTENDED_ROOT_BUDGET = 40 * ROOT_BUDGET;
  private static final double EXTENDED_ROW_BUDGET = 1e6;

  /** The cost of a sweep with collapsed moves, in Gibbs sweeps. */
  private static final double COLLAPSED_SWEEP_COST = 4;

  private static final int PILOT_ROW_COUNT = 4;
  private static final List<Start> PILOT_STARTS =
      List.of(Start.LOWER_BOUND, Start.UPPER_BOUND, Start.RANDOM, Start.RANDOM);

  @FunctionalInterface
  private interface TargetSampler extends Serializable {
    Chain start(BlockTarget target, RandomGenerator random);
  }

  private final Factorization model;
  private final Sampler<BlockTarget> sampler;
  private final ModelState fixedState;
  private final RandomGenerator random;
  private final List<ModelState> pilotRows;
  private final List<ComponentSummary> summaries = new ArrayList<>();
  private final SaturationDetector saturation;

  /** {@code fixedState} holds the values of the conditions and the interventions. */
  SamplingPlanner(
      Factorization model,
      Sampler<BlockTarget> sampler,
      ModelState fixedState,
      RandomGenerator random) {
    this.model = model;
    this.sampler = sampler;
    this.fixedState = fixedState;
    this.random = random;
    saturation = new SaturationDetector(model);
    pilotRows = Stream.generate(fixedState::copy).limit(PILOT_ROW_COUNT).toList();
  }

  /** A conditioned group contains all its ancestors, so those groups can be drawn first. */
  SamplingStep planRow(List<SamplingComponent> components) {
    List<SamplingStep> steps = new ArrayList<>();
    List<SamplingComponent> remaining = new ArrayList<>(components);
    for (List<SamplingComponent> group : SamplingComponent.findConditionedGroups(components)) {
      steps.add(applyToPilotRows(planConditioned(group)));
      remaining.removeAll(Set.copyOf(group));
    }
    remaining.forEach(component -> steps.add(applyToPilotRows(planForward(component))));
    return SamplingStep.compose(steps);
  }

  /**
   * Plans each component's draw given its parents.
   *
   * @param cache by their variables, the plans of components with free parents, which hold for any
   *     evidence; new ones are added
   */
  List<PlannedComponent> planComponents(
      List<SamplingComponent> components, Map<BitSet, PlannedComponent> cache) {
    List<PlannedComponent> plans = new ArrayList<>();
    int pilotedCount = 0;
    for (SamplingComponent component : components) {
      BitSet key = ConnectedComponents.toBitSet(component.variables());
      if (!component.isRoot() && !cache.containsKey(key)) {
        List<PlannedComponent> parents = plans.subList(pilotedCount, plans.size());
        applyToPilotRows(IndependenceMetropolis.of(model, parents, fixedState));
        pilotedCount = plans.size();
        cache.put(key, planComponent(component));
      }
      plans.add(
          component.isRoot()
              ? planComponent(component)
              : Objects.requireNonNull(cache.get(key)).withComponent(component));
    }
    return plans;
  }

  List<ComponentSummary> summaries() {
    return summaries;
  }

  List<Diagnostic> diagnostics() {
    return saturation.diagnostics();
  }

  private PlannedComponent planComponent(SamplingComponent component) {
    int[] variables = component.variables();
    return new PlannedComponent(
        component,
        ClosedForm.of(model, variables, PROPOSAL_BUDGET).orElse(null),
        planForward(component),
        new Energy(model, variables, ConnectedComponents.collectTerms(model, variables)));
  }

  /** Plans the draw of a whole component given its parents. */
  private SamplingStep planForward(SamplingComponent component) {
    int[] variables = component.variables();
    SamplingStrategy chain = () -> planChain(component, sampler.name(), sampler::start, 1);
    if (!sampler.name().equals(BlockGibbsSampler.NAME)) {
      return selectStrategy(variables, List.of(chain));
    }
    double budget = component.isRoot() ? ROOT_BUDGET : ROW_BUDGET;
    double extendedBudget = component.isRoot() ? EXTENDED_ROOT_BUDGET : EXTENDED_ROW_BUDGET;
    return selectStrategy(
        variables,
        List.of(
            () -> planExact(component, ClosedForm.of(model, variables, budget)),
            () -> planReducedChain(component),
            chain,
            () -> planExact(component, ClosedForm.of(model, variables, extendedBudget)),
            () ->
                planExact(
                    component, LeafFinder.marginalizeLeaves(model, variables, extendedBudget)),
            () -> planCollapsedChain(component)));
  }

  /** Plans the draw of a group's free variables given the evidence on their children. */
  private SamplingStep planConditioned(List<SamplingComponent> group) {
    List<PlannedComponent> children = planComponents(group, new HashMap<>());
    IndependenceMetropolis prior = IndependenceMetropolis.of(model, children, fixedState);
    return selectStrategy(
        prior.free(),
        List.of(
            () -> prior.tuneProposalCount(fixedState, random),
            () -> planExchangeChain(prior, children)));
  }

  /** The step of the first strategy that applies. Every list contains one that runs a pilot. */
  private SamplingStep selectStrategy(int[] variables, List<SamplingStrategy> strategies) {
    List<Rejection> rejections = new ArrayList<>();
    for (SamplingStrategy strategy : strategies) {
      switch (strategy.createPlan()) {
        case Rejection rejection -> rejections.add(rejection);
        case SamplingPlan(SamplingStep step, String name, int burnIn, int sweeps) -> {
          List<String> names = Arrays.stream(variables).mapToObj(model::name).toList();
          summaries.add(new ComponentSummary(names, name, burnIn, sweeps, List.copyOf(rejections)));
          return step;
        }
      }
    }
    throw new InputException(
        rejections.stream().filter(Rejection::isPilotFailure).toList().getLast().message());
  }

  private PlanningResult planExact(SamplingComponent component, Optional<ClosedForm> candidate) {
    if (candidate.isEmpty()) {
      return Rejection.of(Reason.NO_CLOSED_FORM, "No closed form is within the operation budget.");
    }
    ClosedForm form =
        component.isRoot() ? candidate.get().conditionOn(fixedState.copy()) : candidate.get();
    saturation.recordSaturation(component.variables(), form, pilotRows.getFirst().copy(), random);
    return new SamplingPlan(new ExactStep(form), "exact", 0, 0);
  }

  /** A chain over the tilted variables alone, after which the other Gaussians are drawn once. */
  private PlanningResult planReducedChain(SamplingComponent component) {
    ReducedModel reduced = ReducedModel.of(model, component.variables()).orElse(null);
    if (reduced == null) {
      return Rejection.of(Reason.NO_REDUCED_MODEL, "No Gaussians are worth integrating out.");
    }
    SamplingPlanner planner =
        new SamplingPlanner(reduced.model(), sampler, new ModelState(reduced.model()), random);
    for (int row = 0; row < PILOT_ROW_COUNT; row++) {
      reduced.loadInputs(pilotRows.get(row), planner.pilotRows.get(row));
    }
    PlanningResult result =
        planner.planChain(
            new SamplingComponent(reduced.listTiltedVariables(), new int[0], component.inputs()),
            "collapsed-gibbs",
            sampler::start,
            1);
    if (!(result
        instanceof SamplingPlan(SamplingStep chain, String name, int burnIn, int sweeps))) {
      return result;
    }
    SamplingStep step =
        (state, generator) -> {
          ModelState reducedState = new ModelState(reduced.model());
          Runnable drawTilted = chain.open(reducedState, generator);
          return () -> {
            reduced.loadInputs(state, reducedState);
            drawTilted.run();
            reduced.storeTiltedVariables(reducedState, state);
            reduced.eliminated().draw(state, generator);
          };
        };
    return new SamplingPlan(step, name, burnIn, sweeps);
  }

  private PlanningResult planCollapsedChain(SamplingComponent component) {
    CollapsedMetropolisMove move = new CollapsedMetropolisMove(model, component.variables());
    return move.isEmpty()
        ? Rejection.of(Reason.NO_COLLAPSED_MOVE, "No variable has a collapsed Metropolis move.")
        : planChain(component, "collapsed-metropolis", move::startChain, COLLAPSED_SWEEP_COST);
  }

  /** {@code sweepCost} is the cost of one sweep of the sampler's chains, in Gibbs sweeps. */
  private PlanningResult planChain(
      SamplingComponent component, String name, TargetSampler targetSampler, double sweepCost) {
    int[] variables = component.variables();
    GibbsPartition partition = new GibbsPartition(model, variables);
    List<MixingTime> times = new ArrayList<>();
    for (ModelState row : pilotRows.subList(0, component.isRoot() ? 1 : PILOT_ROW_COUNT)) {
      List<Chain> chains =
          PILOT_STARTS.stream()
              .map(start ->
                  targetSampler.start(new BlockTarget(partition, row.copy(), start), random))
              .toList();
      switch (MixingTime.runPilot(model, variables, chains, sweepCost * partition.estimateCost())) {
        case MixingTime time -> times.add(time);
        case Rejection rejection -> {
          return rejection;
        }
      }
    }
    MixingTime mixing = times.stream().reduce(MixingTime::mergeMaxima).orElseThrow();
    saturation.recordSaturation(variables, mixing.means());
    int sweeps = component.isRoot() ? mixing.computeThinning() : mixing.computeRowBurnIn();
    ChainStep.ChainFactory factory =
        (state, generator) ->
            targetSampler.start(new BlockTarget(partition, state, Start.RANDOM), generator);
    return new ChainStep(factory, variables, mixing.burnIn(), sweeps).toPlan(name);
  }

  /** Each chain starts from one proposal, which is dispersed as the prior is. */
  private PlanningResult planExchangeChain(
      IndependenceMetropolis prior, List<PlannedComponent> children) {
    Factorization capturedModel = model; // The factory is serialized, so it must not capture this.
    ChainStep.ChainFactory factory =
        (state, generator) -> {
          prior.open(state, generator).run();
          return new ExchangeChain(capturedModel, prior.free(), children, state, generator);
        };
    List<Chain> chains =
        PILOT_STARTS.stream().map(_ -> factory.start(fixedState.copy(), random)).toList();
    double cost = 0;
    for (PlannedComponent child : children) {
      int sweeps = child.draw() instanceof ChainStep step ? step.sweeps() : 1;
      cost +=
          (1 + 4.0 * sweeps * child.component().inputs().cardinality())
              * new GibbsPartition(model, child.component().variables()).estimateCost();
    }
    return switch (MixingTime.runPilot(model, prior.free(), chains, cost)) {
      case MixingTime mixing ->
          new ChainStep(factory, prior.free(), mixing.burnIn(), mixing.computeThinning())
              .toPlan("exchange");
      case Rejection rejection -> rejection;
    };
  }

  /** Draws a step's variables in the pilot rows, on which their children are tuned. */
  private SamplingStep applyToPilotRows(SamplingStep step) {
    pilotRows.forEach(row -> step.open(row, random).run());
    return step;
  }
}
