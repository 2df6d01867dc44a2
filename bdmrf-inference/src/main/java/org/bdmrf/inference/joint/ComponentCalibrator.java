package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.exact.MeanMatching;
import org.bdmrf.inference.joint.MatchedStatistics.Scope;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;

/** Matches the moments of one component, and finds the variables whose weights must shrink. */
final class ComponentCalibrator {
  enum Outcome {
    MATCHED,
    UNMATCHED,
    /** Some factors of the {@link #state} were reduced, so another iteration is due. */
    NEEDS_SHRINKAGE
  }

  /** The largest standard deviation, as a multiple of the data's, and the target of a repair. */
  private static final double MAX_SD_RATIO = 1.14;

  private static final double TARGET_SD_RATIO = 1.07;

  /** Below this multiple of the data's standard deviation, the moments are matched. */
  private static final double MIN_SD_RATIO = 0.85;

  /** The same for the mean over variables. Each 0.01 of it is about 0.02 of their correlations. */
  private static final double MIN_MEAN_SD_RATIO = 0.98;

  /** The standard errors by which a variance must exceed its limit. */
  private static final double VARIANCE_Z_SCORE = 2;

  /**
   * How often a fault is answered by matching again, before any weight shrinks: with the marginals,
   * and last with the edges too, since moving those adds sampling noise to them.
   */
  private static final int MAX_REPEAT_COUNT = 3;

  /** Overdispersion that remains at this fraction of the weights is due to the family. */
  private static final double MIN_DISPERSION_FACTOR = 0.1;

  /** The bias beyond which intercept shifts have failed, and only smaller weights can help. */
  private static final double MAX_BIAS = 0.25;

  private final BlockComponent component;
  private final ComponentData data;
  private final RandomGenerator random;
  private final Engine engine;
  private final CalibrationState state;
  private final SpuriousModeDetector modeDetector;
  private final SweepBudget budget;
  private boolean isFirstRun = true;
  private int repeatCount;

  ComponentCalibrator(
      BlockComponent component, double sweepBudget, RandomGenerator random, Engine engine) {
    this.component = component;
    this.engine = engine.localWithoutProgress();
    this.random = random;
    budget = new SweepBudget(sweepBudget);
    data = component.extractData();
    state = new CalibrationState(component, data);
    modeDetector = new SpuriousModeDetector(component, data, random);
    // A curve is estimated from its response alone, so it leaves the marginals off as a rule.
    if (component.hasTilts()) {
      state.setScope(Scope.EDGES);
    }
  }

  CalibrationState state() {
    return state;
  }

  /**
   * What remains wrong once the moments are matched.
   *
   * @param biased the variables whose means cannot be matched
   * @param unmixed else those that do not mix
   * @param minVariances by variable, a lower bound on the variance of its values; else empty
   * @param variances their point estimates
   */
  private record Assessment(
      int[] biased, int[] unmixed, double[] minVariances, double[] variances, boolean matched) {
    static Assessment ofUnmatched(int... unmixed) {
      return new Assessment(new int[0], unmixed, new double[0], new double[0], false);
    }

    boolean hasFailures() {
      return biased.length + unmixed.length > 0;
    }
  }

  /** Takes the component's model with the state's factors applied, but not its parameters. */
  Outcome iterate(Model model) {
    Assessment assessment = matchMoments(model, false);
    while (assessment.biased().length == 0 && isFaulty(assessment) && canRepeatMatching()) {
      boolean movesEdges = ++repeatCount == MAX_REPEAT_COUNT || component.hasTilts();
      state.setScope(movesEdges ? Scope.EDGES : Scope.MARGINALS);
      assessment = matchMoments(model, true);
    }
    Arrays.stream(assessment.biased()).forEach(state::halveFactor);
    Arrays.stream(assessment.unmixed()).forEach(variable -> state.reduceFactor(variable, 0));
    if (assessment.hasFailures() || limitOverdispersed(assessment.minVariances())) {
      return Outcome.NEEDS_SHRINKAGE;
    }
    return assessment.matched() ? Outcome.MATCHED : Outcome.UNMATCHED;
  }

  /** Where the states can be summed over, chains are needed only for more than the means. */
  private Assessment matchMoments(Model model, boolean isRepeat) {
    if (state.getScope() == Scope.MEANS) {
      return matchMeansExactly(model).orElseGet(() -> matchByChains(model, isRepeat));
    }
    Assessment assessment = matchByChains(model, isRepeat);
    return matchMeansExactly(model).orElse(assessment);
  }

  private Optional<Assessment> matchMeansExactly(Model model) {
    if (component.parentCount() > 0) {
      return Optional.empty();
    }
    return MeanMatching.of(state.applyTo(model), component.ownVariables(), data.means())
        .map(exact -> {
          for (int variable : component.adjustable()) {
            state.shiftIntercept(variable, exact.shifts()[variable]);
          }
          BitSet biased = findBiasedVariables(exact.means());
          return new Assessment(
              state.findReducible(biased),
              new int[0],
              exact.variances(),
              exact.variances(),
              biased.isEmpty());
        });
  }

  private Assessment matchByChains(Model model, boolean isRepeat) {
    boolean isUncorrected = isFirstRun && state.getScope() == Scope.MEANS;
    isFirstRun = false;
    if (!budget.canSpend(CalibrationRun.MIN_BUDGET)) {
      return Assessment.ofUnmatched();
    }
    ColumnSampler sampler = new ColumnSampler(model, component, state);
    // Trapped chains would mislead the run, unless it can lower their mode. Intercepts alone
    // cannot, and nothing does where the weights still fail at half their size.
    boolean canLowerModes =
        state.getScope() != Scope.MEANS && !state.hasHalvedFactor() && budget.hasReserve();
    int[] unmixed = canLowerModes ? new int[0] : findUnmixedVariables(sampler);
    if (unmixed.length > 0) {
      return Assessment.ofUnmatched(unmixed);
    }
    CalibrationRun run =
        new CalibrationRun(sampler, component, data, state, budget, random, engine);
    ChainAverages averages = isUncorrected ? run.checkMeans().orElse(null) : null;
    int[] biased = {};
    if (averages == null) {
      averages = run.estimateParameters(modeDetector, isRepeat, this::isOverdispersed);
      if (!isOverdispersed(averages)) {
        double tolerance = run.getTolerance();
        biased = findBiasedVariables(averages, Math.max(MAX_BIAS, tolerance));
        if (biased.length == 0) {
          unmixed = findImpreciseVariables(averages, tolerance);
          unmixed = unmixed.length > 0 ? unmixed : findUnmixedVariables(sampler);
        }
      }
    }
    return new Assessment(
        biased,
        unmixed,
        averages.computeVarianceBounds(-VARIANCE_Z_SCORE),
        averages.computeVarianceBounds(0),
        averages.accuracy().isWithin(run.getTolerance()));
  }

  private boolean isFaulty(Assessment assessment) {
    return assessment.hasFailures()
        || isOverdispersed(assessment.minVariances())
        || (state.getScope() != Scope.EDGES && isUnderdispersed(assessment.variances()));
  }

  private boolean canRepeatMatching() {
    return repeatCount < MAX_REPEAT_COUNT
        && !state.hasHalvedFactor()
        && (component.hasTilts()
            || Arrays.stream(component.adjustable()).anyMatch(component::isReweightable))
        && budget.hasReserve();
  }

  private BitSet findBiasedVariables(double[][] means) {
    BitSet biased = new BitSet();
    for (int variable : component.adjustable()) {
      for (int k = 0; k < means[variable].length; k++) {
        double limit =
            MAX_BIAS * Math.sqrt(data.getReferenceVariances(variable)[k]) + Math.ulp(1.0);
        if (!(Math.abs(means[variable][k] - data.means()[variable][k]) <= limit)) {
          biased.set(variable);
        }
      }
    }
    return biased;
  }

  /** The variables whose means are biased although their shifts have no bound. */
  private int[] findBiasedVariables(ChainAverages averages, double maxBias) {
    return selectReducible(v -> averages.accuracy(v).bias() > maxBias && !component.hasLimit(v));
  }

  /** The variables on which paired chains still disagree after the longest run. */
  private int[] findImpreciseVariables(ChainAverages averages, double tolerance) {
    return selectReducible(v ->
        averages.sweeps() >= CalibrationRun.MAX_SWEEPS
            && !(averages.accuracy(v).standardError() <= tolerance));
  }

  /** None once the budget is too low to match the moments again. */
  private int[] selectReducible(IntPredicate predicate) {
    int[] selected = Arrays.stream(component.adjustable()).filter(predicate).toArray();
    return budget.hasReserve()
        ? state.findReducible(ConnectedComponents.toBitSet(selected))
        : new int[0];
  }

  /** The variables that stay in a spurious mode, or on which dispersed chains do not meet. */
  private int[] findUnmixedVariables(ColumnSampler sampler) {
    budget.spend(SpuriousModeDetector.getMaxSweepCount());
    boolean isShrunk = Arrays.stream(component.adjustable()).anyMatch(v -> state.getFactor(v) < 1);
    BitSet unmixed = modeDetector.findTrappedVariables(sampler, isShrunk);
    if (unmixed.isEmpty() && budget.canSpend(MixingFailureDetector.getMaxSweepCount())) {
      MixingFailureDetector detector = new MixingFailureDetector(sampler, component, data, random);
      unmixed = detector.findUnmixedVariables();
      budget.spend(detector.countSweeps());
    }
    return state.findReducible(unmixed);
  }

  /** If any variable is overdispersed, reduces the factors of all above the target ratio. */
  private boolean limitOverdispersed(double[] variances) {
    if (!isOverdispersed(variances)) {
      return false;
    }
    for (int variable : component.adjustable()) {
      double ratio = computeSdRatio(variable, variances);
      if (ratio > TARGET_SD_RATIO) {
        state.reduceFactor(variable, TARGET_SD_RATIO / ratio);
      }
    }
    return true;
  }

  private boolean isOverdispersed(ChainAverages averages) {
    return isOverdispersed(averages.computeVarianceBounds(-VARIANCE_Z_SCORE));
  }

  private boolean isOverdispersed(double[] variances) {
    return variances.length > 0
        && budget.hasReserve()
        && Arrays.stream(component.adjustable())
            .anyMatch(variable -> computeSdRatio(variable, variances) > MAX_SD_RATIO);
  }

  /** A bounded number's standard deviation divided by the data's; 1 for other variables. */
  private double computeSdRatio(int variable, double[] variances) {
    return component.isBoundedNumber(variable) && state.getFactor(variable) > MIN_DISPERSION_FACTOR
        ? Math.sqrt(variances[variable] / data.computeWidenedVariance(variable))
        : 1;
  }

  private boolean isUnderdispersed(double[] variances) {
    if (variances.length == 0) {
      return false;
    }
    DoubleSummaryStatistics ratios =
        Arrays.stream(component.adjustable())
            .filter(component::isReweightable)
            .mapToDouble(
                variable -> Math.sqrt(variances[variable] / data.computeValueVariance(variable)))
            .summaryStatistics();
    return ratios.getMin() < MIN_SD_RATIO
        || ratios.getSum() < MIN_MEAN_SD_RATIO * ratios.getCount();
  }
}
