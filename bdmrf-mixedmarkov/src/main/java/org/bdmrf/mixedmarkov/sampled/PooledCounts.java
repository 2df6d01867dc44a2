package org.bdmrf.mixedmarkov.sampled;

import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.sampling.ChainSummary;

/** The marginals that several chains' counts give, and how well the chains agree. */
final class PooledCounts {
  private static final double MAX_R_HAT = 1.02;

  /**
   * Chains stuck in different parts of a long range hardly differ on any one rare state, so the
   * frequency of each of this many ranges of states is compared too.
   */
  private static final int RANGE_COUNT = 4;

  private final MixedMarkovModel model;
  private final List<StateCounts> chains;
  private final int batchLength;
  private final double[][] frequencies;
  private final ChainSummary[][] summaries;
  private double rHat = 1;
  private int worstVariable;
  private double standardError;
  private double minEffectiveSize = Double.POSITIVE_INFINITY;

  PooledCounts(MixedMarkovModel model, List<StateCounts> chains, int batchLength) {
    this.model = model;
    this.chains = chains;
    this.batchLength = batchLength;
    frequencies = new double[chains.size()][StateCounts.BATCH_COUNT];
    summaries = new ChainSummary[model.variables().size()][];
    int[] offsets = StateCounts.computeOffsets(model);
    for (int variable = 0; variable < summaries.length; variable++) {
      summarizeVariable(variable, offsets[variable]);
    }
  }

  int sweeps() {
    return batchLength * StateCounts.BATCH_COUNT;
  }

  double rHat() {
    return rHat;
  }

  double standardError() {
    return standardError;
  }

  /** The sweeps between two nearly independent draws of the slowest variable. */
  double estimateAutocorrelationTime() {
    return Math.max(1, (double) sweeps() * chains.size() / minEffectiveSize);
  }

  /**
   * The excess of R-hat squared over 1 falls in proportion to the length; this allows it tenfold.
   */
  boolean canConvergeWithin(int sweeps) {
    return (rHat * rHat - 1) * sweeps() / sweeps < 10 * (MAX_R_HAT * MAX_R_HAT - 1);
  }

  boolean hasConverged() {
    return rHat <= MAX_R_HAT;
  }

  PooledCounts requireConvergence() {
    if (!hasConverged()) {
      throw new InputException(
          "After %,d sweeps the chains still disagree on '%s' (R-hat %.3f; the maximum is %.2f), so"
              + " they give no answer. Soften the zeros and extreme weights near that variable. For"
              + " marginals, raise %s or omit %s.",
          sweeps(), model.name(worstVariable), rHat, MAX_R_HAT, Setting.SWEEPS, Setting.METHOD);
    }
    return this;
  }

  Marginals marginals() {
    double[][] probabilities = new double[summaries.length][];
    Arrays.setAll(
        probabilities,
        variable -> Arrays.stream(summaries[variable]).mapToDouble(ChainSummary::mean).toArray());
    return new Marginals(
        model,
        probabilities,
        new Accuracy.MarkovChains(chains.size(), sweeps(), summaries, rHat, standardError));
  }

  private void summarizeVariable(int variable, int offset) {
    int size = model.size(variable);
    summaries[variable] = new ChainSummary[size];
    for (int state = 0; state < size; state++) {
      ChainSummary summary = summarizeRange(variable, offset + state, offset + state + 1);
      summaries[variable][state] = summary;
      standardError = Math.max(standardError, summary.standardError());
    }
    for (int range = 0; size > RANGE_COUNT && range < RANGE_COUNT; range++) {
      summarizeRange(
          variable, offset + size * range / RANGE_COUNT, offset + size * (range + 1) / RANGE_COUNT);
    }
  }

  private ChainSummary summarizeRange(int variable, int from, int to) {
    for (int chain = 0; chain < frequencies.length; chain++) {
      for (int batch = 0; batch < StateCounts.BATCH_COUNT; batch++) {
        int[] counts = chains.get(chain).batches()[batch];
        double visits = 0;
        for (int cell = from; cell < to; cell++) {
          visits += counts[cell];
        }
        frequencies[chain][batch] = visits / batchLength;
      }
    }
    ChainSummary summary = ChainSummary.ofProportions(frequencies, batchLength);
    minEffectiveSize = Math.min(minEffectiveSize, summary.effectiveSize());
    if (summary.rHat() > rHat) {
      rHat = summary.rHat();
      worstVariable = variable;
    }
    return summary;
  }
}
