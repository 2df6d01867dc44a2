package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.BitSet;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;

/**
 * The few predictors on which a node is being solved, with their coefficients and the loss's
 * derivatives there. Predictors form groups, of which the first is the intercept. Parameter slot ×
 * width + component belongs to the design column in that slot.
 */
final class WorkingSet {
  private static final int INITIAL_SLOTS = 16;

  final Design design;
  final int node;
  final int width;
  private final BitSet members = new BitSet();

  int groups;
  int[] predictors = new int[INITIAL_SLOTS];

  /** Each group's first parameter, and last the number of parameters. */
  int[] starts = new int[INITIAL_SLOTS + 1];

  /** The predictors in ascending order, and the group of each. */
  private int[] ascending = new int[INITIAL_SLOTS];

  private int[] groupsByPredictor = new int[INITIAL_SLOTS];

  int slots;
  int[] columns = new int[INITIAL_SLOTS];
  double[] coefficients;

  /** Minus the gradient of the loss. */
  double[] scores;

  /**
   * Second derivatives of the loss, near the coefficients, among the first curvedSlots slots. A new
   * set may be given a used one as its buffer.
   */
  float[][] hessian = new float[0][];

  int hessianSlots;
  private int reserved;

  /** The Gram matrix's rows for the first slots, as far as {@link Gram} has fetched them. */
  float[][] gramRows = {};

  /** The Gram matrix's row for a quadratic node's own column, which is fetched with those. */
  float[] nodeGramRow = {};

  /** The intercept alone. */
  WorkingSet(Design design, int node) {
    this.design = design;
    this.node = node;
    width = design.width(node);
    coefficients = new double[INITIAL_SLOTS * width];
    scores = new double[INITIAL_SLOTS * width];
    append(-1, Design.CONSTANT, 1);
  }

  /** The given predictors, at a fit's coefficients as far as it has them. */
  static WorkingSet of(Design design, int[] predictors, NodeFit start) {
    WorkingSet set = new WorkingSet(design, start.node());
    System.arraycopy(start.coefficients(), 0, set.coefficients, 0, set.width);
    int[] starts = start.starts(design);
    for (int predictor : predictors) {
      int first = set.size();
      set.add(predictor);
      int known = Arrays.binarySearch(start.predictors(), predictor);
      if (known >= 0) {
        System.arraycopy(
            start.coefficients(), starts[known], set.coefficients, first, set.size() - first);
      }
    }
    return set;
  }

  /** A copy without one group, with the scores that the Hessian then predicts. */
  WorkingSet without(int dropped) {
    WorkingSet rest = new WorkingSet(design, node);
    for (int group = 1; group < groups; group++) {
      if (group != dropped) {
        rest.add(predictors[group]);
      }
    }
    rest.reserveHessian();
    int removedStart = starts[dropped];
    int length = size() - rest.size();
    for (int i = 0; i < rest.size(); i++) {
      int old = i < removedStart ? i : i + length;
      rest.coefficients[i] = coefficients[old];
      rest.scores[i] = scores[old];
      for (int j = removedStart; j < removedStart + length; j++) {
        rest.scores[i] += hessian[old][j] * coefficients[j];
      }
      System.arraycopy(hessian[old], 0, rest.hessian[i], 0, removedStart);
      System.arraycopy(
          hessian[old],
          removedStart + length,
          rest.hessian[i],
          removedStart,
          rest.size() - removedStart);
    }
    return rest;
  }

  /** The number of parameters. */
  int size() {
    return slots * width;
  }

  void addToCoefficients(double[] step) {
    for (int i = 0; i < step.length; i++) {
      coefficients[i] += step[i];
    }
  }

  boolean contains(int predictor) {
    return members.get(predictor);
  }

  void add(int predictor) {
    members.set(predictor);
    append(predictor, design.firstColumn(predictor), design.width(predictor));
  }

  /** Makes the Hessian large enough for every slot. */
  void reserveHessian() {
    if (hessian.length < size()) {
      int capacity = Design.padded(size() + size() / 2);
      hessian = Arrays.copyOf(hessian, capacity);
      for (int i = 0; i < reserved; i++) {
        hessian[i] = Arrays.copyOf(hessian[i], capacity);
      }
    }
    for (; reserved < size(); reserved++) {
      if (hessian[reserved] == null || hessian[reserved].length < hessian.length) {
        hessian[reserved] = new float[hessian.length];
      } else {
        Arrays.fill(hessian[reserved], 0);
      }
    }
  }

  /** A copy of the groups that are not zero. */
  NodeFit toFit(double loss, boolean converged) {
    int[] active = new int[groups];
    double[] values = new double[size()];
    System.arraycopy(coefficients, 0, values, 0, width);
    int count = 0;
    int filled = width;
    for (int rank = 1; rank < groups; rank++) {
      int group = groupsByPredictor[rank];
      if (!isZero(group)) {
        active[count++] = predictors[group];
        for (int i = starts[group]; i < starts[group + 1]; i++) {
          values[filled++] = coefficients[i];
        }
      }
    }
    return new NodeFit(
        node, Arrays.copyOf(active, count), Arrays.copyOf(values, filled), loss, converged);
  }

  private boolean isZero(int group) {
    for (int i = starts[group]; i < starts[group + 1]; i++) {
      if (coefficients[i] != 0) {
        return false;
      }
    }
    return true;
  }

  private void append(int predictor, int firstColumn, int columnCount) {
    if (slots + columnCount > columns.length) {
      grow(2 * (slots + columnCount));
    }
    for (int column = 0; column < columnCount; column++) {
      columns[slots++] = firstColumn + column;
    }
    int rank = -1 - Arrays.binarySearch(ascending, 0, groups, predictor);
    System.arraycopy(ascending, rank, ascending, rank + 1, groups - rank);
    System.arraycopy(groupsByPredictor, rank, groupsByPredictor, rank + 1, groups - rank);
    ascending[rank] = predictor;
    groupsByPredictor[rank] = groups;
    predictors[groups++] = predictor;
    starts[groups] = size();
  }

  private void grow(int capacity) {
    predictors = Arrays.copyOf(predictors, capacity);
    starts = Arrays.copyOf(starts, capacity + 1);
    ascending = Arrays.copyOf(ascending, capacity);
    groupsByPredictor = Arrays.copyOf(groupsByPredictor, capacity);
    columns = Arrays.copyOf(columns, capacity);
    coefficients = Arrays.copyOf(coefficients, capacity * width);
    scores = Arrays.copyOf(scores, capacity * width);
  }
}
