package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.sampling.Chain;
import org.jspecify.annotations.Nullable;

/** Takes rows from a chain, thinned to be effectively independent. */
record ChainStep(ChainFactory factory, int[] variables, int burnIn, int sweeps)
    implements SamplingStep {
  /** Starts a chain that works in a state. */
  @FunctionalInterface
  interface ChainFactory extends Serializable {
    Chain start(ModelState state, RandomGenerator random);
  }

  static void runSweeps(Chain chain, int sweeps) {
    for (int i = 0; i < sweeps; i++) {
      chain.sweep();
    }
  }

  SamplingStrategy.SamplingPlan toPlan(String name) {
    return new SamplingStrategy.SamplingPlan(this, name, burnIn, sweeps);
  }

  /** The chain starts at the first row, since only then are its parents drawn. */
  @Override
  public Runnable open(ModelState state, RandomGenerator random) {
    return new Runnable() {
      private @Nullable Chain chain;

      @Override
      public void run() {
        if (chain == null) {
          chain = factory.start(state, random);
          runSweeps(chain, burnIn);
        }
        runSweeps(chain, sweeps);
        for (int variable : variables) {
          state.set(variable, chain.value(variable));
        }
      }
    };
  }
}
