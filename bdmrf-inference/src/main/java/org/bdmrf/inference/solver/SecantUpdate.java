package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.numerics.Kernels;

/**
 * Corrects a working set's Hessian by what a step showed of it, with the BFGS formula H + y yᵀ /
 * sᵀy - (Hs)(Hs)ᵀ / sᵀHs, for the step s and the decrease y of the scores. That costs no pass over
 * the rows.
 */
final class SecantUpdate {
  /**
   * A step that finds the curvature off by more than this factor is outside the model's region of
   * validity.
   */
  private static final double MAX_CURVATURE_RATIO = 8;

  private final WorkingSet set;
  private final Kernels kernels;
  private double[] startScores = new double[0];

  private boolean updated;
  private boolean enabled = true;

  SecantUpdate(WorkingSet set, Kernels kernels) {
    this.set = set;
    this.kernels = kernels;
  }

  /** Whether the Hessian has been corrected since it was last renewed. */
  boolean hasUpdated() {
    return updated;
  }

  void reset() {
    updated = false;
  }

  /**
   * Disables updates if they may have caused a failed step. Where columns are nearly collinear, a
   * new predictor's uncorrected row can make the Hessian indefinite.
   */
  void disableIfUpdated() {
    enabled &= !updated;
  }

  /** Notes the scores before a step. */
  void start() {
    startScores = Arrays.copyOf(set.scores, set.size());
  }

  /**
   * Applies the update for the step to the set's coefficients, unless the model predicted its
   * scores well.
   *
   * @param predictedScores the scores that the Hessian predicted
   */
  void apply(double[] from, float[] predictedScores, double tolerance) {
    float[] decrease = new float[predictedScores.length];
    float[] expectedDecrease = new float[predictedScores.length];
    double curvature = 0;
    double expectedCurvature = 0;
    boolean mispredicted = false;
    for (int i = 0; i < from.length; i++) {
      double step = set.coefficients[i] - from[i];
      decrease[i] = (float) (startScores[i] - set.scores[i]);
      expectedDecrease[i] = (float) (startScores[i] - predictedScores[i]);
      curvature += step * decrease[i];
      expectedCurvature += step * expectedDecrease[i];
      mispredicted |= Math.abs(decrease[i] - expectedDecrease[i]) > tolerance / 2;
    }
    if (enabled
        && mispredicted
        && curvature < MAX_CURVATURE_RATIO * expectedCurvature
        && expectedCurvature < MAX_CURVATURE_RATIO * curvature) {
      updated = true;
      addOuterProducts(decrease, 1 / curvature, expectedDecrease, -1 / expectedCurvature);
    }
  }

  private void addOuterProducts(float[] x, double scaleX, float[] y, double scaleY) {
    for (int i = 0; i < set.size(); i++) {
      kernels.addScaled(x, (float) (scaleX * x[i]), set.hessian[i]);
      kernels.addScaled(y, (float) (scaleY * y[i]), set.hessian[i]);
    }
  }
}
