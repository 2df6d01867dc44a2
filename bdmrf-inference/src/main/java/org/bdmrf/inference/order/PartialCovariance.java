package org.bdmrf.inference.order;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/** The covariance of a sample's columns given a growing set of its variables. */
final class PartialCovariance {
  private final StatisticSample sample;
  private final double[][] covariance;

  /** Each column's covariance with the orthonormalized conditioning columns. */
  private final List<double[]> projections = new ArrayList<>();

  PartialCovariance(StatisticSample sample) {
    this.sample = sample;
    covariance = sample.getCovariance();
  }

  void conditionOn(int variable) {
    for (int column : sample.getColumnIndexes(variable)) {
      double[] residual = covariance[column].clone();
      for (double[] projection : projections) {
        Vectors.addScaled(projection, -projection[column], residual);
      }
      double[] projection = new double[residual.length];
      Vectors.addScaled(residual, 1 / Math.sqrt(residual[column]), projection);
      projections.add(projection);
    }
  }

  /** Of a variable that is not conditioned on. */
  double computeLogDeterminant(int variable) {
    int[] columns = sample.getColumnIndexes(variable);
    if (columns.length == 1) {
      return Math.log(computeEntry(columns[0], columns[0]));
    }
    double[][] matrix = new double[columns.length][columns.length];
    for (int i = 0; i < columns.length; i++) {
      for (int j = 0; j <= i; j++) {
        matrix[i][j] = computeEntry(columns[i], columns[j]);
      }
    }
    return new RegularizedCholesky(matrix).computeLogDeterminant(0);
  }

  private double computeEntry(int first, int second) {
    double entry = covariance[first][second];
    for (double[] projection : projections) {
      entry -= projection[first] * projection[second];
    }
    return entry;
  }
}
