package org.bdmrf.inference.settings;

/** What a fit does with rows that the rest of the table makes implausible. */
public enum OutlierPolicy {
  /** Down-weights and lists outlying rows and straight-lining respondents. */
  AUTO,
  /** Leaves every row's weight as it is. */
  KEEP
}
