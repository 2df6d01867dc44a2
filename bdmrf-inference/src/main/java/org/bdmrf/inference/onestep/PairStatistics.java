package org.bdmrf.inference.onestep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalDouble;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.inference.onestep.LinearizedNode.Regression;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.selection.Pair;
import org.jspecify.annotations.Nullable;

/**
 * A pair's statistics from the linearized regressions of its ends, up to a {@link
 * LinearCalibration}. Each is a mean over the ends that have the most parameters for the pair, or
 * comes from the response of its curve. Regressions are indexed by node.
 */
final class PairStatistics implements Serializable {
  /**
   * One end of the pair.
   *
   * @param hasDispersion whether a slope is divided by the dispersion to give a strength
   * @param hasFreeScale whether it is also divided by that to give a weight
   */
  private record End(
      int node, int group, int parameterCount, boolean hasDispersion, boolean hasFreeScale)
      implements Serializable {}

  private final Pair pair;
  private final End[] ends;
  private final End[] measuredEnds;
  private final int degreesOfFreedom;
  private final boolean isCurved;
  private final boolean hasVarianceRatio;

  /** Takes the response of the pair's curve, if it has one. */
  PairStatistics(Design design, Pair pair, @Nullable Integer response, LinearizedNode[] nodes) {
    this.pair = pair;
    isCurved = response != null;
    List<End> all = new ArrayList<>();
    for (int node : new int[] {pair.earlier(), pair.later()}) {
      int group = nodes[node].findGroup(pair.earlier() + pair.later() - node);
      if (group >= 0) {
        Family family = design.family(node);
        boolean hasFreeScale =
            (family instanceof QuadraticFamily quadratic && !quadratic.isVarianceFixed())
                || (family instanceof ReshapableFamily reshapable && reshapable.isReshapable());
        all.add(
            new End(
                node,
                group,
                nodes[node].countParameters(group),
                Response.of(design, node).hasDispersion(),
                hasFreeScale));
      }
    }
    ends = all.toArray(End[]::new);
    hasVarianceRatio =
        all.stream().allMatch(end -> nodes[end.node()].hasVarianceWithout(end.group()));
    all.removeIf(end -> response != null && end.node() != response);
    degreesOfFreedom = all.stream().mapToInt(End::parameterCount).max().orElseThrow();
    measuredEnds =
        all.stream().filter(end -> end.parameterCount() == degreesOfFreedom).toArray(End[]::new);
  }

  int getDegreesOfFreedom() {
    return degreesOfFreedom;
  }

  /** The nodes whose regressions contain the pair. */
  int[] listNodes() {
    return ends.length == 1 ? new int[] {pair.later()} : new int[] {pair.earlier(), pair.later()};
  }

  boolean hasEndIn(BitSet nodes) {
    return nodes.get(pair.later()) || (ends.length > 1 && nodes.get(pair.earlier()));
  }

  void toggle(Regression[] regressions, boolean isEntering) {
    for (End end : ends) {
      regressions[end.node()].toggle(end.group(), isEntering);
    }
  }

  /** The root of the χ² per sampling unit, given the other present pairs. */
  double test(Regression[] regressions) {
    double sum = 0;
    for (End end : measuredEnds) {
      sum += regressions[end.node()].test(end.group());
    }
    return sum / measuredEnds.length;
  }

  /** Proportional to the weight, which is a slope over its node's variance where that is free. */
  double estimateWeight(Regression[] regressions) {
    double sum = 0;
    for (End end : measuredEnds) {
      Regression regression = regressions[end.node()];
      double ratio = end.hasFreeScale() ? regression.getDeviationRatio() : 1;
      sum += regression.measureGivenPresent(end.group()) / (ratio * ratio);
    }
    return sum / measuredEnds.length;
  }

  /**
   * The mean over the ends of -ln(1 - r²), where r² is the fraction of the variance that the pair
   * explains. Empty if the table's graph lacks the edge, or both ends are Gaussian.
   */
  OptionalDouble computeLogVarianceRatio(Regression[] regressions) {
    if (!hasVarianceRatio) {
      return OptionalDouble.empty();
    }
    double sum = 0;
    for (End end : ends) {
      sum += Math.log(regressions[end.node()].computeVarianceRatio(end.group()));
    }
    return OptionalDouble.of(sum / ends.length);
  }

  /** The slope given all variables, on the scale of the whole table. */
  double estimateSlope(Regression[] regressions) {
    double sum = 0;
    for (End end : measuredEnds) {
      sum += regressions[end.node()].measureGivenAll(end.group());
    }
    return sum / measuredEnds.length;
  }

  /**
   * The weight given all variables, times the residual standard deviations of both ends. On the
   * whole table it is ρ / √(1 - ρ²) for a partial correlation ρ.
   */
  double estimateEffect(Regression[] regressions) {
    if (isCurved) {
      return regressions[measuredEnds[0].node()].measureCurve(measuredEnds[0].group());
    }
    double sum = 0;
    for (End end : measuredEnds) {
      Regression regression = regressions[end.node()];
      double ratio = end.hasDispersion() ? regression.getDeviationRatio() : 1;
      sum += regression.measureGivenAll(end.group()) / (ratio * ratio);
    }
    return sum
        / measuredEnds.length
        * regressions[pair.earlier()].getDeviationRatio()
        * regressions[pair.later()].getDeviationRatio();
  }
}
