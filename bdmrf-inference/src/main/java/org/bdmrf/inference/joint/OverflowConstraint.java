package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.family.Family;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.joint.ShrinkableModel.Input;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.model.BlockGraph;

/**
 * A parent's draws must not overflow a child's rate. They can if the parent's family has a far
 * larger variance than its data.
 */
final class OverflowConstraint {
  private static final double MAX_LOG_RATE = Math.log(Double.MAX_VALUE);

  /** Draws lie within this many standard deviations. After a repair, each adds 1 to eta. */
  private static final double MAX_Z_SCORE = 6;

  private OverflowConstraint() {}

  static List<Repair> findRepairs(ShrinkableModel model) {
    BlockGraph graph = model.graph();
    List<Repair> repairs = new ArrayList<>();
    for (int node = 0; node < graph.size(); node++) {
      Family family = graph.variable(node).family();
      if (!family.hasLogRate() || Double.isFinite(family.tails().highest())) {
        continue;
      }
      double eta = model.computeEtaAtMeans(node)[0];
      for (Input input : model.findInputs(node)) {
        double increase = graph.isParent(input.source(), node) ? boundIncrease(model, input) : 0;
        if (Double.isFinite(increase) && eta + increase > MAX_LOG_RATE) {
          String parent = graph.variable(input.source()).name();
          repairs.add(new Repair(List.of(parent), List.of(input.term()), MAX_Z_SCORE / increase));
        }
      }
    }
    return repairs;
  }

  /** The most that a probable draw of a parent adds to eta. */
  private static double boundIncrease(ShrinkableModel model, Input input) {
    if (!(model.graph().variable(input.source()).family() instanceof ScalarFamily parent)) {
      return 0;
    }
    double[] mean = model.getMean(input.source());
    double distanceToBound =
        input.weight() > 0 ? parent.tails().highest() - mean[0] : mean[0] - parent.tails().lowest();
    double standardDeviation = Math.sqrt(parent.variance(parent.naturalParameter(mean)[0]));
    return Math.abs(input.weight()) * Math.min(distanceToBound, MAX_Z_SCORE * standardDeviation);
  }
}
