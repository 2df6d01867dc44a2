package org.bdmrf.inference.pointer;

import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.numerics.Vectors;

/** Compares one child's mixtures: by the extended BIC (Chen and Chen, 2008), or by a test. */
record MixtureCriteria(
    Design design,
    ChildSample sample,
    ChildSearch.Request request,
    List<Integer> contextCandidates) {
  /**
   * Vuong's (1989) test of non-nested models. Its variance is empirical, so a gain that comes from
   * few rows or few clusters does not pass. Each model is charged for the choice of its variables,
   * and for the half unit of log-likelihood that a parameter gains by chance.
   */
  double testGain(MixtureFit pointer, MixtureFit competitor) {
    double[] gains =
        Vectors.subtract(
            pointer.likelihood().rowLogLikelihoods, competitor.likelihood().rowLogLikelihoods);
    double gain =
        Vectors.dot(sample.weights(), gains)
            - computeOptimism(pointer.structure())
            + computeOptimism(competitor.structure());
    double zScore = gain / Math.sqrt(sample.estimateSumVariance(gains));
    return zScore > 0 ? ChiSquare.computeTailProbability(zScore, 1) / 2 : 1;
  }

  /** The log-likelihood less half of the extended BIC's penalty. */
  double computeScore(MixtureFit fit) {
    return fit.logLikelihood()
        - countParameters(fit.structure()) * Math.log(sample.getSize()) / 2
        - computeSelectionCost(fit.structure());
  }

  int countParameters(MixtureStructure structure) {
    int branchCount = structure.branches().size();
    return design.width(request.child())
            * (branchCount + countColumns(structure.listLinkedVariables()))
        + (branchCount - 1) * (1 + countColumns(structure.context()))
        + (branchCount > 1 ? countColumns(structure.nilContext()) : 0);
  }

  private double computeOptimism(MixtureStructure structure) {
    return countParameters(structure) / 2.0 + computeSelectionCost(structure);
  }

  /** The log of the number of choices for the variables that no test of edges selected. */
  private double computeSelectionCost(MixtureStructure structure) {
    return listNewTargets(structure).size() * Math.log(request.candidates().size())
        + structure.context().stream().filter(contextCandidates::contains).count()
            * Math.log(Math.max(1, contextCandidates.size()));
  }

  private List<Integer> listNewTargets(MixtureStructure structure) {
    return structure.targets().stream().filter(t -> !request.predictors().contains(t)).toList();
  }

  private int countColumns(List<Integer> variables) {
    return variables.stream().mapToInt(predictor -> sample.getColumns(predictor).length).sum();
  }
}
