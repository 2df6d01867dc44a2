package org.bdmrf.inference.solver;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.PathSolver;

/**
 * Yang's equation 32, with a group penalty for variables of many levels. All nodes share one Gram
 * matrix, which is exact for the quadratic ones. The others use it to predict their scores, and
 * advance in a panel whose scans are one matrix product.
 */
public final class LassoEstimator implements Estimator {

  public LassoEstimator() {}

  @Override
  public String name() {
    return "lasso";
  }

  @Override
  public String description() {
    return "Node-wise l1-penalised likelihood (Yang and others, equation 32)";
  }

  @Override
  public PathSolver prepare(Design design) {
    return prepare(new DesignOperator(design));
  }

  static PathSolver prepare(DesignOperator matrix) {
    return paths -> {
      List<LassoRun> waiting = new ArrayList<>();
      for (NodePath path : paths) {
        LassoRun run = new LassoRun(matrix, path);
        if (run.advance()) {
          waiting.add(run);
        }
      }
      while (!waiting.isEmpty()) {
        scan(matrix, waiting);
        waiting.removeIf(run -> !run.advance());
      }
    };
  }

  private static void scan(DesignOperator matrix, List<LassoRun> runs) {
    List<RowLoss> losses = new ArrayList<>();
    for (LassoRun run : runs) {
      losses.add(run.rowLoss());
    }
    double[][][] scores = matrix.scan(losses);
    for (int i = 0; i < scores.length; i++) {
      runs.get(i).acceptScan(scores[i]);
    }
  }
}
