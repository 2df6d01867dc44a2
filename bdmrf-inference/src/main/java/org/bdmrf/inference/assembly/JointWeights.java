package org.bdmrf.inference.assembly;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;

/**
 * One weight for each edge, and a conditional for each node that goes with them.
 *
 * @param couplings in ascending order
 * @param neighborhoods one for each variable
 * @param conditionals one for each variable
 */
record JointWeights(
    List<Coupling> couplings, List<NodeCouplings> neighborhoods, List<MatchedNode> conditionals) {
  private record Request(NodeCouplings neighborhood, double variance) implements Serializable {}

  static JointWeights of(
      Workspace workspace,
      SelectedGraph selected,
      Map<Integer, ModeratedNode> moderated,
      Engine engine) {
    Design design = workspace.design();
    double[] variances =
        workspace
            .inPanels(
                engine,
                "Assembling",
                selected.fits(),
                (shared, fits) -> fits.stream().map(fit -> variance(shared.matrix(), fit)).toList())
            .stream()
            .mapToDouble(Double::doubleValue)
            .toArray();
    moderated.forEach((node, own) -> variances[node] = own.variance());
    List<Coupling> couplings = new ArrayList<>();
    for (Pair pair : selected.evidence().keySet()) {
      Coupling coupling = Coupling.of(design, pair, selected.fits(), variances);
      if (design.signs(pair.later(), pair.earlier()).allows(coupling.weights()[0][0])) {
        couplings.add(coupling);
      }
    }
    List<NodeCouplings> neighborhoods = NodeCouplings.groupByNode(design, couplings);
    Predicate<NodeCouplings> hasKnownVariance =
        node -> hasFixedVariance(design, node.node()) || moderated.containsKey(node.node());
    for (List<NodeCouplings> block : quadraticNodesByBlock(design, neighborhoods)) {
      boolean free = block.stream().noneMatch(hasKnownVariance);
      if (!(selected.refitted()
          && free
          && CovarianceSelection.refit(workspace.matrix(), block, variances))) {
        block.stream()
            .filter(hasKnownVariance.negate())
            .forEach(node -> variances[node.node()] = Double.NaN);
      }
    }
    List<Request> requests =
        neighborhoods.stream().map(node -> new Request(node, variances[node.node()])).toList();
    List<MatchedNode> conditionals =
        workspace.inPanels(
            engine,
            "Assembling",
            requests,
            (shared, panel) ->
                panel.stream()
                    .map(request ->
                        MatchedNode.of(shared.matrix(), request.neighborhood(), request.variance()))
                    .toList());
    return new JointWeights(couplings, neighborhoods, conditionals);
  }

  /**
   * The divisor that turns a node's slopes into weights: a quadratic node's variance, and otherwise
   * 1.
   */
  static double variance(DesignOperator matrix, NodeFit fit) {
    Standardization scale = matrix.design().scale(fit.node());
    if (scale.width() == 0
        || !(matrix.design().family(fit.node()) instanceof QuadraticFamily family)) {
      return 1;
    }
    return family.isVarianceFixed()
        ? family.variance() / (scale.spread() * scale.spread())
        : new NodeLikelihood(matrix, fit.node()).score(fit).residualVariance();
  }

  private static boolean hasFixedVariance(Design design, int node) {
    return design.family(node) instanceof QuadraticFamily family && family.isVarianceFixed();
  }

  private static Collection<List<NodeCouplings>> quadraticNodesByBlock(
      Design design, List<NodeCouplings> all) {
    return all.stream()
        .filter(node ->
            design.width(node.node()) > 0 && design.family(node.node()) instanceof QuadraticFamily)
        .collect(Collectors.groupingBy(node -> design.graph().blockOf(node.node())))
        .values();
  }

  /**
   * An edge's absolute strength. Between quadratic nodes of one block it is the model's partial
   * correlation. Elsewhere it is the partial correlation ρ that two Gaussians would have at the
   * same leverage, which is ρ / (1 - ρ²).
   */
  double computeStrength(Design design, Coupling coupling) {
    Pair pair = coupling.pair();
    MatchedNode earlier = conditionals.get(pair.earlier());
    MatchedNode later = conditionals.get(pair.later());
    boolean directed = design.candidates().isDirected(pair.later(), pair.earlier());
    if (!directed && earlier.hasPartialCorrelations() && later.hasPartialCorrelations()) {
      // Averaged regressions need not give a positive definite precision matrix.
      return Math.min(
          1, Math.abs(coupling.weights()[0][0]) * Math.sqrt(earlier.variance() * later.variance()));
    }
    double leverage = leverage(coupling, pair.later());
    leverage = directed ? leverage : (leverage + leverage(coupling, pair.earlier())) / 2;
    return Edge.strengthAt(leverage);
  }

  private double leverage(Coupling coupling, int end) {
    int index = Arrays.binarySearch(neighborhoods.get(end).neighbors(), coupling.getOtherEnd(end));
    return conditionals.get(end).leverages().values()[index];
  }
}
