package org.bdmrf.inference.pointer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * A child's part of a model, in the data's units.
 *
 * @param sharedTerms from the parents that act under every target
 */
record PointerEstimate(
    Variable child,
    double[] intercept,
    List<Term> sharedTerms,
    Pointer pointer,
    List<TransientEdge> edges)
    implements Serializable {
  /** The model with these estimates in place of their children's intercepts and directed terms. */
  static Model replaceTerms(Model model, List<PointerEstimate> estimates) {
    BlockGraph graph = model.graph();
    Set<String> children =
        estimates.stream().map(estimate -> estimate.child.name()).collect(Collectors.toSet());
    List<Term> terms = new ArrayList<>(model.terms());
    terms.removeIf(term -> {
      List<Member> members = ChildTerms.listBlockMembers(graph, term);
      return members.size() == 1 && children.contains(members.getFirst().variable());
    });
    List<Variable> variables = new ArrayList<>(graph.variables());
    List<double[]> intercepts = new ArrayList<>(model.intercepts());
    for (PointerEstimate estimate : estimates) {
      int index = graph.indexOf(estimate.child.name());
      variables.set(index, estimate.child);
      intercepts.set(index, estimate.intercept);
      terms.addAll(estimate.sharedTerms);
    }
    return new Model(
        graph.withVariables(variables),
        intercepts,
        terms,
        estimates.stream().map(PointerEstimate::pointer).toList(),
        model.provenance(),
        model.steps(),
        model.posteriorEdges());
  }
}
