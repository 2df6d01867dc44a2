package org.bdmrf.inference.imputation;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.task.Engine;

/**
 * A dataset with its missing cells filled in. Each incomplete row is repeated several times, with
 * other draws, and its copies share its weight; so one fit averages over the imputations.
 */
public final class ImputedDataset implements Serializable {
  private final Dataset observed;
  private final Dataset completed;
  private final StackedRows stack;

  private final List<ResidualVariance> residualVariances;

  ImputedDataset(
      Dataset observed,
      Dataset completed,
      StackedRows stack,
      List<ResidualVariance> residualVariances) {
    this.observed = observed;
    this.completed = completed;
    this.stack = stack;
    this.residualVariances = residualVariances;
  }

  /** Imputes a dataset's missing values, if it has any. */
  public static ImputedDataset of(Dataset data, Engine engine, long seed) {
    StackedRows stack = StackedRows.of(data);
    return stack.isComplete()
        ? new ImputedDataset(data, data, stack, List.of())
        : new ChainedEquations(data, stack, engine, seed).run();
  }

  public Dataset observed() {
    return observed;
  }

  public Dataset completed() {
    return completed;
  }

  /** How many draws each missing cell has; 1 if there is none. */
  public int imputationCount() {
    return stack.copies();
  }

  /** The completed rows' weights in a resample that gives the observed rows these. */
  public RowWeights weights(RowWeights observedWeights) {
    return stack.splitWeights(observedWeights);
  }

  /**
   * How much the missing values raise the variance of a test between two variables: 1 / f + (1 - f)
   * / draws, where f is the fraction of the information that was observed. A row's score for the
   * edge is about the product of the two residuals, and f is the fraction of its square that all
   * draws agree on.
   */
  public double varianceInflation(int first, int second) {
    if (residualVariances.isEmpty()) {
      return 1;
    }
    double fraction =
        residualVariances
            .get(first)
            .computeObservedFraction(residualVariances.get(second), observed.weights().values());
    return 1 / fraction + (1 - fraction) / imputationCount();
  }

  /** The fraction of a node's information that was observed. */
  public double observedFraction(int node) {
    return residualVariances.isEmpty() ? 1 : residualVariances.get(node).computeObservedFraction();
  }
}
