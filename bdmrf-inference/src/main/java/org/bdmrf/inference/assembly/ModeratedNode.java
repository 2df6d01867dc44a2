package org.bdmrf.inference.assembly;

import java.io.Serializable;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.Response;

/**
 * The results of a node's regression with higher-order products, other than its slopes.
 *
 * @param variance of a quadratic node on the design's scale; 1 for any other
 * @param etaAtMeans the natural parameter when every predictor is at its mean
 */
public record ModeratedNode(double variance, double[] etaAtMeans) implements Serializable {
  public static ModeratedNode of(DesignOperator matrix, NodeFit fit) {
    return new ModeratedNode(
        JointWeights.variance(matrix, fit),
        Response.of(matrix.design(), fit.node()).eta(fit.coefficients()));
  }
}
