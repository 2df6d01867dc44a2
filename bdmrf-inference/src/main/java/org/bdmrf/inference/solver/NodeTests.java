package org.bdmrf.inference.solver;

import java.io.Serializable;
import java.util.Arrays;
import org.bdmrf.estimation.NodeFit;

/**
 * A node's refit, and its tests of single predictors given those of the refit.
 *
 * @param tested the tested neighbors, and the other predictors that are not negligible, ascending
 * @param roots the root of each one's χ² statistic; with one coefficient, it has that one's sign
 * @param varianceInflations each root's variance over the model's, which it already allows for
 * @param varianceRatios the node's variance over the predictor's, both given the other neighbors;
 *     NaN with several coefficients
 */
public record NodeTests(
    NodeFit fit, int[] tested, float[] roots, float[] varianceInflations, float[] varianceRatios)
    implements Serializable {
  /** A predictor's statistic, or 0 if it was too weak to be listed. */
  public double root(int predictor) {
    int index = Arrays.binarySearch(tested, predictor);
    return index < 0 ? 0 : roots[index];
  }

  /** How far the sampling units raise a predictor's variance above the model's. */
  public double varianceInflation(int predictor) {
    int index = Arrays.binarySearch(tested, predictor);
    return index < 0 ? 1 : varianceInflations[index];
  }

  public double varianceRatio(int predictor) {
    int index = Arrays.binarySearch(tested, predictor);
    return index < 0 ? Double.NaN : varianceRatios[index];
  }
}
