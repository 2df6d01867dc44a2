package org.bdmrf.numerics;

import java.util.ArrayList;
import java.util.List;

/** Grows by modified Gram-Schmidt. */
public final class OrthonormalBasis {
  /** A residual below this fraction of its vector's norm is rounding error. */
  private static final double TOLERANCE = 1e-6;

  private final List<double[]> vectors = new ArrayList<>();

  /** An empty basis. */
  public OrthonormalBasis() {}

  public List<double[]> vectors() {
    return vectors;
  }

  /** Returns false, and adds nothing, if the vector is in the span already. */
  public boolean add(double[] vector) {
    double[] residual = vector.clone();
    double removedSquares = removeProjection(residual);
    double squares = Vectors.dot(residual, residual);
    boolean independent = squares > TOLERANCE * TOLERANCE * (squares + removedSquares);
    if (independent) {
      BatchMath.scale(1 / Math.sqrt(squares), residual, residual);
      vectors.add(residual);
    }
    return independent;
  }

  /** Returns the squared norm of the projection. */
  public double removeProjection(double[] target) {
    double squares = 0;
    for (double[] vector : vectors) {
      double coefficient = Vectors.dot(vector, target);
      Vectors.addScaled(vector, -coefficient, target);
      squares += coefficient * coefficient;
    }
    return squares;
  }

  /** Scales a vector to norm 1, unless it is 0, and returns its former norm. */
  public static double normalize(double[] vector) {
    double norm = Vectors.norm(vector);
    if (norm > 0) {
      BatchMath.scale(1 / norm, vector, vector);
    }
    return norm;
  }
}
