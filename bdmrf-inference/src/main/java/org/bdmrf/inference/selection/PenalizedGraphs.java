package org.bdmrf.inference.selection;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;

/** Builds and describes the graphs of penalized regressions. */
public final class PenalizedGraphs {
  private PenalizedGraphs() {}

  /** The graph at penalties on the scale of the natural parameter. */
  public static SelectedGraph selectAt(SelectionRequest request, Penalty penalty) {
    String description =
        describe(
            request,
            "at λ = %s within blocks and μ = %s from parents",
            NumberColumn.format(penalty.lambda()),
            NumberColumn.format(penalty.mu()));
    return join(
        request,
        request.fitAll(
            node -> penalty.times(1 / Response.of(request.design(), node).standardDeviation())),
        _ -> Double.NaN,
        SelectionSummary.of(description),
        Message.of(
            "the penalties outweigh every dependence. Lower %s and %s, or leave them out",
            Setting.LAMBDA, Setting.MU));
  }

  /** Joins penalized fits under the request's edge rule. */
  static SelectedGraph join(
      SelectionRequest request,
      List<NodeFit> fits,
      ToDoubleFunction<Pair> evidence,
      SelectionSummary summary,
      Message whyEmpty) {
    Map<Pair, Double> edges = new TreeMap<>();
    request.joinNeighborhoods(fits).forEach(pair -> edges.put(pair, evidence.applyAsDouble(pair)));
    return new SelectedGraph(fits, edges, false, summary, whyEmpty);
  }

  /** A selection's description, from a clause on how it sets the penalties. */
  static String describe(SelectionRequest request, String penaltyFormat, Object... arguments) {
    return String.format(
        Locale.ROOT,
        "Each variable was regressed on its block and its parents with the %s estimator, %s. An undirected edge was kept where %s selected it.",
        request.estimator().name(),
        Message.of(penaltyFormat, arguments),
        request.rule() == EdgeRule.AND ? "both of its ends" : "either of its ends");
  }
}
