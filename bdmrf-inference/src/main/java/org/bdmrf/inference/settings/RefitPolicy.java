package org.bdmrf.inference.settings;

/** How the network of a bootstrap sample, a subsample or a permuted group is estimated. */
public enum RefitPolicy {
  /**
   * By one Newton step from the whole table's fit where the table allows it, and otherwise fully.
   */
  AUTO,
  /** Always by a full refit. */
  FULL
}
