package org.bdmrf.inference.imputation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Vectors;

/**
 * One variable's distribution given a few others, learned from the rows in which it was observed.
 *
 * @param scale the variable's
 * @param predictorScales one for each predictor of the fit
 * @param variance of a quadratic family's residual, on the standardized scale
 */
record ImputationRegression(
    NodeFit fit, Standardization scale, List<Standardization> predictorScales, double variance)
    implements Serializable {
  /**
   * An extrapolated eta keeps this fraction of the mean's distance from the natural domain's limit.
   */
  private static final double MARGIN = 0.05;

  /**
   * Fits on the design's rows in which the variable was observed.
   *
   * @param start an earlier fit on the design's columns, which names the variable
   */
  static ImputationRegression of(
      DesignOperator matrix,
      NodeFit start,
      int[] predictors,
      BitSet missingRows,
      double observedFraction) {
    Design design = matrix.design();
    NodeFit fit = start;
    double variance = 0;
    if (design.width(start.node()) > 0) {
      Refit refit = Refit.excludingRows(matrix, start.node(), missingRows);
      fit = refit.fit(predictors, start);
      double observedCount = observedFraction * design.sampleSize();
      double residualDofFraction = Math.max(0.5, 1 - fit.coefficients().length / observedCount);
      variance = refit.computeResidualVariance() / observedFraction / residualDofFraction;
    }
    return new ImputationRegression(
        fit,
        design.scale(fit.node()),
        Arrays.stream(fit.predictors()).mapToObj(design::scale).toList(),
        variance);
  }

  /** Draws the variable anew in some rows. */
  void redraw(Dataset data, int[] rows, RandomGenerator random) {
    Family family = data.graph().variable(fit.node()).family();
    double[] column = data.values().get(fit.node());
    if (scale.width() == 0) {
      return;
    }
    Response response = Response.of(family, scale);
    double[][] linear = computeLinearPredictors(data, rows);
    double[][] etas = computeClampedEtas(response, linear);
    double[] eta = new double[etas.length];
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      if (family instanceof QuadraticFamily) {
        column[row] =
            scale.mean()[0]
                + scale.spread() * (linear[0][i] + Math.sqrt(variance) * random.nextGaussian());
      } else {
        for (int k = 0; k < eta.length; k++) {
          eta[k] = etas[k][i];
        }
        column[row] = family.sample(eta, random);
      }
    }
  }

  /** Each component's standardized residual in each row of the dataset; 0 outside {@code rows}. */
  double[][] residuals(Dataset data, int[] rows) {
    Family family = data.graph().variable(fit.node()).family();
    double[][] residuals = new double[scale.width()][data.rows()];
    if (scale.width() == 0) {
      return residuals;
    }
    Response response = Response.of(family, scale);
    Moments moments = new Moments(family.dimension(), rows.length);
    double[][] etas = computeClampedEtas(response, computeLinearPredictors(data, rows));
    for (int k = 0; k < etas.length; k++) {
      System.arraycopy(etas[k], 0, moments.eta(k), 0, rows.length);
    }
    response.family().evaluate(moments);
    double[][] statistics = gatherStatistics(data, fit.node(), rows);
    for (int c = 0; c < residuals.length; c++) {
      double[] differences = new double[rows.length];
      double shift = 0;
      for (int k = 0; k < statistics.length; k++) {
        Vectors.addScaled(statistics[k], scale.basis()[c][k], differences);
        Vectors.addScaled(moments.mean(k), -response.basis()[c][k], differences);
        shift +=
            response.basis()[c][k] * response.mean()[k] - scale.basis()[c][k] * scale.mean()[k];
      }
      for (int i = 0; i < rows.length; i++) {
        residuals[c][rows[i]] = differences[i] + shift;
      }
    }
    return residuals;
  }

  /** By component and row. */
  private double[][] computeLinearPredictors(Dataset data, int[] rows) {
    int width = scale.width();
    double[][] linear = new double[width][rows.length];
    for (int c = 0; c < width; c++) {
      Arrays.fill(linear[c], fit.coefficients()[c]);
    }
    int start = width;
    for (int index = 0; index < predictorScales.size(); index++) {
      Standardization other = predictorScales.get(index);
      double[][] statistics = gatherStatistics(data, fit.predictors()[index], rows);
      for (int k = 0; k < statistics.length; k++) {
        for (int i = 0; i < rows.length; i++) {
          statistics[k][i] -= other.mean()[k];
        }
        for (int c = 0; c < width; c++) {
          double slope = 0;
          for (int column = 0; column < other.width(); column++) {
            slope += other.basis()[column][k] * fit.coefficients()[start + column * width + c];
          }
          Vectors.addScaled(statistics[k], slope, linear[c]);
        }
      }
      start += width * other.width();
    }
    return linear;
  }

  /** By component and row. */
  private static double[][] gatherStatistics(Dataset data, int variable, int[] rows) {
    Family family = data.graph().variable(variable).family();
    double[] values = data.values().get(variable);
    double[][] statistics = new double[family.dimension()][rows.length];
    for (int k = 0; k < statistics.length; k++) {
      for (int i = 0; i < rows.length; i++) {
        statistics[k][i] = family.statistic(values[rows[i]], k);
      }
    }
    return statistics;
  }

  /** Keeps eta near the data: inside the natural domain, and below a rate that diverges. */
  private static double[][] computeClampedEtas(Response response, double[][] linear) {
    double[][] etas = new double[response.origin().length][linear[0].length];
    for (int k = 0; k < etas.length; k++) {
      Tails tails = response.family().tails(k);
      double origin = response.origin()[k];
      double maxEta = origin + (1 - MARGIN) * (tails.highestEta() - origin);
      double minEta = origin + (1 - MARGIN) * (tails.lowestEta() - origin);
      if (tails.upper() instanceof Tail.Superlinear) {
        maxEta = origin - Math.log(MARGIN);
      }
      double[] eta = etas[k];
      for (int c = 0; c < linear.length; c++) {
        Vectors.addScaled(linear[c], response.basis()[c][k], eta);
      }
      for (int i = 0; i < eta.length; i++) {
        eta[i] = Math.max(minEta, Math.min(maxEta, origin + eta[i]));
      }
    }
    return etas;
  }
}
