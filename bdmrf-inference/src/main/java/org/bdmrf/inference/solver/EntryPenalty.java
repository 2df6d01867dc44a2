package org.bdmrf.inference.solver;

import java.util.List;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;

/** Where a node's lasso path begins. */
public final class EntryPenalty {
  private EntryPenalty() {}

  /** The minimum lambda and mu that keep every penalized predictor of a node out. */
  public static Penalty of(DesignOperator matrix, int node) {
    Refit refit = new Refit(matrix, node);
    WorkingSet set =
        refit.solve(matrix.design().required(node), NodeFit.empty(matrix.design(), node), 0).set();
    PredictorScreen screen = new PredictorScreen(matrix, set);
    screen.record(matrix.scan(List.of(refit.loss()))[0]);
    screen.shortlist(new Penalty(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY));
    return screen.maxExcluded();
  }
}
