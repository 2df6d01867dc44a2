package org.bdmrf.inference.solver;

import org.bdmrf.estimation.Design;
import org.bdmrf.numerics.Kernels;

/** Least squares from the shared correlations, so that nothing costs a pass over the rows. */
final class GramLoss implements NodeLoss {
  private final Gram gram;
  private final Kernels kernels;

  GramLoss(DesignOperator matrix, Gram gram) {
    this.gram = gram;
    kernels = matrix.kernels();
  }

  @Override
  public double evaluate(WorkingSet set) {
    extendHessian(set);
    int[] slots = new int[set.slots];
    float[] coefficients = new float[set.slots];
    for (int slot = 0; slot < set.slots; slot++) {
      slots[slot] = slot;
      coefficients[slot] = (float) set.coefficients[slot];
    }
    float[] fitted = new float[Design.padded(set.slots)];
    kernels.addCombination(set.hessian, slots, coefficients, set.slots, fitted);
    float[] marginal = set.nodeGramRow;
    double loss = 0;
    for (int slot = 0; slot < set.slots; slot++) {
      double correlation = marginal[set.columns[slot]];
      set.scores[slot] = correlation - fitted[slot];
      loss -= set.coefficients[slot] * (correlation + set.scores[slot]) / 2;
    }
    return loss;
  }

  @Override
  public double anchor(WorkingSet set) {
    return evaluate(set);
  }

  @Override
  public double start(WorkingSet set) {
    return evaluate(set);
  }

  @Override
  public void extendHessian(WorkingSet set) {
    gram.extendHessian(set, 1);
  }

  @Override
  public boolean isQuadratic() {
    return true;
  }

  /** Writes the score of each of the design's first columns. */
  void scan(WorkingSet set, float[] scores) {
    gram.computeScores(set, scores);
  }
}
