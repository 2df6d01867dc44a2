package org.bdmrf.inference.exact;

import java.io.Serializable;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;

/** The distribution of some variables of one block given all others, where it is known exactly. */
public interface ClosedForm extends Serializable {
  /**
   * The closed form of a single variable, of Gaussians, or of finite variables and Gaussians.
   *
   * @param budget the maximum operation count of one sum over the finite variables
   */
  static Optional<ClosedForm> of(Factorization model, int[] variables, double budget) {
    if (variables.length == 1 && model.node(variables[0]).hasClosedForm()) {
      return Optional.of(new SingleNode(model.node(variables[0])));
    }
    int[] gaussians = GaussianSet.findEligible(model, variables);
    if (gaussians.length == variables.length) {
      return GaussianSet.of(model, gaussians).map(ClosedForm.class::cast);
    }
    return FiniteEnumeration.of(model, variables, new int[0], budget).map(ClosedForm.class::cast);
  }

  /** Gives the variables new values, independent of their previous ones. */
  void draw(ModelState state, RandomGenerator random);

  /** The log density of the variables' current values. */
  double logProbability(ModelState state);

  /** The same, up to a term that depends on those values alone. */
  default double logLikelihood(ModelState state) {
    return logProbability(state);
  }

  /** A faster form, for use only where the other variables are as in this state. */
  default ClosedForm conditionOn(ModelState state) {
    return this;
  }
}
