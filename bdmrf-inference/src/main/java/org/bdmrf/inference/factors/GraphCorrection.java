package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * What edges among the indicators change in the factors' posterior. Factor analysis ignores them,
 * which leaves partial correlations of order 1/p that many rows can detect. With the indicators'
 * precision Ω given the factors, the posterior has covariance S = (I + ΛᵀΩΛ)⁻¹ and mean SΛᵀΩz. This
 * alternates between that and a sparse Ω from node-wise regressions.
 *
 * @param weights by indicator and factor, the change in the mean's weights; empty for no change
 * @param covariance the change in S
 */
record GraphCorrection(double[][] weights, double[][] covariance) {
  /** With fewer rows, the partial correlations that are left are below the noise. */
  private static final int MIN_ROWS_PER_INDICATOR = 10;

  /** Bounds the cost, which is n × p². */
  private static final int MAX_INDICATOR_COUNT = 200;

  /** Each about halves the error. */
  private static final int ITERATION_COUNT = 8;

  /**
   * Times the extended BIC's penalty, so that edges do not absorb the error of an early iterate.
   */
  private static final double PENALTY_FACTOR = 2;

  /** Weights that grow by this factor have diverged, as nearly collinear indicators make them. */
  private static final double MAX_GROWTH = 3;

  static GraphCorrection none(FactorModel model) {
    int count = model.loadings()[0].length;
    return new GraphCorrection(new double[0][], new double[count][count]);
  }

  static GraphCorrection estimate(
      FactorModel model, List<Indicator> indicators, double sampleSize) {
    int count = indicators.size();
    if (count > MAX_INDICATOR_COUNT || sampleSize < MIN_ROWS_PER_INDICATOR * count) {
      return none(model);
    }
    RealMatrix correlations = correlate(indicators);
    RealMatrix initialCovariance = MatrixUtils.createRealMatrix(model.completeCovariance());
    double[] precisions = Arrays.stream(model.uniqueVariances()).map(x -> 1 / x).toArray();
    RealMatrix initialWeights =
        initialCovariance.multiply(
            MatrixUtils.createRealDiagonalMatrix(precisions)
                .multiply(MatrixUtils.createRealMatrix(model.loadings()))
                .transpose());
    RealMatrix covariance = initialCovariance;
    RealMatrix weights = initialWeights;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      RealMatrix cross = correlations.multiply(weights.transpose());
      RealMatrix priorPrecision = invert(weights.multiply(cross).add(covariance));
      RealMatrix loadings = cross.multiply(priorPrecision);
      RealMatrix residual = correlations.subtract(loadings.multiply(cross.transpose()));
      RealMatrix couplings = loadings.copy();
      for (int j = 0; j < count; j++) {
        couplings.setRowVector(j, computeCouplings(j, residual, loadings, sampleSize));
      }
      RealMatrix information = loadings.transpose().multiply(couplings);
      covariance =
          invert(priorPrecision.add(information.add(information.transpose()).scalarMultiply(0.5)));
      weights = covariance.multiply(couplings.transpose());
      if (!(weights.getFrobeniusNorm() < MAX_GROWTH * initialWeights.getFrobeniusNorm())) {
        return none(model);
      }
    }
    return new GraphCorrection(
        weights.subtract(initialWeights).transpose().getData(),
        covariance.subtract(initialCovariance).getData());
  }

  /** Takes posterior means by factor and row. A missing indicator counts at its expected value. */
  double[][] correctMeans(
      FactorModel model, double[][] means, IntFunction<FactorModel.Cells> indicators) {
    double[][] corrected = FactorModel.copy(means);
    for (int j = 0; j < weights.length; j++) {
      FactorModel.Cells cells = indicators.apply(j);
      for (int row : cells.missingRows().stream().toArray()) {
        cells.values()[row] = Vectors.dot(model.loadings()[j], FactorModel.gatherRow(means, row));
      }
      for (int k = 0; k < corrected.length; k++) {
        Vectors.addScaled(cells.values(), weights[j][k], corrected[k]);
      }
    }
    return corrected;
  }

  /** The {@linkplain FactorModel#computeRoot root} of a posterior covariance, once corrected. */
  double[][] computeRoot(double[][] posteriorCovariance) {
    double[][] corrected = FactorModel.copy(covariance);
    for (int k = 0; k < corrected.length; k++) {
      Vectors.addScaled(posteriorCovariance[k], 1, corrected[k]);
    }
    return FactorModel.computeRoot(corrected);
  }

  /** One row of ΩΛ. */
  private static RealVector computeCouplings(
      int node, RealMatrix residual, RealMatrix loadings, double sampleSize) {
    int count = residual.getRowDimension();
    double[] variances = new double[count];
    Arrays.setAll(variances, j -> j == node ? 0 : residual.getEntry(j, j));
    ForwardSelection regression =
        ForwardSelection.run(
            residual.getEntry(node, node),
            residual.getRow(node),
            variances,
            residual::getRow,
            sampleSize,
            PENALTY_FACTOR * Math.log(sampleSize * count));
    int[] neighbors = regression.predictors();
    RealVector couplings = loadings.getRowVector(node);
    if (neighbors.length > 0) {
      double[] slopes =
          new RegularizedCholesky(residual.getSubMatrix(neighbors, neighbors).getData())
              .solve(residual.getSubMatrix(new int[] {node}, neighbors).getRow(0));
      for (int i = 0; i < neighbors.length; i++) {
        couplings.combineToSelf(1, -slopes[i], loadings.getRowVector(neighbors[i]));
      }
    }
    return couplings.mapDivide(regression.variance());
  }

  /** Missing cells are 0, which attenuates a product by the roots of the observed fractions. */
  private static RealMatrix correlate(List<Indicator> indicators) {
    double[] fractions =
        indicators.stream()
            .mapToDouble(
                each -> 1 - (double) each.missingRows().cardinality() / each.residuals().length)
            .toArray();
    RealMatrix correlations = MatrixUtils.createRealIdentityMatrix(fractions.length);
    for (int j = 0; j < fractions.length; j++) {
      for (int i = 0; i < j; i++) {
        double value =
            Vectors.dot(indicators.get(i).residuals(), indicators.get(j).residuals())
                / Math.sqrt(fractions[i] * fractions[j]);
        correlations.setEntry(i, j, value);
        correlations.setEntry(j, i, value);
      }
    }
    return correlations;
  }

  private static RealMatrix invert(RealMatrix matrix) {
    return MatrixUtils.createRealMatrix(FactorModel.invert(matrix.getData()));
  }
}
