package org.bdmrf.inference.sampling;

import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.sampling.Chain;

/** A chain whose transition updates a state in place. */
record StateChain(ModelState state, Runnable transition) implements Chain {
  @Override
  public void sweep() {
    transition.run();
  }

  @Override
  public double value(int variable) {
    return state.value(variable);
  }
}
