package org.bdmrf.estimation;

import java.io.Serializable;
import java.util.Arrays;

/**
 * One node's regression on the design's scale. Its linear predictor has one component for each of
 * the node's own columns; {@link Standardization} turns that into the natural parameter.
 *
 * @param predictors the variables with a non-zero coefficient, ascending
 * @param coefficients the intercept's row, and then a row for each column of each predictor; a row
 *     holds one number for each component
 * @param loss the mean loss that the estimator minimized, without the penalty
 */
public record NodeFit(
    int node, int[] predictors, double[] coefficients, double loss, boolean converged)
    implements Serializable {
  /** The fit of a node with no predictors. */
  public static NodeFit empty(Design design, int node) {
    return new NodeFit(node, new int[0], new double[design.width(node)], 0, true);
  }

  /** A predictor's rows of coefficients, which are zero if the fit does not have it. */
  public double[][] block(Design design, int predictor) {
    int width = design.width(node);
    double[][] block = new double[design.width(predictor)][width];
    int index = Arrays.binarySearch(predictors, predictor);
    if (index >= 0) {
      int start = starts(design)[index];
      Arrays.setAll(
          block,
          row -> Arrays.copyOfRange(coefficients, start + row * width, start + (row + 1) * width));
    }
    return block;
  }

  /** The same fit without the design's {@linkplain Design#withPredictors appended predictors}. */
  public NodeFit retainVariables(Design design) {
    if (design.predictorCount() == design.graph().size()) {
      return this;
    }
    int[] variables = Arrays.stream(predictors).filter(p -> p < design.graph().size()).toArray();
    return new NodeFit(
        node,
        variables,
        Arrays.copyOf(coefficients, starts(design)[variables.length]),
        loss,
        converged);
  }

  /** Where each predictor's coefficients start, and last where they all end. */
  public int[] starts(Design design) {
    int width = design.width(node);
    int[] starts = new int[predictors.length + 1];
    starts[0] = width;
    for (int i = 0; i < predictors.length; i++) {
      starts[i + 1] = starts[i] + width * design.width(predictors[i]);
    }
    return starts;
  }
}
