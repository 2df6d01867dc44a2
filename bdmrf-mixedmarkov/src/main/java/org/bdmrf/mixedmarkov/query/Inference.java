package org.bdmrf.mixedmarkov.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.anytime.AnytimeInference;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.exact.Storage;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SampledInference;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Seeds;

/** The queries on one posterior, by one method. The time limit applies to each query. */
public final class Inference {
  private static final long MAX_SIMULATED_CELLS = 100_000_000;
  private static final int[] NO_VARIABLES = {};

  /** The fraction of the time limit that is kept for estimating the weight of a marginal mode. */
  private static final double EVALUATION_FRACTION = 0.2;

  private final Posterior posterior;
  private final Method method;
  private final SamplingSettings settings;
  private final Engine engine;

  /** Chooses the method itself, and samples on all cores with the default settings. */
  public Inference(Posterior posterior) {
    this(posterior, Method.AUTOMATIC, SamplingSettings.DEFAULT, new LocalEngine());
  }

  public Inference(Posterior posterior, Method method, SamplingSettings settings, Engine engine) {
    posterior.requireNonzeroFactors();
    this.posterior = posterior;
    this.method = method;
    this.settings = settings;
    this.engine = engine;
  }

  public Marginals marginals() {
    requireSupport("marginals", Method.BP, Method.GIBBS);
    Optional<QueryPlan> plan = planQuery(NO_VARIABLES, settings);
    if (plan.isEmpty()) {
      return createSampledInference().marginals();
    }
    Optional<Optional<double[][]>> exact =
        plan.get()
            .planExact(method, Storage.PROBABILITIES)
            .flatMap(
                tree -> plan.get().runExact(method, tree, ExactInference::computeProbabilities));
    if (exact.isPresent()) {
      double[][] cells = exact.get().orElseThrow(posterior::createImpossibleEvidenceError);
      return new Marginals(
          posterior.model(), plan.get().field.decodeMarginals(cells), new Accuracy.Exact());
    }
    AnytimeInference anytime = plan.get().createAnytime(engine);
    return method == Method.BP ? anytime.propagateMarginals() : anytime.estimateMarginals();
  }

  /** The configuration of {@link #findMode}. */
  public Configuration map() {
    return new Configuration(posterior.model(), findMode().states());
  }

  /** The most probable configuration found, with a bound on how much better any other can be. */
  public Mode findMode() {
    requireSupport("a most probable configuration", Method.ANNEAL, Method.ICM);
    int[] variables = IntStream.range(0, posterior.model().variables().size()).toArray();
    Optional<QueryPlan> plan = planQuery(variables, settings);
    if (plan.isPresent()) {
      return maximize(plan.get(), variables);
    }
    SampledInference chains = createSampledInference();
    return Mode.of(
        method == Method.ICM ? chains.iteratedConditionalModes() : chains.anneal(),
        Double.POSITIVE_INFINITY);
  }

  /** Marginal MAP: the most probable states of the named variables, with the others summed. */
  public Mode findMarginalMode(List<String> query) {
    requireSupport("marginal MAP");
    if (query.isEmpty()) {
      throw new InputException("Marginal MAP needs at least one variable in %s.", Setting.QUERY);
    }
    MixedMarkovModel model = posterior.model();
    int[] variables = query.stream().mapToInt(model::indexOf).distinct().toArray();
    QueryPlan plan =
        planQuery(variables, settings.scaleTimeLimit(1 - EVALUATION_FRACTION))
            .orElseThrow(Inference::createMemoryError);
    Mode mode = maximize(plan, variables);
    if (!Double.isNaN(mode.logWeight())) {
      return mode;
    }
    Posterior given =
        posterior.given(query.stream().distinct().collect(Collectors.toMap(v -> v, mode::state)));
    double logWeight =
        new Inference(given, Method.AUTOMATIC, settings.scaleTimeLimit(EVALUATION_FRACTION), engine)
            .logPartition()
            .value();
    // An estimate proves nothing, even if it reaches the bound.
    double maxLogWeight = Math.nextDown(mode.upperBound());
    return new Mode(
        model, variables, mode.states(), Math.min(logWeight, maxLogWeight), mode.upperBound());
  }

  public LogPartition logPartition() {
    requireSupport("the partition function", Method.BP, Method.ANNEAL, Method.GIBBS);
    Optional<QueryPlan> plan = planQuery(NO_VARIABLES, settings);
    if (plan.isEmpty()) {
      return createSampledInference().logPartition();
    }
    Optional<Double> exact =
        plan.get()
            .planExact(method, Storage.PENDING_MESSAGES)
            .flatMap(
                tree -> plan.get().runExact(method, tree, ExactInference::computeLogPartition));
    if (exact.isPresent()) {
      return LogPartition.ofExact(requirePossible(exact.get()));
    }
    AnytimeInference anytime = plan.get().createAnytime(engine);
    return method == Method.BP ? anytime.propagateLogPartition() : anytime.estimateLogPartition();
  }

  /** The log probability of the evidence: the log partition with it, less that without. */
  public LogPartition logProbabilityOfEvidence() {
    LogPartition conditional = logPartition();
    SamplingSettings independent = settings.withSeed(settings.seed() + 1);
    LogPartition marginal =
        new Inference(posterior.model().prior(), method, independent, engine).logPartition();
    double value = conditional.value() - marginal.value();
    return conditional.isExact() && marginal.isExact()
        ? LogPartition.ofExact(value)
        : new LogPartition(value, Math.hypot(conditional.standardError(), marginal.standardError()))
            .withUpperBound(0);
  }

  /** A table of draws, with a column of state names for each variable. */
  public Table simulate(int rows) {
    requireSupport("draws", Method.GIBBS);
    List<Node> variables = posterior.model().variables();
    if (variables.isEmpty()) {
      throw new InputException("The model has no variables, so there is nothing to draw.");
    }
    long maxRows = MAX_SIMULATED_CELLS / Math.max(10, variables.size());
    if (rows < 1 || rows > maxRows) {
      throw new InputException(
          "%s must be from 1 to %,d for this model, not %d.", Setting.ROWS, maxRows, rows);
    }
    List<int[]> draws = drawSamples(rows);
    List<LabelColumn> columns = new ArrayList<>();
    for (int variable = 0; variable < variables.size(); variable++) {
      columns.add(createColumn(variables.get(variable), variable, draws));
    }
    return new Table("the simulated table", columns);
  }

  private List<int[]> drawSamples(int count) {
    Optional<QueryPlan> plan = planQuery(NO_VARIABLES, settings);
    Optional<ExactInference> exact = plan.flatMap(p -> p.planExact(method, Storage.ALL_MESSAGES));
    if (exact.isEmpty()) {
      return createSampledInference().drawSamples(count);
    }
    List<int[]> draws =
        exact.get().drawSamples(count, Seeds.stream(settings.seed()), plan.get().field::decode);
    if (draws.isEmpty()) {
      throw posterior.createImpossibleEvidenceError();
    }
    return draws;
  }

  private Mode maximize(QueryPlan plan, int[] variables) {
    Optional<ExactInference> exact = plan.planExact(method, Storage.ALL_MESSAGES);
    return exact
        .filter(_ -> method != Method.EXACT)
        .flatMap(tree -> plan.findModeQuickly(tree, variables, engine))
        .or(() ->
            exact
                .flatMap(tree -> plan.runExact(method, tree, ExactInference::findMode))
                .map(best -> createExactMode(plan, variables, best)))
        .or(() -> plan.createAnytime(engine).findMode(variables))
        .orElseThrow(Inference::createTimeoutError);
  }

  private Mode createExactMode(QueryPlan plan, int[] variables, ScoredStates best) {
    double logWeight = requirePossible(best.logWeight());
    return new Mode(
        posterior.model(), variables, plan.field.decode(best.states()), logWeight, logWeight);
  }

  /** Empty if Markov chains must answer: by request, or because they alone need no tables. */
  private Optional<QueryPlan> planQuery(int[] modeVariables, SamplingSettings limits) {
    return switch (method) {
      case GIBBS, ICM, ANNEAL -> Optional.empty();
      case AUTOMATIC -> QueryPlan.of(posterior, modeVariables, limits);
      case EXACT, ANYTIME, BP ->
          Optional.of(
              QueryPlan.of(posterior, modeVariables, limits)
                  .orElseThrow(Inference::createMemoryError));
    };
  }

  private static InputException createTimeoutError() {
    return new InputException(
        "The search neither found a configuration of positive weight nor proved that none exists."
            + " Raise %s, or replace some zeros by small weights.",
        Setting.TIME_LIMIT);
  }

  private static InputException createMemoryError() {
    return new InputException(
        "The factors' tables exceed the %,d MiB that inference may use. Only Markov chains need no"
            + " tables; they are chosen if %s is omitted, and do not give marginal MAP.",
        ExactInference.getMemoryLimit() >> 20, Setting.METHOD);
  }

  private double requirePossible(double logWeight) {
    if (logWeight == Double.NEGATIVE_INFINITY) {
      throw posterior.createImpossibleEvidenceError();
    }
    return logWeight;
  }

  private static LabelColumn createColumn(Node node, int variable, List<int[]> draws) {
    List<String> levels = node.states().stream().sorted().toList();
    int[] ranks =
        node.states().stream().mapToInt(state -> Collections.binarySearch(levels, state)).toArray();
    int[] codes = new int[draws.size()];
    Arrays.setAll(codes, row -> ranks[draws.get(row)[variable]]);
    return new LabelColumn(node.name(), levels, codes);
  }

  private SampledInference createSampledInference() {
    return new SampledInference(posterior, settings, engine);
  }

  /** Takes the methods that answer a query, besides the exact and anytime ones. */
  private void requireSupport(String query, Method... supported) {
    if (!List.of(Method.AUTOMATIC, Method.EXACT, Method.ANYTIME).contains(method)
        && !List.of(supported).contains(method)) {
      throw new InputException(
          "%s %s does not give %s. Omit it.",
          Setting.METHOD, method.name().toLowerCase(Locale.ROOT), query);
    }
  }
}
