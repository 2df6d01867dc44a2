package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * A node's family on the design's scale: eta = origin + Σ u[c] basis[c] for a linear predictor u. A
 * quadratic family is replaced by the member with mean 0 and variance 1, so that units do not
 * matter.
 *
 * @param mean the mean statistic, which the family has at the origin
 * @param standardDeviation what a penalty on the natural parameter is divided by on the design's
 *     scale
 * @param curvature the second derivative of the loss in u, at the origin
 */
public record Response(
    Family family,
    double[] origin,
    double[] mean,
    double[][] basis,
    double standardDeviation,
    double curvature) {
  public static Response of(Design design, int node) {
    return of(design.family(node), design.scale(node));
  }

  public static Response of(Family family, Standardization scale) {
    if (family instanceof QuadraticFamily quadratic) {
      return new Response(
          quadratic.withVariance(1), new double[1], new double[1], new double[][] {{1}}, 1, 1);
    }
    double[] origin = family.naturalParameter(scale.mean());
    double curvature = 1;
    if (family instanceof ScalarFamily scalar && scale.width() > 0) {
      curvature = scalar.variance(origin[0]) / (scale.spread() * scale.spread());
    }
    return new Response(family, origin, scale.mean(), scale.basis(), scale.spread(), curvature);
  }

  boolean isCensored() {
    return family instanceof CensoredFamily;
  }

  boolean isQuadratic() {
    return family instanceof QuadraticFamily;
  }

  /**
   * Whether the data may vary more or less than the family says, which two or unordered labels and
   * single events cannot.
   */
  public boolean hasDispersion() {
    return hasDispersion(family);
  }

  static boolean hasDispersion(Family family) {
    return family.dimension() == 1
        && family.levels().size() != 2
        && !(family instanceof CensoredFamily);
  }

  /** Σ u[c] basis[c], for the row of coefficients that starts at an index. */
  public double[] direction(double[] coefficients, int start) {
    double[] eta = new double[origin.length];
    for (int k = 0; k < eta.length; k++) {
      eta[k] = direction(coefficients, start, k);
    }
    return eta;
  }

  /** One component of that. */
  public double direction(double[] coefficients, int start, int component) {
    double sum = 0;
    for (int c = 0; c < basis.length; c++) {
      sum += coefficients[start + c] * basis[c][component];
    }
    return sum;
  }

  /** A linear predictor that moves every component of eta away from its limit. */
  double[] computeInwardDirection() {
    double[] eta = new double[origin.length];
    Arrays.setAll(eta, k -> Double.isFinite(family.tails(k).lowestEta()) ? 1 : -1);
    if (eta.length == 1) {
      return eta;
    }
    // Least squares, since the basis has fewer rows than columns if a component is constant.
    double[][] gram = new double[basis.length][];
    double[] products = new double[basis.length];
    for (int c = 0; c < basis.length; c++) {
      double[] row = basis[c];
      gram[c] = Arrays.stream(basis, 0, c + 1).mapToDouble(b -> Vectors.dot(row, b)).toArray();
      products[c] = Vectors.dot(row, eta);
    }
    return new RegularizedCholesky(gram).solve(products);
  }

  /** The natural parameter at a linear predictor. */
  public double[] eta(double[] linear) {
    double[] eta = direction(linear, 0);
    Arrays.setAll(eta, k -> eta[k] + origin[k]);
    return eta;
  }
}
