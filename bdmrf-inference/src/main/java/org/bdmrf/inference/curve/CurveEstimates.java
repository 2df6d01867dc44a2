package org.bdmrf.inference.curve;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.result.CurvedLink;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.model.Model;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/** The estimated curves, as parts of the network and of the joint model. */
public final class CurveEstimates {
  private final Design design;
  private final List<CurvedConditional> conditionals;
  private final List<CurvedLink> links = new ArrayList<>();

  private final Map<Pair, Replacement> replacements = new HashMap<>();

  private record Replacement(double weight, double strength, boolean signed, boolean curved) {}

  CurveEstimates(Design design, List<CurvedConditional> conditionals) {
    this.design = design;
    this.conditionals = conditionals;
    Map<Integer, CurvedConditional> byNode = new HashMap<>();
    conditionals.forEach(conditional -> byNode.put(conditional.node(), conditional));
    for (CurvedConditional conditional : conditionals) {
      conditional.splines().forEach(spline -> links.add(conditional.summarize(design, spline)));
      for (int neighbor : conditional.neighbors()) {
        CurvedConditional other = byNode.get(neighbor);
        if (other != null
            && neighbor < conditional.node()
            && CurveScreen.isUnconstrained(design, conditional.node(), neighbor)) {
          replaceLinearEdge(other, conditional);
        }
      }
    }
    links.sort(Comparator.comparingDouble(link -> -Math.abs(link.strength())));
    for (CurvedLink link : links) {
      replacements.put(
          toPair(link.argument(), link.response()),
          new Replacement(link.weight(), link.strength(), link.monotone(), true));
    }
  }

  /** Strongest first. */
  public List<CurvedLink> getLinks() {
    return links;
  }

  /** The pairs whose weights and strengths {@link #adjustEdges} replaces. */
  public Set<Pair> listAdjustedPairs() {
    return replacements.keySet();
  }

  /** The edges of the linear estimate, with the numbers that the curves change. */
  public List<Edge> adjustEdges(List<Edge> linear) {
    return linear.stream()
        .map(edge -> {
          Replacement numbers = replacements.get(toPair(edge.from(), edge.to()));
          return numbers == null
              ? edge
              : new Edge(
                  edge.from(),
                  edge.to(),
                  edge.directed(),
                  numbers.weight(),
                  numbers.strength(),
                  numbers.signed(),
                  edge.evidence(),
                  numbers.curved());
        })
        .toList();
  }

  /** What turns the linear model of the same graph into the curved one. */
  public List<ExpandedTerm> buildTerms(Model linear, Engine engine) {
    return conditionals.isEmpty()
        ? List.of()
        : CurveTerms.build(design, linear, conditionals, engine);
  }

  /** The linear estimate of an edge between two responses includes what their curves share. */
  private void replaceLinearEdge(CurvedConditional earlier, CurvedConditional later) {
    double weight = later.getWeight(earlier.node());
    boolean directed = design.candidates().isDirected(later.node(), earlier.node());
    if (!directed) {
      weight = (weight + earlier.getWeight(later.node())) / 2;
    }
    double strength = weight * earlier.residualDeviation() * later.residualDeviation();
    replacements.put(
        new Pair(earlier.node(), later.node()),
        new Replacement(
            weight,
            directed ? Edge.strengthAt(strength) : Math.clamp(strength, -1, 1),
            true,
            false));
  }

  private Pair toPair(String first, String second) {
    return Pair.of(design.graph().indexOf(first), design.graph().indexOf(second));
  }
}
