package org.bdmrf.inference.pointer;

/**
 * A mixture of regressions at its maximum.
 *
 * @param likelihood evaluated at the parameters
 */
record MixtureFit(
    MixtureStructure structure,
    MixtureParameters parameters,
    double logLikelihood,
    MixtureLikelihood likelihood) {
  /** By row, a branch's probability given the child. */
  double[] getPosteriors(int branch) {
    return likelihood.posteriors[structure.branches().indexOf(branch)];
  }
}
