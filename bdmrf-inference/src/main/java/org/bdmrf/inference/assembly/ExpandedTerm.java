package org.bdmrf.inference.assembly;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * Products of centered statistics that shrink together, multiplied out into a model's plain terms.
 *
 * @param variables parents first, and last one of the block that the terms belong to
 * @param weights by the members of each plain term. A single statistic belongs to the intercept,
 *     and a Gaussian's square to its variance
 */
public record ExpandedTerm(List<String> variables, Map<List<Member>, Double> weights) {
  /**
   * Expands a term, minus its mean contribution to the conditional of each variable of its block.
   *
   * @param data complete in rows of positive weight
   */
  public static ExpandedTerm of(HigherOrderTerm term, Dataset data) {
    BlockGraph graph = data.graph();
    List<HigherOrderTerm.Multiplicand> factors = term.factors();
    int child = graph.indexOf(factors.getLast().variable());
    int parentCount =
        (int)
            term.variables().stream()
                .filter(name -> graph.isParent(graph.indexOf(name), child))
                .count();
    Map<List<Member>, Double> weights = new LinkedHashMap<>();
    for (int index = 0; index < term.weights().length; index++) {
      int[] components = decodeComponents(factors, index);
      // Subsets below the first hold only parents, and cancel from the block's conditional.
      for (int subset = 1 << parentCount; subset < 1 << factors.size(); subset++) {
        List<Member> members = new ArrayList<>();
        double weight = term.weights()[index];
        for (int i = 0; i < factors.size(); i++) {
          if ((subset >> i & 1) == 1) {
            members.add(factors.get(i).member(components[i]));
          } else {
            weight *= -factors.get(i).mean()[components[i]];
          }
        }
        weights.merge(members, weight, Double::sum);
      }
      for (int i = parentCount; i < factors.size(); i++) {
        double contribution =
            term.weights()[index] * computeMeanProduct(factors, components, i, data);
        weights.merge(List.of(factors.get(i).member(components[i])), -contribution, Double::sum);
      }
    }
    return new ExpandedTerm(term.variables(), weights);
  }

  public ExpandedTerm scale(double factor) {
    Map<List<Member>, Double> scaled = new LinkedHashMap<>(weights);
    scaled.replaceAll((_, weight) -> factor * weight);
    return new ExpandedTerm(variables, scaled);
  }

  /** A pairwise model plus the terms. Weights of the same members are summed. */
  public static Model addAll(Model pairwise, List<ExpandedTerm> expansions) {
    if (expansions.isEmpty()) {
      return pairwise;
    }
    Map<List<Member>, Double> sums = new LinkedHashMap<>();
    pairwise.terms().forEach(term -> sums.put(term.members(), term.weight()));
    for (ExpandedTerm expansion : expansions) {
      expansion.weights.forEach((members, weight) -> sums.merge(members, weight, Double::sum));
    }
    List<double[]> intercepts = pairwise.intercepts().stream().map(double[]::clone).toList();
    List<Variable> variables = new ArrayList<>(pairwise.graph().variables());
    List<Term> terms = new ArrayList<>();
    sums.forEach((members, weight) -> {
      Member first = members.getFirst();
      int index = pairwise.graph().indexOf(first.variable());
      if (first.function() == null && members.size() == 1) {
        intercepts.get(index)[first.component()] += weight;
      } else if (first.function() == null && members.equals(List.of(first, first))) {
        variables.set(index, addSquare(variables.get(index), weight));
      } else if (weight != 0) {
        terms.add(new Term(members, weight));
      }
    });
    return new Model(pairwise.graph().withVariables(variables), intercepts, terms, Map.of());
  }

  private static Variable addSquare(Variable gaussian, double weight) {
    QuadraticFamily family = (QuadraticFamily) gaussian.family();
    return new Variable(
        gaussian.name(),
        family.withVariance(1 / (1 / family.variance() - 2 * weight)),
        gaussian.transform());
  }

  /** Each factor's component at an index of the weights, where the last factor changes fastest. */
  private static int[] decodeComponents(List<HigherOrderTerm.Multiplicand> factors, int index) {
    int[] components = new int[factors.size()];
    int quotient = index;
    for (int i = components.length - 1; i >= 0; i--) {
      components[i] = quotient % factors.get(i).mean().length;
      quotient /= factors.get(i).mean().length;
    }
    return components;
  }

  /** The weighted mean of the product of all centered factors except the omitted one. */
  private static double computeMeanProduct(
      List<HigherOrderTerm.Multiplicand> factors, int[] components, int omitted, Dataset data) {
    double[] rowWeights = data.weights().values();
    double[] products = rowWeights.clone();
    for (int i = 0; i < factors.size(); i++) {
      HigherOrderTerm.Multiplicand factor = factors.get(i);
      int variable = data.graph().indexOf(factor.variable());
      Family family = data.graph().variable(variable).family();
      double[] values = data.values().get(variable);
      for (int row = 0; i != omitted && row < values.length; row++) {
        if (rowWeights[row] > 0) {
          products[row] *=
              factor.at(family, values[row], components[i]) - factor.mean()[components[i]];
        }
      }
    }
    return Arrays.stream(products).sum() / Arrays.stream(rowWeights).sum();
  }
}
