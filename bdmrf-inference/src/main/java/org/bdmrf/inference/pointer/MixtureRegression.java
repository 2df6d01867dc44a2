package org.bdmrf.inference.pointer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.pointer.MixtureStructure.Effect;
import org.bdmrf.inference.pointer.MixtureStructure.Role;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.numerics.LbfgsMaximizer;
import org.bdmrf.numerics.Vectors;

/**
 * Fits mixtures of regressions to one child, by L-BFGS on the likelihood. A gradient costs what one
 * E-step does, and far fewer are needed. A Gaussian child is centered, and its coefficients are
 * those of its mean, which makes them nearly independent of its variance.
 */
final class MixtureRegression {
  /** Keeps estimates finite under separation, as the prior of {@code Refit} does. */
  private static final double PRIOR_DEVIATION = 10;

  private static final int MAX_ITERATIONS = 200;

  /** A start outside the natural domain is halved toward the marginal fit this often. */
  private static final int MAX_HALVINGS = 30;

  private final ChildSample sample;
  private final Family family;
  private final Standardization scale;
  private final double[][] statistics;

  /** By component and row: eta at zero coefficients, with any exposure. */
  private final double[][] baseEta;

  private final double[][] fixedNeighborInput;

  /** By component, the coefficient that moves the child's statistic by a standard deviation. */
  private final double[] units;

  /**
   * @param fixedNeighborInput by component and row, and centered; empty if there is none
   */
  MixtureRegression(ChildSample sample, Family family, double[][] fixedNeighborInput) {
    this.sample = sample;
    this.family = family;
    this.fixedNeighborInput = fixedNeighborInput;
    scale = sample.design().scale(sample.child());
    int dimension = family.dimension();
    boolean isGaussian = family instanceof QuadraticFamily;
    double[] origin = family.naturalParameter(scale.mean());
    Moments marginal = Moments.at(family, origin);
    statistics = new double[dimension][];
    baseEta = new double[dimension][sample.rowCount()];
    units = new double[dimension];
    for (int k = 0; k < dimension; k++) {
      double center = isGaussian ? scale.mean()[0] : 0;
      statistics[k] =
          Arrays.stream(sample.computeStatistics(sample.child(), k)).map(t -> t - center).toArray();
      Arrays.fill(baseEta[k], isGaussian ? 0 : origin[k]);
      double variance = marginal.variance(k)[0];
      units[k] = isGaussian ? scale.spread() : variance > 0 ? 1 / Math.sqrt(variance) : 0;
    }
    for (int exposure : sample.design().offsets(sample.child())) {
      double mean = sample.design().scale(exposure).mean()[0];
      double[] logExposures = sample.computeStatistics(exposure, 0);
      Arrays.setAll(baseEta[0], row -> baseEta[0][row] + logExposures[row] - mean);
    }
  }

  double[] units() {
    return units;
  }

  /** No coefficient, and the child's own variance. */
  MixtureParameters createMarginalParameters() {
    double logVariance =
        family instanceof QuadraticFamily gaussian
            ? Math.log(gaussian.isVarianceFixed() ? gaussian.variance() : units[0] * units[0])
            : 0;
    return new MixtureParameters(Map.of(), logVariance);
  }

  /**
   * Effects that the start lacks start at zero.
   *
   * @param tolerance the gain in log-likelihood that is no longer worth a step
   */
  MixtureFit fit(MixtureStructure structure, MixtureParameters start, double tolerance) {
    Objective objective = new Objective(structure);
    double[] point = objective.pack(start);
    double[] gradient = new double[point.length];
    for (int i = 0;
        i < MAX_HALVINGS && !Double.isFinite(objective.evaluate(point, gradient));
        i++) {
      Arrays.setAll(point, j -> j == objective.varianceIndex ? point[j] : point[j] / 2);
    }
    double[] maximum =
        new LbfgsMaximizer(objective, objective.inverseCurvatures, tolerance)
            .maximize(point, MAX_ITERATIONS)
            .point();
    double value = objective.evaluate(maximum, gradient);
    return new MixtureFit(structure, objective.unpack(maximum), value, objective.likelihood);
  }

  /** The penalized log-likelihood of one structure, whose log variance is the last parameter. */
  private final class Objective implements LbfgsMaximizer.Objective {
    private final MixtureStructure structure;
    private final List<Effect> effects;
    private final MixtureLikelihood likelihood;
    private final int[] starts;
    private final int varianceIndex;
    private final double[] inverseCurvatures;
    private final double[] precisions;

    /** By component and row: the part of eta that the branches share, and its scores. */
    private final double[][] sharedEta = new double[units.length][sample.rowCount()];

    private final double[][] sharedScores = new double[units.length][sample.rowCount()];

    Objective(MixtureStructure structure) {
      this.structure = structure;
      effects = structure.listEffects();
      int branchCount = structure.branches().size();
      boolean hasNeighbors = fixedNeighborInput.length > 0 || !structure.neighbors().isEmpty();
      likelihood = new MixtureLikelihood(statistics, sample.weights(), branchCount, hasNeighbors);
      starts = new int[effects.size() + 1];
      for (int e = 0; e < effects.size(); e++) {
        Effect effect = effects.get(e);
        starts[e + 1] =
            starts[e] + sample.getColumns(effect.predictor()).length * getInputs(effect).length;
      }
      varianceIndex = starts[effects.size()];
      inverseCurvatures = new double[varianceIndex + 1];
      precisions = new double[varianceIndex + 1];
      for (int e = 0; e < effects.size(); e++) {
        Role role = effects.get(e).role();
        int branchFactor = role == Role.BRANCH || role == Role.CONTEXT ? branchCount : 1;
        double size = sample.getSize() / branchFactor;
        for (int i = starts[e]; i < starts[e + 1]; i++) {
          // The prior probabilities of the branches are about half as informative as their values.
          double unit = role == Role.CONTEXT ? 2 : units[(i - starts[e]) % units.length];
          inverseCurvatures[i] = unit * unit / size;
          double priorUnit = family instanceof QuadraticFamily ? unit : Math.max(1, unit);
          precisions[i] = Math.pow(PRIOR_DEVIATION * priorUnit, -2);
        }
      }
      inverseCurvatures[varianceIndex] = 2 / sample.getSize();
    }

    @Override
    public double evaluate(double[] point, double[] gradient) {
      double variance = Math.exp(point[varianceIndex]);
      Family current = family;
      if (family instanceof QuadraticFamily gaussian && !gaussian.isVarianceFixed()) {
        double ratio = variance / (units[0] * units[0]);
        if (!(ratio > NodeLikelihood.MIN_VARIANCE && ratio < 1 / NodeLikelihood.MIN_VARIANCE)) {
          return Double.NEGATIVE_INFINITY;
        }
        current = gaussian.withVariance(variance);
      }
      fillInputs(point, variance);
      double value = likelihood.evaluate(current);
      double radialScore = fillGradient(point, variance, gradient);
      gradient[varianceIndex] =
          family instanceof QuadraticFamily gaussian && !gaussian.isVarianceFixed()
              ? likelihood.computeVarianceScore(variance) - radialScore
              : 0;
      for (int i = 0; i < varianceIndex; i++) {
        value -= precisions[i] * point[i] * point[i] / 2;
        gradient[i] -= precisions[i] * point[i];
      }
      return value;
    }

    private void fillInputs(double[] point, double variance) {
      for (int k = 0; k < units.length; k++) {
        System.arraycopy(baseEta[k], 0, sharedEta[k], 0, sample.rowCount());
      }
      for (int k = 0; k < likelihood.neighborInput.length; k++) {
        Arrays.fill(likelihood.neighborInput[k], 0);
        if (fixedNeighborInput.length > 0) {
          Vectors.addScaled(fixedNeighborInput[k], 1, likelihood.neighborInput[k]);
        }
      }
      for (int branch = 0; branch < likelihood.references.length; branch++) {
        Arrays.fill(likelihood.logWeights[branch], 0);
        for (int k = 0; k < units.length; k++) {
          Arrays.fill(likelihood.references[branch].eta(k), 0);
        }
      }
      for (int e = 0; e < effects.size(); e++) {
        Effect effect = effects.get(e);
        double[][] inputs = getInputs(effect);
        double divisor = effect.role() == Role.CONTEXT ? 1 : variance;
        int i = starts[e];
        for (double[] column : sample.getColumns(effect.predictor())) {
          for (double[] input : inputs) {
            Vectors.addScaled(column, point[i++] / divisor, input);
          }
        }
      }
      for (Moments reference : likelihood.references) {
        for (int k = 0; k < units.length; k++) {
          Vectors.addScaled(sharedEta[k], 1, reference.eta(k));
        }
      }
    }

    /** Returns the derivative in the log of a factor on all the coefficients of eta. */
    private double fillGradient(double[] point, double variance, double[] gradient) {
      for (int k = 0; k < units.length; k++) {
        Arrays.fill(sharedScores[k], 0);
        for (double[][] scores : likelihood.referenceScores) {
          Vectors.addScaled(scores[k], 1, sharedScores[k]);
        }
      }
      double radialScore = 0;
      for (int e = 0; e < effects.size(); e++) {
        Effect effect = effects.get(e);
        double[][] scores = getScores(effect);
        boolean isContext = effect.role() == Role.CONTEXT;
        int i = starts[e];
        for (double[] column : sample.getColumns(effect.predictor())) {
          for (double[] score : scores) {
            gradient[i] = Vectors.dot(column, score) / (isContext ? 1 : variance);
            radialScore += isContext ? 0 : gradient[i] * point[i];
            i++;
          }
        }
      }
      return radialScore;
    }

    private double[][] getInputs(Effect effect) {
      int branch = structure.branches().indexOf(effect.branch());
      return switch (effect.role()) {
        case SHARED -> sharedEta;
        case NEIGHBOR -> likelihood.neighborInput;
        case CONTEXT -> new double[][] {likelihood.logWeights[branch]};
        case BRANCH -> {
          double[][] etas = new double[units.length][];
          Arrays.setAll(etas, likelihood.references[branch]::eta);
          yield etas;
        }
      };
    }

    private double[][] getScores(Effect effect) {
      int branch = structure.branches().indexOf(effect.branch());
      return switch (effect.role()) {
        case SHARED -> sharedScores;
        case NEIGHBOR -> likelihood.neighborScores;
        case CONTEXT -> new double[][] {likelihood.logWeightScores[branch]};
        case BRANCH -> likelihood.referenceScores[branch];
      };
    }

    private double[] pack(MixtureParameters parameters) {
      double[] point = new double[varianceIndex + 1];
      for (int e = 0; e < effects.size(); e++) {
        double[] coefficients = parameters.get(effects.get(e));
        System.arraycopy(coefficients, 0, point, starts[e], coefficients.length);
      }
      point[varianceIndex] = parameters.logVariance();
      return point;
    }

    private MixtureParameters unpack(double[] point) {
      Map<Effect, double[]> coefficients = new HashMap<>();
      for (int e = 0; e < effects.size(); e++) {
        coefficients.put(effects.get(e), Arrays.copyOfRange(point, starts[e], starts[e + 1]));
      }
      return new MixtureParameters(coefficients, point[varianceIndex]);
    }
  }
}
