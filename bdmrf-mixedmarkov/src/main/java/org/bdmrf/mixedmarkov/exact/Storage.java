package org.bdmrf.mixedmarkov.exact;

/** What an exact query keeps in memory. */
public enum Storage {
  /** The messages that are not yet used: enough for the partition function. */
  PENDING_MESSAGES,
  /** Every message: enough for modes and draws. */
  ALL_MESSAGES,
  /** Every message and its probabilities: for marginals. */
  PROBABILITIES
}
