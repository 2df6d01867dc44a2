package org.bdmrf.inference.interaction;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;

/**
 * Measures whether a node's residual variance depends on the other members of a product.
 *
 * <p>A weight is a slope over that variance. So where the variance is moderated, a moderated slope
 * neither shows nor excludes a moderated weight, and the product's other ends must decide.
 */
final class Heteroskedasticity {
  /** The squared z-score up to which an end counts in full, as in the robust test's blend. */
  private static final double TOLERATED_CHI_SQUARE = 2;

  private final CenteredStatistics statistics;
  private final int node;
  private final double[] roots;
  private final OrthonormalBasis predictors = new OrthonormalBasis();
  private final double[] residuals;

  /** Takes the least-squares residuals of a node with one statistic. */
  Heteroskedasticity(CenteredStatistics statistics, NodeRegression regression) {
    this.statistics = statistics;
    node = regression.node();
    roots = Arrays.stream(statistics.design().data().weights().values()).map(Math::sqrt).toArray();
    OrthonormalBasis.normalize(roots);
    predictors.add(roots);
    Arrays.stream(regression.neighbors())
        .forEach(neighbor -> addColumns(statistics.computeColumns(neighbor), predictors));
    statistics.listSplineBases(node).forEach(basis -> addColumns(basis, predictors));
    regression
        .products()
        .forEach(product -> addColumns(statistics.multiplyExcept(product, node), predictors));
    residuals = multiplyByRoots(statistics.computeColumns(node)[0]);
    predictors.removeProjection(residuals);
  }

  /** The mean of a label fixes its variance. */
  static boolean isPossible(Design design, int node) {
    return design.family(node).dimension() == 1 && design.family(node).levels().size() != 2;
  }

  /**
   * The node's weight among the product's ends: (2 / z²)² for the largest z-score, and at most 1.
   * The bias of its test grows as z, so the weight must fall much faster.
   */
  double computeEndWeight(Product product) {
    OrthonormalBasis extended = new OrthonormalBasis();
    extended.vectors().addAll(predictors.vectors());
    addColumns(statistics.multiplyExcept(product, node), extended);
    double[] remainders = residuals.clone();
    extended.removeProjection(remainders);
    OrthonormalBasis.normalize(remainders);
    double chiSquare = TOLERATED_CHI_SQUARE;
    for (int member : product.members()) {
      if (member != node) {
        for (double[] column : statistics.getColumns(product, member)) {
          chiSquare = Math.max(chiSquare, computeChiSquare(remainders, column));
        }
      }
    }
    return Math.pow(TOLERATED_CHI_SQUARE / chiSquare, 2);
  }

  /** Breusch and Pagan's score test, for weighted residuals of norm 1 and a centered column. */
  private double computeChiSquare(double[] remainders, double[] column) {
    double slope = 0;
    for (int row = 0; row < column.length; row++) {
      slope += remainders[row] * remainders[row] * column[row];
    }
    double norm = Vectors.norm(multiplyByRoots(column));
    return norm > 0 ? statistics.design().sampleSize() * Math.pow(slope / norm, 2) / 2 : 0;
  }

  private void addColumns(double[][] columns, OrthonormalBasis basis) {
    Arrays.stream(columns).map(this::multiplyByRoots).forEach(basis::add);
  }

  private double[] multiplyByRoots(double[] column) {
    double[] product = new double[roots.length];
    Arrays.setAll(product, row -> roots[row] * column[row]);
    return product;
  }
}
