package org.bdmrf.inference.onestep;

import org.bdmrf.estimation.Design;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Kernels;

/**
 * Turns sums over a design's rows into those of a resample.
 *
 * @param ratios by chunk and row, the row's fraction of the resample over its fraction of the table
 */
record Reweighting(float[][] ratios, double sampleSize, Kernels kernels) {
  /** Takes weights for the rows of the design's dataset. */
  static Reweighting of(Design design, RowWeights resample) {
    double[] weights = resample.values();
    double[] tableWeights = design.data().weights().values();
    double total = 0;
    double tableTotal = 0;
    for (int row = 0; row < weights.length; row++) {
      total += weights[row];
      tableTotal += tableWeights[row];
    }
    float[][] ratios = new float[design.chunkCount()][design.chunkRows()];
    int row = 0;
    for (float[] chunk : ratios) {
      for (int i = 0; i < chunk.length && row < design.rows(); i++) {
        int source = design.getSourceRow(row++);
        chunk[i] = (float) (weights[source] * tableTotal / (tableWeights[source] * total));
      }
    }
    return new Reweighting(ratios, resample.sampleSize(), Kernels.of(design));
  }

  /** Takes values by chunk and row that include the table's weights. */
  double sum(float[][] values) {
    double sum = 0;
    for (int chunk = 0; chunk < ratios.length; chunk++) {
      sum += kernels.computeDotProduct(ratios[chunk], values[chunk]);
    }
    return sum;
  }
}
