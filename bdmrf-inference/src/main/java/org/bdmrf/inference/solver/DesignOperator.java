package org.bdmrf.inference.solver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.model.Block;
import org.bdmrf.numerics.Kernels;
import org.jspecify.annotations.Nullable;

/** A design's columns as the kernels and the losses need them. Threads may share it. */
public final class DesignOperator {
  /** A Hessian of this many rows takes a megabyte. */
  private static final int MAX_POOLED_HESSIAN_SIZE = 512;

  private final Design design;
  private final Kernels kernels;
  private final int[] allColumns;
  private final int[] multicolumnVariables;

  /** Each block's first column, and last where the variables' columns end. */
  private final int[] blockStarts;

  private final double[][] rowWeights;
  private final double[][] roots;
  private final double[][] inverseRoots;
  private final float[] kurtoses;
  private final @Nullable Gram gram;
  private final Deque<float[][]> hessianPool = new ArrayDeque<>();

  private @Nullable UnitSums units;
  private float @Nullable [][] rowSquares;

  public DesignOperator(Design design) {
    this(design, Gram.fitsInHeap(design));
  }

  DesignOperator(Design design, boolean storesGram) {
    this.design = design;

    kernels = Kernels.of(design);
    allColumns = IntStream.range(0, design.columns()).toArray();
    // A design with appended predictors serves too few nodes to repay the matrix.
    gram =
        design.predictorCount() == design.graph().size()
            ? new Gram(design, kernels, allColumns, storesGram)
            : null;
    kurtoses = new float[design.columns()];
    blockStarts = findBlockStarts(design);
    multicolumnVariables =
        IntStream.range(0, design.graph().size()).filter(v -> design.width(v) > 1).toArray();
    rowWeights = new double[design.chunkCount()][design.chunkRows()];
    roots = new double[design.chunkCount()][design.chunkRows()];
    inverseRoots = new double[design.chunkCount()][design.chunkRows()];
    for (int chunk = 0; chunk < rowWeights.length; chunk++) {
      float[] constant = design.chunk(chunk)[Design.CONSTANT];
      for (int row = 0; row < constant.length; row++) {
        double root = constant[row];
        roots[chunk][row] = root;
        rowWeights[chunk][row] = root * root;
        inverseRoots[chunk][row] = root == 0 ? 0 : 1 / root;
      }
    }
  }

  public Design design() {
    return design;
  }

  /** The correlations among some columns. */
  public double[][] correlations(int[] columns) {
    if (gram != null) {
      return gram.entries(columns, columns, columns.length);
    }
    float[][][] selected = new float[design.chunkCount()][columns.length][];
    for (int chunk = 0; chunk < selected.length; chunk++) {
      for (int i = 0; i < columns.length; i++) {
        selected[chunk][i] = design.chunk(chunk)[columns[i]];
      }
    }
    return computeProducts(columns, columns.length, selected);
  }

  /**
   * The mean fourth power of a column. For a rare event, that is about 1 / its frequency. Threads
   * may race to compute it, with the same result.
   */
  double kurtosis(int column) {
    if (kurtoses[column] == 0) {
      double sum = 0;
      for (int chunk = 0; chunk < rowWeights.length; chunk++) {
        float[] entries = design.chunk(chunk)[column];
        for (int row = 0; row < entries.length; row++) {
          double scaledSquare = entries[row] * entries[row] * inverseRoots[chunk][row];
          sum += scaledSquare * scaledSquare;
        }
      }
      kurtoses[column] = (float) sum;
    }
    return kurtoses[column];
  }

  /** The correlations of all columns, unless the design has appended predictors. */
  @Nullable Gram gram() {
    return gram;
  }

  /** A pooled buffer: new ones would be most of a path's garbage, and evict cached data. */
  synchronized float[][] acquireHessianBuffer() {
    return hessianPool.isEmpty() ? new float[0][] : hessianPool.pop();
  }

  synchronized void releaseHessianBuffer(float[][] hessian) {
    if (hessian.length <= MAX_POOLED_HESSIAN_SIZE) {
      hessianPool.push(hessian);
    }
  }

  synchronized UnitSums units() {
    if (units == null) {
      units = new UnitSums(design, kernels);
    }
    return units;
  }

  /** By chunk and row, the sum of squares of the columns of all variables but the covariates. */
  synchronized float[][] rowSquares() {

    if (rowSquares == null) {
      int[] columns =
          design.columnsOf(
              IntStream.range(0, design.graph().size())
                  .filter(variable -> !design.graph().isCovariate(variable))
                  .toArray());
      rowSquares = new float[design.chunkCount()][design.chunkRows()];
      for (int chunk = 0; chunk < rowSquares.length; chunk++) {
        for (int column : columns) {
          float[] entries = design.chunk(chunk)[column];
          RowLoops.addProduct(entries, entries, rowSquares[chunk]);
        }
      }
    }
    return rowSquares;
  }

  Kernels kernels() {
    return kernels;
  }

  double[] rowWeights(int chunk) {
    return rowWeights[chunk];
  }

  double[] roots(int chunk) {
    return roots[chunk];
  }

  double[] inverseRoots(int chunk) {
    return inverseRoots[chunk];
  }

  /** For each loss and component, its residuals' products with every column that it may take. */
  double[][][] scan(List<RowLoss> losses) {
    float[][][] residuals = new float[design.chunkCount()][][];
    for (int chunk = 0; chunk < residuals.length; chunk++) {
      List<float[]> panel = new ArrayList<>();
      for (RowLoss loss : losses) {
        Collections.addAll(panel, loss.residuals()[chunk]);
      }
      residuals[chunk] = panel.toArray(new float[0][]);
    }
    int length = 0;
    for (RowLoss loss : losses) {
      length = Math.max(length, blockEnd(loss.node()));
    }
    double[][] products = computeProducts(allColumns, length, residuals);
    double[][][] byLoss = new double[losses.size()][][];
    int first = 0;
    for (int i = 0; i < byLoss.length; i++) {
      byLoss[i] = Arrays.copyOfRange(products, first, first + design.width(losses.get(i).node()));
      first += byLoss[i].length;
    }
    return byLoss;
  }

  /** Where a variable's block starts among the columns. */
  int blockStart(int variable) {
    return blockStarts[design.graph().blockOf(variable)];
  }

  /**
   * Where a variable's possible predictors end among the columns: with its block, or the appended
   * ones.
   */
  int blockEnd(int variable) {
    return design.predictorCount() > design.graph().size()
        ? design.columns()
        : blockStarts[design.graph().blockOf(variable) + 1];
  }

  /** The variables with more than one column, ascending. */
  int[] getMulticolumnVariables() {
    return multicolumnVariables;
  }

  private static int[] findBlockStarts(Design design) {
    List<Block> blocks = design.graph().blocks();
    int[] starts = new int[blocks.size() + 1];
    int variableCount = 0;
    for (int block = 0; block < starts.length; block++) {
      starts[block] = design.firstColumn(variableCount);
      variableCount += block < blocks.size() ? blocks.get(block).variables().size() : 0;
    }
    return starts;
  }

  /** The dot products of each vector, given chunk by chunk, with the first of some columns. */
  double[][] computeProducts(int[] columns, int count, float[][][] vectors) {
    double[][] result = new double[vectors[0].length][count];
    for (int chunk = 0; chunk < vectors.length; chunk++) {
      kernels.addProducts(
          design.chunk(chunk), columns, count, vectors[chunk], result.length, result);
    }
    return result;
  }
}
