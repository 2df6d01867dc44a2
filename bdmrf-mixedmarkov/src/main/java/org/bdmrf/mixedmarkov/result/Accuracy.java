package org.bdmrf.mixedmarkov.result;

import java.util.Arrays;
import org.bdmrf.sampling.ChainSummary;

/** How marginals were computed, and how far to trust them. Arrays are by variable and state. */
public sealed interface Accuracy {
  /** The largest standard error of any probability; NaN if that is unknown. */
  double maxError();

  /** By a junction tree. */
  record Exact() implements Accuracy {
    @Override
    public double maxError() {
      return 0;
    }
  }

  /**
   * By Markov chains that agree.
   *
   * @param sweeps counted in each chain, after its warm-up
   * @param rHat the largest of all
   */
  record MarkovChains(
      int chains, int sweeps, ChainSummary[][] summaries, double rHat, double maxError)
      implements Accuracy {}

  /** By weighted, independent runs of a particle sampler. */
  record ImportanceSampling(long runCount, double effectiveSize, double[][] standardErrors)
      implements Accuracy {
    @Override
    public double maxError() {
      return Arrays.stream(standardErrors).flatMapToDouble(Arrays::stream).max().orElse(0);
    }
  }

  /** By loopy belief propagation, which has no error estimate. */
  record BeliefPropagation(boolean converged) implements Accuracy {
    @Override
    public double maxError() {
      return Double.NaN;
    }
  }
}
