package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.bdmrf.model.Pointer;
import org.bdmrf.numerics.Vectors;

/**
 * A pointer whose terms are monomials in a {@link Factorization}'s features.
 *
 * @param contexts by target, what adds to its log weight
 * @param targetTerms by target, the terms that act where it is selected
 */
public record ResolvedPointer(
    Pointer pointer, int child, List<List<Monomial>> contexts, List<List<Monomial>> targetTerms)
    implements Serializable {
  /** The child's intercept given a target. */
  double[] getIntercept(Factorization model, int target) {
    double[] intercept = model.model().intercepts().get(child).clone();
    Vectors.addScaled(pointer.targets().get(target).intercept(), 1, intercept);
    return intercept;
  }

  /** All terms of the child given a target. */
  List<Monomial> getTerms(Factorization model, int target) {
    return Stream.concat(model.termsOf(child).stream(), targetTerms.get(target).stream()).toList();
  }

  /** The summands of one component of the child's eta, given a target. */
  public List<Monomial> listEtaSummands(Factorization model, int target, int component) {
    int feature = model.firstFeature(child) + component;
    return Stream.concat(
            Stream.of(new Monomial(new int[0], getIntercept(model, target)[component])),
            getTerms(model, target).stream()
                .filter(term -> Arrays.binarySearch(term.features(), feature) >= 0)
                .map(term -> term.withoutFeatures(other -> other == feature)))
        .toList();
  }

  /** The same, with the pointer's neighbor input in place of the neighbors' terms. */
  public List<Monomial> listReferenceSummands(Factorization model, int target, int component) {
    IntPredicate isNeighbor = feature -> !model.graph().isParent(model.variableOf(feature), child);
    return Stream.concat(
            Stream.of(new Monomial(new int[0], pointer.neighborInput()[component])),
            listEtaSummands(model, target, component).stream()
                .filter(term -> term.selectFeatures(isNeighbor).length == 0))
        .toList();
  }

  /** The monomials of every target and every context. */
  List<Monomial> listMonomials() {
    return Stream.concat(contexts.stream(), targetTerms.stream()).flatMap(List::stream).toList();
  }
}
