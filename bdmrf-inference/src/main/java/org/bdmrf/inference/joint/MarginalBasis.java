package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.List;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.model.Member;

/** The statistics of one variable's distribution: a hat function at each of some knots. */
final class MarginalBasis {
  /** The z-scores between which the correction of a tilted variable's log density is linear. */
  private static final double[] KNOT_Z_SCORES = {-4, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 4};

  private final String name;
  private final int variable;

  /**
   * Whether the knots are its values, and the parameters belong to its base measure. Otherwise they
   * define a function of its statistic.
   */
  private final boolean isReweighted;

  private final double[] knots;

  /** The index of the first knot's parameter. */
  private final int offset;

  MarginalBasis(
      Factorization model, int variable, boolean isReweighted, ComponentData data, int offset) {
    this.variable = variable;
    this.isReweighted = isReweighted;
    this.offset = offset;
    name = model.name(variable);
    double mean = data.means()[variable][0];
    double deviation = Math.sqrt(data.getReferenceVariances(variable)[0]);
    knots =
        isReweighted
            ? SupportValues.enumerate(model.family(variable))
            : Arrays.stream(KNOT_Z_SCORES).map(z -> mean + deviation * z).toArray();
  }

  boolean isReweighted() {
    return isReweighted;
  }

  /** Maps each knot to its index. */
  PiecewiseLinear position() {
    return FunctionTable.createPosition(knots);
  }

  /** The parameter of each knot, among those of all statistics. */
  double[] selectParameters(double[] parameters) {
    return Arrays.copyOfRange(parameters, offset, offset + knots.length);
  }

  int offset() {
    return offset;
  }

  int size() {
    return knots.length;
  }

  /** Adds each hat's weighted values in a range of the states to its entry of the sums. */
  void accumulate(StateColumns states, double[] weights, int from, int to, double[] sums) {
    double[] positions = states.getPositions(variable);
    for (int i = from; i < to; i++) {
      int lower = Math.min((int) positions[i], knots.length - 2);
      double upperWeight = weights[i] * (positions[i] - lower);
      sums[offset + lower] += weights[i] - upperWeight;
      sums[offset + lower + 1] += upperWeight;
    }
  }

  /** Adds the hats, times their parameters, to a correction. */
  void addTo(Correction correction, double[] parameters) {
    double[] values = selectParameters(parameters);
    if (isReweighted) {
      correction.logFactors().put(name, values);
    } else {
      PiecewiseLinear function =
          PiecewiseLinear.of(knots, knot -> values[Arrays.binarySearch(knots, knot)]);
      correction.weights().put(List.of(new Member(name, function)), 1.0);
    }
  }
}
