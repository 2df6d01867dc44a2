package org.bdmrf.inference.settings;

import java.io.Serializable;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.task.Seeds;

/**
 * How to learn a network.
 *
 * @param rule for every selector but those that {@linkplain GraphSelector#testsPairs test pairs}
 * @param seed for resamples and for filling in missing cells
 * @param outliers for every fit but a regularization path
 * @param factors for every fit but a path or one with time-varying weights
 */
public record FitSettings(
    GraphSelector selection,
    EdgeRule rule,
    EdgeConstraints constraints,
    long seed,
    OutlierPolicy outliers,
    FactorPolicy factors,
    PairSettings pairs,
    CurvePolicy curves,
    RefitPolicy refits)
    implements Serializable {
  /** A false discovery rate of 5%. */
  public static final FitSettings DEFAULT =
      new FitSettings(
          new Selection.Fdr(),
          EdgeRule.AND,
          EdgeConstraints.NONE,
          Seeds.DEFAULT,
          OutlierPolicy.AUTO,
          FactorPolicy.AUTO,
          PairSettings.DEFAULT,
          CurvePolicy.AUTO,
          RefitPolicy.AUTO);

  /** The same selection on the rows and the variables as they are. */
  public FitSettings withoutAdjustments() {
    return withOutliers(OutlierPolicy.KEEP)
        .withFactors(FactorPolicy.NONE)
        .withCurves(CurvePolicy.NONE);
  }

  public FitSettings withSelection(GraphSelector selection) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withRule(EdgeRule rule) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withConstraints(EdgeConstraints constraints) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withOutliers(OutlierPolicy outliers) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withFactors(FactorPolicy factors) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withCurves(CurvePolicy curves) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withRefits(RefitPolicy refits) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withSeed(long seed) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }

  public FitSettings withPairs(PairSettings pairs) {
    return new FitSettings(
        selection, rule, constraints, seed, outliers, factors, pairs, curves, refits);
  }
}
