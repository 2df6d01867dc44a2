package org.bdmrf.numerics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The limited-memory BFGS approximation of an inverse Hessian (Nocedal, 1980). */
public final class LbfgsInverseHessian {
  private static final int MAX_CORRECTIONS = 30;

  /** The curvature is step · gradientChange. */
  private record Correction(double[] step, double[] gradientChange, double curvature) {}

  private final UnaryOperator<double[]> preconditioner;
  private final List<Correction> corrections = new ArrayList<>();
  private double scale = 1;

  /** The preconditioner returns a vector's product with the initial approximation. */
  public LbfgsInverseHessian(UnaryOperator<double[]> preconditioner) {
    this.preconditioner = preconditioner;
  }

  /** Adds a correction pair. One without positive curvature restarts the approximation. */
  public void update(double[] step, double[] gradientChange) {
    double curvature = Vectors.dot(step, gradientChange);
    if (!(curvature > 0)) {
      corrections.clear();
      scale = 1;
      return;
    }
    scale = curvature / Vectors.dot(gradientChange, preconditioner.apply(gradientChange));
    corrections.add(new Correction(step, gradientChange, curvature));
    if (corrections.size() > MAX_CORRECTIONS) {
      corrections.removeFirst();
    }
  }

  /** The product with a vector, by the two-loop recursion. */
  public double[] multiply(double[] vector) {
    double[] remainder = vector.clone();
    double[] alphas = new double[corrections.size()];
    for (int i = alphas.length - 1; i >= 0; i--) {
      Correction pair = corrections.get(i);
      alphas[i] = Vectors.dot(pair.step, remainder) / pair.curvature;
      Vectors.addScaled(pair.gradientChange, -alphas[i], remainder);
    }
    double[] product = new double[vector.length];
    Vectors.addScaled(preconditioner.apply(remainder), scale, product);
    for (int i = 0; i < alphas.length; i++) {
      Correction pair = corrections.get(i);
      double beta = Vectors.dot(pair.gradientChange, product) / pair.curvature;
      Vectors.addScaled(pair.step, alphas[i] - beta, product);
    }
    return product;
  }
}
