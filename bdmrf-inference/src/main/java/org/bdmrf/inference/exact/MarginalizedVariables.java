package org.bdmrf.inference.exact;

import java.io.Serializable;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a {@link FiniteEnumeration} integrates out: some Gaussians, and leaves, which
 * are linked neither to them nor to each other.
 */
record MarginalizedVariables(@Nullable GaussianSet gaussians, List<NodeConditional> leaves)
    implements Serializable {
  private static final int LEAF_COST = 20;

  double estimateCost() {
    return (gaussians == null ? 0 : gaussians.estimateCost()) + LEAF_COST * leaves.size();
  }

  void draw(ModelState state, RandomGenerator random) {
    if (gaussians != null) {
      gaussians.draw(state, random);
    }
    for (NodeConditional node : leaves) {
      node.update(state, random);
    }
  }

  double logProbability(ModelState state) {
    double sum = gaussians == null ? 0 : gaussians.logProbability(state);
    for (NodeConditional node : leaves) {
      sum += node.logProbability(state);
    }
    return sum;
  }

  /**
   * What integrating them out adds to the log weight of the finite variables u, whose own terms
   * contain the Gaussians x but no leaf. As p(u) = p(u, x) / p(x | u) at any x, and loses no
   * precision at an x near the mean, the state must have the Gaussians at {@link
   * #findReferencePoint}.
   */
  double logIntegral(ModelState state) {
    double sum = gaussians == null ? 0 : -gaussians.logProbability(state);
    for (NodeConditional node : leaves) {
      sum +=
          ((ScalarFamily) node.resolveFamily(state))
              .logPartition(node.eta(0).evaluate(state.features()));
    }
    return sum;
  }

  double[] findReferencePoint(ModelState state) {
    return gaussians == null ? new double[0] : gaussians.computeMean(state);
  }

  /** Sets the Gaussians, and returns their previous values. */
  double[] swapGaussians(ModelState state, double[] newValues) {
    if (gaussians == null) {
      return newValues;
    }
    double[] previousValues = state.values(gaussians.variables());
    state.set(gaussians.variables(), newValues);
    return previousValues;
  }
}
