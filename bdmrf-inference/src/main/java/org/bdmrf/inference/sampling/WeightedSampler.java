package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.function.ObjDoubleConsumer;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ModelState;

/** Yields weighted states whose weighted means converge to a posterior's expectations. */
public interface WeightedSampler extends Serializable {
  /** How the states are obtained. */
  enum Method {
    /** Every state once, which is exact. */
    ENUMERATION,
    /** Independent draws, parents first, weighted by the likelihood of the evidence. */
    IMPORTANCE_SAMPLING,
    /** A Markov chain, for evidence that makes importance weights degenerate. */
    EXCHANGE
  }

  Method method();

  /** Passes each state and its log weight to the sink, which must not keep or change the state. */
  void run(int drawCount, RandomGenerator random, ObjDoubleConsumer<ModelState> sink);
}
