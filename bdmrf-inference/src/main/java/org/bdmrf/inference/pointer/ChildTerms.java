package org.bdmrf.inference.pointer;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * What a pointer keeps of a child in a joint model.
 *
 * @param neighborTerms each of the child and one other variable of its block
 */
record ChildTerms(Variable child, List<Term> neighborTerms) implements Serializable {
  static ChildTerms of(Model model, String child) {
    BlockGraph graph = model.graph();
    int index = graph.indexOf(child);
    return new ChildTerms(
        graph.variable(index),
        model.terms().stream()
            .filter(term -> term.members().stream().map(Member::variable).anyMatch(child::equals))
            .filter(term -> listBlockMembers(graph, term).containsAll(term.members()))
            .toList());
  }

  /** The members of a term that are in the term's own block. */
  static List<Member> listBlockMembers(BlockGraph graph, Term term) {
    int block = term.block(graph);
    return term.members().stream()
        .filter(member -> graph.blockOf(graph.indexOf(member.variable())) == block)
        .toList();
  }
}
