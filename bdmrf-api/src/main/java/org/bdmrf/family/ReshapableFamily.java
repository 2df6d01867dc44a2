package org.bdmrf.family;

import java.util.Optional;

/**
 * A scalar family whose base measure is estimated from a column. A column varies more than any one
 * row's conditional does, so a fit estimates it again once it knows what the neighbors explain.
 */
public interface ReshapableFamily extends ScalarFamily {
  /** False where the user gave the base measure, or where an intercept absorbs any change of it. */
  boolean isReshapable();

  /**
   * The family, with the same statistic, that best fits rows whose eta is a + b × index for some a
   * and some b of at least 0. The index has mean 0 and variance 1 under the weights, whose sum is
   * the effective sample size.
   */
  ScalarFamily reshape(double[] values, double[] index, double[] weights);

  /**
   * A family with another statistic, if the same rows clearly prefer one. Edges are then tested
   * under it, so that the misfit does not link variables that share a neighbor; the model does not
   * use it.
   */
  default Optional<ScalarFamily> rescore(double[] values, double[] index, double[] weights) {
    return Optional.empty();
  }
}
