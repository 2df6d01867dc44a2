package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.Vectors;

/**
 * The factors of the weight that a {@link SandwichTest} gives the model's variance. Each is 1 while
 * one of the model's predictions agrees with the data, and falls to 0 as they part.
 */
final class ModelWeights {
  /**
   * A discrepancy of z standard errors leaves this weight over z². In simulations, 1 cost clean
   * tables some power, and 4 let heavy tails and informative weights make false edges.
   */
  private static final double TOLERATED_CHI_SQUARE = 2;

  /** A variance that is wrong by this fraction matters little, however many rows show it. */
  private static final double NEGLIGIBLE_EXCESS = 0.03;

  /** Each pooled column has a variance of 1, so less is the rounding error of an empty pool. */
  private static final double MIN_POOLED_VARIANCE = 1e-3;

  private ModelWeights() {}

  /** For a ratio of observed to predicted variance, less 1, and that ratio's sampling variance. */
  static double weighExcess(double excess, double variance) {
    double tolerated = TOLERATED_CHI_SQUARE * (variance + NEGLIGIBLE_EXCESS * NEGLIGIBLE_EXCESS);
    return excess > 0 ? Math.min(1, tolerated / excess / excess) : 1;
  }

  /**
   * The fraction of the variance of the squared residuals that normal residuals would have, once
   * the kurtosis is lowered by the tolerated multiple of its standard error, √(24 / n).
   */
  static double weighKurtosis(double kurtosis, double sampleSize) {
    double lowered = kurtosis - Math.sqrt(TOLERATED_CHI_SQUARE * 24 / sampleSize);
    return lowered > 3 ? 2 / (lowered - 1) : 1;
  }

  /** For the variance of the node's mean, which clusters and informative weights change. */
  static double weighDesignEffect(DesignOperator matrix, RowLoss loss) {
    Design design = matrix.design();
    int width = design.width(loss.node());
    float[][] scores = new float[design.chunkCount()][design.chunkRows()];
    float[][] rowWeights = new float[design.chunkCount()][design.chunkRows()];
    double variance = 0;
    for (int c = 0; c < width; c++) {
      for (int chunk = 0; chunk < scores.length; chunk++) {
        float[] roots = design.chunk(chunk)[Design.CONSTANT];
        RowLoops.multiply(roots, loss.residuals()[chunk][c], scores[chunk]);
        RowLoops.multiply(roots, roots, rowWeights[chunk]);
      }
      variance += matrix.units().sumSquares(scores) / width;
    }
    double designEffect = variance * design.sampleSize() / loss.residualVariance();
    return weighExcess(Math.abs(designEffect - 1), 2 * matrix.units().sumSquares(rowWeights));
  }

  /**
   * For the slopes of a scalar node's relative dispersion on its standardized covariates. Two
   * variables that both vary more at a high depth, or in one batch, have a score of larger
   * variance.
   *
   * @param variances by chunk and row, what the family expects, times the row's weight
   * @param meanVariance their sum
   */
  static double weighCovariateSlopes(
      DesignOperator matrix, RowLoss loss, float[][] variances, double meanVariance) {
    Design design = matrix.design();
    int[] columns =
        design.columnsOf(
            Arrays.stream(design.required(loss.node()))
                .filter(design.graph()::isCovariate)
                .toArray());
    if (columns.length == 0) {
      return 1;
    }
    double[] slopes = new double[columns.length];
    float[] excesses = new float[design.chunkRows()];
    double residualVariance = loss.residualVariance();
    for (int chunk = 0; chunk < variances.length; chunk++) {
      float[] residuals = loss.residuals()[chunk][0];
      double[] inverseRoots = matrix.inverseRoots(chunk);
      for (int row = 0; row < inverseRoots.length; row++) {
        excesses[row] =
            (float)
                (inverseRoots[row]
                    * (residuals[row] * residuals[row] / residualVariance
                        - variances[chunk][row] / meanVariance));
      }
      for (int i = 0; i < columns.length; i++) {
        slopes[i] += matrix.kernels().computeDotProduct(excesses, design.chunk(chunk)[columns[i]]);
      }
    }
    return weighExcess(Vectors.norm(slopes), 2 * columns.length / design.sampleSize());
  }

  /**
   * Measures the variance of a scalar node's scores, pooled over all other variables. It exceeds
   * the model's where some rows vary more in every column, which one pair is too noisy to show.
   *
   * @param contrasts by chunk and row. Their products with the squared residuals, at a dispersion
   *     of 1, sum to the relative excess
   * @param variance of that sum under the model
   */
  record SharedScale(float[][] contrasts, double variance) {}

  /**
   * Pools over all variables but the excluded scalar ones.
   *
   * @param variances by chunk and row, what the family expects, times the row's weight
   */
  static SharedScale createSharedScale(
      DesignOperator matrix, float[][] variances, int... excluded) {
    Design design = matrix.design();
    double[][] squares = new double[design.chunkCount()][design.chunkRows()];
    double meanVariance = 0;
    double information = 0;
    for (int chunk = 0; chunk < squares.length; chunk++) {
      float[] totals = matrix.rowSquares()[chunk].clone();
      for (int column : design.columnsOf(excluded)) {
        RowLoops.subtractProduct(design.chunk(chunk)[column], design.chunk(chunk)[column], totals);
      }
      double[] inverseRoots = matrix.inverseRoots(chunk);
      for (int row = 0; row < totals.length; row++) {
        squares[chunk][row] = totals[row] * inverseRoots[row] * inverseRoots[row];
        meanVariance += variances[chunk][row];
        information += variances[chunk][row] * squares[chunk][row];
      }
    }
    float[][] contrasts = new float[design.chunkCount()][design.chunkRows()];
    if (!(information > MIN_POOLED_VARIANCE * meanVariance)) {
      return new SharedScale(contrasts, 0);
    }
    double slope = design.sampleSize() / information;
    double shift = design.sampleSize() / meanVariance;
    double variance = 0;
    for (int chunk = 0; chunk < squares.length; chunk++) {
      float[] inverseCaseCounts = matrix.units().getInverseCaseCounts(chunk);
      double[] rowWeights = matrix.rowWeights(chunk);
      for (int row = 0; row < rowWeights.length; row++) {
        double contrast =
            (slope * squares[chunk][row] - shift) * rowWeights[row] * inverseCaseCounts[row];
        double expected = contrast * variances[chunk][row];
        contrasts[chunk][row] = (float) contrast;
        variance += 2 * expected * expected * inverseCaseCounts[row];
      }
    }
    return new SharedScale(contrasts, variance);
  }
}
