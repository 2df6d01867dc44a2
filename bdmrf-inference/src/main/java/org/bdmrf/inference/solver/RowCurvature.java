package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Moments;
import org.bdmrf.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/** A node's second derivatives at one point, its anchor, from the family's moments in each row. */
final class RowCurvature {
  /** How many weighted columns meet the others in one matrix product. */
  private static final int PANEL_COLUMNS = 16;

  /** The rows of a triangle that are computed to the same length. */
  private static final int TRIANGLE_BAND = 4;

  /** With more, the covariances of all pairs would take more memory than the moments do. */
  private static final int MAX_CACHED_COMPONENTS = 12;

  private final DesignOperator matrix;
  private final Design design;
  private final Response response;
  private final Moments[] anchors;
  private final double[] buffer;
  private float[][] weightedColumns = {};

  /** For each chunk and pair of components, the rows' covariances at the anchor, once asked for. */
  private final float[][] @Nullable [] covariances;

  /** For each chunk, once asked for. Empty unless the node has many indicators. */
  private final @Nullable SoftmaxMoments[] softmaxMoments;

  /** By chunk and row, 1 or 0, if some rows do not count. */
  private final float @Nullable [][] mask;

  RowCurvature(
      DesignOperator matrix, Response response, boolean isSoftmax, float @Nullable [][] mask) {
    this.mask = mask;
    this.matrix = matrix;
    this.response = response;
    design = matrix.design();
    anchors = new Moments[design.chunkCount()];
    buffer = new double[response.isQuadratic() ? 0 : design.chunkRows()];
    int width = response.basis().length;
    covariances = new float[anchors.length][width > MAX_CACHED_COMPONENTS ? 0 : pair(width, 0)][];

    softmaxMoments = new SoftmaxMoments[isSoftmax ? anchors.length : 0];
  }

  /** The batch in which to evaluate one chunk at a new anchor. */
  Moments anchor(int chunk) {
    if (anchors[chunk] == null) {
      anchors[chunk] = new Moments(response.family().dimension(), design.chunkRows());
    }
    Arrays.fill(covariances[chunk], null);
    Arrays.fill(softmaxMoments, null);
    return anchors[chunk];
  }

  void extendHessian(WorkingSet set) {
    set.reserveHessian();
    for (int from = set.hessianSlots; from < set.slots; from += PANEL_COLUMNS) {
      int to = Math.min(from + PANEL_COLUMNS, set.slots);
      int[] added = Arrays.copyOfRange(set.columns, from, to);
      for (int c = 0; c < set.width; c++) {
        for (int d = 0; d <= c; d++) {
          store(set, from, c, d, computeCrossDerivatives(c, d, added, set.columns, to, true));
        }
      }
    }
    set.hessianSlots = set.slots;
  }

  /** The derivatives in components c and d, between each of a few columns and each of many. */
  double[][] computeCrossDerivatives(int c, int d, int[] few, int[] many, int manyCount) {
    return computeCrossDerivatives(c, d, few, many, manyCount, false);
  }

  /** Where the few are the last of the many, the lower triangle is enough. */
  private double[][] computeCrossDerivatives(
      int c, int d, int[] few, int[] many, int manyCount, boolean triangle) {
    Gram gram = matrix.gram();
    if (response.isQuadratic() && gram != null && mask == null) {
      return gram.entries(few, many, manyCount);
    }
    double[][] result = new double[few.length][manyCount];
    for (int chunk = 0; chunk < anchors.length; chunk++) {
      float[][] columns = design.chunk(chunk);
      float[][] weighted = weighColumns(chunk, c, d, few);
      int band = triangle ? TRIANGLE_BAND : few.length;
      for (int from = 0; from < few.length; from += band) {
        int to = Math.min(from + band, few.length);
        float[][] right = Arrays.copyOfRange(weighted, from, to);
        int count = manyCount - (few.length - to);
        matrix
            .kernels()
            .addProducts(
                columns, many, count, right, right.length, Arrays.copyOfRange(result, from, to));
      }
    }
    return result;
  }

  /** Some columns times the rows' second derivatives. The next call may overwrite them. */
  private float[][] weighColumns(int chunk, int c, int d, int[] indexes) {
    float[][] columns = design.chunk(chunk);
    if (response.isQuadratic() && mask == null) {
      float[][] selected = new float[indexes.length][];
      for (int i = 0; i < selected.length; i++) {
        selected[i] = columns[indexes[i]];
      }
      return selected;
    }
    reserveColumns(indexes.length);
    float[] weights =
        response.isQuadratic() && mask != null ? mask[chunk] : covariances(chunk, c, d);
    if (mask != null && !response.isQuadratic()) {
      RowLoops.multiply(weights, mask[chunk], weights);
    }
    for (int i = 0; i < indexes.length; i++) {
      RowLoops.multiply(weights, columns[indexes[i]], weightedColumns[i]);
    }
    return weightedColumns;
  }

  /**
   * For each {@link #pair} of components, the derivatives for pairs of columns that each share a
   * variable.
   */
  double[][] computeWithinDerivatives(int[] first, int[] second) {
    int width = response.basis().length;
    double[][] result = new double[pair(width, 0)][first.length];
    if (response.isQuadratic()) {
      for (int i = 0; i < first.length; i++) {
        result[0][i] = first[i] == second[i] ? 1 : 0;
      }
      return result;
    }
    float[][] weights = new float[result.length][];
    for (int chunk = 0; chunk < anchors.length; chunk++) {
      for (int c = 0; c < width; c++) {
        for (int d = 0; d <= c; d++) {
          weights[pair(c, d)] = covariances(chunk, c, d);
        }
      }
      addWeightedProducts(chunk, first, second, weights, result);
    }
    return result;
  }

  /**
   * For each component of the natural parameter, its derivatives for each {@link #pair} of a set's
   * slots.
   */
  double[][] computeLevelDerivatives(WorkingSet set) {
    int[] first = new int[pair(set.slots, 0)];
    int[] second = new int[first.length];
    for (int slot = 0; slot < set.slots; slot++) {
      Arrays.fill(first, pair(slot, 0), pair(slot + 1, 0), set.columns[slot]);
      System.arraycopy(set.columns, 0, second, pair(slot, 0), slot + 1);
    }
    float[][] variances = new float[response.origin().length][design.chunkRows()];
    double[][] result = new double[variances.length][first.length];
    for (int chunk = 0; chunk < anchors.length; chunk++) {
      for (int k = 0; k < variances.length; k++) {
        RowLoops.narrow(anchors[chunk].variance(k), variances[k]);
      }
      addWeightedProducts(chunk, first, second, variances, result);
    }
    return result;
  }

  /**
   * Adds one chunk's sum of the columns first[i] and second[i] times weights[w] to result[w][i].
   */
  private void addWeightedProducts(
      int chunk, int[] first, int[] second, float[][] weights, double[][] result) {
    float[][] columns = design.chunk(chunk);
    float[][] products = reserveColumns(Math.min(PANEL_COLUMNS, first.length));
    int[] indexes = new int[PANEL_COLUMNS];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = i;
    }
    for (int from = 0; from < first.length; from += PANEL_COLUMNS) {
      int count = Math.min(PANEL_COLUMNS, first.length - from);
      double[][] sums = new double[weights.length][count];
      for (int i = 0; i < count; i++) {
        RowLoops.multiply(columns[first[from + i]], columns[second[from + i]], products[i]);
      }
      matrix.kernels().addProducts(products, indexes, count, weights, weights.length, sums);
      for (int w = 0; w < sums.length; w++) {
        for (int i = 0; i < count; i++) {
          result[w][from + i] += sums[w][i];
        }
      }
    }
  }

  private float[][] reserveColumns(int count) {
    if (weightedColumns.length < count) {
      weightedColumns = new float[count][design.chunkRows()];
    }
    return weightedColumns;
  }

  /** Multiplies each row's vector of components by that row's second derivatives. */
  void multiply(int chunk, float[][] vectors, float[][] products) {
    if (response.isQuadratic()) {
      System.arraycopy(vectors[0], 0, products[0], 0, design.chunkRows());
      return;
    }
    for (int c = 0; c < vectors.length; c++) {
      Arrays.fill(products[c], 0);
      for (int d = 0; d < vectors.length; d++) {
        RowLoops.addProduct(covariances(chunk, c, d), vectors[d], products[c]);
      }
    }
  }

  /** The position of two indexes in a lower triangle that is listed row by row. */
  static int pair(int a, int b) {
    return a < b ? pair(b, a) : a * (a + 1) / 2 + b;
  }

  /** The variance that a scalar family expects of a row, on average and on the design's scale. */
  double meanVariance() {
    if (response.isQuadratic()) {
      return 1;
    }
    double sum = 0;
    for (int chunk = 0; chunk < anchors.length; chunk++) {
      sum += Vectors.dot(matrix.rowWeights(chunk), anchors[chunk].variance(0), buffer.length);
    }
    double unit = response.basis()[0][0];
    return Math.max(sum * unit * unit, Double.MIN_NORMAL);
  }

  private float[] covariances(int chunk, int c, int d) {
    if (softmaxMoments.length > 0) {
      SoftmaxMoments moments = softmaxMoments[chunk];
      if (moments == null) {
        moments = new SoftmaxMoments(anchors[chunk], response.basis(), matrix.kernels());
        softmaxMoments[chunk] = moments;
      }
      return moments.computeCovariances(c, d);
    }
    int pair = pair(c, d);
    boolean cached = covariances[chunk].length > 0;
    float[] result = cached ? covariances[chunk][pair] : null;
    if (result == null) {
      result = new float[buffer.length];
      response
          .family()
          .covariance(anchors[chunk], response.basis()[c], response.basis()[d], buffer);
      RowLoops.narrow(buffer, result);
      if (cached) {
        covariances[chunk][pair] = result;
      }
    }
    return result;
  }

  private static void store(WorkingSet set, int from, int c, int d, double[][] block) {
    for (int i = 0; i < block.length; i++) {
      int added = (from + i) * set.width;
      for (int slot = 0; slot <= from + i; slot++) {
        float value = (float) block[i][slot];
        int other = slot * set.width;
        set.hessian[added + c][other + d] = value;
        set.hessian[added + d][other + c] = value;
        set.hessian[other + c][added + d] = value;
        set.hessian[other + d][added + c] = value;
      }
    }
  }
}
