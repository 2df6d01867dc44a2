package org.bdmrf.inference.sampling;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.ChainSummary;

/**
 * A chain's mixing time, from a pilot run of dispersed chains. The run doubles in length until
 * every variable, and their sum, meets the limits on R-hat and effective sample size.
 *
 * @param burnIn sweeps after which the dispersed chains agreed
 * @param autocorrelationTime the longest integrated autocorrelation time, in sweeps
 * @param means each variable's mean value
 */
record MixingTime(int burnIn, double autocorrelationTime, double[] means) implements PilotResult {
  private static final int DRAW_COUNT = 256;
  private static final double MAX_R_HAT = 1.05;
  private static final double MIN_EFFECTIVE_SIZE = 200;

  /** The maximum number of sweeps between two draws. */
  private static final int MAX_STRIDE = 1024;

  /** The maximum operation count, which applies from {@link #MIN_FINAL_STRIDE} on. */
  private static final double BUDGET = 2e9;

  private static final int MIN_FINAL_STRIDE = 8;

  /** {@code sweepCost} is the approximate operation count of one sweep. */
  static PilotResult runPilot(
      Factorization model, int[] variables, List<Chain> chains, double sweepCost) {
    double[][][] draws = new double[variables.length + 1][chains.size()][DRAW_COUNT];
    chains.forEach(chain -> ChainStep.runSweeps(chain, DRAW_COUNT / 2));
    for (int stride = 1; ; stride *= 2) {
      for (int index = 0; index < chains.size(); index++) {
        collectDraws(chains.get(index), index, stride, variables, draws);
      }
      for (int i = 0; i < variables.length; i++) {
        if (!Arrays.stream(draws[i]).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite)) {
          return Rejection.ofOverflow(model.name(variables[i]));
        }
      }
      List<ChainSummary> summaries = Arrays.stream(draws).map(MixingTime::summarizeDraws).toList();
      if (summaries.stream().allMatch(MixingTime::hasConverged)) {
        double effectiveSize =
            summaries.stream().mapToDouble(ChainSummary::effectiveSize).min().orElseThrow();
        return new MixingTime(
            DRAW_COUNT * stride - DRAW_COUNT / 2,
            stride * Math.max(1, chains.size() * DRAW_COUNT / effectiveSize),
            summaries.stream().mapToDouble(ChainSummary::mean).toArray());
      }
      double cost = 2.0 * stride * DRAW_COUNT * chains.size() * sweepCost;
      if (stride >= MAX_STRIDE || (stride >= MIN_FINAL_STRIDE && cost > BUDGET)) {
        return rejectUnmixedChains(model, variables, draws, summaries, 2 * stride * DRAW_COUNT);
      }
    }
  }

  /** Sweeps between rows, after which their correlation, exp(-2 sweeps / time), is about 0.2%. */
  int computeThinning() {
    return (int) Math.ceil(3 * autocorrelationTime);
  }

  /**
   * Sweeps after the parents change. Dependence on the previous row is then a bias, not only a
   * correlation, so it must decay further.
   */
  int computeRowBurnIn() {
    return (int) Math.ceil(5 * autocorrelationTime);
  }

  MixingTime mergeMaxima(MixingTime other) {
    double time = Math.max(autocorrelationTime, other.autocorrelationTime);
    return new MixingTime(Math.max(burnIn, other.burnIn), time, means);
  }

  /** Subtracts the first draw, or the rounding of a large constant would look like a slow drift. */
  private static ChainSummary summarizeDraws(double[][] draws) {
    double origin = draws[0][0];
    double[][] centered = new double[draws.length][];
    Arrays.setAll(centered, chain -> Arrays.stream(draws[chain]).map(x -> x - origin).toArray());
    ChainSummary summary = ChainSummary.of(centered);
    return new ChainSummary(
        origin + summary.mean(), summary.standardError(), summary.rHat(), summary.effectiveSize());
  }

  private static boolean hasConverged(ChainSummary summary) {
    return summary.rHat() <= MAX_R_HAT && summary.effectiveSize() >= MIN_EFFECTIVE_SIZE;
  }

  private static void collectDraws(
      Chain chain, int chainIndex, int stride, int[] variables, double[][][] draws) {
    for (int draw = 0; draw < DRAW_COUNT; draw++) {
      ChainStep.runSweeps(chain, stride);
      double sum = 0;
      for (int i = 0; i < variables.length; i++) {
        draws[i][chainIndex][draw] = chain.value(variables[i]);
        sum += draws[i][chainIndex][draw];
      }
      draws[variables.length][chainIndex][draw] = sum;
    }
  }

  private static Rejection rejectUnmixedChains(
      Factorization model,
      int[] variables,
      double[][][] draws,
      List<ChainSummary> summaries,
      int sweeps) {
    int worst = 0;
    for (int i = 1; i < variables.length; i++) {
      worst = summaries.get(i).rHat() > summaries.get(worst).rHat() ? i : worst;
    }
    DoubleSummaryStatistics means =
        Arrays.stream(draws[worst])
            .mapToDouble(chain -> Arrays.stream(chain).sum() / DRAW_COUNT)
            .summaryStatistics();
    return Rejection.of(
        Rejection.Reason.UNMIXED_CHAINS,
        "The chains over %s do not mix. After %,d sweeps, their means of '%s' still range from %.3g"
            + " to %.3g (R-hat %.3g). Strong weights can give a model modes that no chain crosses"
            + " between, as positive weights among counts do at their upper bound. Weaken"
            + " them, fit such columns as 'count', or fix one variable with %s.",
        model.formatNames(variables),
        sweeps,
        model.name(variables[worst]),
        means.getMin(),
        means.getMax(),
        summaries.get(worst).rHat(),
        Setting.CONDITIONS);
  }
}
