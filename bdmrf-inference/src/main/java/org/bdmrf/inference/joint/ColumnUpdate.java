package org.bdmrf.inference.joint;

import java.util.random.RandomGenerator;

/** A Markov transition of some variables, which many chains take at once. */
@FunctionalInterface
interface ColumnUpdate {
  /** Returns an action that updates every chain on each run, under the parameters at that time. */
  Runnable open(StateColumns chains, RandomGenerator random);
}
