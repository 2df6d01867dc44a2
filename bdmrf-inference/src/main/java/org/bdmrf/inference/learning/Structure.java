package org.bdmrf.inference.learning;

import java.util.HashMap;
import java.util.Map;
import org.bdmrf.inference.curve.CurveSearch;
import org.bdmrf.inference.interaction.HigherOrderModel;
import org.bdmrf.inference.interaction.TermCandidates;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.inference.pointer.PointerSearch;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/**
 * The terms that a model has: edges, curves, and either higher-order terms or pointers.
 *
 * @param selected the edges and the higher-order terms, with each node's regression
 */
record Structure(HigherOrderModel selected, CurveSearch curves, PointerSearch pointers) {
  Structure(HigherOrderModel selected, CurveSearch curves) {
    this(selected, curves, PointerSearch.NONE);
  }

  /**
   * A structure that the data support.
   *
   * @param search gives the evidence for every pair
   */
  record Selected(Structure structure, EdgeSearch search) {}

  /** Selects the graph, and then its curves and, with a moderation, its higher-order terms. */
  static Selected select(
      AdjustedData data, @Nullable Moderation moderation, FitSettings settings, Engine engine) {
    NodewiseProblem problem = data.problem();
    // Listed first, so that too many terms fail at once.
    TermCandidates candidates =
        moderation == null ? null : TermCandidates.of(problem.design(), moderation);
    BaseMeasureEstimation.Selected edges =
        data.baseMeasures().select(problem, settings.selection(), engine);

    CurveSearch curves = CurveSearch.run(edges.search(), settings, engine);
    if (!curves.isEmpty()) {
      edges = data.baseMeasures().resume(problem, edges, curves.getAdjustment(), engine);
    }
    Structure pairwise = new Structure(HigherOrderModel.of(edges.graph()), curves);
    return new Selected(
        candidates == null ? pairwise : pairwise.selectTerms(problem, candidates, settings, engine),
        edges.search());
  }

  /**
   * Selects higher-order terms. Each replaces the curves among its variables, which it can cause.
   */
  Structure selectTerms(
      NodewiseProblem problem, TermCandidates candidates, FitSettings settings, Engine engine) {
    HigherOrderModel found =
        HigherOrderModel.of(
            problem,
            selected.graph(),
            curves.getAdjustment(),
            candidates,
            settings.selection(),
            engine);
    BlockGraph graph = problem.design().graph();
    return new Structure(
        found,
        curves.without(pair ->
            found.interactions().stream()
                .anyMatch(term ->
                    term.contains(
                        graph.variable(pair.earlier()).name(),
                        graph.variable(pair.later()).name()))));
  }

  /**
   * Selects pointers, which replace their children's curves and the edges that stood in for them.
   */
  Structure selectPointers(
      NodewiseProblem problem, PointerCandidates candidates, FitSettings settings, Engine engine) {
    if (candidates.isEmpty()) {
      return this;
    }
    double rate =
        (settings.selection() instanceof Selection.Fdr fdr ? fdr : new Selection.Fdr()).rate();
    PointerSearch found =
        PointerSearch.run(
            problem,
            selected.graph(),
            curves.getAdjustment().pValues().keySet(),
            candidates,
            rate,
            engine);
    return new Structure(
        HigherOrderModel.of(found.reviseEdges(problem, selected.graph(), engine)),
        curves.without(pair -> found.actsOnChild(problem.design().graph(), pair)),
        found);
  }

  /**
   * The edges and curves of an estimate from other data, as far as this data's families allow them.
   */
  static Structure copyEdges(NetworkEstimate estimate, AdjustedData data, Engine engine) {
    NodewiseProblem problem = data.problem();
    BlockGraph graph = problem.design().graph();
    Map<Pair, Double> evidence = new HashMap<>();
    for (Edge edge : estimate.edges()) {
      Pair pair = Pair.of(graph.indexOf(edge.from()), graph.indexOf(edge.to()));
      if (problem.isCandidate(pair.earlier(), pair.later())) {
        evidence.put(pair, edge.evidence());
      }
    }
    SelectedGraph refitted =
        problem.refit(SelectedGraph.of(evidence, estimate.selection()), engine);
    return new Structure(
        HigherOrderModel.of(refitted), CurveSearch.copyOf(estimate.curves(), problem.design()));
  }
}
