package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.joint.ShrinkableModel.Input;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;

/** A natural parameter that has a limit must stay inside it at all values of the neighbors. */
final class DomainConstraint {
  /**
   * The fraction of the distance from eta at the means to its limit that a repair leaves unused.
   */
  static final double MARGIN = 0.01;

  private DomainConstraint() {}

  /** Resets an eta that is outside its domain even at the means, which no shrinkage would move. */
  static ShrinkableModel resetInfeasibleIntercepts(ShrinkableModel model) {
    Map<Integer, double[]> shifts = new HashMap<>();
    for (int node : findLimitedNodes(model.graph())) {
      Family family = model.graph().variable(node).family();
      double[] eta = model.computeEtaAtMeans(node);
      if (IntStream.range(0, eta.length)
          .anyMatch(k ->
              eta[k] <= family.tails(k).lowestEta() || eta[k] >= family.tails(k).highestEta())) {
        shifts.put(node, Vectors.subtract(family.naturalParameter(model.getMean(node)), eta));
      }
    }
    return model.shiftIntercepts(shifts);
  }

  static List<Repair> findRepairs(ShrinkableModel model) {
    List<Repair> repairs = new ArrayList<>();
    for (int node : findLimitedNodes(model.graph())) {
      Variable variable = model.graph().variable(node);

      List<Input> inputs = model.findInputs(node);
      double[] eta = model.computeEtaAtMeans(node);
      double factor = 1;
      for (int k = 0; k < eta.length; k++) {
        Tails tails = variable.family().tails(k);
        Range deviation = boundDeviation(model, inputs, k);
        factor = Math.min(factor, computeFactor(deviation.high(), tails.highestEta() - eta[k]));
        factor = Math.min(factor, computeFactor(-deviation.low(), eta[k] - tails.lowestEta()));
      }
      if (factor < 1) {
        repairs.add(
            new Repair(
                List.of(variable.name()), inputs.stream().map(Input::term).toList(), factor));
      }
    }
    return repairs;
  }

  private static int[] findLimitedNodes(BlockGraph graph) {
    return IntStream.range(0, graph.size())
        .filter(node -> hasLimit(graph.variable(node).family()))
        .toArray();
  }

  /** Whether a family's natural parameter has a finite limit. */
  static boolean hasLimit(Family family) {
    return IntStream.range(0, family.dimension()).anyMatch(k -> family.tails(k).limitsEta());
  }

  private static double computeFactor(double deviation, double distanceToLimit) {
    return Double.isInfinite(distanceToLimit) || deviation < distanceToLimit * (1 - 1e-9)
        ? 1
        : (1 - MARGIN) * distanceToLimit / deviation;
  }

  /** The range of a component of eta, minus its value at the means. */
  private static Range boundDeviation(ShrinkableModel model, List<Input> inputs, int component) {
    Map<Integer, double[]> weightsBySource = new TreeMap<>();
    for (Input input : inputs) {
      if (input.component() == component) {
        double[] weights =
            weightsBySource.computeIfAbsent(
                input.source(), v -> new double[model.getMean(v).length]);
        weights[input.sourceComponent()] += input.weight();
      }
    }
    return weightsBySource.entrySet().stream()
        .map(source -> boundContribution(model, source.getKey(), source.getValue()))
        .reduce(new Range(0, 0), Range::plus);
  }

  /** The indicators of a many-level source are mutually exclusive, so its levels are enumerated. */
  private static Range boundContribution(ShrinkableModel model, int source, double[] weights) {
    Family family = model.graph().variable(source).family();
    double[] mean = model.getMean(source);
    double[] values = weights.length > 1 ? SupportValues.enumerate(family) : new double[0];
    Range range = new Range(0, 0);
    for (double value : values) {
      double sum = 0;
      for (int k = 0; k < mean.length; k++) {
        sum += weights[k] * (family.statistic(value, k) - mean[k]);
      }
      range = range.union(new Range(sum, sum));
    }
    for (int k = 0; values.length == 0 && k < mean.length; k++) {
      Range centered = Range.of(family.tails(k)).plus(new Range(-mean[k], -mean[k]));
      range = range.plus(centered.times(weights[k]));
    }
    return range;
  }
}
