package org.bdmrf.inference.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.numerics.RegularizedCholesky;

/**
 * Finds the variables whose score tests could reach a z-score, for each node of a panel. A score
 * statistic is the squared score over the information that the neighborhood leaves, and the Gram
 * matrix gives that for all columns at once: exactly for a quadratic node, and roughly for others.
 */
final class CandidateScreen {
  /** Up to this many columns, exact score tests of all cost little more than a screen. */
  private static final int MAX_UNSCREENED_COLUMNS = 200;

  /** Without a Gram matrix the screen ignores collinearity, so it starts later. */
  private static final int MAX_UNSCREENED_COLUMNS_WITHOUT_GRAM = 1000;

  /**
   * An information that is not known exactly is taken to be at least this fraction of its estimate.
   */
  private static final float MIN_INFORMATION_RATIO = 0.36f;

  /** Covers the rounding of an explained variance. */
  private static final float ROUNDING_MARGIN = 0.01f;

  /**
   * A score from the Gram matrix has an error near 1e-7 × the sum of the absolute coefficients. Up
   * to this multiple of the residual standard deviation, that changes no statistic noticeably.
   */
  private static final double MAX_CANCELLATION = 100;

  /**
   * Predictors outside a neighborhood.
   *
   * @param predictors ascending
   * @param scores by component, for each column of each predictor
   */
  record Result(int[] predictors, double[][] scores) {}

  private final DesignOperator matrix;
  private final Design design;

  /** By component and column, for the nodes whose scores need a pass over the rows. */
  private final IdentityHashMap<RowLoss, double[][]> scannedScores = new IdentityHashMap<>();

  private final float[] gramScores;
  private final float[] buffer;

  /**
   * By column: its squared scores, plus the threshold times the fraction of its variance that the
   * neighborhood explains. A statistic passes where that sum reaches the threshold.
   */
  private final float[] sums;

  /** Each refit's loss must be anchored at its optimum. */
  CandidateScreen(DesignOperator matrix, List<RowLoss> losses, List<WorkingSet> sets) {
    this.matrix = matrix;
    design = matrix.design();
    gramScores = new float[Design.padded(design.columns())];
    buffer = new float[gramScores.length];
    sums = new float[gramScores.length];
    Gram gram = matrix.gram();
    if (gram != null && design.columns() > MAX_UNSCREENED_COLUMNS) {
      gram.fetch(sets);
    }
    List<RowLoss> scanned = new ArrayList<>();
    for (int i = 0; i < losses.size(); i++) {
      if (!hasGramScores(sets.get(i), losses.get(i))) {
        scanned.add(losses.get(i));
      }
    }
    double[][][] scores = matrix.scan(scanned);
    for (int i = 0; i < scores.length; i++) {
      scannedScores.put(scanned.get(i), scores[i]);
    }
  }

  /** The requested variables and those that could reach {@code minZScore}, if they may enter. */
  Result select(RowLoss loss, WorkingSet set, int[] requested, double minZScore) {
    float[][] scores = computeScores(loss, set);
    BitSet selected = screen(loss, set, scores, minZScore);
    for (int variable : requested) {
      selected.set(variable);
    }
    int[] predictors = new int[selected.cardinality()];
    int count = 0;
    for (int index = selected.nextSetBit(0); index >= 0; index = selected.nextSetBit(index + 1)) {
      if (!set.contains(index) && design.signs(set.node, index) != Signs.NEITHER) {
        predictors[count++] = index;
      }
    }
    predictors = Arrays.copyOf(predictors, count);
    int[] columns = design.columnsOf(predictors);
    double[][] gathered = new double[set.width][columns.length];
    for (int c = 0; c < set.width; c++) {
      for (int i = 0; i < columns.length; i++) {
        gathered[c][i] = scores[c][columns[i]];
      }
    }
    return new Result(predictors, gathered);
  }

  private boolean hasGramScores(WorkingSet set, RowLoss loss) {
    double size = 1;
    for (int i = 0; i < set.size(); i++) {
      size += Math.abs(set.coefficients[i]);
    }
    return loss.isQuadratic()
        && matrix.gram() != null
        && size < MAX_CANCELLATION * Math.sqrt(loss.residualVariance());
  }

  private float[][] computeScores(RowLoss loss, WorkingSet set) {
    double[][] scanned = scannedScores.get(loss);
    if (scanned == null) {
      Objects.requireNonNull(matrix.gram()).computeScores(set, gramScores);
      return new float[][] {gramScores};
    }
    float[][] narrowed = new float[set.width][sums.length];
    for (int c = 0; c < set.width; c++) {
      RowLoops.narrow(scanned[c], narrowed[c]);
    }
    return narrowed;
  }

  private BitSet screen(RowLoss loss, WorkingSet set, float[][] scores, double minZScore) {
    BitSet selected = new BitSet();
    Gram gram = matrix.gram();
    int end = Math.min(matrix.blockEnd(set.node), design.firstColumn(design.graph().size()));
    int maxUnscreened = gram == null ? MAX_UNSCREENED_COLUMNS_WITHOUT_GRAM : MAX_UNSCREENED_COLUMNS;
    if (end - design.firstColumn(0) <= maxUnscreened || minZScore <= 0) {
      selected.set(0, design.variableOf(end - 1) + 1);
      return selected;
    }
    double variance =
        loss.residualVariance() * (gram != null && loss.isQuadratic() ? 1 : MIN_INFORMATION_RATIO);
    float threshold = computeThreshold(minZScore, set.width, variance);
    Arrays.fill(sums, ROUNDING_MARGIN * threshold);
    for (float[] component : scores) {
      RowLoops.addProduct(component, component, sums);
    }
    if (gram != null) {
      addExplainedVariances(gram, set, threshold);
    }
    int column = design.firstColumn(0);
    while ((column = RowLoops.findAtLeast(sums, column, end, threshold)) < end) {
      selected.set(design.variableOf(column++));
    }
    for (int variable : matrix.getMulticolumnVariables()) {
      int first = design.firstColumn(variable);
      int width = design.width(variable);
      float statistic = 0;
      float total = 0;
      for (int index = first; index < first + width; index++) {
        total += sums[index];
        for (float[] component : scores) {
          statistic += component[index] * component[index];
        }
      }
      // The trace bounds the largest eigenvalue of the explained covariance.
      float trace = Math.max(0, total - statistic) / threshold;
      float groupThreshold = computeThreshold(minZScore, set.width * width, variance);
      selected.set(variable, first < end && statistic >= groupThreshold * (1 - trace));
    }
    return selected;
  }

  /** The squared score at which n ln(RSS₀ / RSS₁) has the z-score, at an information of 1. */
  private float computeThreshold(double zScore, int degreesOfFreedom, double residualVariance) {
    double statistic = ChiSquare.toStatistic(zScore, degreesOfFreedom);
    return (float) (-Math.expm1(-statistic / design.sampleSize()) * residualVariance);
  }

  private void addExplainedVariances(Gram gram, WorkingSet set, float threshold) {
    int[] columns = Arrays.copyOf(set.columns, set.slots);
    double[][] diagonal = new double[set.slots][set.slots];
    for (int slot = 0; slot < set.slots; slot++) {
      diagonal[slot][slot] = Math.sqrt(threshold);
    }
    double[][] inverseRoot =
        new RegularizedCholesky(gram.entries(columns, columns, set.slots)).whitenColumns(diagonal);
    float[] scales = new float[set.slots];
    // The constant, in slot 0, explains nothing of a centered column.
    for (int slot = 1; slot < set.slots; slot++) {
      RowLoops.narrow(inverseRoot[slot], scales);
      scales[0] = 0;
      Arrays.fill(buffer, 0);
      gram.addCombination(set, scales, buffer);
      RowLoops.addProduct(buffer, buffer, sums);
    }
  }
}
