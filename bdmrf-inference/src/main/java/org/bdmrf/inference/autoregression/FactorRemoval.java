package org.bdmrf.inference.autoregression;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.inference.factors.HiddenFactors;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;

/**
 * The deviations of one occasion without their hidden factors. A factor that lasts would otherwise
 * make cross-lags, and any factor makes contemporaneous edges.
 */
record FactorRemoval(Dataset residuals, List<HiddenFactor> factors) {
  /** Takes complete deviations whose means are zero. */
  static FactorRemoval of(Dataset deviations, FitSettings settings) {
    HiddenFactors found = HiddenFactors.find(deviations, settings.factors(), settings.seed());
    Dataset extended = found.addTo(deviations);
    BlockGraph graph = extended.graph();
    if (graph.size() == deviations.graph().size()) {
      return new FactorRemoval(deviations, List.of());
    }
    double[] weights = deviations.weights().values();
    List<double[]> residuals =
        IntStream.range(0, graph.size())
            .filter(variable -> !graph.isCovariate(variable))
            .mapToObj(variable ->
                new LeastSquares(listFactorColumns(extended, variable), weights)
                    .computeResiduals(extended.values().get(variable)))
            .toList();
    return new FactorRemoval(
        new Dataset(deviations.graph(), residuals, deviations.weights(), deviations.offsets()),
        found.factors().stream().filter(HiddenFactor::adjusted).toList());
  }

  private static double[][] listFactorColumns(Dataset extended, int variable) {
    BlockGraph graph = extended.graph();
    return IntStream.range(0, variable)
        .filter(other -> graph.isCovariate(other) && graph.isParent(other, variable))
        .mapToObj(extended.values()::get)
        .toArray(double[][]::new);
  }
}
