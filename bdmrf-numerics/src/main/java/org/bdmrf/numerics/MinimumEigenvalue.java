package org.bdmrf.numerics;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * The minimum eigenvalue of a matrix with a positive diagonal, once that is scaled to ones, by
 * Lanczos's method.
 *
 * @param estimate never below the truth, and in practice far closer to it than the error says
 * @param error how far below the estimate the truth can lie, but for a chance of 1e-12 over the
 *     starting vector, by Kuczyński and Woźniakowski's bound of 1992
 */
public record MinimumEigenvalue(double estimate, double error) {
  private static final int INITIAL_STEPS = 64;
  private static final int MAX_STEPS = 4096;
  private static final double LOG_ODDS = Math.log(1.648e12);

  /** Runs until the sign is certain, or the steps run out. */
  public static MinimumEigenvalue of(SparseSymmetric matrix) {
    Lanczos lanczos = new Lanczos(matrix.withUnitDiagonal());
    for (int steps = INITIAL_STEPS; ; steps *= 2) {
      boolean exhausted = !lanczos.advanceTo(steps);
      double minimum = lanczos.findEigenvalue(1);
      double width = 1.1 * (lanczos.findEigenvalue(lanczos.steps) - minimum);
      double root = (LOG_ODDS + Math.log(matrix.size()) / 2) / (2 * steps - 1);
      MinimumEigenvalue found =
          new MinimumEigenvalue(minimum, exhausted ? 1e-10 : width * root * root);
      boolean provenNegative = minimum < 0 && steps >= 4 * INITIAL_STEPS;
      if (exhausted || provenNegative || found.isSurelyPositive() || steps >= MAX_STEPS) {
        return found;
      }
    }
  }

  public boolean isSurelyPositive() {
    return estimate > error;
  }

  /** The recurrence, and the tridiagonal matrix that it builds. */
  private static final class Lanczos {
    private final SparseSymmetric matrix;
    private final double[] alpha = new double[MAX_STEPS];
    private final double[] beta = new double[MAX_STEPS + 1];
    private double[] previous;
    private double[] current;
    private int steps;

    Lanczos(SparseSymmetric matrix) {
      this.matrix = matrix;
      previous = new double[matrix.size()];
      current = new double[matrix.size()];
      RandomGenerator random = new SplittableRandom(0);
      for (int i = 0; i < current.length; i++) {
        current[i] = random.nextGaussian();
      }
      normalize(current);
    }

    /** Returns false once the vectors span all that they can, and the eigenvalues are exact. */
    boolean advanceTo(int target) {
      while (steps < target) {
        double[] next = previous;
        for (int i = 0; i < next.length; i++) {
          next[i] *= -beta[steps];
        }
        matrix.addProduct(current, next);
        alpha[steps] = Vectors.dot(next, current);
        for (int i = 0; i < next.length; i++) {
          next[i] -= alpha[steps] * current[i];
        }
        beta[++steps] = normalize(next);
        previous = current;
        current = next;
        if (!(beta[steps] > 1e-12)) {
          return false;
        }
      }
      return true;
    }

    /** The tridiagonal matrix's eigenvalue of a rank, counted from 1, by bisection. */
    double findEigenvalue(int rank) {
      double high = 0;
      for (int i = 0; i < steps; i++) {
        high = Math.max(high, Math.abs(alpha[i]) + beta[i] + beta[i + 1]);
      }
      double low = -high;
      for (int halving = 0; halving < 60; halving++) {
        double middle = (low + high) / 2;
        if (countBelow(middle) >= rank) {
          high = middle;
        } else {
          low = middle;
        }
      }
      return high;
    }

    /** Sturm's count: the negative pivots of the shifted matrix. */
    private int countBelow(double shift) {
      int count = 0;
      double pivot = 1;
      for (int i = 0; i < steps; i++) {
        pivot = alpha[i] - shift - beta[i] * beta[i] / pivot;
        count += pivot < 0 ? 1 : 0;
      }
      return count;
    }

    private static double normalize(double[] vector) {
      double length = Vectors.norm(vector);
      for (int i = 0; i < vector.length; i++) {
        vector[i] /= length;
      }
      return length;
    }
  }
}
