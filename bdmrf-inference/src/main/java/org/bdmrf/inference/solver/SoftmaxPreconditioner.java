package org.bdmrf.inference.solver;

import java.util.function.UnaryOperator;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * An approximate inverse Hessian for a node of many levels. A row's covariance is diag(p) - p pᵀ,
 * which many levels make nearly diagonal. So in each level's own coefficients the Hessian is nearly
 * block diagonal, at a cost that is linear in the levels.
 */
final class SoftmaxPreconditioner implements UnaryOperator<double[]> {
  /** As a fraction of a level's frequency. It bounds the step of a level that no row predicts. */
  private static final double MIN_CURVATURE = 1e-3;

  private final WorkingSet set;
  private final RowLoss loss;
  private final double[] ridges;

  /** By component and level: the basis times the covariance of the indicators, which inverts it. */
  private final double[][] dualBasis;

  private final RegularizedCholesky[] blocks;

  SoftmaxPreconditioner(WorkingSet set, RowLoss loss, double[] ridges) {
    this.set = set;
    this.loss = loss;
    this.ridges = ridges;
    double[] frequencies = loss.response().mean();
    blocks = new RegularizedCholesky[frequencies.length];
    dualBasis = new double[set.width][frequencies.length];
    for (int c = 0; c < set.width; c++) {
      // A basis function has any mean, since a constant added to every eta changes nothing.
      double[] basis = loss.response().basis()[c];
      RowLoops.addProduct(basis, frequencies, dualBasis[c]);
      Vectors.addScaled(frequencies, -Vectors.dot(basis, frequencies), dualBasis[c]);
    }
    update();
  }

  /** Recomputes the blocks at the loss's anchor. */
  void update() {
    double[][] derivatives = loss.curvature().computeLevelDerivatives(set);
    for (int level = 0; level < blocks.length; level++) {
      double[][] block = new double[set.slots][];
      for (int slot = 0; slot < set.slots; slot++) {
        block[slot] = new double[slot + 1];
        System.arraycopy(derivatives[level], RowCurvature.pair(slot, 0), block[slot], 0, slot + 1);
        block[slot][slot] +=
            (ridges[slot * set.width] + MIN_CURVATURE) * loss.response().mean()[level];
      }
      blocks[level] = new RegularizedCholesky(block);
    }
  }

  @Override
  public double[] apply(double[] scores) {
    double[][] byLevel = new double[set.slots][blocks.length];
    for (int i = 0; i < scores.length; i++) {
      Vectors.addScaled(dualBasis[i % set.width], scores[i], byLevel[i / set.width]);
    }
    double[] levelScores = new double[set.slots];
    for (int level = 0; level < blocks.length; level++) {
      for (int slot = 0; slot < set.slots; slot++) {
        levelScores[slot] = byLevel[slot][level];
      }
      double[] levelStep = blocks[level].solve(levelScores);
      for (int slot = 0; slot < set.slots; slot++) {
        byLevel[slot][level] = levelStep[slot];
      }
    }
    double[] step = new double[scores.length];
    for (int i = 0; i < step.length; i++) {
      step[i] = Vectors.dot(dualBasis[i % set.width], byLevel[i / set.width]);
    }
    return step;
  }
}
