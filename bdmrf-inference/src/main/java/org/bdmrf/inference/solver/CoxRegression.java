package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * A censored node's unpenalized regression on given predictors, with the variances of contrasts.
 */
public final class CoxRegression {
  /**
   * A difference in the log hazard.
   *
   * @param degreesOfFreedom of its t distribution; infinite in a simple random sample
   */
  public record Contrast(double estimate, double variance, double degreesOfFreedom) {}

  /** Wide enough to change no fourth digit, and still finite where a level has no event. */
  private static final double PRIOR = 100;

  private final Design design;
  private final UnitSums units;
  private final PartialLikelihood likelihood;
  private final int[] columnIndexes;
  private final double[][] columns;
  private final double[] weights;
  private final double[] coefficients;
  private final RegularizedCholesky information;

  /** Refits the predictors of a selected fit. */
  public CoxRegression(DesignOperator matrix, NodeFit selected) {
    design = matrix.design();
    units = matrix.units();
    int node = selected.node();
    Refit refit = new Refit(matrix, node, PRIOR);
    NodeFit fit = refit.solve(selected.predictors(), selected, Refit.FINE_TOLERANCE).toFit();
    likelihood = refit.loss().getPartialLikelihood();
    columnIndexes = design.columnsOf(fit.predictors());
    double unit = design.scale(node).basis()[0][0];
    coefficients = Arrays.stream(fit.coefficients()).skip(1).map(value -> value * unit).toArray();
    weights = IntStream.range(0, design.rows()).mapToDouble(design::share).toArray();
    columns = new double[columnIndexes.length][design.rows()];
    double[][] lower = new double[columns.length][];
    for (int index = 0; index < columns.length; index++) {
      int column = columnIndexes[index];
      Arrays.setAll(columns[index], row -> design.value(row, column));
      double[] products = likelihood.multiplyByInformation(columns[index]);
      Arrays.setAll(products, row -> products[row] * weights[row]);
      lower[index] =
          Arrays.stream(columns, 0, index + 1)
              .mapToDouble(other -> Vectors.dot(other, products))
              .toArray();
    }
    information = new RegularizedCholesky(lower);
  }

  /**
   * The log hazard at one value of a predictor less that at another. Under weights or clusters the
   * variance is the sandwich over the sampling units.
   */
  public Contrast estimateContrast(int predictor, double value, double reference) {
    double[] difference = new double[columns.length];
    int first = Arrays.binarySearch(columnIndexes, design.firstColumn(predictor));
    for (int column = 0; column < design.width(predictor); column++) {
      difference[first + column] =
          design.scale(predictor).apply(design.family(predictor), value, column)
              - design.scale(predictor).apply(design.family(predictor), reference, column);
    }
    double estimate = Vectors.dot(difference, coefficients);
    double[] direction = information.solve(difference);
    return units.isSimpleRandomSample()
        ? new Contrast(
            estimate,
            Vectors.dot(difference, direction) / design.sampleSize(),
            Double.POSITIVE_INFINITY)
        : new Contrast(estimate, computeSandwich(direction), Math.max(1, units.getUnitCount() - 1));
  }

  private double computeSandwich(double[] direction) {
    double[] combination = new double[design.rows()];
    for (int index = 0; index < columns.length; index++) {
      Vectors.addScaled(columns[index], direction[index], combination);
    }
    double[] residuals = likelihood.computeScoreResiduals(combination);
    int chunkRows = design.chunkRows();
    float[][] influences = new float[design.chunkCount()][chunkRows];
    for (int row = 0; row < residuals.length; row++) {
      influences[row / chunkRows][row % chunkRows] = (float) (weights[row] * residuals[row]);
    }
    return units.sumSquares(influences);
  }
}
