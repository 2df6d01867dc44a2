package org.bdmrf.inference.specification;

/** What becomes of a column. */
public enum Role {
  VARIABLE,
  COVARIATE,
  /** A covariate that is the logarithm of an exposure. */
  OFFSET,
  WEIGHTS,
  FREQUENCIES,
  /** The time or the event of a censored outcome. The decision on the time has the variable. */
  SURVIVAL,
  LEFT_OUT,
  /** The column is to be used, but is invalid. */
  PROBLEM
}
