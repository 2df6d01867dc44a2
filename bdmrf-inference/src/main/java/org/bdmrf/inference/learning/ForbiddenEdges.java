package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;

/** Finds the edges that the data show, but under which the chosen families would have no model. */
final class ForbiddenEdges {
  /** Strict, since half of all false edges have a forbidden sign and each would be reported. */
  private static final double FALSE_DISCOVERY_RATE = 0.001;

  /** Of an edge with several weights. Below it, most of their sum of squares is forbidden. */
  private static final double MIN_ALLOWED_FRACTION = Math.sqrt(0.5);

  private ForbiddenEdges() {}

  /** Selects again with no sign limits, if there were any, and names what breaks them. */
  static List<Diagnostic> diagnose(
      NodewiseProblem problem, EdgeConstraints constraints, Engine engine) {
    Design design = problem.design();
    if (!design.candidates().limitsSigns()) {
      return List.of();
    }
    Design unconstrainedDesign = design.with(new Candidates(design.graph(), constraints, false));
    Workspace workspace = new Workspace(unconstrainedDesign, problem.workspace().estimator());
    NodewiseProblem unconstrained =
        new NodewiseProblem(workspace, problem.imputedData(), problem.rule(), problem.seed());
    SelectedGraph selected = unconstrained.select(new Selection.Fdr(FALSE_DISCOVERY_RATE), engine);
    List<Pair> forbidden = new ArrayList<>();
    List<String> edges = new ArrayList<>();
    Set<String> families = new TreeSet<>();
    List<Pair> pairs = new ArrayList<>(selected.evidence().keySet());
    pairs.sort(Comparator.comparing(pair -> selected.evidence().getOrDefault(pair, 1.0)));
    for (Pair pair : pairs) {
      double[] block =
          Arrays.stream(
                  selected.fits().get(pair.later()).block(unconstrainedDesign, pair.earlier()))
              .flatMapToDouble(Arrays::stream)
              .toArray();
      boolean isAllowed =
          design
              .findSignCone(pair.later(), pair.earlier())
              .map(cone -> cone.computeAllowedFraction(block) > MIN_ALLOWED_FRACTION)
              .orElse(design.signs(pair.later(), pair.earlier()).allows(block[0]));
      if (!design.graph().isCovariate(pair.later()) && !isAllowed) {
        forbidden.add(pair);
        edges.add(
            FitDiagnostics.formatPair(design, pair)
                + (block.length > 1 ? "" : block[0] > 0 ? " (positive)" : " (negative)"));
        Stream.of(pair.earlier(), pair.later())
            .map(design::family)
            .filter(family -> !(family instanceof QuadraticFamily))
            .forEach(family -> families.add(family.name()));
      }
    }
    if (edges.isEmpty()) {
      return List.of();
    }
    return List.of(
        Diagnostic.of(
                Diagnostic.Kind.FORBIDDEN_EDGES,
                "The data show %d %s that the family %s forbids, since no joint model would exist: %s. To keep %s, leave those"
                    + " columns' families to be inferred, or declare them as count or continuous.",
                edges.size(),
                edges.size() == 1 ? "edge" : "edges",
                String.join(" or ", families),
                FitDiagnostics.formatList(edges),
                edges.size() == 1 ? "it" : "them")
            .withVariables(FitDiagnostics.getNames(design, forbidden)));
  }
}
