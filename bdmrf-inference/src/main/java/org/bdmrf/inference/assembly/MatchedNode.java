package org.bdmrf.inference.assembly;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.numerics.Vectors;

/**
 * What a node needs besides the joint weights to match the data.
 *
 * @param variance of a quadratic node on the design's scale; 1 for any other
 * @param etaAtMeans the natural parameter when every neighbor's statistic is at its mean
 */
record MatchedNode(Family family, double variance, double[] etaAtMeans, Leverages leverages)
    implements Serializable {
  /** Takes the variance of a quadratic node, or NaN to have it estimated. */
  static MatchedNode of(DesignOperator matrix, NodeCouplings neighborhood, double knownVariance) {
    Design design = matrix.design();
    int node = neighborhood.node();
    Standardization scale = design.scale(node);
    Family family = design.family(node);
    if (scale.width() == 0) {
      return new MatchedNode(family, 1, family.naturalParameter(scale.mean()), Leverages.NONE);
    }
    int[] members =
        IntStream.concat(IntStream.of(node), Arrays.stream(neighborhood.neighbors())).toArray();
    double[][] correlations = matrix.correlations(design.columnsOf(members));
    NodeFit joint = neighborhood.toNodeFit(design);
    if (family instanceof QuadraticFamily quadratic) {
      double variance =
          Double.isNaN(knownVariance)
              ? estimateVariance(correlations, joint.coefficients())
              : knownVariance;
      Family fitted =
          quadratic.isVarianceFixed()
              ? quadratic
              : quadratic.withVariance(variance * scale.spread() * scale.spread());
      return new MatchedNode(
          fitted,
          variance,
          fitted.naturalParameter(scale.mean()),
          Leverages.of(design, neighborhood, correlations, 1));
    }
    double[] intercept = Refit.intercept(matrix, joint);
    System.arraycopy(intercept, 0, joint.coefficients(), 0, intercept.length);
    double dispersion = new NodeLikelihood(matrix, node).score(joint).dispersion();
    // The averaged weights can take a row's eta outside the natural domain.
    dispersion = dispersion > 0 && Double.isFinite(dispersion) ? dispersion : 1;
    return new MatchedNode(
        family,
        1,
        Response.of(design, node).eta(intercept),
        Leverages.of(design, neighborhood, correlations, dispersion));
  }

  /**
   * A duplicate leaves a Gaussian no variance, and so no partial correlation with anything else.
   */
  boolean hasPartialCorrelations() {
    return family instanceof QuadraticFamily && !leverages.nodeHasDuplicate();
  }

  /** With mean σ² m for m = weights · neighbors, the likelihood peaks where σ⁴ E[m²] + σ² = 1. */
  private static double estimateVariance(double[][] correlations, double[] weights) {
    double square = 0;
    for (int i = 0; i < weights.length; i++) {
      square += weights[i] * Vectors.dot(correlations[i], weights, weights.length);
    }
    return 2 / (1 + Math.sqrt(1 + 4 * Math.max(0, square)));
  }
}
