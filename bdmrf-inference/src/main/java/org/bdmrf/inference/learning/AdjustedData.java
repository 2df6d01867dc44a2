package org.bdmrf.inference.learning;

import java.util.Arrays;
import org.bdmrf.data.InputException;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.factors.HiddenFactors;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.outliers.OutlierWeighting;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;

/**
 * A dataset as the node-wise regressions see it.
 *
 * @param original the dataset before any adjustment
 * @param problem has the variables in name order, with the factors, and no missing values
 */
record AdjustedData(
    Dataset original,
    OutlierWeighting weighting,
    HiddenFactors factors,
    BaseMeasureEstimation baseMeasures,
    NodewiseProblem problem) {

  /** Sorts the variables, down-weights outliers, adds factors, imputes, and shapes the families. */
  static AdjustedData of(Dataset data, FitSettings settings, Estimator estimator, Engine engine) {
    if (Arrays.stream(data.weights().values()).noneMatch(weight -> weight > 0)) {
      throw new InputException("No row has a positive weight, so there is nothing to fit.");
    }
    OutlierWeighting weighting = OutlierWeighting.of(NameOrder.sort(data), settings.outliers());
    HiddenFactors factors =
        HiddenFactors.find(weighting.data(), settings.factors(), settings.seed());
    ImputedDataset imputed =
        ImputedDataset.of(factors.addTo(weighting.data()), engine, settings.seed());
    BaseMeasureEstimation baseMeasures =
        BaseMeasureEstimation.of(imputed.completed(), settings.constraints(), engine);
    Workspace workspace = new Workspace(baseMeasures.modeled(), estimator);
    NodewiseProblem problem =
        new NodewiseProblem(workspace, imputed, settings.rule(), settings.seed());
    return new AdjustedData(data, weighting, factors, baseMeasures, problem);
  }

  /** The model with the original dataset's variable order and steps, and the factors' steps. */
  Model restoreOrder(Model model) {
    return NameOrder.restore(model, factors.addTo(original));
  }
}
