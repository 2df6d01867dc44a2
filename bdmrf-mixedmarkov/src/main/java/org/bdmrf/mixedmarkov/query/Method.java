package org.bdmrf.mixedmarkov.query;

/** How a query is answered. */
public enum Method {
  /** Exactly where that fits the time limit, and otherwise as by {@link #ANYTIME}. */
  AUTOMATIC,
  /** By a junction tree, with cutset conditioning where memory is short. */
  EXACT,
  /** By weighted mini-buckets with importance sampling or search, until the time limit. */
  ANYTIME,
  /** By loopy belief propagation, which is fast and has no error estimate. */
  BP,
  /** By Gibbs sampling; for the partition function, with annealed importance weights. */
  GIBBS,
  /** By iterated conditional modes, which finds a local mode. */
  ICM,
  /** By simulated annealing for the mode, or annealed importance sampling for the partition. */
  ANNEAL
}
