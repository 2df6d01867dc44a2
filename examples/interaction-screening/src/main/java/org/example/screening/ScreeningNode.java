package org.example.screening;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Signs;
import org.bdmrf.family.Tails;

/**
 * One node's coordinate descent, which starts each penalty from the last solution.
 *
 * <p>On the design's scale, a node of standard deviation σ (coded 0/1) and standardised value y has
 * the log odds of its mean plus u / σ, for a linear predictor u. Its screening loss is then the
 * mean of 2σ |y| exp(-sign(y) u / 2σ), whose slope at u = 0 is the likelihood's. So a penalty means
 * what it means to the lasso.
 */
final class ScreeningNode {
  private static final int MAX_SWEEPS = 1000;
  private static final double TOLERANCE = 1e-7;

  private final Design design;
  private final int node;
  private final int[] required;

  /** By column of the design. */
  private final double[] coefficients;

  /** Each row's term of the loss, and the slope of its logarithm in u. */
  private final double[] losses;

  private final double[] slopes;

  ScreeningNode(Design design, int node) {
    this.design = design;
    this.node = node;
    required = design.required(node);
    coefficients = new double[design.columns()];
    losses = new double[design.rows()];
    slopes = new double[design.rows()];
    Tails tails = design.family(node).tails();
    double deviation = design.scale(node).spread() / (tails.highest() - tails.lowest());
    for (int row = 0; row < losses.length; row++) {
      double y = design.value(row, design.firstColumn(node));
      losses[row] = design.share(row) * 2 * deviation * Math.abs(y);
      slopes[row] = -Math.signum(y) / (2 * deviation);
    }
  }

  NodeFit solve(Penalty penalty) {
    boolean converged = false;
    for (int sweep = 0; sweep < MAX_SWEEPS && !converged; sweep++) {
      double change = update(Design.CONSTANT, 0);
      for (int predictor = 0; predictor < design.graph().size(); predictor++) {
        // Two binary variables may take either sign, so a predictor is either free or barred.
        if (design.signs(node, predictor) != Signs.NEITHER) {
          change += update(design.firstColumn(predictor), getPenalty(penalty, predictor));
        }
      }
      converged = change < TOLERANCE;
    }
    int[] predictors =
        IntStream.range(0, design.graph().size())
            .filter(v -> design.width(v) > 0 && coefficients[design.firstColumn(v)] != 0)
            .toArray();
    double[] kept =
        IntStream.concat(IntStream.of(Design.CONSTANT), Arrays.stream(design.columnsOf(predictors)))
            .mapToDouble(column -> coefficients[column])
            .toArray();
    return new NodeFit(node, predictors, kept, Arrays.stream(losses).sum(), converged);
  }

  private double getPenalty(Penalty penalty, int predictor) {
    boolean free = Arrays.binarySearch(required, predictor) >= 0;
    return free ? 0 : penalty.of(design.candidates().isDirected(node, predictor));
  }

  /**
   * Takes a soft-thresholded Newton step in one coefficient, and returns the slope that it removed.
   */
  private double update(int column, double getPenalty) {
    double gradient = 0;
    double curvature = 0;
    double steepest = 0;
    for (int row = 0; row < losses.length; row++) {
      double slope = slopes[row] * design.value(row, column);
      gradient += losses[row] * slope;
      curvature += losses[row] * slope * slope;
      steepest = Math.max(steepest, Math.abs(slope));
    }
    double target = coefficients[column] - gradient / curvature;
    double shrunk = Math.signum(target) * Math.max(0, Math.abs(target) - getPenalty / curvature);
    // A step that changes no row's loss by more than a factor of e cannot overshoot.
    double step = Math.max(-1 / steepest, Math.min(1 / steepest, shrunk - coefficients[column]));
    coefficients[column] += step;
    for (int row = 0; step != 0 && row < losses.length; row++) {
      losses[row] *= Math.exp(step * slopes[row] * design.value(row, column));
    }
    return Math.abs(step) * curvature;
  }
}
