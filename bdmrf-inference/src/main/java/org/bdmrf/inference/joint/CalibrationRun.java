package org.bdmrf.inference.joint;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/** One run of a {@link ChainEnsemble}, for as long as the precision of its means requires. */
final class CalibrationRun {
  static final int MAX_SWEEPS = 1024;

  /** There is a chain for each row, within these limits. */
  static final int MAX_CHAIN_COUNT = 256;

  private static final int MIN_CHAIN_COUNT = 32;

  /** The sweeps that are run between two decisions. */
  private static final int WINDOW_SWEEPS = 16;

  /** The budget, in sweeps of a single chain, below which a run is not worth starting. */
  static final int MIN_BUDGET = 8192;

  private static final int MAX_CHECK_SWEEPS = 64;
  private static final int BURN_IN_SWEEPS = 32;

  /** Marginals and edges start far from their solution, so their chains restart this often. */
  private static final int RESTART_COUNT = 3;

  /** Their rare values need this many sweeps, whatever the precision of the means. */
  private static final int MIN_MARGINAL_SWEEPS = 96;

  /** A fault is the sign of a second mode, whose weight takes this much longer to settle. */
  private static final int REPEAT_LENGTH_FACTOR = 2;

  /** They would also fit one sample of the parents, so each serves this many sweeps only. */
  private static final int PARENT_SAMPLE_SWEEPS = 32;

  /** Feedback has stalled where a run this long keeps this fraction of the last one's bias. */
  private static final int MIN_STALLED_SWEEPS = 128;

  private static final double STALLED_BIAS_RATIO = 0.9;

  /** The target for any mean's standard error and bias, in standard deviations. */
  private static final double PRECISION = 0.025;

  private final ColumnSampler sampler;
  private final BlockComponent component;
  private final ComponentData data;
  private final CalibrationState state;
  private final SweepBudget budget;
  private final ChainEnsemble ensemble;

  /** Null while the parameters are fixed. */
  private @Nullable MomentMatching matching;

  /** The sweeps since the chains started. */
  private int age;

  CalibrationRun(
      ColumnSampler sampler,
      BlockComponent component,
      ComponentData data,
      CalibrationState state,
      SweepBudget budget,
      RandomGenerator random,
      Engine engine) {
    this.sampler = sampler;
    this.component = component;
    this.data = data;
    this.state = state;
    this.budget = budget;
    int chainCount = MAX_CHAIN_COUNT;
    while (chainCount > MIN_CHAIN_COUNT
        && (chainCount > data.countRows() || !budget.canSpend(16.0 * WINDOW_SWEEPS * chainCount))) {
      chainCount /= 2;
    }
    ensemble = new ChainEnsemble(sampler, component, data, chainCount, random, engine);
  }

  /** The standard error or bias beyond which a mean counts as unmatched. */
  double getTolerance() {
    return 2 * PRECISION;
  }

  /** The chains' averages, if the means match under the parameters as they are. */
  Optional<ChainAverages> checkMeans() {
    startChains(List.of());
    runSweeps(WINDOW_SWEEPS / 2, createAverages());
    ChainAverages averages = createAverages();
    ChainAverages.Accuracy accuracy;
    do {
      accuracy = runSweeps(WINDOW_SWEEPS, averages).accuracy();
    } while (accuracy.standardError() > PRECISION
        && accuracy.bias() <= PRECISION
        && averages.sweeps() < MAX_CHECK_SWEEPS);
    return accuracy.isWithin(PRECISION) ? Optional.of(averages) : Optional.empty();
  }

  /**
   * Sets the parameters of the state and of the sampler, and returns the averages behind them.
   *
   * @param isRepeat whether an earlier run left a fault
   * @param hasFailed whether some averages show that more precision would not help
   */
  ChainAverages estimateParameters(
      SpuriousModeDetector detector, boolean isRepeat, Predicate<ChainAverages> hasFailed) {
    matching = new MomentMatching(sampler, component, data, state, ensemble.countChains());
    // Chains from the rows do not reach a distant mode, so states in one join them, and lower it.
    for (int i = 0; matchesMarginals() && i < RESTART_COUNT; i++) {
      startChains(detector.findTrappedStates(sampler));
      runSweeps(WINDOW_SWEEPS, createAverages());
    }
    startChains(List.of());
    int lengthFactor = isRepeat ? REPEAT_LENGTH_FACTOR : 1;
    ChainAverages burnIn = runSweeps(lengthFactor * BURN_IN_SWEEPS, createAverages());
    if (burnIn.accuracy().standardError() > PRECISION) {
      ensemble.repeatSlowVariables(burnIn);
    }
    matching.setSettled(true);
    ChainAverages averages =
        runUntilPrecise(
            matchesMarginals() ? lengthFactor * MIN_MARGINAL_SWEEPS : WINDOW_SWEEPS, hasFailed);
    state.setParameters(averages.computeMeanParameters());
    sampler.setParameters(state.getParameters());
    return averages;
  }

  /** A biased run has not settled, so one of twice the length replaces it. */
  private ChainAverages runUntilPrecise(int minSweeps, Predicate<ChainAverages> hasFailed) {
    ChainAverages averages = runSweeps(minSweeps, createAverages());
    int testedSweeps = 0;
    double previousBias = Double.POSITIVE_INFINITY;
    while (true) {
      ChainAverages.Accuracy accuracy = averages.accuracy();
      int sweeps = averages.sweeps();
      boolean isBiased = accuracy.bias() > PRECISION;
      boolean failed =
          sweeps >= MIN_STALLED_SWEEPS
              && accuracy.bias() > Math.max(getTolerance(), STALLED_BIAS_RATIO * previousBias);
      previousBias = isBiased ? accuracy.bias() : Double.POSITIVE_INFINITY;
      // Each test can raise a false alarm, so they grow rarer.
      if (sweeps >= 4 * testedSweeps) {
        testedSweeps = sweeps;
        failed |= hasFailed.test(averages);
      }
      int more = isBiased ? Math.min(MAX_SWEEPS, 2 * sweeps) : Math.max(WINDOW_SWEEPS, sweeps / 8);
      if (accuracy.isWithin(PRECISION)
          || failed
          || sweeps >= MAX_SWEEPS
          || !budget.canSpend(more * ensemble.estimateSweepCost())) {
        return averages;
      }
      Objects.requireNonNull(matching).setSettled(accuracy.bias() <= getTolerance());
      averages = runSweeps(more, isBiased ? createAverages() : averages);
    }
  }

  /** Adds the sweeps to the averages, and returns those. */
  private ChainAverages runSweeps(int count, ChainAverages averages) {
    budget.spend(count * ensemble.estimateSweepCost());
    for (int i = 0; i < count; i++, age++) {
      if (age == PARENT_SAMPLE_SWEEPS && matchesMarginals() && component.parentCount() > 0) {
        startChains(List.of());
      }
      ensemble.sweep();
      averages.add(ensemble, matching == null ? state.getParameters() : matching.getParameters());
      if (matching != null) {
        matching.updateParameters(ensemble);
      }
    }
    return averages;
  }

  private void startChains(List<double[]> extraStates) {
    ensemble.start(extraStates);
    age = 0;
  }

  private boolean matchesMarginals() {
    return state.getScope() != MatchedStatistics.Scope.MEANS;
  }

  private ChainAverages createAverages() {
    return new ChainAverages(
        state.getStatistics(), component.adjustable(), data, ensemble.countChains());
  }
}
