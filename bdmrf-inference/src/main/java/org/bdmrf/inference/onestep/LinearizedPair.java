package org.bdmrf.inference.onestep;

import java.io.Serializable;
import java.util.OptionalDouble;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.onestep.LinearizedNode.Regression;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.selection.PairTests.PairTest;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.selection.Pair;
import org.jspecify.annotations.Nullable;

/**
 * A pair's test, weight and strength in any resample. On the whole table they are those of the
 * exact fit, with its sandwich variance, likelihood ratio, joint weight and curve.
 *
 * @param edge the table's edge, or one that stands for a pair that it does not link
 * @param isLinked whether the table's graph has the edge
 * @param isCandidate whether the data decide on the edge, which is otherwise required
 * @param logVarianceRatio {@link PairStatistics#computeLogVarianceRatio} on the table, or 0
 */
record LinearizedPair(
    PairStatistics statistics,
    Edge edge,
    boolean isLinked,
    boolean isCandidate,
    Signs signs,
    LinearCalibration root,
    LinearCalibration weight,
    LinearCalibration strength,
    double logVarianceRatio)
    implements Serializable {
  /**
   * An edge's effect given all variables can be near 0, and a strength's expected slope is nearly
   * exact. So that slope counts as much as an edge that just passes the selection.
   */
  private static final double STRENGTH_PRIOR_Z_SCORE = 3;

  /**
   * Calibrates a pair on the regressions of the whole table.
   *
   * @param design has the statistics of the model, which the regressions may have rescored
   */
  static LinearizedPair of(
      Design design,
      PairStatistics statistics,
      PairTest test,
      @Nullable Edge selected,
      Regression[] regressions) {
    Pair pair = test.pair();
    int degreesOfFreedom = statistics.getDegreesOfFreedom();
    boolean hasBasis = degreesOfFreedom > design.width(pair.earlier()) * design.width(pair.later());
    double standardError = 1 / Math.sqrt(design.sampleSize());
    double exactRoot = hasBasis ? toRoot(test.selectionPValue(), degreesOfFreedom) : test.root();
    double effect = statistics.estimateEffect(regressions);
    double weightUnit = 1;
    for (int node : new int[] {pair.earlier(), pair.later()}) {
      weightUnit /=
          design.scale(node).spread() * Math.sqrt(regressions[node].getResidualVariance());
    }
    Edge edge = selected == null ? createEdge(design, pair, effect) : selected;
    double weight = selected == null ? 0 : statistics.estimateWeight(regressions);
    // A falling curve has a negative strength, and a size of several parameters is positive.
    double sign = degreesOfFreedom > 1 ? Math.signum(edge.strength()) : 1;
    return new LinearizedPair(
        statistics,
        edge,
        selected != null,
        !design.candidates().isRequired(pair.later(), pair.earlier()),
        hasBasis ? Signs.ANY : design.signs(pair.later(), pair.earlier()),
        LinearCalibration.of(
            exactRoot * standardError,
            statistics.test(regressions),
            standardError,
            standardError / test.standardError()),
        LinearCalibration.of(edge.weight(), weight, standardError, sign * weightUnit),
        LinearCalibration.of(
            edge.strength(),
            effect,
            STRENGTH_PRIOR_Z_SCORE * standardError,
            sign * Math.sqrt(1 - edge.strength() * edge.strength())),
        statistics.computeLogVarianceRatio(regressions).orElse(0));
  }

  /** The root of the χ² statistic in a resample, given the other present pairs. */
  double test(Regression[] regressions, double sampleSize) {
    double value = Math.sqrt(sampleSize) * root.apply(statistics.test(regressions));
    return statistics.getDegreesOfFreedom() == 1 ? value : Math.max(0, value);
  }

  /** The edge in a resample whose regressions contain it. */
  Edge estimate(Regression[] regressions, double qValue) {
    double shift = Math.tanh(computeFisherChange(regressions));
    double value = (strength.exact() + shift) / (1 + strength.exact() * shift);
    double weightValue = weight.apply(statistics.estimateWeight(regressions));
    return new Edge(
        edge.from(),
        edge.to(),
        edge.directed(),
        edge.signed() ? weightValue : Math.max(0, weightValue),
        edge.signed() ? value : Math.max(0, value),
        edge.signed(),
        qValue,
        edge.curved());
  }

  /**
   * The change of atanh ρ for a strength ρ. The effect of a directed or curved edge varies as ρ /
   * √(1 - ρ²). An undirected edge has ρ / (1 - ρ²) = effect / (1 - r²) up to a constant, where r²
   * is the fraction of the variance that it explains. Between Gaussians, or for a weak edge, both r
   * and the effect are ρ.
   */
  private double computeFisherChange(Regression[] regressions) {
    double change = strength.computeChange(statistics.estimateEffect(regressions));
    if (edge.directed() || edge.curved()) {
      return change;
    }
    double square = strength.exact() * strength.exact();
    OptionalDouble logRatio = statistics.computeLogVarianceRatio(regressions);
    return logRatio.isEmpty()
        ? change / (1 - square)
        : (change + strength.exact() * (logRatio.getAsDouble() - logVarianceRatio)) / (1 + square);
  }

  private static double toRoot(double pValue, int degreesOfFreedom) {
    double zScore = ChiSquare.computeCriticalZScore(Math.max(pValue, Double.MIN_NORMAL));
    return Math.sqrt(Math.max(0, ChiSquare.toStatistic(zScore, degreesOfFreedom)));
  }

  private static Edge createEdge(Design design, Pair pair, double effect) {
    return new Edge(
        design.graph().variable(pair.earlier()).name(),
        design.graph().variable(pair.later()).name(),
        design.candidates().isDirected(pair.later(), pair.earlier()),
        0,
        effect / Math.sqrt(1 + effect * effect),
        design.family(pair.earlier()).dimension() * design.family(pair.later()).dimension() == 1,
        Double.NaN);
  }
}
