package org.bdmrf.inference.solver;

import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.Kernels;
import org.bdmrf.numerics.Vectors;

/** Minimizes the penalized quadratic model of a loss on its working set, a group at a time. */
final class CoordinateDescent {
  private static final int MAX_ACTIVE_SET_STEPS = 10;

  /** Keeps steps finite where every fitted probability is 0 or 1. */
  private static final double MIN_CURVATURE = 1e-12;

  /** A move of less than this fraction of the tolerance is not worth its pass over the scores. */
  private static final double NEGLIGIBLE = 0.4;

  /** The accepted violation of the optimality conditions, as a multiple of the tolerance. */
  static final double VIOLATION_RATIO = 3;

  private final WorkingSet set;
  private final GroupPenalty penalty;
  private final Kernels kernels;

  /** The model's scores at the set's coefficients. */
  float[] scores = new float[0];

  /** For each group, a bound on the largest eigenvalue of its block of the Hessian. */
  private double[] curvatures = new double[0];

  private double[] inverseCurvatures = new double[0];

  CoordinateDescent(WorkingSet set, GroupPenalty penalty, Kernels kernels) {
    this.set = set;
    this.penalty = penalty;
    this.kernels = kernels;
  }

  /** Centers the model at the set's coefficients, scores and Hessian. */
  void start() {
    if (scores.length != Design.padded(set.size())) {
      scores = new float[Design.padded(set.size())];
      curvatures = new double[scores.length];
      inverseCurvatures = new double[scores.length];
    }
    for (int i = 0; i < set.size(); i++) {
      scores[i] = (float) set.scores[i];
    }
    for (int group = 0; group < set.groups; group++) {
      curvatures[group] = computeMaxRowSum(set.starts[group], set.starts[group + 1]);
      inverseCurvatures[group] = 1 / curvatures[group];
    }
  }

  /**
   * Sweeps until no group's update changes its own score by more than the tolerance, and the model
   * meets its optimality conditions. The first does not imply the second: the updates of k nearly
   * collinear columns add up, and change each score by k times the tolerance.
   */
  void minimize(double tolerance) {
    // An active-set step costs about as much as this many sweeps.
    int sweepsPerStep = 8 + set.size() / 4;
    for (int sweeps = 1; sweeps <= MAX_ACTIVE_SET_STEPS * sweepsPerStep; sweeps++) {
      if (sweep(tolerance * NEGLIGIBLE) <= tolerance && isOptimal(VIOLATION_RATIO * tolerance)) {
        return;
      }
      if (sweeps % sweepsPerStep == 0) {
        minimizeOnActiveSet();
      }
    }
  }

  private boolean isOptimal(double tolerance) {
    double[] modelScores = new double[set.size()];
    for (int i = 0; i < modelScores.length; i++) {
      modelScores[i] = scores[i];
    }
    return penalty.isOptimal(modelScores, tolerance);
  }

  /**
   * Repeats the step until no coefficient blocks it. A sweep in between would reactivate the
   * coefficient that was just set to zero, and the next step would be blocked again.
   */
  private void minimizeOnActiveSet() {
    ActiveSetStep.Result step;
    do {
      step = new ActiveSetStep(set, penalty, scores).compute();
      setCoefficients(step.coefficients());
    } while (step.blocked());
  }

  void shiftScores(double[] shifts, double scale) {
    for (int i = 0; i < shifts.length; i++) {
      scores[i] += (float) (scale * shifts[i]);
    }
  }

  /** Sets all coefficients. */
  void setCoefficients(double[] destination) {
    int[] indexes = new int[destination.length];
    float[] decreases = new float[destination.length];
    for (int i = 0; i < destination.length; i++) {
      indexes[i] = i;
      decreases[i] = (float) (set.coefficients[i] - destination[i]);
      set.coefficients[i] = destination[i];
    }
    kernels.addCombination(set.hessian, indexes, decreases, decreases.length, scores);
  }

  /** Sets one coefficient, and returns how far it moved. */
  private double setCoefficient(int index, double value) {
    double change = value - set.coefficients[index];
    if (change != 0) {
      set.coefficients[index] = value;
      kernels.addScaled(set.hessian[index], (float) -change, scores);
    }
    return Math.abs(change);
  }

  /** The newest groups go first, since the other groups must adjust to their entry. */
  private double sweep(double negligible) {
    double largest = 0;
    for (int group = set.groups - 1; group >= 0; group--) {
      int start = set.starts[group];
      int end = set.starts[group + 1];
      double moved =
          end == start + 1
              ? updateScalar(group, start, negligible)
              : updateBlock(group, start, end);
      if (moved * curvatures[group] > largest) {
        largest = moved * curvatures[group];
      }
    }
    return largest;
  }

  private double updateScalar(int group, int index, double negligible) {
    double partialScore = scores[index] + curvatures[group] * set.coefficients[index];
    double excess = Math.abs(partialScore) - penalty.thresholds[group];
    double value = excess > 0 ? Math.copySign(excess, partialScore) * inverseCurvatures[group] : 0;
    boolean allowed = value >= penalty.lowerBounds[group] && value <= penalty.upperBounds[group];
    value = allowed ? value : 0;
    boolean skipped =
        value * set.coefficients[index] > 0
            && Math.abs(value - set.coefficients[index]) * curvatures[group] < negligible;
    return skipped ? 0 : setCoefficient(index, value);
  }

  /** One proximal gradient step, which is exact for a Gaussian node: its blocks are orthonormal. */
  private double updateBlock(int group, int start, int end) {
    double[] partialScores = new double[end - start];
    for (int i = start; i < end; i++) {
      partialScores[i - start] = scores[i] + curvatures[group] * set.coefficients[i];
    }
    penalty.project(group, partialScores, 0);
    double norm = Vectors.norm(partialScores);
    double excess = norm - penalty.thresholds[group];
    double scale = excess > 0 ? excess / norm * inverseCurvatures[group] : 0;
    double largest = 0;
    for (int i = start; i < end; i++) {
      largest = Math.max(largest, setCoefficient(i, scale * partialScores[i - start]));
    }
    return largest;
  }

  private double computeMaxRowSum(int start, int end) {
    double largest = MIN_CURVATURE;
    for (int i = start; i < end; i++) {
      double sum = 0;
      for (int j = start; j < end; j++) {
        sum += Math.abs(set.hessian[i][j]);
      }
      largest = sum > largest ? sum : largest;
    }
    return largest;
  }
}
