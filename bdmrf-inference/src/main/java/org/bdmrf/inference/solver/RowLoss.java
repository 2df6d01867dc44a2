package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.Objects;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Moments;
import org.bdmrf.numerics.Kernels;
import org.bdmrf.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/** The loss of any family, summed over the rows one cache-sized chunk at a time. */
final class RowLoss implements NodeLoss {
  private final DesignOperator matrix;
  private final Design design;
  private final Response response;
  private final int firstColumn;
  private final int width;
  private final int rows;

  /** For each chunk and component, the part of the linear predictor that has no coefficient. */
  private float @Nullable [][][] offsets;

  /** For each chunk and component, response minus fitted mean at the last evaluation. */
  private final float[][][] residuals;

  /** Stands in for the second derivatives until the first anchor. */
  private @Nullable Gram gram;

  private final Moments scratch;
  private final RowCurvature curvature;

  /**
   * The basis in units of the response's spread, which floats can hold, and its negative transpose.
   */
  private final float[][] towardEta;

  private final float[][] towardResidual;
  private final int[] components;

  /**
   * Like the design's columns, these are multiplied by the root of each row's normalized weight.
   */
  private final float[][] predictor;

  private final float[][] natural;

  private final double[] rowLosses;

  /** Replaces the family of a censored node. */
  private final @Nullable PartialLikelihood partialLikelihood;

  /** Whether the two bases hold the steps between levels, as {@link SoftmaxMoments} explains. */
  private final boolean isSoftmax;

  private final float @Nullable [][] mask;

  RowLoss(DesignOperator matrix, int node) {
    this(matrix, node, null);
  }

  /** Takes 1 or 0 by chunk and row. A row of 0 adds only a constant to the loss. */
  RowLoss(DesignOperator matrix, int node, float @Nullable [][] mask) {
    this.matrix = matrix;
    this.mask = mask;
    design = matrix.design();
    response = Response.of(design, node);
    firstColumn = design.firstColumn(node);
    width = design.width(node);
    rows = design.chunkRows();
    residuals = new float[design.chunkCount()][width][rows];
    int familyRowCount = response.isQuadratic() ? 0 : rows;
    scratch = new Moments(response.family().dimension(), familyRowCount);
    isSoftmax = SoftmaxMoments.isApplicable(response.family());
    curvature = new RowCurvature(matrix, response, isSoftmax, mask);
    int dimension = response.origin().length;
    components = new int[dimension];
    for (int k = 0; k < dimension; k++) {
      components[k] = k;
    }
    towardEta = new float[dimension][width];
    towardResidual = new float[width][dimension];
    for (int c = 0; c < width; c++) {
      double unit = response.standardDeviation();
      float[] steps = SoftmaxMoments.computeSteps(response.basis()[c], unit);
      for (int k = 0; k < dimension; k++) {
        towardEta[k][c] = isSoftmax ? steps[k] : (float) (response.basis()[c][k] * unit);
        towardResidual[c][k] = -towardEta[k][c];
      }
    }

    predictor = new float[width][rows];
    natural = new float[dimension][familyRowCount];
    rowLosses = new double[familyRowCount];
    partialLikelihood = response.isCensored() ? new PartialLikelihood(design, node) : null;
    for (int exposure : design.offsets(node)) {
      double[] coefficients = {0, design.scale(exposure).spread() * response.standardDeviation()};
      addOffset(new NodeFit(node, new int[] {exposure}, coefficients, 0, true));
    }
  }

  int node() {
    return design.variableOf(firstColumn);
  }

  Response response() {
    return response;
  }

  boolean isSoftmax() {
    return isSoftmax;
  }

  RowCurvature curvature() {
    return curvature;
  }

  /** That of a censored node, at the last evaluation. */
  PartialLikelihood getPartialLikelihood() {
    return Objects.requireNonNull(partialLikelihood);
  }

  float[][][] residuals() {
    return residuals;
  }

  /**
   * With no predictors every row curves alike, so the Gram matrix serves while effects are mild.
   */
  void approximateCurvatureBy(Gram shared) {
    gram = shared;
  }

  /** Holds a fit's linear predictor fixed inside this loss. */
  void addOffset(NodeFit fit) {
    float[][][] sums = offsets == null ? new float[design.chunkCount()][width][rows] : offsets;
    SparseCoefficients combination =
        new SparseCoefficients(WorkingSet.of(design, fit.predictors(), fit));
    for (int chunk = 0; chunk < sums.length; chunk++) {
      combination.addTo(sums[chunk], design.chunk(chunk), matrix.kernels());
    }
    offsets = sums;
  }

  @Override
  public double evaluate(WorkingSet set) {
    return evaluateRows(set, false);
  }

  @Override
  public double anchor(WorkingSet set) {
    gram = null;
    set.hessianSlots = 0;
    return evaluateRows(set, true);
  }

  @Override
  public double start(WorkingSet set) {
    return evaluateRows(set, gram == null);
  }

  @Override
  public boolean isQuadratic() {
    return response.isQuadratic();
  }

  @Override
  public void extendHessian(WorkingSet set) {
    if (gram != null) {
      gram.extendHessian(set, response.curvature());
    } else {
      curvature.extendHessian(set);
    }
  }

  /** The mean squared residual of a component at the last evaluation. */
  double residualVariance() {
    double squares = 0;
    for (float[][] chunk : residuals) {
      for (float[] component : chunk) {
        squares += matrix.kernels().computeSquaredNorm(component);
      }
    }
    return Math.max(squares / width, NodeLikelihood.MIN_VARIANCE);
  }

  /** The residual variance at the anchor, over the variance that the family expects there. */
  double dispersion() {
    return response.hasDispersion() ? residualVariance() / curvature.meanVariance() : 1;
  }

  private double evaluateRows(WorkingSet set, boolean isAnchor) {
    Kernels kernels = matrix.kernels();
    SparseCoefficients combination = new SparseCoefficients(set);
    double[][] scores = new double[width][set.slots];
    if (partialLikelihood != null) {
      for (int chunk = 0; chunk < residuals.length; chunk++) {
        predict(chunk, combination, scratch);
        partialLikelihood.setEtas(chunk, scratch.eta(0));
      }
      partialLikelihood.profileBaseline();
    }
    double loss = 0;
    for (int chunk = 0; chunk < residuals.length; chunk++) {
      loss +=
          response.isQuadratic()
              ? evaluateLeastSquares(chunk, combination)
              : evaluateFamily(chunk, combination, isAnchor ? curvature.anchor(chunk) : scratch);
      kernels.addProducts(
          design.chunk(chunk), set.columns, set.slots, residuals[chunk], width, scores);
    }
    for (int c = 0; c < width; c++) {
      for (int slot = 0; slot < set.slots; slot++) {
        set.scores[slot * width + c] = scores[c][slot];
      }
    }

    return Double.isFinite(loss) && Double.isFinite(set.scores[0])
        ? loss
        : Double.POSITIVE_INFINITY;
  }

  /** Fills a chunk's residuals r. The loss is (|r|² - |y|²) / 2, which needs no moments. */
  private double evaluateLeastSquares(int chunk, SparseCoefficients combination) {
    Kernels kernels = matrix.kernels();
    float[] observed = design.chunk(chunk)[firstColumn];
    float[] residual = residuals[chunk][0];
    fillPredictor(chunk, combination);
    System.arraycopy(observed, 0, residual, 0, rows);
    kernels.addScaled(predictor[0], -1, residual);
    applyMask(chunk, residuals[chunk]);
    return (kernels.computeSquaredNorm(residual) - kernels.computeSquaredNorm(observed)) / 2;
  }

  /** Fills a chunk's moments and residuals, and returns its loss. */
  private double evaluateFamily(int chunk, SparseCoefficients combination, Moments moments) {
    predict(chunk, combination, moments);
    if (partialLikelihood == null) {
      response.family().evaluate(moments);
    } else {
      partialLikelihood.evaluate(chunk, moments);
    }
    fillResiduals(chunk, moments);
    applyMask(chunk, residuals[chunk]);
    return sumLosses(chunk, moments);
  }

  private void fillPredictor(int chunk, SparseCoefficients combination) {
    for (int c = 0; c < width; c++) {
      if (offsets == null) {
        Arrays.fill(predictor[c], 0);
      } else {
        System.arraycopy(offsets[chunk][c], 0, predictor[c], 0, rows);
      }
    }
    combination.addTo(predictor, design.chunk(chunk), matrix.kernels());
    applyMask(chunk, predictor);
  }

  private void applyMask(int chunk, float[][] components) {
    for (int c = 0; mask != null && c < width; c++) {
      RowLoops.multiply(components[c], mask[chunk], components[c]);
    }
  }

  private void predict(int chunk, SparseCoefficients combination, Moments moments) {
    fillPredictor(chunk, combination);
    for (int k = 0; k < natural.length; k++) {
      if (isSoftmax && k > 0) {
        System.arraycopy(natural[k - 1], 0, natural[k], 0, rows);
      } else {
        Arrays.fill(natural[k], 0);
      }
      matrix.kernels().addCombination(predictor, components, towardEta[k], width, natural[k]);
      RowLoops.unscale(
          natural[k],
          matrix.inverseRoots(chunk),
          1 / response.standardDeviation(),
          response.origin()[k],
          moments.eta(k));
    }
  }

  /**
   * A row's loss is A(eta) - (eta - origin) · T. The mean of T is taken in double, since it may be
   * far larger than the other terms.
   */
  private double sumLosses(int chunk, Moments moments) {
    System.arraycopy(moments.logPartition(), 0, rowLosses, 0, rows);
    for (int k = 0; k < natural.length; k++) {
      RowLoops.addShifted(moments.eta(k), -response.origin()[k], -response.mean()[k], rowLosses);
    }
    double loss = Vectors.dot(matrix.rowWeights(chunk), rowLosses, rows);
    for (int c = 0; c < width; c++) {
      loss -= Vectors.dot(predictor[c], design.chunk(chunk)[firstColumn + c]);
    }
    return loss;
  }

  private void fillResiduals(int chunk, Moments moments) {
    for (int k = 0; k < natural.length; k++) {
      RowLoops.scale(
          moments.mean(k),
          response.mean()[k],
          1 / response.standardDeviation(),
          matrix.roots(chunk),
          natural[k]);
    }
    for (int k = natural.length - 1; isSoftmax && k > 0; k--) {
      matrix.kernels().addScaled(natural[k], 1, natural[k - 1]);
    }
    for (int c = 0; c < width; c++) {
      float[] residual = residuals[chunk][c];
      System.arraycopy(design.chunk(chunk)[firstColumn + c], 0, residual, 0, rows);
      matrix
          .kernels()
          .addCombination(natural, components, towardResidual[c], natural.length, residual);
    }
  }
}
