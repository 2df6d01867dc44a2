package org.bdmrf.inference.solver;

/**
 * Tests of some predictors from the second-order expansion of a node's objective at one refit. An
 * {@code index} is a predictor's position among them.
 */
sealed interface QuadraticTests permits WaldTests, CandidateScoreTests {
  /** The objective without the predictor, less the objective with it. */
  double computeGain(int index);

  /** The fraction of the information in the predictor's first parameter that the others leave. */
  double computeTolerance(int index);

  /** One of the predictor's parameters, on a scale that keeps the direction of its effect. */
  double getDirection(int index, int parameter);

  /** The coefficients with the predictor, less those without it. */
  SparseCoefficients computeEffect(int index);

  /** The problem that differs from the refit's by the predictor, with approximate derivatives. */
  WorkingSet createAlternative(int index);
}
