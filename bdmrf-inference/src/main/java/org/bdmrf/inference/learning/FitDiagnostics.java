package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.interaction.HigherOrderModel;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/** The diagnostics of an estimate or of a regularization path. */
final class FitDiagnostics {
  private static final int MAX_LISTED_ITEMS = 8;

  private FitDiagnostics() {}

  /**
   * Reports imputation, constant variables, untested pairs and regressions that did not converge.
   */
  static List<Diagnostic> collect(NodewiseProblem problem, List<NodeFit> fits) {
    Design design = problem.design();
    List<Diagnostic> diagnostics = new ArrayList<>();
    int imputationCount = problem.imputedData().imputationCount();
    if (imputationCount > 1) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.MISSING_VALUES_IMPUTED,
              "Missing cells were imputed %d times from the other variables; no row was left out.",
              imputationCount));
    }
    List<String> constant =
        getNames(
            design,
            IntStream.range(0, design.graph().size()).filter(node -> design.width(node) == 0));
    if (!constant.isEmpty()) {
      String names = formatList(constant.stream().map(name -> "'" + name + "'").toList());
      diagnostics.add(
          Diagnostic.of(
                  Diagnostic.Kind.CONSTANT_VARIABLE, "Constant, and so without edges: %s.", names)
              .withVariables(constant));
    }
    List<Pair> oversized = findOversizedPairs(design);
    if (!oversized.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
                  Diagnostic.Kind.UNTESTED_PAIRS,
                  "Not tested, since the edge would need over %d coefficients: %s. Merge some of their levels.",
                  Design.MAX_EDGE_COEFFICIENTS,
                  formatList(oversized.stream().map(pair -> formatPair(design, pair)).toList()))
              .withVariables(getNames(design, oversized)));
    }
    List<String> unconverged =
        getNames(design, fits.stream().filter(fit -> !fit.converged()).mapToInt(NodeFit::node));
    if (!unconverged.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
                  Diagnostic.Kind.NOT_CONVERGED,
                  "The regression did not converge for '%s', so these weights are inexact. Look for variables that determine each other, and leave one of them out.",
                  String.join("', '", unconverged))
              .withVariables(unconverged));
    }
    return diagnostics;
  }

  /** The same, with the edges that the families forbid, or else the reason for an empty graph. */
  static List<Diagnostic> collect(
      NodewiseProblem problem,
      HigherOrderModel selected,
      List<Edge> edges,
      EdgeConstraints constraints,
      Engine engine) {
    List<Diagnostic> diagnostics = collect(problem, selected.graph().fits());
    diagnostics.addAll(selected.diagnostics());
    List<Diagnostic> forbidden = ForbiddenEdges.diagnose(problem, constraints, engine);
    diagnostics.addAll(forbidden);
    if (edges.isEmpty() && forbidden.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.EMPTY_GRAPH, "The graph is empty: %s.", selected.graph().whyEmpty()));
    }
    return diagnostics;
  }

  private static List<Pair> findOversizedPairs(Design design) {
    List<Pair> pairs = new ArrayList<>();
    for (int node = 0; node < design.graph().size(); node++) {
      for (int other = 0; design.width(node) > 1 && other < node; other++) {
        if (design.width(node) * design.width(other) > Design.MAX_EDGE_COEFFICIENTS
            && design.candidates().isOpen(node, other)) {
          pairs.add(new Pair(other, node));
        }
      }
    }
    return pairs;
  }

  static List<String> getNames(Design design, List<Pair> pairs) {
    return getNames(
        design, pairs.stream().flatMapToInt(pair -> IntStream.of(pair.earlier(), pair.later())));
  }

  private static List<String> getNames(Design design, IntStream variables) {
    return variables.distinct().mapToObj(index -> design.graph().variable(index).name()).toList();
  }

  static String formatPair(Design design, Pair pair) {
    return "'" + String.join("' with '", getNames(design, List.of(pair))) + "'";
  }

  /** The first few items, and the number of the others. */
  static String formatList(List<String> items) {
    String listed = String.join(", ", items.subList(0, Math.min(items.size(), MAX_LISTED_ITEMS)));
    return items.size() <= MAX_LISTED_ITEMS
        ? listed
        : listed + " and " + (items.size() - MAX_LISTED_ITEMS) + " more";
  }
}
