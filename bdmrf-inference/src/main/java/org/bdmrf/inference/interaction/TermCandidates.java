package org.bdmrf.inference.interaction;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.function.Range;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.Pair;

/**
 * The terms to test: each edge whose weight may have either sign, times each set of moderators. A
 * set of variables is tested in the forms that need the fewest bounded functions.
 */
public final class TermCandidates {
  private static final int MAX_TERM_COUNT = 100_000;
  private static final int MAX_COEFFICIENTS = 100;
  private static final int ROWS_PER_COEFFICIENT = 10;

  private final Design design;
  private final BlockGraph graph;
  private final int order;
  private final int[] moderators;
  private final Map<List<Integer>, List<Product>> forms = new LinkedHashMap<>();
  private final List<Product> products = new ArrayList<>();
  private int oversizedCount;

  private TermCandidates(Design design, Moderation moderation) {
    this.design = design;
    graph = design.graph();
    order = moderation.order();
    IntStream named = moderation.moderators().stream().mapToInt(graph::indexOf).sorted();
    IntStream all = IntStream.range(0, graph.size()).filter(v -> !design.graph().isCovariate(v));
    moderators = (moderation.moderators().isEmpty() ? all : named).toArray();
  }

  /** Lists the terms, or throws if there are too many. */
  public static TermCandidates of(Design design, Moderation moderation) {
    TermCandidates candidates = new TermCandidates(design, moderation);
    List<Pair> edges = new ArrayList<>();
    for (int later = 0; later < design.graph().size(); later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (!design.graph().isCovariate(earlier)
            && design.signs(later, earlier) == Signs.ANY
            && !design.candidates().isLimitedByComponent(later, earlier)) {
          edges.add(new Pair(earlier, later));
        }
      }
      candidates.checkTermCount(edges.size(), !moderation.moderators().isEmpty());
    }
    edges.forEach(edge -> candidates.addModerators(edge, List.of(), 0));
    candidates.forms.values().forEach(candidates::addCheapestForms);
    return candidates;
  }

  /** Removes the candidates whose variables are not those of one of the terms. */
  public TermCandidates retain(List<HigherOrderTerm> terms) {
    Set<List<Integer>> retained =
        terms.stream()
            .map(term -> term.variables().stream().map(graph::indexOf).sorted().toList())
            .collect(Collectors.toSet());
    products.removeIf(product -> !retained.contains(product.members()));
    return this;
  }

  List<Product> products() {
    return products;
  }

  List<Diagnostic> diagnostics() {
    if (oversizedCount == 0) {
      return List.of();
    }
    return List.of(
        Diagnostic.of(
            Diagnostic.Kind.UNTESTED_PAIRS,
            "%d higher-order term(s) were not tested, since each would need over %d coefficients."
                + " Merge some levels of their variables.",
            oversizedCount,
            getMaxCoefficients()));
  }

  private void addModerators(Pair edge, List<Integer> chosen, int from) {
    for (int i = from; i < moderators.length && chosen.size() + 2 < order; i++) {
      int moderator = moderators[i];
      if (moderator != edge.earlier()
          && design.width(moderator) > 0
          && design.candidates().isOpen(edge.later(), moderator)) {
        List<Integer> more = Stream.concat(chosen.stream(), Stream.of(moderator)).toList();
        addForm(edge, more);
        addModerators(edge, more, i + 1);
      }
    }
  }

  private void addForm(Pair edge, List<Integer> chosen) {
    Product product =
        new Product(
            Stream.concat(Stream.of(edge.earlier(), edge.later()), chosen.stream())
                .sorted()
                .toList(),
            chosen.stream().filter(m -> !Range.of(design.family(m)).isBounded()).toList());
    for (Pair pair : product.listPairs(graph)) {
      if (!design.candidates().isOpen(pair.later(), pair.earlier())) {
        return;
      }
    }
    List<Product> known = forms.computeIfAbsent(product.members(), _ -> new ArrayList<>());
    if (!known.contains(product)) {
      known.add(product);
    }
  }

  /** Counts before listing, so that too many are rejected quickly. */
  private void checkTermCount(int edges, boolean named) {
    double terms = 0;
    double subsets = 1;
    for (int size = 1; size <= (named ? order - 2 : order); size++) {
      subsets *= (moderators.length - size + 1.0) / size;
      terms += named ? edges * subsets : size > 2 ? subsets : 0;
    }
    if (terms > MAX_TERM_COUNT) {
      throw new InputException(
          "There are over %,d possible terms of up to %d variables. Name a few variables with"
              + " %s, lower %s, or use fewer columns.",
          MAX_TERM_COUNT, order, Setting.MODERATORS, Setting.ORDER);
    }
  }

  private void addCheapestForms(List<Product> sameMembers) {
    double coefficients =
        sameMembers.getFirst().members().stream()
            .mapToDouble(design::width)
            .reduce(1, (a, b) -> a * b);
    if (coefficients > getMaxCoefficients()) {
      oversizedCount++;
      return;
    }
    int minCost = sameMembers.stream().mapToInt(this::computeCost).min().orElseThrow();
    sameMembers.stream().filter(product -> computeCost(product) == minCost).forEach(products::add);
  }

  /** A function of a parent costs less, since it leaves every conditional in its family. */
  private int computeCost(Product product) {
    List<Integer> own = product.listOwnMembers(graph);
    return product.curved().stream().mapToInt(member -> own.contains(member) ? 3 : 2).sum();
  }

  private int getMaxCoefficients() {
    return (int) Math.clamp(design.sampleSize() / ROWS_PER_COEFFICIENT, 1, MAX_COEFFICIENTS);
  }
}
