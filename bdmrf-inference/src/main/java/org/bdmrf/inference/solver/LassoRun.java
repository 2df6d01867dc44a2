package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.QuadraticFamily;
import org.jspecify.annotations.Nullable;

/**
 * The state of one node's regularization path. It solves on its working set, and stops whenever all
 * predictors outside the set must be scanned, so that a whole panel of nodes can be scanned
 * together.
 */
final class LassoRun {
  /** The smallest ratio of consecutive penalties that the strong rule anticipates. */
  private static final double MIN_PENALTY_RATIO = 0.9;

  /**
   * A scan costs about as much as the products of this fraction of the columns, and resets the
   * gradient bound.
   */
  private static final double MAX_UNCERTAIN_FRACTION = 0.15;

  private final DesignOperator matrix;
  private final Design design;
  private final NodePath path;
  private final WorkingSet set;
  private final NodeLoss loss;
  private final ProximalNewton newton;
  private final PredictorScreen screen;
  private final @Nullable GradientBound gradientBound;

  private Optional<Penalty> penalty;
  private double lastDecrease;
  private double lastRatio = 0.95;

  /** How many groups the set had when it was last solved at this penalty. */
  private int solvedGroups;

  private boolean converged;

  /** The coefficients at which the screen has the scores, and how far off those may be. */
  private double[] screened = new double[0];

  private double radius = Double.POSITIVE_INFINITY;

  /**
   * Whether the screen's scores are exact wherever the present penalty leaves a predictor's status
   * uncertain.
   */
  private boolean resolved;

  LassoRun(DesignOperator matrix, NodePath path) {
    Gram gram = matrix.gram();
    this.path = path;
    design = matrix.design();
    int node = path.node();
    this.matrix = matrix;
    set = new WorkingSet(design, node);
    set.hessian = matrix.acquireHessianBuffer();
    for (int predictor : design.required(node)) {
      set.add(predictor);
    }
    if (gram != null && design.family(node) instanceof QuadraticFamily) {
      loss = new GramLoss(matrix, gram);
      gradientBound = null;
    } else {
      RowLoss rowLoss = new RowLoss(matrix, node);
      if (gram != null) {
        rowLoss.approximateCurvatureBy(gram);
      }
      loss = rowLoss;
      gradientBound = new GradientBound(matrix, gram, set, rowLoss);
    }
    newton =
        new ProximalNewton(
            set, loss, matrix.kernels(), Response.of(design, node).standardDeviation());
    screen = new PredictorScreen(matrix, set);
    penalty = path.next();
  }

  /**
   * Goes on until the path ends, or until it needs {@link #acceptScan}; returns true for the
   * latter.
   */
  boolean advance() {
    while (penalty.isPresent()) {
      Penalty current = penalty.get();
      if (solvedGroups < set.groups) {
        converged = newton.solve(current);
        solvedGroups = set.groups;
      }
      if (isVerified(current)) {
        path.accept(set.toFit(newton.value(), converged));
        penalty = path.next();
        if (penalty.isPresent()) {
          stepPenalty(current, penalty.get());
        }
      } else if (!rescreen(current)) {
        return true;
      }
    }
    matrix.releaseHessianBuffer(set.hessian);
    return false;
  }

  /** The loss of a run that waits for a scan. */
  RowLoss rowLoss() {
    return Objects.requireNonNull(gradientBound).loss();
  }

  /** Takes each component's scores at the present residuals. */
  void acceptScan(double[][] scores) {
    Objects.requireNonNull(gradientBound).restart(scores);
    screen.record(scores);
    screen.shortlist(computeEntryThreshold());
    admit(0);
  }

  /** Updates the screen without a scan, unless that would cost more. */
  private boolean rescreen(Penalty current) {
    if (gradientBound == null) {
      ((GramLoss) loss).scan(set, screen.scores[0]);
      screen.shortlist(computeEntryThreshold());
      admit(0);
      return true;
    }
    double error = gradientBound.predict(screen.scores, screen.columns());
    if (error > Math.max(current.lambda(), current.mu())) {
      return false;
    }
    // Entering predictors need exact scores too, since the BFGS update uses their change.
    Penalty entry = computeEntryThreshold();
    Penalty threshold =
        new Penalty(
            Math.min(current.lambda() - error, entry.lambda()),
            Math.min(current.mu() - error, entry.mu()));
    int[] uncertain = design.columnsOf(screen.shortlist(threshold));
    if (uncertain.length > MAX_UNCERTAIN_FRACTION * screen.columns()) {
      return false;
    }
    gradientBound.correct(screen.scores, uncertain);
    admit(error);
    return true;
  }

  /** The strong rule, one step ahead: a score seldom moves faster than the penalty does. */
  private Penalty computeEntryThreshold() {
    return penalty.orElseThrow().times(2 * lastRatio - 1);
  }

  private void admit(double error) {
    screen.admit(computeEntryThreshold());
    screened = Arrays.copyOf(set.coefficients, set.size());
    radius = error;
    resolved = true;
  }

  private void stepPenalty(Penalty from, Penalty to) {
    double decrease = from.lambda() + from.mu() - to.lambda() - to.mu();
    double stepRatio =
        lastDecrease > 0 && decrease > 0 ? Math.min(decrease / lastDecrease, 1.5) : 0;
    lastDecrease = decrease;
    lastRatio =
        decrease > 0 ? Math.max(MIN_PENALTY_RATIO, 1 - decrease / (from.lambda() + from.mu())) : 1;
    resolved = false;
    solvedGroups = 0;
    newton.predict(to, stepRatio);
  }

  /** Whether no predictor outside the set can exceed the penalty at the present coefficients. */
  private boolean isVerified(Penalty current) {
    double slack = screen.slack(current) - (resolved ? 0 : radius);
    return slack >= 0 && slack >= boundScoreChange();
  }

  /**
   * How far any score may have moved since the screen took it. For least squares that is the norm
   * of the residuals' change, whose square is -Δb · Δscores.
   */
  private double boundScoreChange() {
    if (Arrays.equals(screened, 0, screened.length, set.coefficients, 0, set.size())) {
      return 0;
    }
    if (gradientBound != null) {
      return Double.POSITIVE_INFINITY;
    }
    double square = 0;
    for (int slot = 0; slot < set.slots; slot++) {
      square +=
          (set.coefficients[slot] - screened[slot])
              * (screen.scores[0][set.columns[slot]] - set.scores[slot]);
    }
    return Math.sqrt(Math.abs(square));
  }
}
