package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * A Newton step on the groups that are not zero, where the penalty is smooth. Coordinate descent
 * converges slowly on strongly correlated columns, and this step does not.
 */
final class ActiveSetStep {
  private static final int MAX_HALVINGS = 20;

  /** All coefficients after a step, and whether one of them reached zero and so ended it. */
  record Result(double[] coefficients, boolean blocked) {}

  private final WorkingSet set;
  private final GroupPenalty penalty;
  private final float[] scores;

  /** The parameters that may move, and the group of each. */
  private final int[] indexes;

  private final int[] groups;
  private final double[] norms;

  /** The scores are those of the quadratic model at the set's coefficients. */
  ActiveSetStep(WorkingSet set, GroupPenalty penalty, float[] scores) {
    this.set = set;
    this.penalty = penalty;
    this.scores = scores;
    norms = new double[set.groups];
    int[] active = new int[set.size()];
    groups = new int[set.size()];
    int count = 0;
    for (int group = 0; group < set.groups; group++) {
      norms[group] = Vectors.norm(set.coefficients, set.starts[group], set.starts[group + 1]);
      for (int i = set.starts[group];
          (group == 0 || norms[group] > 0) && i < set.starts[group + 1];
          i++) {
        groups[count] = group;
        active[count++] = i;
      }
    }
    indexes = Arrays.copyOf(active, count);
  }

  /** The step ends where the first coefficient reaches zero. */
  Result compute() {
    double[] step = computeDirection();
    double length = 1;
    int blocking = -1;
    for (int i = 0; i < indexes.length; i++) {
      double zeroCrossing = -set.coefficients[indexes[i]] / step[i];
      if (hasKinkAtZero(groups[i]) && zeroCrossing > 0 && zeroCrossing < length) {
        length = zeroCrossing;
        blocking = indexes[i];
      }
    }
    for (int halvings = 0; halvings < MAX_HALVINGS; halvings++, length /= 2) {
      double[] moved = Arrays.copyOf(set.coefficients, set.size());
      for (int i = 0; i < indexes.length; i++) {
        moved[indexes[i]] =
            halvings == 0 && indexes[i] == blocking ? 0 : moved[indexes[i]] + length * step[i];
      }
      for (int group = 1; group < set.groups; group++) {
        penalty.project(group, moved, set.starts[group]);
      }
      if (computeModelChange(moved) < 0) {
        return new Result(moved, halvings == 0 && blocking >= 0);
      }
    }
    return new Result(Arrays.copyOf(set.coefficients, set.size()), false);
  }

  /**
   * A group's penalty t ‖b‖ has the gradient t e and the Hessian t (I - e eᵀ) / ‖b‖, for e = b /
   * ‖b‖.
   */
  private double[] computeDirection() {
    double[][] hessian = new double[indexes.length][];
    double[] negativeGradient = new double[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      int group = groups[i];
      double penaltyCurvature =
          penalty.thresholds[group] == 0 ? 0 : penalty.thresholds[group] / norms[group];
      double coefficient = set.coefficients[indexes[i]];
      negativeGradient[i] = scores[indexes[i]] - penaltyCurvature * coefficient;
      hessian[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        hessian[i][j] = set.hessian[indexes[i]][indexes[j]];
        if (groups[j] == group && penaltyCurvature > 0) {
          double projection =
              coefficient / norms[group] * (set.coefficients[indexes[j]] / norms[group]);
          hessian[i][j] += penaltyCurvature * ((i == j ? 1 : 0) - projection);
        }
      }
    }
    return new RegularizedCholesky(hessian).solve(negativeGradient);
  }

  private boolean hasKinkAtZero(int group) {
    boolean limited = penalty.lowerBounds[group] == 0 || penalty.upperBounds[group] == 0;
    return set.starts[group + 1] == set.starts[group] + 1
        && (limited || penalty.thresholds[group] > 0);
  }

  private double computeModelChange(double[] moved) {
    double change = penalty.value(moved) - penalty.value(set.coefficients);
    for (int i : indexes) {
      double hessianProduct = 0;
      for (int j : indexes) {
        hessianProduct += set.hessian[i][j] * (moved[j] - set.coefficients[j]);
      }
      change += (moved[i] - set.coefficients[i]) * (hessianProduct / 2 - scores[i]);
    }
    return change;
  }
}
