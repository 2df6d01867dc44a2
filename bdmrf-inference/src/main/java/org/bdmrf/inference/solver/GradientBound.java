package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The scores of all columns between scans. Near the last scan a node is almost linear, so its
 * scores have moved by about -c G ΔB, for the Gram matrix G, the change ΔB of its coefficients and
 * the best slope c. Columns have length 1, so no score is further from that than the residuals are
 * from their own linear prediction. Only predictors within that radius of the penalty need exact
 * products.
 */
final class GradientBound {
  /** Covers the rounding of the float sums from which the radius is a difference. */
  private static final double ROUNDING_MARGIN = 1e-4;

  private final DesignOperator matrix;
  private final @Nullable Gram gram;
  private final WorkingSet set;
  private final RowLoss loss;

  private double[][] scannedScores = new double[0][];
  private double[] scannedCoefficients = new double[0];
  private final float[][][] scannedResiduals;
  private final float[] residualChange;

  /** Without a Gram matrix, the predicted change of the scores is zero. */
  GradientBound(DesignOperator matrix, @Nullable Gram gram, WorkingSet set, RowLoss loss) {
    this.matrix = matrix;
    this.gram = gram;
    this.set = set;
    this.loss = loss;
    scannedResiduals = new float[set.design.chunkCount()][set.width][set.design.chunkRows()];
    residualChange = new float[set.design.chunkRows()];
  }

  RowLoss loss() {
    return loss;
  }

  /** Starts anew from each component's exact scores at the present coefficients. */
  void restart(double[][] scores) {
    scannedScores = scores;
    scannedCoefficients = Arrays.copyOf(set.coefficients, set.size());
    for (int chunk = 0; chunk < scannedResiduals.length; chunk++) {
      for (int c = 0; c < set.width; c++) {
        float[] residuals = loss.residuals()[chunk][c];
        System.arraycopy(residuals, 0, scannedResiduals[chunk][c], 0, residuals.length);
      }
    }
  }

  /** Writes each component's scores, and returns a bound on their error. */
  double predict(float[][] scores, int columns) {
    if (scannedScores.length == 0) {
      return Double.POSITIVE_INFINITY;
    }
    scannedCoefficients = Arrays.copyOf(scannedCoefficients, set.size());
    double squares = 0;
    for (int c = 0; c < set.width; c++) {
      squares += predict(c, scores[c], columns);
    }
    return Math.sqrt(squares);
  }

  /** Makes the scores of some columns exact. */
  void correct(float[][] scores, int[] columns) {
    double[][] exact = matrix.computeProducts(columns, columns.length, loss.residuals());
    for (int c = 0; c < set.width; c++) {
      for (int i = 0; i < columns.length; i++) {
        scores[c][columns[i]] = (float) exact[c][i];
      }
    }
  }

  /** Returns the squared norm of the residuals' change that the prediction leaves unexplained. */
  private double predict(int c, float[] scores, int columns) {
    double squaredChange = 0;
    for (int chunk = 0; chunk < scannedResiduals.length; chunk++) {
      System.arraycopy(loss.residuals()[chunk][c], 0, residualChange, 0, residualChange.length);
      matrix.kernels().addScaled(scannedResiduals[chunk][c], -1, residualChange);
      squaredChange += matrix.kernels().computeSquaredNorm(residualChange);
    }
    float[] changes = new float[set.slots];
    for (int slot = 0; slot < set.slots; slot++) {
      int index = slot * set.width + c;
      changes[slot] = (float) (set.coefficients[index] - scannedCoefficients[index]);
    }
    Arrays.fill(scores, 0);
    if (gram != null && squaredChange > 0) {
      gram.addCombination(set, changes, scores);
    }
    double[] scanned = scannedScores[c];
    double length = 0;
    double overlap = 0;
    for (int slot = 0; slot < set.slots; slot++) {
      length += changes[slot] * scores[set.columns[slot]];
      overlap += changes[slot] * (set.scores[slot * set.width + c] - scanned[set.columns[slot]]);
    }
    double slope = length > 0 ? overlap / length : 0;
    for (int column = 0; column < columns; column++) {
      scores[column] = (float) (scanned[column] + slope * scores[column]);
    }
    return Math.max(0, squaredChange - slope * overlap) + ROUNDING_MARGIN * squaredChange;
  }
}
