package org.bdmrf.inference.solver;

import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;

/** Correlates the residuals of given fits with a design's columns, without refitting. */
public final class ResidualScan {
  private ResidualScan() {}

  /** For each fit of a node with one column, its residual's correlation with each given column. */
  public static double[][] computeCorrelations(
      DesignOperator matrix, List<NodeFit> fits, int[] columns) {
    Design design = matrix.design();
    float[][][] residuals = new float[design.chunkCount()][fits.size()][];
    for (int i = 0; i < fits.size(); i++) {
      NodeFit fit = fits.get(i);
      RowLoss loss = new RowLoss(matrix, fit.node());
      loss.anchor(WorkingSet.of(design, fit.predictors(), fit));
      float scale = (float) (1 / Math.sqrt(loss.residualVariance()));
      for (int chunk = 0; chunk < residuals.length; chunk++) {
        residuals[chunk][i] = new float[design.chunkRows()];
        matrix.kernels().addScaled(loss.residuals()[chunk][0], scale, residuals[chunk][i]);
      }
    }
    return matrix.computeProducts(columns, columns.length, residuals);
  }
}
