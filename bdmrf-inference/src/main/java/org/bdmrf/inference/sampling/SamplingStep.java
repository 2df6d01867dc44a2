package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ModelState;

/** Draws some variables of each row, given those that earlier steps have drawn. */
@FunctionalInterface
interface SamplingStep extends Serializable {
  /** Returns an action that draws the variables into the state on each run. */
  Runnable open(ModelState state, RandomGenerator random);

  static SamplingStep compose(List<SamplingStep> steps) {
    return (state, random) -> {
      Runnable[] draws =
          steps.stream().map(step -> step.open(state, random)).toArray(Runnable[]::new);
      return () -> {
        for (Runnable draw : draws) {
          draw.run();
        }
      };
    };
  }
}
