package org.bdmrf.family;

/**
 * A scalar family of a few values, each with a base measure of its own. A fit may adjust those so
 * that the joint model has the data's marginal distribution, in place of shrinking the edges.
 */
public interface ReweightableFamily extends ScalarFamily {
  /** False where the user gave the base measure, or where the values are too many or only two. */
  boolean isReweightable();

  /**
   * The family with the same name, values and statistic, and another base measure.
   *
   * @param logFactors what to add to the log base measure of each value, in ascending order
   */
  ScalarFamily reweight(double[] logFactors);
}
