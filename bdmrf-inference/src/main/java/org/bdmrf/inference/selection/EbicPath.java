package org.bdmrf.inference.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.jspecify.annotations.Nullable;

/**
 * One node's penalty path. It keeps the fit of least extended BIC, and ends once no smaller penalty
 * can improve on it.
 */
final class EbicPath implements NodePath {
  /** A path is not extended for a smaller possible gain in the criterion. */
  private static final double CRITERION_TOLERANCE = 0.1;

  /**
   * What the paths of one node share.
   *
   * @param sampleSize the sample size, times the observed fraction of the information
   * @param costPerCoefficient of one coefficient: ln n + 2 γ ln P
   */
  record NodeSettings(int node, int[] muOffsets, double sampleSize, double costPerCoefficient)
      implements Serializable {}

  private final NodeSettings settings;
  private final NodeLikelihood likelihood;
  private final int width;
  private final int muOffset;
  private final List<Double> criteria = new ArrayList<>();

  private NodeLikelihood.@Nullable Score lastScore;
  private double deviance;
  private boolean ended;
  private NodeFit best;
  private int bestStep;

  EbicPath(Design design, NodeSettings settings, NodeLikelihood likelihood, int muOffset) {
    this.settings = settings;
    this.likelihood = likelihood;
    this.muOffset = muOffset;
    width = design.width(settings.node());
    best = NodeFit.empty(design, settings.node());
  }

  @Override
  public int node() {
    return settings.node();
  }

  @Override
  public Optional<Penalty> next() {
    return ended
        ? Optional.empty()
        : Optional.of(PenaltyGrid.getPenalty(criteria.size(), muOffset));
  }

  @Override
  public void accept(NodeFit fit) {
    int step = criteria.size();
    int coefficientCount = fit.coefficients().length - width;
    NodeLikelihood.Score score =
        lastScore != null && coefficientCount == 0 && deviance == 0
            ? lastScore
            : likelihood.score(fit);
    if (lastScore != null) {
      // Summed along the path, this is n ln RSS for a Gaussian node and -2 ln L for labels.
      deviance +=
          2
              * settings.sampleSize()
              * (score.loss() - lastScore.loss())
              / logarithmicMean(lastScore.dispersion(), score.dispersion());
    }
    lastScore = score;
    double criterion = deviance + settings.costPerCoefficient() * coefficientCount;
    criteria.add(criterion);
    if (step == 0 || criterion < getBestCriterion() - 1e-6) {
      best = fit;
      bestStep = step;
    }
    // The most that removing the penalty would gain for each present or entering coefficient.
    double penalty = PenaltyGrid.getPenalty(step - Math.abs(muOffset));
    double maxGain = settings.sampleSize() * penalty * penalty / score.residualVariance();
    boolean decided =
        maxGain < settings.costPerCoefficient() / 2
            && maxGain * coefficientCount
                < Math.max(CRITERION_TOLERANCE, criterion - getBestCriterion());
    ended =
        decided
            || step == PenaltyGrid.LAST_STEP
            || coefficientCount > settings.sampleSize() * width / 2
            || !fit.converged();
  }

  NodeFit best() {
    return best;
  }

  double getBestCriterion() {
    return criteria.get(bestStep);
  }

  double getBestLambda() {
    return PenaltyGrid.getPenalty(bestStep, muOffset).lambda();
  }

  double[] criteria() {
    return criteria.stream().mapToDouble(Double::doubleValue).toArray();
  }

  private static double logarithmicMean(double a, double b) {
    return Math.abs(a - b) < 1e-9 * a ? a : (a - b) / Math.log(a / b);
  }
}
