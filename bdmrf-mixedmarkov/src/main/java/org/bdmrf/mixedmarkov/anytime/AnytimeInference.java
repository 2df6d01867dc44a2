package org.bdmrf.mixedmarkov.anytime;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.mixedmarkov.constraint.ConstraintSolver;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SampledInference;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * One query on a field that is too wide for exact inference. Mini-buckets come first, unless
 * pointers are free. If they do not settle it early, Markov chains get a turn, since those suit
 * weak couplings better. Belief propagation answers where neither gives a usable sample.
 */
public final class AnytimeInference {
  // Fractions of the budget.
  private static final double FIRST_PHASE_FRACTION = 0.05;
  private static final double CHAIN_FRACTION = 0.2;
  private static final double LAST_CHAIN_START_FRACTION = 0.4;
  private static final double START_FRACTION = 0.1;
  private static final double PROPAGATION_FRACTION = 0.02;

  private final ReducedField field;
  private final FactorGraph graph;
  private final EliminationOrder order;
  private final SamplingSettings settings;
  private final long maxBytes;
  private final Budget budget;
  private final Engine engine;

  public AnytimeInference(
      ReducedField field,
      EliminationOrder order,
      SamplingSettings settings,
      long maxBytes,
      Budget budget,
      Engine engine) {
    this.field = field;
    this.order = order;
    this.settings = settings;
    this.maxBytes = maxBytes;
    this.budget = budget;
    this.engine = engine;
    graph = field.graph();
  }

  public LogPartition estimateLogPartition() {
    Optional<LogPartition> first =
        prefersChains()
            ? runChains(SampledInference::canAnneal, SampledInference::findLogPartition)
            : Optional.empty();
    return first.orElseGet(this::sampleLogPartition);
  }

  public Marginals estimateMarginals() {
    Optional<Marginals> first =
        prefersChains()
            ? runChains(SampledInference::canSample, SampledInference::findMarginals)
            : Optional.empty();
    return first.orElseGet(this::sampleMarginals);
  }

  /** Chains follow a pointer in one step, where particles propagate through all its targets. */
  private boolean prefersChains() {
    return field.hasMultiplexers() && order.cells() > FIRST_PHASE_FRACTION * budget.total();
  }

  private LogPartition sampleLogPartition() {
    findStart(START_FRACTION * budget.total());
    MessagePassing beliefs = runBeliefPropagation(PROPAGATION_FRACTION);
    SumEstimator estimator = startEstimator(new int[0]);
    Optional<LogPartition> annealed =
        prefersChains() || estimator.sample().isReliable()
            ? Optional.empty()
            : runChains(SampledInference::canAnneal, SampledInference::findLogPartition);
    estimator.runUntil(Double.POSITIVE_INFINITY);
    WeightedSample sample = estimator.sample();
    LogPartition sampled =
        sample.computeEffectiveSize() == 0
            ? new LogPartition(beliefs.computeLogPartition(), Double.NaN)
            : new LogPartition(sample.computeLogMean(), sample.computeLogMeanError());
    return annealed
        .filter(other ->
            sample.computeEffectiveSize() == 0 || other.standardError() < sampled.standardError())
        .orElse(sampled)
        .withUpperBound(requirePossible(estimator.upperBound()));
  }

  private Marginals sampleMarginals() {
    findStart(START_FRACTION * budget.total());
    MessagePassing beliefs = runBeliefPropagation(PROPAGATION_FRACTION);
    MixedMarkovModel model = field.posterior().model();
    SumEstimator estimator =
        startEstimator(IntStream.range(0, model.variables().size()).map(model::size).toArray());
    Optional<Marginals> chains =
        prefersChains() || estimator.sample().isReliable()
            ? Optional.empty()
            : runChains(SampledInference::canSample, SampledInference::findMarginals);
    if (chains.filter(found -> found.maxError() <= SampledInference.TARGET_ERROR).isEmpty()) {
      estimator.runUntil(Double.POSITIVE_INFINITY);
    }
    requirePossible(estimator.upperBound());
    Optional<Marginals> sampled =
        Optional.of(estimator.sample())
            .filter(WeightedSample::isReliable)
            .map(this::createMarginals);
    return Stream.concat(chains.stream(), sampled.stream())
        .min(Comparator.comparingDouble(Marginals::maxError))
        .orElseGet(() -> createMarginals(beliefs));
  }

  /**
   * Maximizes over some of the model's variables and sums the others. The mode's log weight is NaN
   * if that sum is too costly. Empty if no configuration of positive weight is found in time.
   */
  public Optional<Mode> findMode(int[] variables) {
    return findStart(Double.POSITIVE_INFINITY).map(start -> searchMode(variables, start));
  }

  private Mode searchMode(int[] variables, int[] start) {
    ModeSearch search =
        new ModeSearch(
            graph,
            order,
            field.encodeVariables(variables),
            start,
            maxBytes,
            budget,
            Seeds.stream(settings.seed()));
    search.runUntil(FIRST_PHASE_FRACTION * budget.total());
    MixedMarkovModel model = field.posterior().model();
    // Freeing a pointer without the value that it pulls back achieves nothing.
    Optional<Configuration> annealed =
        !search.isProved()
                && variables.length == model.variables().size()
                && field.hasMultiplexers()
            ? runChains(SampledInference::canAnneal, chains -> Optional.of(chains.anneal()))
            : Optional.empty();
    search.runUntil(Double.POSITIVE_INFINITY);
    double logWeight = search.hasExactWeight() ? search.best().logWeight() : Double.NaN;
    return annealed
        .filter(other -> other.logWeight() > logWeight + ModeSearch.TOLERANCE)
        .map(other -> Mode.of(other, search.upperBound()))
        .orElseGet(() ->
            new Mode(
                model,
                variables,
                field.decode(search.best().states()),
                logWeight,
                search.upperBound()));
  }

  /** By belief propagation alone. */
  public Marginals propagateMarginals() {
    findStart(START_FRACTION * budget.total());
    return createMarginals(runBeliefPropagation(1));
  }

  /** By belief propagation alone. */
  public LogPartition propagateLogPartition() {
    findStart(START_FRACTION * budget.total());
    return new LogPartition(runBeliefPropagation(1).computeLogPartition(), Double.NaN);
  }

  /** A configuration of positive weight, if one is found in time. Throws if there is none. */
  private Optional<int[]> findStart(double maxWork) {
    int[] states = new int[graph.sizes().length];
    return switch (new ConstraintSolver(graph, order.listReversed())
        .repair(states, budget.allocate(maxWork))) {
      case SATISFIED -> Optional.of(states);
      case UNDECIDED -> Optional.empty();
      case UNSATISFIABLE -> throw field.posterior().createImpossibleEvidenceError();
    };
  }

  private MessagePassing runBeliefPropagation(double fraction) {
    return MessagePassing.runSumProduct(graph, budget.allocate(fraction * budget.total()));
  }

  private SumEstimator startEstimator(int[] marginalSizes) {
    SumEstimator estimator =
        new SumEstimator(
            new MiniBucketSequence(graph, order, new BitSet(), maxBytes, budget),
            new ImportanceSampler(field, order, marginalSizes, settings.seed(), engine),
            budget);
    estimator.runUntil(budget.spent() + FIRST_PHASE_FRACTION * budget.total());
    return estimator;
  }

  /** Chains cannot be stopped, so they run only if their own budget of work allows a short run. */
  private <T> Optional<T> runChains(
      Predicate<SampledInference> isAffordable, Function<SampledInference, Optional<T>> query) {
    SampledInference chains = new SampledInference(field.posterior(), settings, engine);
    if (budget.isExhausted()
        || budget.hasElapsed(LAST_CHAIN_START_FRACTION)
        || !isAffordable.test(chains)) {
      return Optional.empty();
    }
    budget.spend(CHAIN_FRACTION * budget.total());
    return query.apply(chains);
  }

  private double requirePossible(double upperBound) {
    if (upperBound == Double.NEGATIVE_INFINITY) {
      throw field.posterior().createImpossibleEvidenceError();
    }
    return upperBound;
  }

  private Marginals createMarginals(MessagePassing beliefs) {
    return new Marginals(
        field.posterior().model(),
        field.decodeMarginals(beliefs.computeProbabilities()),
        new Accuracy.BeliefPropagation(beliefs.hasConverged()));
  }

  private Marginals createMarginals(WeightedSample sample) {
    Posterior posterior = field.posterior();
    double[][] probabilities = new double[posterior.model().variables().size()][];
    double[][] errors = new double[probabilities.length][];
    for (int variable = 0; variable < probabilities.length; variable++) {
      probabilities[variable] = sample.computeMarginal(variable);
      errors[variable] =
          posterior.isFree(variable)
              ? sample.computeMarginalErrors(variable)
              : new double[probabilities[variable].length];
    }
    return new Marginals(
        posterior.model(),
        probabilities,
        new Accuracy.ImportanceSampling(sample.count(), sample.computeEffectiveSize(), errors));
  }
}
