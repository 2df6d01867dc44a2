package org.bdmrf.inference.settings;

/** Whether a link may be non-linear. */
public enum CurvePolicy {
  /**
   * Selection by false discovery rate also searches for curved links, in a fit without moderators.
   */
  AUTO,
  /** Every link is linear in the variables' statistics. */
  NONE
}
