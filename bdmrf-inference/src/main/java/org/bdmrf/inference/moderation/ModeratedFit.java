package org.bdmrf.inference.moderation;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/**
 * A learned network whose weights depend on other variables.
 *
 * @param fit has every term in its model; its edges are those at the moderators' means
 * @param data as it was fitted, with the named moderators in blocks of their own
 * @param interactions by increasing q-value
 * @param description how they were chosen, in sentences for a paper
 */
public record ModeratedFit(
    Fit fit,
    Dataset data,
    Moderation moderation,
    List<HigherOrderTerm> interactions,
    String description) {

  private static final double[] QUANTILES = {0.1, 0.25, 0.5, 0.75, 0.9};

  public ModeratedFit {
    interactions = List.copyOf(interactions);
  }

  /**
   * The network where some variables have given values, and all others are at their means.
   *
   * @param values by variable: a level, or a number in the table's own units
   */
  public Network at(Map<String, String> values) {
    Map<String, Double> encoded = new HashMap<>();
    values.forEach((name, text) -> encoded.put(name, variable(name).parseValue(text)));
    EdgeWeights weights = new EdgeWeights(fit.estimate().conditionals(), interactions, encoded);
    List<Edge> edges =
        fit.edges().stream()
            .map(edge -> isModerated(edge, values.keySet()) ? weights.reweight(edge) : edge)
            .sorted(Comparator.comparingDouble(edge -> -Math.abs(edge.strength())))
            .toList();
    return new Network(Network.of(fit).names(), edges);
  }

  /** Whether a term makes an edge's weight depend on one of these variables. */
  public boolean isModerated(Edge edge, Set<String> moderators) {
    return interactions.stream()
        .filter(term -> term.contains(edge))
        .flatMap(term -> term.variables().stream())
        .anyMatch(name ->
            moderators.contains(name) && !name.equals(edge.from()) && !name.equals(edge.to()));
  }

  /** Values worth showing: every level, or the 10th, 25th, 50th, 75th and 90th percentiles. */
  public List<String> typicalValues(String moderator) {
    Variable variable = variable(moderator);
    if (!variable.family().levels().isEmpty()) {
      return variable.family().levels();
    }
    double[] sorted =
        Arrays.stream(data.values().get(data.graph().indexOf(moderator)))
            .filter(value -> !Double.isNaN(value))
            .sorted()
            .toArray();
    List<String> values = at(QUANTILES, sorted, variable);
    return values.size() > 1 ? values : at(new double[] {0, 1}, sorted, variable);
  }

  private static List<String> at(double[] quantiles, double[] sorted, Variable variable) {
    return Arrays.stream(quantiles)
        .map(quantile -> sorted[(int) Math.round(quantile * (sorted.length - 1))])
        .map(variable.transform()::undo)
        .map(value -> new BigDecimal(value, new MathContext(4)).doubleValue())
        .mapToObj(NumberColumn::format)
        .distinct()
        .toList();
  }

  private Variable variable(String name) {
    return data.graph().variable(data.graph().indexOf(name));
  }
}
