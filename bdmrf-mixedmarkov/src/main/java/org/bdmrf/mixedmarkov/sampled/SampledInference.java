package org.bdmrf.mixedmarkov.sampled;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.constraint.ConstraintSolver;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.relaxation.Annealing;
import org.bdmrf.mixedmarkov.relaxation.DispersedStart;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/** Answers queries from independent, seeded runs. */
public final class SampledInference {
  /** Sampling stops when every standard error is at most this. */
  public static final double TARGET_ERROR = 0.002;

  /** A start that is found with this fraction of the effort will be found by every chain. */
  private static final double PROBE_EFFORT = 0.02;

  private static final double TARGET_R_HAT = 1.005;
  private static final double TARGET_LOG_ERROR = 0.02;
  private static final int IMPORTANCE_RUNS_PER_CHAIN = 4;
  private static final double MIN_EFFECTIVE_FRACTION = 0.2;
  private static final double THINNING_FACTOR = 2;

  private final Posterior posterior;
  private final SamplingSettings settings;
  private final Engine engine;

  @FunctionalInterface
  private interface SeededTask<R> extends Serializable {
    R apply(Posterior posterior, RandomGenerator random);
  }

  public SampledInference(Posterior posterior, SamplingSettings settings, Engine engine) {
    posterior.requireNonzeroFactors();
    this.posterior = posterior;
    this.settings = settings;
    this.engine = engine;
  }

  /** Marginals with standard errors and R-hat. Fails if the chains disagree. */
  public Marginals marginals() {
    return runUntilConverged().requireConvergence().marginals();
  }

  /** The same, but empty if the chains disagree. */
  public Optional<Marginals> findMarginals() {
    return Optional.of(runUntilConverged())
        .filter(PooledCounts::hasConverged)
        .map(PooledCounts::marginals);
  }

  /** Whether chains can start, and the shortest sampling runs fit the memory and the time limit. */
  public boolean canSample() {
    return StateCounts.fitsMemory(posterior.model(), settings.chains())
        && canRun(SweepBudget.forGibbs(posterior, settings));
  }

  /** Whether chains can start, and the shortest annealing runs fit the time limit. */
  public boolean canAnneal() {
    return canRun(
        SweepBudget.forAnnealing(
            posterior, settings, IMPORTANCE_RUNS_PER_CHAIN * settings.chains()));
  }

  private boolean canRun(SweepBudget budget) {
    return budget.fitsTimeLimit()
        && DispersedStart.searchConfiguration(
                posterior, Seeds.stream(settings.seed()), PROBE_EFFORT)
            == ConstraintSolver.Outcome.SATISFIED;
  }

  /** The best of the local modes that iterated conditional modes reaches from each start. */
  public Configuration iteratedConditionalModes() {
    return findBestMode(0);
  }

  /** The best configuration that simulated annealing finds. */
  public Configuration anneal() {
    return findBestMode(
        SweepBudget.forAnnealing(posterior, settings, settings.chains()).initialSweeps());
  }

  /** By annealed importance sampling. Fails if a few runs carry nearly all the weight. */
  public LogPartition logPartition() {
    return findLogPartition()
        .orElseThrow(() ->
            new InputException(
                "Too few annealing runs carry any weight, so they give no answer. Raise %s or omit %s.",
                Setting.SWEEPS, Setting.METHOD));
  }

  /** The same, but empty where that fails. */
  public Optional<LogPartition> findLogPartition() {
    int runs = IMPORTANCE_RUNS_PER_CHAIN * settings.chains();
    SweepBudget budget = SweepBudget.forAnnealing(posterior, settings, runs);
    for (int sweeps = budget.initialSweeps(); ; ) {
      LogPartition estimate = importanceSample(runs, sweeps);
      double varianceRatio = Math.pow(estimate.standardError() / TARGET_LOG_ERROR, 2);
      if (varianceRatio <= 1 || sweeps >= budget.maxSweeps()) {
        double effectiveRuns = runs / (1 + (runs - 1) * Math.pow(estimate.standardError(), 2));
        return effectiveRuns < MIN_EFFECTIVE_FRACTION * runs
            ? Optional.empty()
            : Optional.of(estimate);
      }
      sweeps = budget.computeNextLength(sweeps, varianceRatio);
    }
  }

  /**
   * Nearly independent draws, each the index of every variable's state. A pilot run checks
   * convergence and sets the thinning interval.
   */
  public List<int[]> drawSamples(int count) {
    PooledCounts pilot = runUntilConverged().requireConvergence();
    int warmUp = pilot.sweeps() / 4;
    int thinning = (int) Math.ceil(THINNING_FACTOR * pilot.estimateAutocorrelationTime());
    int drawsPerChain = (count - 1) / settings.chains() + 1;
    Sampler<Posterior> sampler = settings.sampler();
    List<int[][]> chains =
        runTasks(
            "Drawing",
            settings.chains(),
            (target, random) ->
                collectThinnedDraws(
                    sampler.start(target, random), target, warmUp, thinning, drawsPerChain));
    List<int[]> draws = new ArrayList<>(count);
    for (int draw = 0; draw < count; draw++) {
      draws.add(chains.get(draw % chains.size())[draw / chains.size()]);
    }
    return draws;
  }

  private static int[][] collectThinnedDraws(
      Chain chain, Posterior target, int warmUp, int thinning, int count) {
    int[][] draws = new int[count][target.model().variables().size()];
    for (int draw = 0; draw < count; draw++) {
      for (int sweep = draw == 0 ? -warmUp : 0; sweep < thinning; sweep++) {
        chain.sweep();
      }
      Arrays.setAll(draws[draw], variable -> (int) chain.value(variable));
    }
    return draws;
  }

  private PooledCounts runUntilConverged() {
    StateCounts.requireMemory(posterior.model(), settings.chains());
    SweepBudget budget = SweepBudget.forGibbs(posterior, settings);
    for (int sweeps = budget.initialSweeps(); ; ) {
      PooledCounts pooled = countStates((sweeps - 1) / StateCounts.BATCH_COUNT + 1);
      double varianceRatio =
          Math.max(
              Math.pow(pooled.standardError() / TARGET_ERROR, 2),
              (pooled.rHat() - 1) / (TARGET_R_HAT - 1));
      if (varianceRatio <= 1
          || sweeps >= budget.maxSweeps()
          || !pooled.canConvergeWithin(budget.maxSweeps())) {

        return pooled;
      }
      sweeps = budget.computeNextLength(sweeps, varianceRatio);
    }
  }

  private PooledCounts countStates(int batchLength) {
    Sampler<Posterior> sampler = settings.sampler();
    List<StateCounts> counts =
        runTasks(
            "Sampling",
            settings.chains(),
            (target, random) ->
                StateCounts.collect(sampler.start(target, random), target.model(), batchLength));
    return new PooledCounts(posterior.model(), counts, batchLength);
  }

  private Configuration findBestMode(int sweeps) {
    List<int[]> modes =
        runTasks(
            "Searching",
            settings.chains(),
            (target, random) -> new Annealing(target, random).findMode(sweeps));
    return modes.stream()
        .map(states -> new Configuration(posterior.model(), states))
        .max(Comparator.comparingDouble(Configuration::logWeight))
        .orElseThrow();
  }

  private LogPartition importanceSample(int runs, int sweeps) {
    List<Double> logs =
        runTasks(
            "Annealing",
            runs,
            (target, random) -> new Annealing(target, random).logImportanceWeight(sweeps));
    double[] weights = logs.stream().mapToDouble(Double::doubleValue).toArray();
    double largest = weights[LogWeights.argMax(weights, runs)];
    if (largest == Double.NEGATIVE_INFINITY) {
      return new LogPartition(largest, 1);
    }
    double mean = LogWeights.exponentiate(weights, runs) / runs;
    double squares = Arrays.stream(weights).map(weight -> Math.pow(weight / mean - 1, 2)).sum();
    return new LogPartition(largest + Math.log(mean), Math.sqrt(squares / (runs - 1) / runs));
  }

  private <R> List<R> runTasks(String label, int count, SeededTask<R> run) {
    long seed = settings.seed();
    List<Task<Posterior, R>> tasks = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      tasks.add(target -> run.apply(target, Seeds.stream(seed, index)));
    }
    return engine.map(label, posterior, tasks);
  }
}
