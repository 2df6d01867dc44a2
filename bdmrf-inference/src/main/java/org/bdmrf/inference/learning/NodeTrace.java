package org.bdmrf.inference.learning;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.numerics.Vectors;

/** Follows one node along equation 32's penalties, and keeps what a path's tables need. */
final class NodeTrace implements NodePath {
  /**
   * One node's path.
   *
   * @param objectives deviance / 2n plus the penalty, at each step
   * @param changes the predictors that entered or left at each step
   * @param retainedFit the fit at the step that was asked for, marked as converged only if every
   *     step did
   */
  record Result(double[] objectives, int[][] changes, NodeFit retainedFit)
      implements Serializable {}

  private final Design design;
  private final int node;
  private final List<Penalty> penalties;
  private final int retainedStep;
  private final double responseScale;
  private final double saturatedLoss;
  private final double[] objectives;
  private final int[][] changes;
  private int[] predictors = {};
  private NodeFit retainedFit;
  private boolean converged = true;
  private int step;

  /** The penalties are on the natural parameter, as in the paper. */
  NodeTrace(Design design, int node, List<Penalty> penalties, int retainedStep) {
    this.design = design;
    this.node = node;
    this.penalties = penalties;
    this.retainedStep = retainedStep;
    boolean varies = design.width(node) > 0;
    responseScale = Response.of(design, node).standardDeviation();
    saturatedLoss = varies ? NodeLikelihood.saturatedLoss(design, node) : 0;
    objectives = new double[penalties.size()];
    changes = new int[penalties.size()][0];
    retainedFit = NodeFit.empty(design, node);
  }

  @Override
  public int node() {
    return node;
  }

  @Override
  public Optional<Penalty> next() {
    return step < penalties.size()
        ? Optional.of(penalties.get(step).times(1 / responseScale))
        : Optional.empty();
  }

  @Override
  public void accept(NodeFit fit) {
    Penalty penalty = next().orElseThrow();
    Candidates candidates = design.candidates();
    double objective = fit.loss() - saturatedLoss;
    int[] starts = fit.starts(design);
    for (int i = 0; i < fit.predictors().length; i++) {
      int predictor = fit.predictors()[i];
      if (!candidates.isRequired(node, predictor)) {
        double size =
            Math.sqrt(starts[i + 1] - starts[i])
                * Vectors.norm(fit.coefficients(), starts[i], starts[i + 1]);
        objective += penalty.of(candidates.isDirected(node, predictor)) * size;
      }
    }
    objectives[step] = objective;
    changes[step] = EdgeCount.findChanges(predictors, fit.predictors());
    predictors = fit.predictors();
    converged &= fit.converged();
    retainedFit = step == retainedStep ? fit : retainedFit;
    step++;
  }

  Result result() {
    return new Result(
        objectives,
        changes,
        new NodeFit(
            node,
            retainedFit.predictors(),
            retainedFit.coefficients(),
            retainedFit.loss(),
            converged));
  }
}
