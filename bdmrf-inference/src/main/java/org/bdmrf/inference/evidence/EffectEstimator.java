package org.bdmrf.inference.evidence;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.selection.PairTests;
import org.bdmrf.inference.solver.FullConditioning;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a pair's effect given the neighbors of its ends, and then given all variables where
 * rows allow.
 */
final class EffectEstimator {
  private final Design design;
  private final Map<Pair, Double> refittedStrengths;
  private final Map<Integer, FullConditioning.Estimates> conditioned;
  private final BitSet curveEnds = new BitSet();

  /**
   * Prepares the estimates given all variables.
   *
   * @param fits each node's regression on its neighbors
   * @param refittedStrengths of the edges to those neighbors
   * @param curvedPairs whose strengths come from regressions with curves
   */
  EffectEstimator(
      Workspace workspace,
      List<NodeFit> fits,
      Map<Pair, Double> refittedStrengths,
      Set<Pair> curvedPairs,
      Engine engine) {
    design = workspace.design();
    this.refittedStrengths = refittedStrengths;
    for (Pair pair : curvedPairs) {
      curveEnds.set(pair.earlier());
      curveEnds.set(pair.later());
    }
    conditioned = FullConditioning.estimateAll(workspace, fits, engine);
  }

  /** The unshrunk strength of a refitted edge, which needs no test. */
  double estimateStrength(Pair pair) {
    return PairEffect.toStrength(
        conditionOnAll(pair, PairEffect.toEffect(refittedStrengths.getOrDefault(pair, 0.0))));
  }

  PairEffect estimate(PairTests.PairTest test) {
    Pair pair = test.pair();
    // A Wald statistic understates a strong effect, so an edge's size comes from its refit.
    Double refitted = refittedStrengths.get(pair);
    double effect =
        refitted == null ? test.root() * test.standardError() : PairEffect.toEffect(refitted);
    FullConditioning.Estimates later = findConditioned(pair);
    // Unless the estimate given all variables replaces it, that size has the z-score of the test.
    boolean isReplaced = later != null && isGaussian(pair);
    boolean rescales = refitted != null && !isReplaced && effect * test.root() > 0;
    double unit = rescales ? effect / test.root() : test.standardError();
    double ratio = later == null ? 1 : later.standardErrorRatio();
    return new PairEffect(
        test,
        conditionOnAll(pair, effect),
        ratio * test.standardError(),
        ratio * unit,
        design.width(pair.earlier()) * design.width(pair.later()),
        later == null ? 0 : later.indirectSigns()[pair.earlier()]);
  }

  /** Between Gaussians the linear estimate is exact. Elsewhere it supplies the correction. */
  private double conditionOnAll(Pair pair, double effect) {
    FullConditioning.Estimates later = findConditioned(pair);
    if (later == null) {
      return effect;
    }
    if (isGaussian(pair)) {
      return later.givenAll()[pair.earlier()];
    }
    double correction = computeCorrection(later, pair.earlier());
    FullConditioning.Estimates earlier = conditioned.get(pair.earlier());
    return earlier == null || design.candidates().isDirected(pair.later(), pair.earlier())
        ? effect + correction
        : effect + (correction + computeCorrection(earlier, pair.later())) / 2;
  }

  private static double computeCorrection(FullConditioning.Estimates estimates, int predictor) {
    return estimates.givenAll()[predictor] - estimates.givenNeighbors()[predictor];
  }

  /** Linear conditioning would count what two variables' curves share as a direct effect. */
  private FullConditioning.@Nullable Estimates findConditioned(Pair pair) {
    boolean isLinear = !curveEnds.get(pair.earlier()) || !curveEnds.get(pair.later());
    return isLinear && design.width(pair.earlier()) == 1 ? conditioned.get(pair.later()) : null;
  }

  private boolean isGaussian(Pair pair) {
    return design.family(pair.earlier()) instanceof QuadraticFamily
        && design.family(pair.later()) instanceof QuadraticFamily;
  }
}
