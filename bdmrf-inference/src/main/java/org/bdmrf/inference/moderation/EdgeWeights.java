package org.bdmrf.inference.moderation;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.family.Family;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;

/** A model's pairwise weights once each term's other members are set, or put at their means. */
final class EdgeWeights {
  private final BlockGraph graph;
  private final Map<Member, Double> features = new HashMap<>();

  /** For the names of two ends, the weight of each pair of their components. */
  private final Map<List<String>, Map<List<Integer>, Double>> weights = new HashMap<>();

  EdgeWeights(Model model, List<HigherOrderTerm> interactions, Map<String, Double> values) {
    graph = model.graph();
    for (HigherOrderTerm interaction : interactions) {
      for (HigherOrderTerm.Multiplicand factor : interaction.factors()) {
        Double value = values.get(factor.variable());
        for (int k = 0; k < factor.mean().length; k++) {
          features.put(
              factor.member(k),
              value == null ? factor.mean()[k] : factor.at(getFamily(factor.variable()), value, k));
        }
      }
    }
    for (Term term : model.terms()) {
      for (int later = 1; later < term.members().size(); later++) {
        for (int earlier = 0; earlier < later; earlier++) {
          add(term, term.members().get(earlier), term.members().get(later));
        }
      }
    }
  }

  /**
   * An edge at these weights. Its strength is that of two variables with the same marginal
   * variances at each setting, and so stays within ±1.
   */
  Edge reweight(Edge edge) {
    Collection<Double> parts =
        weights.getOrDefault(List.of(edge.from(), edge.to()), Map.of()).values();
    double weight = parts.stream().reduce(0.0, edge.signed() ? Double::sum : Math::hypot);
    double scaled = edge.strength() * weight / edge.weight();
    double strength = Edge.strengthAt(scaled / (1 - edge.strength() * edge.strength()));
    return new Edge(
        edge.from(), edge.to(), edge.directed(), weight, strength, edge.signed(), Double.NaN);
  }

  private void add(Term term, Member from, Member to) {
    if (from.function() != null || to.function() != null) {
      return;
    }
    double weight = term.weight();
    for (Member other : term.members()) {
      if (!other.equals(from) && !other.equals(to)) {
        weight *= Objects.requireNonNull(features.get(other));
      }
    }
    weights
        .computeIfAbsent(List.of(from.variable(), to.variable()), _ -> new LinkedHashMap<>())
        .merge(List.of(from.component(), to.component()), weight, Double::sum);
  }

  private Family getFamily(String variable) {
    return graph.variable(graph.indexOf(variable)).family();
  }
}
