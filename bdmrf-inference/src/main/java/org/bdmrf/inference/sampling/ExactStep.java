package org.bdmrf.inference.sampling;

import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.exact.ClosedForm;

/** Draws each row from a closed form. That of a root component is conditioned on the evidence. */
record ExactStep(ClosedForm form) implements SamplingStep {
  @Override
  public Runnable open(ModelState state, RandomGenerator random) {
    return () -> form.draw(state, random);
  }
}
