package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.assembly.PairwiseEstimate;
import org.bdmrf.inference.curve.CurveEstimates;
import org.bdmrf.inference.evidence.NetworkEvidence;
import org.bdmrf.inference.interaction.HigherOrderModel;
import org.bdmrf.inference.joint.JointModel;
import org.bdmrf.inference.joint.JointModelBuilder;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.survival.BaselineHazards;
import org.bdmrf.inference.survival.HazardRatios;
import org.bdmrf.task.Engine;

/** The node-conditionals of a structure, with the weights as estimated. */
record EstimatedConditionals(
    AdjustedData data,
    Structure structure,
    PairwiseEstimate pairwise,
    List<ExpandedTerm> interactions,
    CurveEstimates curves) {

  /** Assembles the node-wise regressions. */
  static EstimatedConditionals of(AdjustedData data, Structure structure, Engine engine) {
    HigherOrderModel selected = structure.selected();
    Design design = data.problem().design();
    return new EstimatedConditionals(
        data,
        structure,
        PairwiseEstimate.of(
            data.problem().workspace(), selected.graph(), selected.moderated(), engine),
        selected.interactions().stream().map(term -> ExpandedTerm.of(term, design.data())).toList(),
        structure.curves().estimate(design, selected.graph(), engine));
  }

  NetworkEvidence computeEvidence(EdgeSearch search, FitSettings settings, Engine engine) {
    return NetworkEvidence.of(
        curves.adjustEdges(pairwise.edges()),
        structure.selected(),
        curves.listAdjustedPairs(),
        search,
        settings,
        engine);
  }

  NetworkEstimate toEstimate(NetworkEvidence evidence, FitSettings settings, Engine engine) {
    HigherOrderModel selected = structure.selected();
    List<Diagnostic> diagnostics = new ArrayList<>(data.weighting().diagnose());
    diagnostics.addAll(
        FitDiagnostics.collect(
            data.problem(), selected, pairwise.edges(), settings.constraints(), engine));
    return new NetworkEstimate(
        data.restoreOrder(ExpandedTerm.addAll(pairwise.model(), interactions)),
        evidence.edges(),
        evidence.pairs(),
        structure.curves().describe(evidence.pairs().discloseRequired(selected.graph().summary())),
        curves.getLinks(),
        data.weighting().rows(),
        diagnostics);
  }

  /** The joint model, in the original variable order. Given and latent blocks have no edges yet. */
  JointModel buildJointModel(long seed, Engine engine) {
    List<ExpandedTerm> nonlinear = new ArrayList<>(interactions);
    nonlinear.addAll(curves.buildTerms(pairwise.model(), engine));
    JointModel joint =
        JointModelBuilder.build(
            pairwise.model(), nonlinear, data.problem().design().data(), seed, engine);
    return new JointModel(
        data.restoreOrder(BaselineHazards.estimate(joint.model(), data.problem().design().data())),
        joint.diagnostics());
  }

  /**
   * No one ratio describes a hazard that both rises and falls, so such a link has only its curve.
   */
  List<HazardRatio> estimateHazardRatios() {
    Set<List<String>> nonMonotone =
        curves.getLinks().stream()
            .filter(link -> !link.monotone())
            .map(link -> List.of(link.argument(), link.response()))
            .collect(Collectors.toSet());
    return HazardRatios.estimate(data.problem(), structure.selected().graph().fits()).stream()
        .filter(ratio -> !nonMonotone.contains(List.of(ratio.from(), ratio.to())))
        .toList();
  }
}
