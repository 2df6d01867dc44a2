package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;

/**
 * A hidden address variable: in each row it selects one target, whose terms then act on the child.
 * This is Fridman's interaction function around Yang's node-conditional.
 *
 * <p>Let eta be the child's natural parameter from its intercept and the model's terms, and d(a)
 * what target a adds to it. A child without neighbors in its block has the distribution Σ p(a) ×
 * family(eta + d(a)), where p is the softmax of the targets' log weights. In general, the pointer
 * multiplies the block's density by Σ p(a) exp(d(a) · T - A(reference + d(a))), where the reference
 * is eta with {@code neighborInput} in place of the neighbors' terms.
 *
 * @param neighborInput for each component, the sum of the neighbors' terms at which the targets
 *     have the probabilities p; a fit uses its mean
 */
public record Pointer(String child, List<Target> targets, double[] neighborInput)
    implements Serializable {
  /** The name of the target that is no variable. */
  public static final String NIL = "nil";

  /**
   * One value of a pointer.
   *
   * @param name a parent of the child, or {@link #NIL}
   * @param context terms over the child's parents, which add to the log weight
   * @param intercept for each component of the child, what adds to its eta
   * @param terms each over the target and the child
   */
  public record Target(
      String name, double logWeight, List<Term> context, double[] intercept, List<Term> terms)
      implements Serializable {
    public Target {
      context = List.copyOf(context);
      terms = List.copyOf(terms);
    }
  }

  public Pointer {
    targets = List.copyOf(targets);
    if (targets.isEmpty()
        || targets.stream().map(Target::name).distinct().count() < targets.size()) {
      throw new InputException(
          "The pointer of '%s' needs at least one target, and each target once.", child);
    }
  }

  /** Rejects a pointer that has no meaning in a model of the graph and the terms. */
  public void validate(BlockGraph graph, List<Term> modelTerms) {
    int index = graph.indexOf(child);
    Family family = graph.variable(index).family();
    if (family instanceof CensoredFamily) {
      throw new InputException("'%s' is censored, so it cannot have a pointer.", child);
    }
    int dimension = family.dimension();
    requireFinite(neighborInput, dimension, "neighbor input");
    for (Target target : targets) {
      requireFinite(new double[] {target.logWeight()}, 1, "log weight");
      requireFinite(target.intercept(), dimension, "intercept");
      if (!target.name().equals(NIL)) {
        requireParent(graph, target.name());
      }
      for (Term term : target.context()) {
        term.members().forEach(member -> requireParent(graph, member.variable()));
        term.members().forEach(member -> new Term(List.of(member), 1).validate(graph));
      }
      target.terms().forEach(term -> validateTargetTerm(graph, target, term));
    }
    for (Term term : modelTerms) {
      if (!isLinearInChild(term) && term.block(graph) == graph.blockOf(index)) {
        throw new InputException(
            "'%s' has a pointer, so no term of its block may list it twice or hold a function of it.",
            child);
      }
    }
  }

  private void validateTargetTerm(BlockGraph graph, Target target, Term term) {
    term.validate(graph);
    List<String> names = term.members().stream().map(Member::variable).toList();
    if (names.size() != 2
        || target.name().equals(NIL)
        || !names.containsAll(List.of(child, target.name()))
        || !isLinearInChild(term)) {
      throw new InputException(
          "In the pointer of '%s', each term of the target '%s' must list that variable and the child itself, not %s.",
          child, target.name(), names);
    }
  }

  private boolean isLinearInChild(Term term) {
    int degree = 0;
    for (Member member : term.members()) {
      if (member.variable().equals(child)) {
        degree += member.function() == null ? 1 : 2;
      }
    }
    return degree <= 1;
  }

  private void requireParent(BlockGraph graph, String name) {
    if (!graph.isParent(graph.indexOf(name), graph.indexOf(child))) {
      throw new InputException(
          "The pointer of '%s' names '%s', which is in no parent block of it.", child, name);
    }
  }

  private void requireFinite(double[] numbers, int length, String description) {
    if (numbers.length != length || !Arrays.stream(numbers).allMatch(Double::isFinite)) {
      throw new InputException(
          "In the pointer of '%s', the %s must be %d finite number(s), not %s.",
          child, description, length, Arrays.toString(numbers));
    }
  }
}
