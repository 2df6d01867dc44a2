package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.numerics.Vectors;

/** Scores any estimator's fits of one node by their likelihood on a design's rows. */
public final class NodeLikelihood {
  /** The residual variance at which a fit counts as perfect: float columns resolve no less. */
  public static final double MIN_VARIANCE = 1e-6;

  /**
   * How well a fit does.
   *
   * @param loss the mean negative log-likelihood, less a constant; for a quadratic family, at unit
   *     variance
   * @param residualVariance as a fraction of the node's variance
   * @param dispersion the residual variance over what the family expects; 1 for labels
   */
  public record Score(double loss, double residualVariance, double dispersion) {}

  private final Design design;
  private final RowLoss loss;

  public NodeLikelihood(DesignOperator matrix, int node) {
    design = matrix.design();
    loss = new RowLoss(matrix, node);
  }

  public Score score(NodeFit fit) {
    double value = loss.anchor(WorkingSet.of(design, fit.predictors(), fit));
    return new Score(value, loss.residualVariance(), loss.dispersion());
  }

  /** The loss of a fit that matched every row: deviance / 2n is the loss less this. */
  public static double saturatedLoss(Design design, int node) {
    Response response = Response.of(design, node);
    Family family = response.family();
    if (family instanceof QuadraticFamily) {
      return -0.5;
    }
    double[] values = design.data().values().get(node);
    double[] weights = design.data().weights().values();
    double[] smallCounts = new double[256];
    Arrays.fill(smallCounts, Double.NaN);
    double sum = 0;
    double total = 0;
    for (int row = 0; row < values.length; row++) {
      int count = (int) values[row];
      boolean small = count == values[row] && count >= 0 && count < smallCounts.length;
      if (small && Double.isNaN(smallCounts[count])) {
        smallCounts[count] = computeMinimumLoss(response, count);
      }
      if (weights[row] > 0) {
        sum +=
            weights[row] * (small ? smallCounts[count] : computeMinimumLoss(response, values[row]));
        total += weights[row];
      }
    }
    return sum / total;
  }

  /** The infimum over eta of A(eta) - (eta - origin) · T(value). */
  private static double computeMinimumLoss(Response response, double value) {
    Family family = response.family();
    double[] statistic = new double[family.dimension()];
    Arrays.setAll(statistic, k -> family.statistic(value, k));
    double shift = Vectors.dot(response.origin(), statistic, statistic.length);
    // In the limit, the family puts all its mass on a level, or on the lowest count.
    boolean lastLevel = !family.levels().isEmpty() && statistic[0] == family.tails().highest();
    if (statistic.length > 1 || lastLevel || statistic[0] == family.tails().lowest()) {
      return family.logBaseMeasure(value) + shift;
    }
    double[] eta = family.naturalParameter(statistic);
    return Moments.at(family, eta).logPartition()[0] - Vectors.dot(eta, statistic) + shift;
  }
}
