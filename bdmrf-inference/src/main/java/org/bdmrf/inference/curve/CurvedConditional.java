package org.bdmrf.inference.curve;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.inference.assembly.ModeratedNode;
import org.bdmrf.inference.result.CurvedLink;
import org.bdmrf.model.Variable;

/**
 * The estimated conditional of a node that is the response of some curves.
 *
 * @param residualDeviation of the statistic, in the data's units
 * @param neighbors ascending
 * @param weights for each neighbor, the linear weight of each component of its statistic
 */
record CurvedConditional(
    int node,
    ModeratedNode center,
    double residualDeviation,
    int[] neighbors,
    double[][] weights,
    List<Spline> splines)
    implements Serializable {
  /** A curve is summarized at the midpoints of this many equally likely intervals. */
  private static final int QUANTILE_COUNT = 40;

  /** Of a monotone curve's total variation, what noise may put in the opposite direction. */
  private static final double MAX_REVERSED_FRACTION = 0.2;

  /** The non-linear part of an argument's contribution to eta. Its mean over the rows is 0. */
  record Spline(int argument, PiecewiseLinear function, double partialCorrelation)
      implements Serializable {}

  /** The linear weight of a neighbor with one statistic. */
  double getWeight(int neighbor) {
    return weights[Arrays.binarySearch(neighbors, neighbor)][0];
  }

  /** An argument's whole contribution to eta, linear part included, at a value of its statistic. */
  double evaluate(Design design, Spline spline, double statistic) {
    return getWeight(spline.argument()) * (statistic - design.scale(spline.argument()).mean()[0])
        + spline.function().apply(statistic);
  }

  CurvedLink summarize(Design design, Spline spline) {
    Variable argument = design.graph().variable(spline.argument());
    double[] quantiles = computeQuantiles(design, spline.argument());
    double[] values = Arrays.stream(quantiles).distinct().toArray();
    double[] effects = evaluateAll(design, spline, values);
    double rise = 0;
    double fall = 0;
    for (int i = 1; i < effects.length; i++) {
      rise += Math.max(0, effects[i] - effects[i - 1]);
      fall += Math.max(0, effects[i - 1] - effects[i]);
    }
    boolean monotone = Math.min(rise, fall) <= MAX_REVERSED_FRACTION * (rise + fall);
    double sign = monotone && fall > rise ? -1 : 1;
    double meanSquare =
        Arrays.stream(evaluateAll(design, spline, quantiles)).map(x -> x * x).sum()
            / QUANTILE_COUNT;
    return new CurvedLink(
        argument.name(),
        design.graph().variable(node).name(),
        sign * Math.sqrt(meanSquare) / design.scale(spline.argument()).spread(),
        sign * spline.partialCorrelation(),
        monotone,
        Arrays.stream(values).map(argument.transform()::undo).toArray(),
        Arrays.stream(effects).map(effect -> predictResponse(design, effect)).toArray());
  }

  private double[] evaluateAll(Design design, Spline spline, double[] values) {
    return Arrays.stream(values)
        .map(
            value -> evaluate(design, spline, design.family(spline.argument()).statistic(value, 0)))
        .toArray();
  }

  /** In the table's units, where eta exceeds its value at the means by the given effect. */
  private double predictResponse(Design design, double effect) {
    ScalarFamily family = (ScalarFamily) design.family(node);
    double spread = design.scale(node).spread();
    double[] eta = {center.etaAtMeans()[0] + effect};
    double mean =
        family instanceof QuadraticFamily
            ? design.scale(node).mean()[0] + center.variance() * spread * spread * effect
            : family.predictValue(eta).orElseGet(() -> family.meanValue(eta[0]));
    return design.graph().variable(node).transform().undo(mean);
  }

  private static double[] computeQuantiles(Design design, int variable) {
    FrequencyTable table =
        FrequencyTable.of(design.data().values().get(variable), design.data().weights().values());
    double[] cumulative = table.counts().clone();
    for (int i = 1; i < cumulative.length; i++) {
      cumulative[i] += cumulative[i - 1];
    }
    double step = cumulative[cumulative.length - 1] / QUANTILE_COUNT;
    return IntStream.range(0, QUANTILE_COUNT)
        .map(i -> Arrays.binarySearch(cumulative, (i + 0.5) * step))
        .mapToDouble(found -> table.values()[found < 0 ? -found - 1 : found])
        .toArray();
  }
}
