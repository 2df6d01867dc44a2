package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;

/**
 * A model as a sum of products of centered statistics, with the operator that shrinks them. Scaling
 * such a product leaves every natural parameter at the data's means unchanged.
 *
 * <p>The indexes of the pairwise terms come first, followed by those of the higher-order terms.
 */
final class ShrinkableModel {
  /** A pairwise term as seen from one end: a statistic that acts on a component of its eta. */
  record Input(int term, int component, int source, int sourceComponent, double weight) {}

  private final Model pairwise;
  private final List<ExpandedTerm> higherOrder;
  private final StatisticMeans means;

  /** By variable, the terms in its conditional. */
  private final List<List<Integer>> termsByVariable;

  private ShrinkableModel(
      Model pairwise,
      List<ExpandedTerm> higherOrder,
      StatisticMeans means,
      List<List<Integer>> termsByVariable) {
    this.pairwise = pairwise;
    this.higherOrder = higherOrder;
    this.means = means;
    this.termsByVariable = termsByVariable;
  }

  static ShrinkableModel of(Model pairwise, List<ExpandedTerm> higherOrder, Dataset data) {
    List<List<Integer>> termsByVariable = new ArrayList<>();
    pairwise.graph().variables().forEach(_ -> termsByVariable.add(new ArrayList<>()));
    ShrinkableModel model =
        new ShrinkableModel(pairwise, higherOrder, new StatisticMeans(data), termsByVariable);
    for (int term = 0; term < model.countTerms(); term++) {
      for (int variable : model.findOwners(term)) {
        termsByVariable.get(variable).add(term);
      }
    }
    return model;
  }

  BlockGraph graph() {
    return pairwise.graph();
  }

  Model pairwise() {
    return pairwise;
  }

  List<ExpandedTerm> higherOrder() {
    return higherOrder;
  }

  int countTerms() {
    return pairwise.terms().size() + higherOrder.size();
  }

  double[] getMean(int variable) {
    return means.get(graph().variable(variable));
  }

  Model toModel() {
    return ExpandedTerm.addAll(pairwise, higherOrder);
  }

  /** Multiplies each term by the smallest factor among the repairs that list it. */
  ShrinkableModel shrink(List<Repair> repairs) {
    double[] factors = new double[countTerms()];
    Arrays.fill(factors, 1);
    for (Repair repair : repairs) {
      repair.terms().forEach(term -> factors[term] = Math.min(factors[term], repair.factor()));
    }
    return scale(term -> factors[term]);
  }

  /** Multiplies each term by a factor, given as a function of its index. */
  ShrinkableModel scale(IntToDoubleFunction factors) {
    List<double[]> intercepts = pairwise.intercepts().stream().map(double[]::clone).toList();
    List<Term> terms = new ArrayList<>(pairwise.terms());
    for (int term = 0; term < terms.size(); term++) {
      double factor = factors.applyAsDouble(term);
      if (factor != 1) {
        for (int node : findOwners(term)) {
          Input input = toInput(term, node);
          intercepts.get(node)[input.component()] += (1 - factor) * evaluateAtMean(input);
        }
        terms.set(term, new Term(terms.get(term).members(), factor * terms.get(term).weight()));
      }
    }
    List<ExpandedTerm> scaled =
        IntStream.range(0, higherOrder.size())
            .mapToObj(i -> higherOrder.get(i).scale(factors.applyAsDouble(terms.size() + i)))
            .toList();
    return new ShrinkableModel(
        new Model(graph(), intercepts, terms, Map.of(), pairwise.steps()),
        scaled,
        means,
        termsByVariable);
  }

  /** Adds a vector to the intercept of each variable whose index is a key. */
  ShrinkableModel shiftIntercepts(Map<Integer, double[]> shifts) {
    if (shifts.isEmpty()) {
      return this;
    }
    List<double[]> intercepts = new ArrayList<>(pairwise.intercepts());
    shifts.forEach((variable, shift) ->
        intercepts.set(variable, MathArrays.ebeAdd(intercepts.get(variable), shift)));
    Model shifted = new Model(graph(), intercepts, pairwise.terms(), Map.of(), pairwise.steps());
    return new ShrinkableModel(shifted, higherOrder, means, termsByVariable);
  }

  /** The pairwise terms in a node's conditional. */
  List<Input> findInputs(int node) {
    return termsByVariable.get(node).stream()
        .filter(term -> term < pairwise.terms().size())
        .map(term -> toInput(term, node))
        .toList();
  }

  /** The terms that link a variable to others of its block. */
  List<Integer> findTermsWithinBlock(int variable) {
    return termsByVariable.get(variable).stream()
        .filter(term -> findOwners(term).length > 1)
        .toList();
  }

  /** A node's natural parameter where every statistic is at its mean. */
  double[] computeEtaAtMeans(int node) {
    double[] eta = pairwise.intercepts().get(node).clone();
    findInputs(node).forEach(input -> eta[input.component()] += evaluateAtMean(input));
    return eta;
  }

  /** The variables whose conditionals hold a term: its members in the latest block. */
  int[] findOwners(int term) {
    int pairCount = pairwise.terms().size();
    if (term >= pairCount) {
      List<String> names = higherOrder.get(term - pairCount).variables();
      int child = graph().indexOf(names.getLast());
      return names.stream()
          .mapToInt(graph()::indexOf)
          .filter(v -> !graph().isParent(v, child))
          .toArray();
    }
    List<Member> members = pairwise.terms().get(term).members();
    int first = graph().indexOf(members.getFirst().variable());
    int second = graph().indexOf(members.getLast().variable());
    return graph().blockOf(first) == graph().blockOf(second)
        ? new int[] {first, second}
        : new int[] {Math.max(first, second)};
  }

  private Input toInput(int index, int node) {
    Term term = pairwise.terms().get(index);
    int end = graph().indexOf(term.members().getFirst().variable()) == node ? 0 : 1;
    Member source = term.members().get(1 - end);
    return new Input(
        index,
        term.members().get(end).component(),
        graph().indexOf(source.variable()),
        source.component(),
        term.weight());
  }

  private double evaluateAtMean(Input input) {
    return input.weight() * getMean(input.source())[input.sourceComponent()];
  }
}
