package org.bdmrf.numerics;

import java.util.Arrays;

/** Maximizes a smooth log likelihood by L-BFGS with a backtracking line search. */
public final class LbfgsMaximizer {
  /** Armijo's constant, as in Nocedal and Wright, Numerical Optimization, section 3.1. */
  private static final double SUFFICIENT_INCREASE = 1e-4;

  private static final double MIN_STEP_LENGTH = 1e-10;

  /** Increases in log likelihood below this have no statistical meaning. */
  private static final double TOLERANCE = 1e-5;

  /** The number of consecutive steps below the tolerance that counts as convergence. */
  private static final int CONVERGED_STEP_COUNT = 5;

  private final Objective objective;
  private final double[] scales;
  private final double tolerance;

  /** A differentiable function. */
  @FunctionalInterface
  public interface Objective {
    /** Returns the value, and overwrites the gradient. */
    double evaluate(double[] point, double[] gradient);
  }

  /** The last iterate, and the objective's value there. */
  public record Maximum(double[] point, double value, boolean converged) {}

  /** The scales estimate the inverse curvature along each coordinate. */
  public LbfgsMaximizer(Objective objective, double[] scales) {
    this(objective, scales, TOLERANCE);
  }

  /** The tolerance is the increase below which a step counts toward convergence. */
  public LbfgsMaximizer(Objective objective, double[] scales, double tolerance) {
    this.tolerance = tolerance;
    this.objective = objective;
    this.scales = scales;
  }

  public Maximum maximize(double[] start, int maxIterations) {
    LbfgsInverseHessian inverseHessian = new LbfgsInverseHessian(this::precondition);
    double[] point = start;
    double[] gradient = new double[point.length];
    double value = objective.evaluate(point, gradient);
    int smallStepCount = 0;
    for (int i = 0; i < maxIterations && smallStepCount < CONVERGED_STEP_COUNT; i++) {
      double[] direction = inverseHessian.multiply(gradient);
      double slope = Vectors.dot(gradient, direction);
      double[] nextGradient = new double[point.length];
      double[] next;
      double increase;
      double length = 2;
      do {
        length /= 2;
        if (length < MIN_STEP_LENGTH) {
          return new Maximum(point, value, true);
        }
        next = point.clone();
        Vectors.addScaled(direction, length, next);
        increase = objective.evaluate(next, nextGradient) - value;
      } while (!(increase >= SUFFICIENT_INCREASE * length * slope));
      inverseHessian.update(
          Vectors.subtract(next, point), Vectors.subtract(gradient, nextGradient));
      smallStepCount = increase < tolerance ? smallStepCount + 1 : 0;
      point = next;
      gradient = nextGradient;
      value += increase;
    }
    return new Maximum(point, value, smallStepCount >= CONVERGED_STEP_COUNT);
  }

  private double[] precondition(double[] vector) {
    double[] scaled = new double[vector.length];
    Arrays.setAll(scaled, i -> scales[i] * vector[i]);
    return scaled;
  }
}
