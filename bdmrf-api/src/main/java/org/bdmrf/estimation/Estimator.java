package org.bdmrf.estimation;

import java.io.Serializable;
import org.bdmrf.plugin.Plugin;

/**
 * A way to solve each node's penalized problem. Selection, resampling and the joint model are built
 * on top, so they work with any estimator.
 */
public interface Estimator extends Plugin, Serializable {
  /** Does the work that all nodes share. */
  PathSolver prepare(Design design);
}
