package org.bdmrf.inference.interaction;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.assembly.ModeratedNode;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.selection.CurveAdjustment;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.StepwiseSearch;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;

/**
 * A pairwise graph with the higher-order terms that the data support, refitted together.
 *
 * @param graph with the edges that the terms brought
 * @param moderated by variable, the nodes whose conditionals hold a term
 * @param impliedPairs those of the edges that only a term brought
 * @param description how the terms were chosen, in sentences for a paper
 */
public record HigherOrderModel(
    SelectedGraph graph,
    Map<Integer, ModeratedNode> moderated,
    Set<Pair> impliedPairs,
    List<HigherOrderTerm> interactions,
    String description,
    List<Diagnostic> diagnostics) {

  private static final int MAX_TERMS_PER_NODE = 3;

  /** A graph for which no terms were sought. */
  public static HigherOrderModel of(SelectedGraph pairwise) {
    return new HigherOrderModel(pairwise, Map.of(), Set.of(), List.of(), "", List.of());
  }

  /** Terms are always chosen by false discovery rate: the selection's own, if it has one. */
  public static HigherOrderModel of(
      NodewiseProblem problem,
      SelectedGraph pairwise,
      CurveAdjustment curves,
      TermCandidates candidates,
      GraphSelector selection,
      Engine engine) {
    double rate = (selection instanceof Selection.Fdr fdr ? fdr : new Selection.Fdr()).rate();
    CenteredStatistics statistics =
        new CenteredStatistics(problem.design(), candidates.products(), curves);
    ProductModel model =
        new ProductModel(
            problem, statistics, pairwise.evidence().keySet(), candidates.products(), engine);
    Map<Product, Double> selected =
        new StepwiseSearch<>(model, problem.design().graph().size(), candidates.products().size())
            .run(rate, MAX_TERMS_PER_NODE)
            .selected();
    String description = describe(candidates.products().size(), rate);
    if (selected.isEmpty()) {
      return new HigherOrderModel(
          pairwise, Map.of(), Set.of(), List.of(), description, candidates.diagnostics());
    }
    NodeRegressionFits estimates =
        NodeRegressionFits.of(
            statistics, model.buildRegressions(problem.workspace().nodes()), engine);
    Map<Pair, Double> evidence = model.buildGraph().completeEvidence(pairwise.evidence());
    List<NodeFit> fits = problem.workspace().indexByNode(estimates.getPairwiseFits());
    SelectedGraph graph =
        new SelectedGraph(fits, evidence, true, pairwise.summary(), pairwise.whyEmpty());
    List<HigherOrderTerm> terms = new ArrayList<>();
    selected.forEach((product, q) ->
        terms.add(estimates.buildTerm(product, q, end -> model.computeEndFraction(product, end))));
    Set<Pair> impliedPairs = new HashSet<>(evidence.keySet());
    impliedPairs.removeAll(pairwise.evidence().keySet());
    return new HigherOrderModel(
        graph,
        estimates.getModeratedNodes(),
        impliedPairs,
        terms,
        description,
        candidates.diagnostics());
  }

  private static String describe(int candidates, double rate) {
    return String.format(
        Locale.ROOT,
        "Each of %,d possible higher-order terms was tested by likelihood ratio, given the pairwise"
            + " graph and the other chosen terms, and kept at a false discovery rate of %s. Chosen"
            + " terms were refitted without penalty together with all edges, including those among"
            + " their own variables.",
        candidates,
        NumberColumn.format(rate));
  }
}
