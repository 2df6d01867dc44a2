package org.bdmrf.inference.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.assembly.PairwiseEstimate;
import org.bdmrf.inference.interaction.HigherOrderModel;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.PairTests;
import org.bdmrf.inference.selection.QValues;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/**
 * The evidence for every pair, and the edges with strengths that selection has not inflated.
 *
 * @param edges strongest first
 * @param posteriorEdges draws one network from the posterior distribution
 */
public record NetworkEvidence(
    List<Edge> edges, PairTable pairs, Supplier<List<PosteriorEdge>> posteriorEdges) {
  /**
   * Tests and estimates all pairs.
   *
   * @param selected the edges that are reported
   * @param terms their pairs keep the strengths that they have, which depend on the other members
   * @param curvedPairs whose strengths come from regressions with curves, and are kept too
   */
  public static NetworkEvidence of(
      List<Edge> selected,
      HigherOrderModel terms,
      Set<Pair> curvedPairs,
      EdgeSearch search,
      FitSettings fitSettings,
      Engine engine) {
    PairSettings settings = fitSettings.pairs();
    boolean selectedBySearch = fitSettings.selection() instanceof Selection.Fdr;
    NodewiseProblem problem = search.problem();
    Design design = problem.design();
    Map<Pair, Edge> edges = indexByPair(design.graph(), selected);
    Set<Pair> nonlinear = new HashSet<>(listPairs(design.graph(), terms.interactions()));
    nonlinear.addAll(curvedPairs);
    Map<Pair, Double> refitted = new HashMap<>();
    List<Edge> searchEdges =
        selectedBySearch
            ? selected
            : PairwiseEstimate.of(problem.workspace(), search.graph(), Map.of(), engine).edges();
    indexByPair(design.graph(), searchEdges)
        .forEach((pair, edge) -> refitted.put(pair, edge.strength()));
    EffectEstimator estimator =
        new EffectEstimator(
            problem.workspace(), search.graph().fits(), refitted, curvedPairs, engine);
    if (settings.maxPairCount() == 0 && refitted.keySet().containsAll(edges.keySet())) {
      edges.replaceAll((pair, edge) ->
          nonlinear.contains(pair) ? edge : edge.withStrength(estimator.estimateStrength(pair)));
      return new NetworkEvidence(
          sortByStrength(edges), new PairTable(List.of(), 0, settings), List::of);
    }

    PairTests tests = search.testPairs(edges.keySet(), settings.maxPairCount());
    Map<Boolean, List<PairEffect>> byRequired =
        tests.tests().stream()
            .map(estimator::estimate)
            .collect(Collectors.partitioningBy(effect -> isRequired(design, effect.test().pair())));
    List<PairEffect> required = byRequired.getOrDefault(true, List.of());
    List<PairEffect> tested = byRequired.getOrDefault(false, List.of());
    PairPosterior posterior = new PairPosterior(problem, tested, required, tests);
    double[] qValues =
        QValues.of(
            tested.stream().mapToDouble(effect -> effect.test().selectionPValue()).toArray(),
            (double) tests.candidateCount());

    List<PairEvidence> rows = new ArrayList<>();
    int remainingCount = settings.maxPairCount() - edges.size();
    for (int rank = -required.size(); rank < tested.size(); rank++) {
      PairEffect effect = rank < 0 ? required.get(rank + required.size()) : tested.get(rank);
      Pair pair = effect.test().pair();
      Edge edge = edges.get(pair);
      if (edge == null && remainingCount-- <= 0) {
        continue;
      }
      double unshrunk = PairEffect.toStrength(effect.effect());
      double strength =
          rank >= 0 && settings.shrinksStrengths()
              ? posterior.computeMeanStrength(effect, Math.signum(refitted.getOrDefault(pair, 0.0)))
              : unshrunk;
      double qValue = rank < 0 ? Double.NaN : qValues[rank];
      if (edge != null) {
        if (nonlinear.contains(pair)) {
          strength = edge.strength();
          unshrunk = strength;
        }
        qValue = selectedBySearch && !Double.isNaN(edge.evidence()) ? edge.evidence() : qValue;
        edges.put(pair, edge.withStrength(strength));
      }
      rows.add(
          new PairEvidence(
              design.graph().variable(pair.earlier()).name(),
              design.graph().variable(pair.later()).name(),
              strength,
              unshrunk,
              effect.computeStrengthError(),
              rank < 0 ? Double.NaN : effect.test().pValue(),
              qValue,
              edge != null && !terms.impliedPairs().contains(pair)
                  ? PairEvidence.Status.PRESENT
                  : edge == null && effect.isNegligible(settings.negligibleStrength())
                      ? PairEvidence.Status.ABSENT
                      : PairEvidence.Status.UNDECIDED));
    }
    rows.subList(required.size(), rows.size())
        .sort(Comparator.comparingDouble(PairEvidence::pValue));
    return new NetworkEvidence(
        sortByStrength(edges),
        new PairTable(rows, tests.candidateCount() + required.size(), settings),
        posterior::drawEdges);
  }

  private static boolean isRequired(Design design, Pair pair) {
    return design.candidates().isRequired(pair.later(), pair.earlier());
  }

  private static Map<Pair, Edge> indexByPair(BlockGraph graph, List<Edge> edges) {
    Map<Pair, Edge> byPair = new TreeMap<>();
    edges.forEach(
        edge -> byPair.put(Pair.of(graph.indexOf(edge.from()), graph.indexOf(edge.to())), edge));
    return byPair;
  }

  private static List<Edge> sortByStrength(Map<Pair, Edge> edges) {
    return edges.values().stream()
        .sorted(Comparator.comparingDouble(edge -> -Math.abs(edge.strength())))
        .toList();
  }

  private static Set<Pair> listPairs(BlockGraph graph, List<HigherOrderTerm> terms) {
    Set<Pair> pairs = new HashSet<>();
    for (HigherOrderTerm term : terms) {
      for (String first : term.variables()) {
        term.variables()
            .forEach(second -> pairs.add(Pair.of(graph.indexOf(first), graph.indexOf(second))));
      }
    }
    return pairs;
  }
}
