package org.bdmrf.inference.curve;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.result.CurvedLink;
import org.bdmrf.inference.selection.CurveAdjustment;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.StepwiseSearch;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** The curved links that the data support, given a linear graph. */
public final class CurveSearch {
  /** The result where no curves are sought. */
  public static final CurveSearch NONE = new CurveSearch(Set.of(), CurveAdjustment.NONE, "");

  /**
   * The curves' fraction of the false discovery rate. Most links are linear, and a table without
   * edges should show a false one hardly more often than a linear search makes it.
   */
  private static final double RATE_FRACTION = 0.2;

  private static final int MAX_CURVES_PER_NODE = 1;

  private final Set<Link> links;
  private final CurveAdjustment adjustment;
  private final String description;

  private CurveSearch(Set<Link> links, CurveAdjustment adjustment, String description) {
    this.description = description;
    this.links = links;
    this.adjustment = adjustment;
  }

  /**
   * Searches over all ordered pairs, if the settings allow curves and select by false discovery
   * rate.
   */
  public static CurveSearch run(EdgeSearch linear, FitSettings settings, Engine engine) {
    if (settings.curves() == CurvePolicy.NONE
        || !(settings.selection() instanceof Selection.Fdr fdr)) {
      return NONE;
    }
    // The edges' own design: on other statistics, a misfit of the scores would pass for a curve.
    NodewiseProblem problem = linear.problem();
    int variableCount = problem.design().graph().size();
    StepwiseSearch.Result<Link> result =
        new StepwiseSearch<>(
                new CurveModel(problem, linear.graph().fits(), engine),
                variableCount,
                variableCount * (variableCount - 1.0))
            .run(RATE_FRACTION * fdr.rate(), MAX_CURVES_PER_NODE);
    Set<Link> links = result.selected().keySet();
    String description =
        " Curved links were sought by testing each variable's mean against a linear spline in each other variable, at a false discovery rate of "
            + NumberColumn.format(
                new BigDecimal(RATE_FRACTION * fdr.rate(), MathContext.DECIMAL32).doubleValue())
            + (links.isEmpty()
                ? "; none was found."
                : ", and all edges were tested again given those found.");
    if (links.isEmpty()) {
      return new CurveSearch(links, CurveAdjustment.NONE, description);
    }
    Map<Pair, Double> pValues = new HashMap<>();
    // Weighted Benjamini-Hochberg: a pair's two directions share the curves' fraction.
    result.tests().stream()
        .filter(test -> links.contains(test.term()))
        .forEach(test -> pValues.put(test.term().toPair(), 2 * test.pValue() / RATE_FRACTION));
    return new CurveSearch(links, createAdjustment(problem.design(), links, pValues), description);
  }

  /** The links that were found in other data, as far as a design has their arguments. */
  public static CurveSearch copyOf(List<CurvedLink> found, Design design) {
    BlockGraph graph = design.graph();
    Set<Link> links =
        found.stream()
            .filter(link -> graph.contains(link.argument()))
            .map(link -> new Link(graph.indexOf(link.argument()), graph.indexOf(link.response())))
            .collect(Collectors.toCollection(TreeSet::new));
    Map<Pair, Double> pValues = links.stream().collect(Collectors.toMap(Link::toPair, _ -> 0.0));
    return new CurveSearch(links, createAdjustment(design, links, pValues), "");
  }

  public boolean isEmpty() {
    return links.isEmpty();
  }

  /**
   * What the search for edges needs to resume, so that it drops those that stood in for a curve.
   */
  public CurveAdjustment getAdjustment() {
    return adjustment;
  }

  /** The same search, without the curves of some pairs. */
  public CurveSearch without(Predicate<Pair> isReplaced) {
    Set<Link> retained = new LinkedHashSet<>(links);
    retained.removeIf(link -> isReplaced.test(link.toPair()));
    return new CurveSearch(retained, adjustment, description);
  }

  /** The selection's summary, with a sentence on this search if it ran. */
  public SelectionSummary describe(SelectionSummary edges) {
    return new SelectionSummary(
        edges.brief(),
        edges.description() + description,
        edges.references(),
        edges.evidence(),
        edges.curves());
  }

  /** Estimates the curves whose pairs are in the final graph, given its other edges. */
  public CurveEstimates estimate(Design design, SelectedGraph graph, Engine engine) {
    Map<Integer, List<Integer>> argumentsByResponse = new TreeMap<>();
    for (Link link : links) {
      if (graph.evidence().containsKey(link.toPair())) {
        argumentsByResponse
            .computeIfAbsent(link.response(), _ -> new ArrayList<>())
            .add(link.argument());
      }
    }
    List<Task<Design, CurvedConditional>> tasks = new ArrayList<>();
    argumentsByResponse.forEach((node, arguments) -> {
      int[] sorted = arguments.stream().mapToInt(Integer::intValue).sorted().toArray();
      tasks.add(new SplineRegression(node, graph.fits().get(node).predictors(), sorted)::fit);
    });
    return new CurveEstimates(
        design, tasks.isEmpty() ? List.of() : engine.map("Refitting", design, tasks));
  }

  private static CurveAdjustment createAdjustment(
      Design design, Set<Link> links, Map<Pair, Double> pValues) {
    Map<Integer, SortedSet<Integer>> partners = CurveModel.findPartners(design, links);
    double[] knots = SplineBasis.chooseKnots(design);
    int[] variables =
        partners.values().stream()
            .flatMap(Set::stream)
            .mapToInt(Integer::intValue)
            .distinct()
            .sorted()
            .toArray();
    List<double[][]> bases = List.copyOf(SplineBasis.listColumns(design, variables, knots));
    Map<Integer, int[]> basesByNode = new HashMap<>();
    partners.forEach((node, others) ->
        basesByNode.put(
            node,
            others.stream()
                .mapToInt(other -> Arrays.binarySearch(variables, other))
                .filter(index -> bases.get(index).length > 0)
                .toArray()));
    return new CurveAdjustment(bases, variables, basesByNode, pValues);
  }
}
