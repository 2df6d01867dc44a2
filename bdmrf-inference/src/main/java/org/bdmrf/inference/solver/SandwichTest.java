package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.Kernels;
import org.jspecify.annotations.Nullable;

/**
 * A score test of one node's predictor, whose variance is the sum of the squared contributions of
 * the sampling units (Boos, 1992). A block of coefficients is tested along its estimate, which is
 * conservative. The test needs no assumption about the residuals, and k units can give it no more
 * than z = √k. That costs power, so it is blended with the model's test, by a weight that falls
 * with each sign that the model's variance is wrong.
 *
 * <p>All vectors are by chunk and row, and are scaled like the design's columns.
 */
final class SandwichTest {

  /** Bartlett's correction, with which G ln(1 - z² / G) matches the t test of G units. */
  private static final double LOST_UNIT_COUNT = 1.5;

  /**
   * What the sandwich says of one predictor.
   *
   * @param modelWeight from 0 to 1
   */
  record Result(double modelWeight, double chiSquare) {
    static final Result MODEL_HOLDS = new Result(1, 0);

    /**
     * The blended variance over the model's. It is at least 1, since the sandwich is far too small
     * where rare events fail to meet.
     */
    double computeVarianceInflation(double modelRoot) {
      double ratio = modelRoot * modelRoot / Math.max(chiSquare, Float.MIN_NORMAL);
      return Math.clamp(modelWeight + (1 - modelWeight) * ratio, 1, Float.MAX_VALUE);
    }
  }

  private final DesignOperator matrix;
  private final Design design;
  private final Kernels kernels;
  private final UnitSums units;
  private final RowLoss loss;
  private final boolean hasDispersion;
  private final float[] ones;
  private final float[] buffer;

  /** The model's weight by the node's residuals alone. */
  private final double nodeWeight;

  private final ModelWeights.@Nullable SharedScale sharedScale;

  /** What a scalar family expects of each row, times the row's weight. */
  private final float[][] variances;

  /** The mean of the variances that a scalar family expects of the rows, and of their squares. */
  private double meanVariance;

  private double meanSquaredVariance;

  /** By component: the tested part of the linear predictor, and of the mean. */
  private final float[][] predictor;

  private final float[][] meanShift;
  private final float[][] firstMeanShifts;

  /** Each row's part of the score and of the information. */
  private final float[][] scores;

  private final float[][] informations;

  /** The scores of residuals that exclude the effect. */
  private final float[][] centeredScores;

  /** The loss must stay anchored at the node's optimum while this is in use. */
  SandwichTest(DesignOperator matrix, RowLoss loss) {
    this.matrix = matrix;
    this.loss = loss;
    design = matrix.design();
    kernels = matrix.kernels();
    units = matrix.units();
    hasDispersion = loss.response().hasDispersion();
    ones = new float[design.chunkRows()];
    Arrays.fill(ones, 1);
    buffer = new float[design.chunkRows()];
    predictor = new float[design.width(loss.node())][design.chunkRows()];
    meanShift = new float[predictor.length][design.chunkRows()];
    firstMeanShifts = new float[design.chunkCount()][design.chunkRows()];
    scores = new float[design.chunkCount()][design.chunkRows()];
    informations = new float[design.chunkCount()][design.chunkRows()];
    centeredScores = new float[design.chunkCount()][design.chunkRows()];
    variances = new float[design.chunkCount()][design.chunkRows()];
    for (int chunk = 0; hasDispersion && chunk < scores.length; chunk++) {
      float[] roots = design.chunk(chunk)[Design.CONSTANT];
      loss.curvature().multiply(chunk, new float[][] {roots}, meanShift);
      RowLoops.multiply(roots, meanShift[0], variances[chunk]);
      meanVariance += kernels.computeDotProduct(roots, meanShift[0]);
      meanSquaredVariance += kernels.computeSquaredNorm(meanShift[0]);
    }
    nodeWeight =
        (units.isSimpleRandomSample() ? 1 : ModelWeights.weighDesignEffect(matrix, loss))
            * (hasDispersion
                ? ModelWeights.weighCovariateSlopes(matrix, loss, variances, meanVariance)
                : 1);
    sharedScale =
        hasDispersion ? ModelWeights.createSharedScale(matrix, variances, loss.node()) : null;
  }

  /** The mean of a label fixes its variance, so only the sampling can make that wrong. */
  static boolean isNeeded(DesignOperator matrix, RowLoss loss) {
    return loss.response().hasDispersion()
        || loss.response().family().levels().isEmpty()
        || !matrix.units().isSimpleRandomSample();
  }

  /**
   * Tests the part of the linear predictor that only one predictor accounts for.
   *
   * @param effect the coefficients of that part: the predictor's, less its regression on the others
   * @param isFitted whether the loss's residuals are those of a fit that includes it
   */
  Result test(int tested, SparseCoefficients effect, boolean isFitted) {

    double information = 0;
    for (int chunk = 0; chunk < scores.length; chunk++) {
      for (float[] component : predictor) {
        Arrays.fill(component, 0);
      }
      effect.addTo(predictor, design.chunk(chunk), kernels);
      loss.curvature().multiply(chunk, predictor, meanShift);
      System.arraycopy(meanShift[0], 0, firstMeanShifts[chunk], 0, design.chunkRows());
      RowLoops.multiply(predictor[0], loss.residuals()[chunk][0], scores[chunk]);
      RowLoops.multiply(predictor[0], meanShift[0], informations[chunk]);
      for (int c = 1; c < predictor.length; c++) {
        RowLoops.addProduct(predictor[c], loss.residuals()[chunk][c], scores[chunk]);
        RowLoops.addProduct(predictor[c], meanShift[c], informations[chunk]);
      }
      information += kernels.computeDotProduct(informations[chunk], ones);
      if (isFitted) {
        kernels.addScaled(informations[chunk], 1, scores[chunk]);
      }
    }
    double weight =
        information > 0
            ? nodeWeight
                * weighResiduals(information, isFitted)
                * weighSharedScale(tested, isFitted)
            : 1;
    return weight < 1
        ? new Result(weight, computeChiSquare(effect.getColumnCount()))
        : Result.MODEL_HOLDS;
  }

  private boolean hasScale(int predictor) {
    return predictor < design.graph().size() && Response.hasDispersion(design.family(predictor));
  }

  /**
   * Compares the squared residuals with the rows' scales in the other variables. Between two
   * variables that share a scale, a chance effect absorbs the rows that would show it, so a fitted
   * effect is added back. A real effect then varies with its predictor's square, which must
   * therefore not be all that shows the scale.
   */
  private double weighSharedScale(int tested, boolean isFitted) {
    if (sharedScale == null) {
      return 1;
    }
    boolean restoresEffect = isFitted && hasScale(tested);
    double weight = weighSquaredResiduals(sharedScale, restoresEffect);
    if (weight == 1 || !restoresEffect || design.graph().isCovariate(tested)) {
      return weight;
    }
    ModelWeights.SharedScale others =
        ModelWeights.createSharedScale(matrix, variances, loss.node(), tested);
    return Math.max(weight, weighSquaredResiduals(others, true));
  }

  private double weighSquaredResiduals(ModelWeights.SharedScale scale, boolean restoresEffect) {
    double excess = 0;
    double secondMoment = 0;
    for (int chunk = 0; chunk < scores.length; chunk++) {
      System.arraycopy(loss.residuals()[chunk][0], 0, buffer, 0, buffer.length);
      if (restoresEffect) {
        kernels.addScaled(firstMeanShifts[chunk], 1, buffer);
      }
      RowLoops.multiply(buffer, buffer, buffer);
      excess += kernels.computeDotProduct(buffer, scale.contrasts()[chunk]);
      secondMoment += kernels.computeDotProduct(buffer, ones);
    }
    return ModelWeights.weighExcess(excess * meanVariance / secondMoment, scale.variance());
  }

  private double computeChiSquare(int columnCount) {
    double score = 0;
    for (float[] chunk : scores) {
      score += kernels.computeDotProduct(chunk, ones);
    }
    double unitCount = units.getUnitCount();
    double squaredCosine = score * score / units.sumSquares(scores, buffer) / unitCount;
    double residualFraction = Math.max(0, 1 - (columnCount - 2) / design.sampleSize());
    return squaredCosine > 0
        ? -Math.max(0, unitCount - LOST_UNIT_COUNT)
            * residualFraction
            * Math.log1p(-Math.min(squaredCosine, 1 - NodeLikelihood.MIN_VARIANCE))
        : 0;
  }

  /**
   * Compares the two variances of the score, and the residuals' tails with normal ones. A real
   * effect must not count as a discrepancy, so each row's residual excludes as much of the effect
   * as the other rows support: all but its leverage.
   */
  private double weighResiduals(double information, boolean isFitted) {
    double secondMoment = 0;
    double fourthMoment = 0;
    float[] leveragesLessOne = predictor[0];
    float[] residuals = meanShift[0];
    for (int chunk = 0; chunk < scores.length; chunk++) {
      RowLoops.multiplyAndShift(
          informations[chunk],
          units.getInverseCaseCounts(chunk),
          (float) (1 / information),
          -1,
          leveragesLessOne);
      RowLoops.multiplyAndAdd(
          leveragesLessOne, informations[chunk], scores[chunk], centeredScores[chunk]);
      RowLoops.multiplyAndAdd(
          leveragesLessOne, firstMeanShifts[chunk], loss.residuals()[chunk][0], residuals);
      if (isFitted) {
        kernels.addScaled(firstMeanShifts[chunk], 1, residuals);
      }
      secondMoment += kernels.computeSquaredNorm(residuals);
      RowLoops.squareAndScale(residuals, matrix.inverseRoots(chunk));
      fourthMoment += kernels.computeSquaredNorm(residuals);
    }
    double dispersion = hasDispersion ? secondMoment / meanVariance : 1;
    double varianceRatio =
        units.sumSquares(centeredScores, buffer) * design.sampleSize() / dispersion / information;
    double weight =
        ModelWeights.weighExcess(
            varianceRatio - 1,
            2 * units.sumSquares(informations, buffer) / information / information);
    return hasDispersion
        ? weight
            * ModelWeights.weighKurtosis(
                fourthMoment / dispersion / dispersion / meanSquaredVariance, design.sampleSize())
        : weight;
  }
}
