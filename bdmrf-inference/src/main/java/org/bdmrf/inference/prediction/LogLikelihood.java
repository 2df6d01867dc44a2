package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.inference.normalizability.Normalizability;

/**
 * The exact joint log-likelihood of the complete rows, given any covariates. For a transformed
 * variable it includes the transform's slope.
 */
public record LogLikelihood(double value, int rows) {
  /** The most operations spent on summing over one part, in all rows together. */
  private static final double MAX_OPERATIONS = 2e9;

  /** Nothing, unless every part of every block is Gaussian, or small and finite, or both. */
  public static Optional<LogLikelihood> of(Predictor predictor) {
    PredictionData data = predictor.data();
    Factorization model = data.model();
    Normalizability.of(model).requireNormalizable();
    BitSet scored = new BitSet();
    for (int variable = 0; variable < model.size(); variable++) {
      scored.set(variable, !model.graph().isCovariate(variable));
    }
    ModelState state = new ModelState(model);
    List<ClosedForm> forms = new ArrayList<>();
    for (int[] part : ConnectedComponents.of(model, scored)) {
      boolean isRoot = ConnectedComponents.findInputs(model, part).isEmpty();
      Optional<ClosedForm> form =
          ClosedForm.of(model, part, MAX_OPERATIONS / Math.max(4, isRoot ? 1 : predictor.rows()));
      if (form.isEmpty()) {
        return Optional.empty();
      }
      forms.add(isRoot ? form.get().conditionOn(state) : form.get());
    }
    double sum = 0;
    int rows = 0;
    for (int row = predictor.firstRow(); row < predictor.firstRow() + predictor.rows(); row++) {
      if (loadRow(data, row, state)) {
        double rowLogLikelihood = sumLogJacobians(data, scored, row);
        for (ClosedForm form : forms) {
          rowLogLikelihood += form.logProbability(state);
        }
        sum += data.weight(row) * rowLogLikelihood;
        rows++;
      }
    }
    return Optional.of(new LogLikelihood(sum, rows));
  }

  private static boolean loadRow(PredictionData data, int row, ModelState state) {
    for (int variable = 0; variable < data.model().size(); variable++) {
      if (Double.isNaN(data.values(variable)[row])) {
        return false;
      }
      state.set(variable, data.values(variable)[row]);
    }
    return true;
  }

  private static double sumLogJacobians(PredictionData data, BitSet scored, int row) {
    double sum = 0;
    for (int variable = scored.nextSetBit(0);
        variable >= 0;
        variable = scored.nextSetBit(variable + 1)) {
      Transform transform = data.model().graph().variable(variable).transform();
      if (!(transform instanceof Transform.Identity)) {
        sum += transform.computeLogSlope(data.recorded(variable, row, row + 1)[0]);
      }
    }
    return sum;
  }
}
