package org.bdmrf.inference.exact;

import java.util.random.RandomGenerator;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;

/** One variable, whose node-conditional is its whole distribution. */
record SingleNode(NodeConditional node) implements ClosedForm {
  @Override
  public void draw(ModelState state, RandomGenerator random) {
    node.update(state, random);
  }

  @Override
  public double logProbability(ModelState state) {
    return node.logProbability(state);
  }

  /** The base measure, which is left out, is most of the cost. */
  @Override
  public double logLikelihood(ModelState state) {
    if (node.isPlain()
        && node.resolveFamily(state) instanceof ScalarFamily family
        && !(family instanceof CensoredFamily)) {
      double eta = node.eta(0).evaluate(state.features());
      return eta * family.statistic(state.value(node.variable())) - family.logPartition(eta);
    }
    return logProbability(state);
  }
}
