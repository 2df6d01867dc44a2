package org.bdmrf.estimation;

import java.util.Arrays;
import org.bdmrf.family.Family;
import org.bdmrf.family.Signs;

/**
 * The blocks of coefficients, on a design's scale, under which the weight of each pair of
 * components has an allowed sign. Standardization mixes the components, so the limits form a
 * polyhedral cone. A block is laid out as in {@link NodeFit}: one row for each column of the
 * predictor.
 */
public final class SignCone {
  /** The step, relative to the block's largest entry, at which a projection has converged. */
  private static final double TOLERANCE = 1e-11;

  private static final int MAX_SWEEPS = 100_000;

  /** By the components of the predictor and of the node. */
  private final Signs[][] signs;

  /** For each such pair, the unit vector along which its weight grows; zero if it is constant. */
  private final double[][][] normals;

  SignCone(Design design, int node, int predictor) {
    Family nodeFamily = design.family(node);
    Family predictorFamily = design.family(predictor);
    boolean directed = design.candidates().isDirected(node, predictor);
    signs = new Signs[predictorFamily.dimension()][nodeFamily.dimension()];
    normals = new double[signs.length][nodeFamily.dimension()][];
    for (int k = 0; k < signs.length; k++) {
      for (int l = 0; l < signs[k].length; l++) {
        signs[k][l] = Signs.between(predictorFamily.tails(k), nodeFamily.tails(l), directed);
        normals[k][l] =
            computeNormal(design.scale(predictor).basis(), k, design.scale(node).basis(), l);
      }
    }
  }

  /**
   * Replaces the block that starts at an index by the nearest one in the cone. This is coordinate
   * ascent on the dual problem, known as Hildreth's method.
   */
  public void project(double[] coefficients, int start) {
    int end = start + normals[0][0].length;
    double tolerance =
        TOLERANCE * Arrays.stream(coefficients, start, end).map(Math::abs).max().orElse(0);
    double[][] multipliers = new double[signs.length][signs[0].length];
    double maxStep = Double.POSITIVE_INFINITY;
    for (int sweep = 0; sweep < MAX_SWEEPS && maxStep > tolerance; sweep++) {
      maxStep = 0;
      for (int k = 0; k < signs.length; k++) {
        for (int l = 0; l < signs[k].length; l++) {
          double[] normal = normals[k][l];
          double excess = multipliers[k][l];
          for (int i = start; i < end; i++) {
            excess += normal[i - start] * coefficients[i];
          }
          double step = (signs[k][l].allows(excess) ? 0 : excess) - multipliers[k][l];
          multipliers[k][l] += step;
          for (int i = start; i < end; i++) {
            coefficients[i] -= step * normal[i - start];
          }
          maxStep = Math.max(maxStep, Math.abs(step));
        }
      }
    }
  }

  /** The length of a block's projection over its own: 1 inside the cone, and 0 opposite it. */
  public double computeAllowedFraction(double[] block) {
    double[] projection = block.clone();
    project(projection, 0);
    double norm = computeNorm(block);
    return norm > 0 ? computeNorm(projection) / norm : 1;
  }

  /** Zeroes the weights, in the data's units, that rounding left with a forbidden sign. */
  public void clip(double[][] weights) {
    for (int k = 0; k < signs.length; k++) {
      for (int l = 0; l < signs[k].length; l++) {
        weights[k][l] = signs[k][l].allows(weights[k][l]) ? weights[k][l] : 0;
      }
    }
  }

  private static double computeNorm(double[] vector) {
    return Math.sqrt(Arrays.stream(vector).map(entry -> entry * entry).sum());
  }

  private static double[] computeNormal(double[][] rowBasis, int k, double[][] columnBasis, int l) {
    int width = columnBasis.length;
    double[] normal = new double[rowBasis.length * width];
    Arrays.setAll(normal, i -> rowBasis[i / width][k] * columnBasis[i % width][l]);
    double norm = computeNorm(normal);
    Arrays.setAll(normal, i -> norm > 0 ? normal[i] / norm : 0);
    return normal;
  }
}
