package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * Some predictors outside a refit's neighborhood, with the derivatives that they would have inside
 * it. Their parameters are numbered one predictor after another, as in a working set.
 */
final class CandidateScoreTests implements QuadraticTests {
  /** A predictor with less than this fraction of new information is redundant. */
  private static final double MIN_NEW_INFORMATION = 1e-5;

  private final Refit refit;
  private final Refit.Optimum optimum;
  private final Design design;
  private final int[] predictors;
  private final int width;

  /** Each predictor's first parameter, and its first entry among the pairs of its own columns. */
  private final int[] starts;

  private final int[] pairStarts;
  private final double[] scores;

  /** Second derivatives between each parameter of the neighborhood and each of the candidates. */
  private final double[][] cross;

  /** For each pair of components, those within each candidate: its lower triangle, row by row. */
  private double[][] withinCandidate = {};

  /** The scores at the exact optimum, and the whitened {@link #cross}. */
  private final double[] adjustedScores;

  private final double[][] explained;

  /** Each parameter's second derivative, and what the neighborhood leaves of it. */
  private final double[] information;

  private final double[] newInformation;

  /**
   * The refit's loss must still be anchored at the optimum.
   *
   * @param columnScores by component, for each column of each predictor
   */
  CandidateScoreTests(
      Refit refit, Refit.Optimum optimum, int[] predictors, double[][] columnScores) {
    this.refit = refit;
    this.optimum = optimum;
    this.predictors = predictors;
    WorkingSet set = optimum.set();
    design = set.design;
    width = set.width;
    starts = new int[predictors.length + 1];
    pairStarts = new int[predictors.length + 1];
    for (int i = 0; i < predictors.length; i++) {
      int columns = design.width(predictors[i]);
      starts[i + 1] = starts[i] + columns * width;
      pairStarts[i + 1] = pairStarts[i] + columns * (columns + 1) / 2;
    }
    int[] outside = design.columnsOf(predictors);
    scores = new double[outside.length * width];
    for (int c = 0; c < width; c++) {
      scatter(columnScores[c], scores, c);
    }
    cross = new double[set.size()][scores.length];

    if (predictors.length > 0) {
      differentiate(Arrays.copyOf(set.columns, set.slots), outside);
    }
    adjustedScores = scores.clone();
    for (int i = 0; i < cross.length; i++) {
      Vectors.addScaled(cross[i], -optimum.step()[i], adjustedScores);
    }
    explained = optimum.information().whitenColumns(cross);
    double[] explainedSquares = new double[scores.length];
    for (double[] row : explained) {
      RowLoops.addProduct(row, row, explainedSquares);
    }
    information = new double[scores.length];
    newInformation = new double[scores.length];
    for (int i = 0; i < predictors.length; i++) {
      fillInformation(i, explainedSquares);
    }
  }

  /** Half gᵀ V⁻¹ g. */
  @Override
  public double computeGain(int candidate) {
    int first = starts[candidate];
    if (starts[candidate + 1] == first + 1) {
      return adjustedScores[first] * adjustedScores[first] / newInformation[first] / 2;
    }
    return factorInformation(candidate).computeInverseQuadraticForm(getScores(candidate)) / 2;
  }

  @Override
  public double computeTolerance(int candidate) {
    return newInformation[starts[candidate]] / information[starts[candidate]];
  }

  @Override
  public double getDirection(int candidate, int parameter) {
    return adjustedScores[starts[candidate] + parameter];
  }

  /** The Newton step that a candidate would add to the refit. */
  @Override
  public SparseCoefficients computeEffect(int candidate) {
    double[] step = getScores(candidate);
    if (step.length == 1) {
      step[0] /= newInformation[starts[candidate]];
    } else {
      step = factorInformation(candidate).solve(step);
    }
    double[] displaced = new double[cross.length];
    for (int i = 0; i < displaced.length; i++) {
      for (int j = 0; j < step.length; j++) {
        displaced[i] -= cross[i][starts[candidate] + j] * step[j];
      }
    }
    WorkingSet set = optimum.set();
    int[] added = design.columnsOf(predictors[candidate]);
    int[] columns = Arrays.copyOf(set.columns, set.slots + added.length);
    System.arraycopy(added, 0, columns, set.slots, added.length);
    double[] coefficients =
        Arrays.copyOf(optimum.information().solve(displaced), columns.length * width);
    System.arraycopy(step, 0, coefficients, displaced.length, step.length);
    return new SparseCoefficients(columns, coefficients, width);
  }

  @Override
  public WorkingSet createAlternative(int candidate) {
    WorkingSet old = optimum.set();
    WorkingSet set = old.without(old.groups);
    set.add(predictors[candidate]);
    set.reserveHessian();
    int size = old.size();
    for (int j = 0; j < set.size() - size; j++) {
      set.scores[size + j] = scores[starts[candidate] + j];
      for (int i = 0; i < size; i++) {
        set.hessian[size + j][i] = (float) cross[i][starts[candidate] + j];
      }
      for (int k = 0; k <= j; k++) {
        set.hessian[size + j][size + k] = (float) withinCandidate(candidate, j, k);
      }
    }
    return set;
  }

  private void differentiate(int[] inside, int[] outside) {
    int[] rows = new int[pairStarts[predictors.length]];
    int[] columns = new int[rows.length];
    int pair = 0;
    for (int row : outside) {
      for (int column = design.firstColumn(design.variableOf(row)); column <= row; column++) {
        rows[pair] = row;
        columns[pair++] = column;
      }
    }
    withinCandidate = refit.loss().curvature().computeWithinDerivatives(rows, columns);
    for (int c = 0; c < width; c++) {
      for (int d = 0; d <= c; d++) {
        double[][] block =
            refit.loss().curvature().computeCrossDerivatives(c, d, inside, outside, outside.length);
        for (int slot = 0; slot < inside.length; slot++) {
          scatter(block[slot], cross[slot * width + c], d);
          scatter(block[slot], cross[slot * width + d], c);
        }
      }
    }
  }

  private void scatter(double[] byColumn, double[] byParameter, int component) {
    for (int column = 0; column < byColumn.length; column++) {
      byParameter[column * width + component] = byColumn[column];
    }
  }

  private double[] getScores(int candidate) {
    return Arrays.copyOfRange(adjustedScores, starts[candidate], starts[candidate + 1]);
  }

  private RegularizedCholesky factorInformation(int candidate) {
    int first = starts[candidate];
    int size = starts[candidate + 1] - first;
    double[][] block = new double[size][size];
    for (double[] row : explained) {
      double[] part = Arrays.copyOfRange(row, first, first + size);
      for (int j = 1; j < size; j++) {
        Vectors.addScaled(part, -part[j], block[j]);
      }
    }
    for (int j = 0; j < size; j++) {
      for (int k = 0; k < j; k++) {
        block[j][k] += withinCandidate(candidate, j, k);
      }
      block[j][j] = newInformation[first + j];
    }
    return new RegularizedCholesky(block);
  }

  private void fillInformation(int candidate, double[] explainedSquares) {
    double ridge = refit.ridge(predictors[candidate]);
    int index = starts[candidate];
    for (int column = 0; index < starts[candidate + 1]; column++) {
      for (int c = 0; c < width; c++, index++) {
        double total =
            withinCandidate[RowCurvature.pair(c, c)][
                pairStarts[candidate] + RowCurvature.pair(column, column)];
        double remaining = total - explainedSquares[index];
        information[index] = total;
        newInformation[index] =
            remaining + (remaining < MIN_NEW_INFORMATION * total ? total : ridge);
      }
    }
  }

  private double withinCandidate(int candidate, int j, int k) {
    return withinCandidate[RowCurvature.pair(j % width, k % width)][
        pairStarts[candidate] + RowCurvature.pair(j / width, k / width)];
  }
}
