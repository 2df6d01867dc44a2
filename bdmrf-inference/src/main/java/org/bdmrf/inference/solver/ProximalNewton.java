package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.numerics.Kernels;

/**
 * Solves a node's penalized problem on its working set. The Hessian is kept from one penalty to the
 * next, gets a BFGS update at each step, and is recomputed only when convergence slows; scores are
 * always exact, so the solution is too.
 */
final class ProximalNewton {
  private static final int MAX_ITERATIONS = 100;

  /** Steps that improve neither the objective nor the violation, after which the solver stops. */
  private static final int MAX_STALLS = 6;

  /** The distance from the optimality conditions that counts as solved, in the data's units. */
  private static final double TOLERANCE = 4.5e-5;

  /** The minimum tolerance that float columns can meet. */
  private static final double MIN_TOLERANCE = 1e-6;

  /**
   * The fraction of the violation that remains after a step with an accurate and an inaccurate
   * Hessian.
   */
  private static final double FAST_CONTRACTION = 0.1;

  private static final double SLOW_CONTRACTION = 0.7;

  /**
   * A new Hessian costs about one step for so many parameters; it is recomputed after as many slow
   * steps.
   */
  private static final int PARAMETERS_PER_STEP = 4;

  private final WorkingSet set;
  private final NodeLoss loss;
  private final GroupPenalty penalty;
  private final CoordinateDescent descent;
  private final SecantUpdate secant;
  private final double responseScale;
  private double value;

  /** The steps since the last Hessian that a recomputed one would have saved. */
  private int slowStepCount;

  /** The coefficients at the penalty before last. */
  private double[] previousCoefficients = new double[0];

  /** By how much the quadratic model missed the scores on the last move along the path. */
  private double[] modelErrors = new double[0];

  ProximalNewton(WorkingSet set, NodeLoss loss, Kernels kernels, double responseScale) {
    this.set = set;
    this.loss = loss;
    this.responseScale = responseScale;
    penalty = new GroupPenalty(set);
    descent = new CoordinateDescent(set, penalty, kernels);
    secant = new SecantUpdate(set, kernels);
    value = loss.start(set);
  }

  /** The loss at the set's coefficients. */
  double value() {
    return value;
  }

  /**
   * Moves along the path to the next penalty, expecting the last move to repeat itself: both its
   * direction and the model's error. That often leaves nothing for {@link #solve} to do.
   *
   * @param stepRatio this change of penalty over the last one
   */
  void predict(Penalty next, double stepRatio) {
    penalty.update(next);
    double[] from = Arrays.copyOf(set.coefficients, set.size());
    double[] before = previousCoefficients;
    previousCoefficients = from;
    if (penalty.isOptimal(set.scores, tolerance(next))) {
      return;
    }
    double objective = objective();

    startModel();
    descent.setCoefficients(extrapolate(before, from, stepRatio));
    modelErrors = Arrays.copyOf(modelErrors, from.length);
    descent.shiftScores(modelErrors, stepRatio);
    descent.minimize(tolerance(next) / 2);
    value = loss.evaluate(set);
    if (LineSearch.isNoWorse(objective(), objective)) {
      descent.shiftScores(modelErrors, -stepRatio);
      Arrays.setAll(modelErrors, i -> set.scores[i] - descent.scores[i]);
      updateHessian(from, tolerance(next));
    } else {
      revertStep(from);
    }
  }

  /** Returns whether the optimality conditions hold on the working set. */
  boolean solve(Penalty target) {
    penalty.update(target);
    double tolerance = tolerance(target);
    double violation = penalty.violation();
    double innerTolerance = tolerance / CoordinateDescent.VIOLATION_RATIO;
    int stalls = 0;
    for (int iteration = 0;
        iteration < MAX_ITERATIONS && stalls < MAX_STALLS && violation > tolerance;
        iteration++) {
      double objective = objective();
      double[] from = Arrays.copyOf(set.coefficients, set.size());
      startModel();
      descent.minimize(
          loss.isQuadratic() ? innerTolerance : Math.max(innerTolerance, violation / 100));
      if (secant.hasUpdated() && !LineSearch.isNoWorse(evaluateObjective(), objective)) {
        revertStep(from);
        continue;
      }
      boolean fullStep =
          secant.hasUpdated()
              || LineSearch.backtrack(set, from, objective, this::evaluateObjective) == 1;
      if (fullStep) {
        updateHessian(from, tolerance);
      }
      double remaining = penalty.violation();
      if (!loss.isQuadratic() && remaining > tolerance) {
        slowStepCount += remaining > FAST_CONTRACTION * violation ? 1 : 0;
        if (!fullStep
            || remaining > SLOW_CONTRACTION * violation
            || slowStepCount > set.size() / PARAMETERS_PER_STEP) {
          recomputeHessian();
        }
      }
      stalls += remaining > violation / 2 && LineSearch.isNoWorse(objective, objective()) ? 1 : 0;
      violation = remaining;
    }
    return violation <= tolerance;
  }

  /** Continues each coefficient's move, but not through zero. */
  private static double[] extrapolate(double[] before, double[] now, double stepRatio) {
    double[] extrapolated = Arrays.copyOf(before, now.length);
    for (int i = 0; i < extrapolated.length; i++) {
      double ahead = now[i] + stepRatio * (now[i] - extrapolated[i]);
      extrapolated[i] = ahead * now[i] > 0 ? ahead : 0;
    }
    return extrapolated;
  }

  private double tolerance(Penalty target) {
    double minPenalty = Math.min(target.lambda(), target.mu());
    return Math.max(
        MIN_TOLERANCE, Math.min(TOLERANCE / Math.max(1, responseScale), minPenalty / 200));
  }

  private void startModel() {
    loss.extendHessian(set);
    descent.start();
    if (!loss.isQuadratic()) {
      secant.start();
    }
  }

  private void updateHessian(double[] from, double tolerance) {
    if (!loss.isQuadratic()) {
      secant.apply(from, descent.scores, tolerance);
    }
  }

  /** Reverts a step that increased the objective. */
  private void revertStep(double[] from) {
    System.arraycopy(from, 0, set.coefficients, 0, from.length);
    secant.disableIfUpdated();
    recomputeHessian();
  }

  private void recomputeHessian() {
    secant.reset();
    Arrays.fill(modelErrors, 0);
    value = loss.anchor(set);
    slowStepCount = 0;
  }

  private double objective() {
    return value + penalty.value(set.coefficients);
  }

  private double evaluateObjective() {
    value = loss.evaluate(set);
    return objective();
  }
}
