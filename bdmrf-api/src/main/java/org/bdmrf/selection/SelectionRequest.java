package org.bdmrf.selection;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * The data and services that a {@link GraphSelector} works from. Only bdmrf implements it, and
 * later releases may add methods. A selector may pass it on to another selector.
 */
public interface SelectionRequest {
  /** The standardized columns, with missing values imputed. Variables are known by their index. */
  Design design();

  /** The estimator that the user chose. */
  Estimator estimator();

  /** That estimator, prepared for the design. */
  PathSolver solver();

  EdgeRule rule();

  /** The source of all randomness, through {@link org.bdmrf.task.Seeds}. */
  long seed();

  Engine engine();

  /** Whether the data decide on a pair's edge: it is possible, and not required. */
  boolean isCandidate(Pair pair);

  /** The factor by which missing values inflate the variance of a pair's test. */
  double getVarianceInflation(Pair pair);

  /** One penalized regression for each variable, at the penalty for its index. */
  List<NodeFit> fitAll(IntFunction<Penalty> penalty);

  /** The edges that one regression for each variable selects under the {@link #rule}. */
  List<Pair> joinNeighborhoods(List<NodeFit> fits);

  /**
   * Runs a task on subsamples drawn without replacement, and returns the results in order. Clusters
   * are drawn whole.
   *
   * @param fraction of the sampling units in each subsample, above 0 and at most 1
   */
  <R> List<R> mapSubsamples(int count, double fraction, Task<SelectionRequest, R> task);

  /** Runs a task on each fold of a cross-validation, and returns the results in order. */
  <R> List<R> mapFolds(int count, FoldTask<R> task);

  /** Work on one fold. It may run in another process, as a {@link Task} may. */
  @FunctionalInterface
  interface FoldTask<R> extends Serializable {
    /**
     * Trains and scores.
     *
     * @param heldOutDeviance of a regression on the training rows, less a constant for its node
     */
    R run(SelectionRequest training, ToDoubleFunction<NodeFit> heldOutDeviance);
  }
}
