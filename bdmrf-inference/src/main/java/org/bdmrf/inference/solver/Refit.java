package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.numerics.LbfgsInverseHessian;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * Maximum likelihood for one node on given predictors, by Newton's method. A small ridge penalty
 * keeps the estimate finite under separation: a normal prior on each log odds ratio.
 */
public final class Refit {
  /**
   * The prior's standard deviation in tests. It limits the evidence from one co-occurrence of rare
   * events.
   */
  static final double TESTING_PRIOR = 5;

  /**
   * The prior's standard deviation for weights, which it shrinks by about (standard error / 10)².
   */
  private static final double ESTIMATING_PRIOR = 10;

  /** The gain in twice the log-likelihood that is no longer worth a step, for weights. */
  static final double FINE_TOLERANCE = 1e-6;

  private static final int MAX_ITERATIONS = 100;
  private static final int MAX_LBFGS_ITERATIONS = 500;
  private static final int MAX_FIXED_HESSIAN_STEPS = 6;

  /** A step that leaves less than this fraction of the gain needs no new Hessian. */
  private static final double FAST_CONTRACTION = 0.1;

  /** With no more parameters, a Hessian costs less than the step that it saves. */
  private static final int MAX_FULL_NEWTON_PARAMETERS = 12;

  /** A step of under a tenth of a standard error for each parameter hardly changes the Hessian. */
  private static final double MIN_GAIN_FOR_UPDATE = 0.01;

  /** As a log odds ratio. */
  private static final double SMALL_EFFECT = 0.4;

  /**
   * A solved regression.
   *
   * @param objective the loss plus the ridge, at their minimum
   * @param information the Hessian of that objective
   * @param step from the set's coefficients to that minimum, which was too short to be worth taking
   */
  record Optimum(
      WorkingSet set,
      double loss,
      double objective,
      double dispersion,
      RegularizedCholesky information,
      double[] step,
      boolean converged) {
    NodeFit toFit() {
      return set.toFit(loss, converged);
    }
  }

  private final DesignOperator matrix;
  private final Design design;

  private final RowLoss loss;
  private final double precision;
  private double lastLoss;

  public Refit(DesignOperator matrix, int node) {
    this(matrix, node, ESTIMATING_PRIOR);
  }

  Refit(DesignOperator matrix, int node, double prior) {
    this(matrix, new RowLoss(matrix, node), prior, false);
  }

  private Refit(DesignOperator matrix, RowLoss loss, double prior, boolean hasRidgeIfQuadratic) {
    this.matrix = matrix;
    this.loss = loss;
    design = matrix.design();
    double scale = Math.min(1, loss.response().curvature()) / prior;
    precision =
        loss.isQuadratic() && !hasRidgeIfQuadratic
            ? 0
            : scale * scale * computeImbalance(loss.node()) / design.sampleSize();
  }

  /**
   * A regression that leaves out some rows of the dataset. It always has the ridge, since a column
   * may be constant in the other rows.
   */
  public static Refit excludingRows(DesignOperator matrix, int node, BitSet excluded) {
    Design design = matrix.design();
    float[][] mask = new float[design.chunkCount()][design.chunkRows()];
    int row = 0;
    for (float[] chunk : mask) {
      for (int i = 0; i < chunk.length && row < design.rows(); i++) {
        chunk[i] = excluded.get(design.getSourceRow(row++)) ? 0 : 1;
      }
    }
    return new Refit(matrix, new RowLoss(matrix, node, mask), ESTIMATING_PRIOR, true);
  }

  /**
   * The weighted sum of the last fit's squared residuals, where all rows have a weight of 1 in
   * total.
   */
  public double computeResidualVariance() {
    return loss.residualVariance();
  }

  /** The regression on some predictors, started from any earlier fit of the node. */
  public NodeFit fit(int[] predictors, NodeFit start) {
    WorkingSet set = WorkingSet.of(design, predictors, start);
    return hasManyLevels(design, set.node)
        ? fitByLbfgs(set)
        : solve(set, FINE_TOLERANCE, false).toFit();
  }

  /**
   * Whether a node's Hessian, whose cost is the cube of its levels, is to be avoided. No edge can
   * join two such nodes.
   */
  public static boolean hasManyLevels(Design design, int node) {
    return design.width(node) * design.width(node) > Design.MAX_EDGE_COEFFICIENTS;
  }

  /** The intercept that gives the data's mean when a fit's other coefficients are held fixed. */
  public static double[] intercept(DesignOperator matrix, NodeFit fixed) {
    Refit refit = new Refit(matrix, fixed.node());
    refit.loss.addOffset(fixed);
    double[] change =
        refit.fit(new int[0], NodeFit.empty(matrix.design(), fixed.node())).coefficients();
    Arrays.setAll(change, c -> change[c] + fixed.coefficients()[c]);
    return change;
  }

  /** The loss, anchored at the last optimum. */
  RowLoss loss() {
    return loss;
  }

  /**
   * Whether a decrease of the objective is small enough for the likelihood to be nearly quadratic,
   * so that Wald, score and likelihood-ratio statistics agree to a few percent.
   *
   * @param information the mean variance that the family expects of a row, on the design's scale
   */
  boolean isSmallEffect(int predictor, double gain, double information) {
    return 2 * gain / information * computeImbalance(loss.node()) * computeImbalance(predictor)
        < SMALL_EFFECT * SMALL_EFFECT;
  }

  /** What the ridge adds to the Hessian's diagonal for a predictor. */
  double ridge(int predictor) {
    return precision == 0 ? 0 : precision * computeImbalance(predictor);
  }

  /** Stops once a further step would gain less than the tolerance in twice the log-likelihood. */
  Optimum solve(int[] predictors, NodeFit start, double tolerance) {
    return solve(WorkingSet.of(design, predictors, start), tolerance, true);
  }

  /**
   * The minimum objective of a problem close to a solved one. The set holds approximate scores and
   * the lower triangle of an approximate Hessian, which usually suffice and save all second
   * derivatives.
   */
  double minimize(WorkingSet set, double tolerance, double dispersion) {
    double[] ridges = ridges(set);
    double[] start = Arrays.copyOf(set.coefficients, set.size());
    RegularizedCholesky information = factor(set, ridges);
    double last = Double.POSITIVE_INFINITY;
    double[] step = information.solve(penalizedScores(set, ridges));
    for (int i = 0; i < MAX_FIXED_HESSIAN_STEPS; i++) {
      set.addToCoefficients(step);
      double objective = loss.evaluate(set) + ridgePenalty(set, ridges);
      if (!(objective < last)) {
        break;
      }
      double[] penalizedScores = penalizedScores(set, ridges);
      step = information.solve(penalizedScores);
      double gain = Vectors.dot(penalizedScores, step);
      if (gain <= tolerance / design.sampleSize() * dispersion) {
        return objective - gain / 2;
      }
      last = objective;
    }
    System.arraycopy(start, 0, set.coefficients, 0, start.length);
    return solve(set, tolerance, false).objective();
  }

  /**
   * Reuses one Hessian while convergence is fast.
   *
   * @param needsHessian whether the Hessian must be that of the optimum
   */
  private Optimum solve(WorkingSet set, double tolerance, boolean needsHessian) {
    double[] ridges = ridges(set);
    enterDomain(set, ridges);
    RegularizedCholesky information = null;
    double lastGain = 0;
    for (int iteration = 0; ; iteration++) {
      // The Hessian of a quadratic loss is the same everywhere.
      boolean fresh = information == null || loss.isQuadratic();
      if (information == null) {
        loss.extendHessian(set);
        information = factor(set, ridges);
      }
      double objective = lastLoss + ridgePenalty(set, ridges);
      double[] penalizedScores = penalizedScores(set, ridges);
      double[] step = information.solve(penalizedScores);
      double gain = Vectors.dot(penalizedScores, step);
      double dispersion = loss.dispersion();
      boolean converged = isNegligible(gain, tolerance * dispersion, objective);
      if (!fresh && (!(gain < FAST_CONTRACTION * lastGain) || (converged && needsHessian))) {
        information = null;
      } else if (converged || iteration >= MAX_ITERATIONS || !Double.isFinite(gain)) {
        return new Optimum(
            set, lastLoss, objective - gain / 2, dispersion, information, step, converged);
      } else {
        double[] from = Arrays.copyOf(set.coefficients, set.size());
        set.addToCoefficients(step);
        LineSearch.backtrack(set, from, objective, () -> evaluate(set, ridges));
        lastGain = gain;
        information =
            loss.isQuadratic() || set.size() > MAX_FULL_NEWTON_PARAMETERS ? information : null;
      }
    }
  }

  /** Takes many more steps than Newton's method, but few second derivatives. */
  private NodeFit fitByLbfgs(WorkingSet set) {
    double[] ridges = ridges(set);
    enterDomain(set, ridges);
    SoftmaxPreconditioner softmax =
        loss.isSoftmax() ? new SoftmaxPreconditioner(set, loss, ridges) : null;
    LbfgsInverseHessian inverse =
        new LbfgsInverseHessian(softmax == null ? createPreconditioner(set, ridges) : softmax);
    double[] penalizedScores = penalizedScores(set, ridges);
    for (int iteration = 0; ; iteration++) {
      double objective = lastLoss + ridgePenalty(set, ridges);
      double[] step = inverse.multiply(penalizedScores);

      double gain = Vectors.dot(penalizedScores, step);
      boolean converged = isNegligible(gain, FINE_TOLERANCE, objective);
      if (converged || iteration >= MAX_LBFGS_ITERATIONS || !Double.isFinite(gain)) {
        return set.toFit(lastLoss, converged);
      }
      double[] from = Arrays.copyOf(set.coefficients, set.size());
      set.addToCoefficients(step);
      if (LineSearch.backtrack(set, from, objective, () -> evaluate(set, ridges)) == 0) {
        return set.toFit(lastLoss, false);
      }
      double[] before = penalizedScores;
      penalizedScores = penalizedScores(set, ridges);
      if (softmax != null && gain * design.sampleSize() > set.size() * MIN_GAIN_FOR_UPDATE) {
        softmax.update();
      }
      inverse.update(
          Vectors.subtract(set.coefficients, from), Vectors.subtract(before, penalizedScores));
    }
  }

  /** With all coefficients at 0, each component's Hessian is the columns' correlations. */
  private UnaryOperator<double[]> createPreconditioner(WorkingSet set, double[] ridges) {
    double[][] hessian = matrix.correlations(Arrays.copyOf(set.columns, set.slots));
    for (int slot = 0; slot < set.slots; slot++) {
      hessian[slot][slot] += ridges[slot * set.width];
    }
    RegularizedCholesky factor = new RegularizedCholesky(hessian);
    return vector -> {
      double[] result = new double[vector.length];
      double[] bySlot = new double[set.slots];
      for (int c = 0; c < set.width; c++) {
        for (int slot = 0; slot < set.slots; slot++) {
          bySlot[slot] = vector[slot * set.width + c];
        }
        double[] solved = factor.solve(bySlot);
        for (int slot = 0; slot < set.slots; slot++) {
          result[slot * set.width + c] = solved[slot];
        }
      }
      return result;
    };
  }

  private boolean isNegligible(double gain, double tolerance, double objective) {
    return gain <= Math.max(tolerance / design.sampleSize(), estimateRoundingError(objective));
  }

  private double[] ridges(WorkingSet set) {
    double[] ridges = new double[set.size()];
    for (int group = 1; group < set.groups; group++) {
      Arrays.fill(ridges, set.starts[group], set.starts[group + 1], ridge(set.predictors[group]));
    }
    return ridges;
  }

  /** Minus the gradient of the objective. */
  private static double[] penalizedScores(WorkingSet set, double[] ridges) {
    double[] penalizedScores = new double[ridges.length];
    for (int i = 0; i < penalizedScores.length; i++) {
      penalizedScores[i] = set.scores[i] - ridges[i] * set.coefficients[i];
    }
    return penalizedScores;
  }

  /** The gain that the rounding of float columns can produce along a nearly flat direction. */
  private static double estimateRoundingError(double objective) {
    return 1e-11 * (1 + Math.abs(objective));
  }

  /** The inverse variance of an indicator that is as imbalanced as the variable. */
  private double computeImbalance(int variable) {
    double standardDeviation = design.scale(variable).spread();
    boolean single = design.width(variable) == 1;
    return Math.max(
        4,
        single
            ? matrix.kurtosis(design.firstColumn(variable))
            : 1 / (standardDeviation * standardDeviation));
  }

  /** Moves a starting point that is outside the natural domain, or overflows, into the domain. */
  private void enterDomain(WorkingSet set, double[] ridges) {
    if (evaluate(set, ridges) < Double.POSITIVE_INFINITY) {
      return;
    }
    Arrays.fill(set.coefficients, 0);
    double[] direction = loss.response().computeInwardDirection();
    for (int i = 0; i < MAX_ITERATIONS && evaluate(set, ridges) == Double.POSITIVE_INFINITY; i++) {
      for (int c = 0; c < direction.length; c++) {
        set.coefficients[c] = Math.scalb(direction[c], i);
      }
    }
  }

  private double evaluate(WorkingSet set, double[] ridges) {
    lastLoss = loss.anchor(set);
    return lastLoss + ridgePenalty(set, ridges);
  }

  private static double ridgePenalty(WorkingSet set, double[] ridges) {
    double penalty = 0;
    for (int i = 0; i < ridges.length; i++) {
      penalty += ridges[i] * set.coefficients[i] * set.coefficients[i] / 2;
    }
    return penalty;
  }

  private static RegularizedCholesky factor(WorkingSet set, double[] ridges) {
    double[][] hessian = new double[set.size()][];
    for (int i = 0; i < hessian.length; i++) {
      hessian[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        hessian[i][j] = set.hessian[i][j];
      }
      hessian[i][i] += ridges[i];
    }
    return new RegularizedCholesky(hessian);
  }
}
