package org.bdmrf.sampling;

import java.io.Serializable;

/**
 * What several chains say of one quantity, and how far to trust it. The diagnostics are those of
 * Gelman and others, Bayesian Data Analysis, third edition, sections 11.4 and 11.5.
 *
 * @param standardError of the mean, allowing for autocorrelation and for chains that disagree
 * @param rHat split R-hat: near 1 where the halves of all chains agree, and infinite where they are
 *     stuck at different values
 * @param effectiveSize how many independent draws would give the same standard error
 */
public record ChainSummary(double mean, double standardError, double rHat, double effectiveSize)
    implements Serializable {
  /** Summarizes equally long chains of at least four draws, indexed by chain and then by draw. */
  public static ChainSummary of(double[][] draws) {
    SplitChains halves = new SplitChains(draws);
    return summarize(halves, halves.within(), 1);
  }

  /**
   * Summarizes a quantity that is 0 or 1 without its draws, from the fraction of ones in each batch
   * of consecutive draws.
   *
   * @param proportions indexed by chain and then by batch, with at least four batches in a chain
   */
  public static ChainSummary ofProportions(double[][] proportions, int batchLength) {
    SplitChains halves = new SplitChains(proportions);
    double draws = (double) halves.length() * batchLength;
    double within = 0;
    for (double proportion : halves.means()) {
      within += proportion * (1 - proportion) * draws / (draws - 1) / halves.count();
    }
    return summarize(halves, within, batchLength);
  }

  private static ChainSummary summarize(SplitChains halves, double within, int batchLength) {
    double length = (double) halves.length() * batchLength;
    double variance = within * (length - 1) / length + halves.between();
    double squaredError = halves.varianceOfMean();
    return new ChainSummary(
        halves.mean(),
        Math.sqrt(squaredError),
        variance == 0 ? 1 : Math.sqrt(variance / within),
        squaredError == 0 ? length * halves.count() : variance / squaredError);
  }
}
