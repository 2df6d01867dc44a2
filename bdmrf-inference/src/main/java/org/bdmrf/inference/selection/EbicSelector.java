package org.bdmrf.inference.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.plugin.Reference;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;

/** Each node takes the lambda and mu of least -2 ln L + J ln n + 2 γ J ln P. */
public final class EbicSelector {
  private static final Reference REFERENCE =
      new Reference(
          "Chen & Chen, 2008",
          "Chen, J., & Chen, Z. (2008). Extended Bayesian information criteria for model selection"
              + " with large model spaces. Biometrika, 95(3), 759–771.");

  private EbicSelector() {}

  private record Choice(NodeFit fit, double lambda, double[] criteria) implements Serializable {}

  public static SelectedGraph select(SelectionRequest request, double gamma) {
    NodewiseProblem problem = SelectionContext.of(request).problem();
    Workspace workspace = problem.workspace();
    List<EbicPath.NodeSettings> nodeSettings =
        workspace.nodes().stream().map(node -> buildNodeSettings(problem, node, gamma)).toList();
    List<Choice> choices =
        workspace.inPanels(
            request.engine(), "Fitting", nodeSettings, EbicSelector::selectPenalties);
    SelectionCurve curve =
        PenaltyGrid.buildCurve(
            "EBIC, less the empty graph's",
            choices.stream().map(Choice::criteria).toList(),
            choices.stream().mapToDouble(Choice::lambda).toArray());
    String description =
        PenalizedGraphs.describe(
            request, "at the penalties of least extended BIC (γ = %s)", NumberColumn.format(gamma));
    return PenalizedGraphs.join(
        request,
        workspace.indexByNode(choices.stream().map(Choice::fit).toList()),
        _ -> Double.NaN,
        SelectionSummary.of(description, REFERENCE).withCurves(List.of(curve)),
        Message.of(
            "no edge improves the fit by as much as EBIC charges for it. A lower %s, or %s or, is more lenient",
            Setting.GAMMA, Setting.RULE));
  }

  private static EbicPath.NodeSettings buildNodeSettings(
      NodewiseProblem problem, int node, double gamma) {
    Design design = problem.design();
    long predictorCount =
        IntStream.range(0, design.graph().size())
            .filter(other -> design.signs(node, other) != Signs.NEITHER)
            .mapToLong(design::width)
            .sum();
    double sampleSize = design.sampleSize() * problem.imputedData().observedFraction(node);
    double costPerCoefficient =
        Math.log(Math.max(2, sampleSize))
            + 2 * gamma * Math.log((double) Math.max(1, predictorCount));
    return new EbicPath.NodeSettings(
        node, PenaltyGrid.getMuOffsets(problem, node), sampleSize, costPerCoefficient);
  }

  private static List<Choice> selectPenalties(
      Workspace workspace, List<EbicPath.NodeSettings> panel) {
    List<List<EbicPath>> byNode = new ArrayList<>();
    for (EbicPath.NodeSettings nodeSettings : panel) {
      NodeLikelihood likelihood = new NodeLikelihood(workspace.matrix(), nodeSettings.node());
      byNode.add(
          Arrays.stream(nodeSettings.muOffsets())
              .mapToObj(
                  muOffset -> new EbicPath(workspace.design(), nodeSettings, likelihood, muOffset))
              .toList());
    }
    workspace.solver().solve(byNode.stream().flatMap(List::stream).toList());
    List<Choice> choices = new ArrayList<>();
    for (List<EbicPath> paths : byNode) {
      EbicPath best =
          Collections.min(paths, Comparator.comparingDouble(EbicPath::getBestCriterion));
      choices.add(new Choice(best.best(), best.getBestLambda(), paths.getFirst().criteria()));
    }
    return choices;
  }
}
