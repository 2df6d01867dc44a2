package org.bdmrf.families.column;

import java.util.List;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Transform;
import org.bdmrf.numerics.StandardNormal;

/**
 * Normal scores. A value that holds the cumulative shares from p to q scores the mean of the
 * standard normal between its p and q quantiles. Scores are then scaled to mean 0 and variance 1.
 */
public final class NormalScoring {
  private NormalScoring() {}

  /** The scores of ordered groups whose shares sum to 1. */
  public static double[] ofFractions(double[] fractions) {
    double[] scores = new double[fractions.length];
    double below = 0;
    double squares = 0;
    for (int i = 0; i < fractions.length; i++) {
      double from = StandardNormal.quantile(below);
      below = i == fractions.length - 1 ? 1 : below + fractions[i];
      scores[i] = StandardNormal.meanBetween(from, StandardNormal.quantile(below), fractions[i]);
      squares += fractions[i] * scores[i] * scores[i];
    }
    return standardize(scores, 0, squares);
  }

  /** The transform of a column with at least one observed value. */
  public static Transform.NormalScores transform(ColumnProfile column) {
    FrequencyTable frequencies = column.getFrequencies();
    ColumnDistribution shape = new ColumnDistribution(frequencies);
    double[] cumulative = computeCumulativeFractions(frequencies.counts(), shape.size());
    List<KnotSelection.Knot> knots =
        new KnotSelection(frequencies, column.countCases(), shape.isWhole())
            .selectKnots(cumulative);
    double[] values = new double[knots.size()];
    double[] scores = new double[knots.size()];
    double[] from = new double[knots.size()];
    double[] to = new double[knots.size()];
    double upper = 0;
    for (int k = 0; k < values.length; k++) {
      KnotSelection.Knot knot = knots.get(k);
      double lower =
          k > 0 && knots.get(k - 1).end() == knot.start()
              ? upper
              : StandardNormal.quantile(cumulative[knot.start()]);
      upper = StandardNormal.quantile(cumulative[knot.end()]);
      values[k] = knot.value();
      scores[k] =
          StandardNormal.meanBetween(
              lower, upper, cumulative[knot.end()] - cumulative[knot.start()]);
      from[k] = knot.isMean() ? scores[k] : lower;
      to[k] = knot.isMean() ? scores[k] : upper;
    }
    return standardize(
        new Transform.NormalScores(values, scores, from, to, shape.isWhole()), frequencies);
  }

  /** Element i is the fraction of cells below value i, and the last element is 1. */
  static double[] computeCumulativeFractions(double[] counts, double size) {
    double[] cumulative = new double[counts.length + 1];
    double below = 0;
    for (int i = 0; i < counts.length; i++) {
      below += counts[i];
      cumulative[i + 1] = below / size;
    }
    return cumulative;
  }

  private static Transform.NormalScores standardize(
      Transform.NormalScores raw, FrequencyTable frequencies) {
    double[] scored = new double[frequencies.values().length];
    for (int i = 0; i < scored.length; i++) {
      scored[i] = raw.apply(frequencies.values()[i]);
    }
    ColumnDistribution shape =
        new ColumnDistribution(new FrequencyTable(scored, frequencies.counts()));
    double[] scores = standardize(raw.scores(), shape.mean(), shape.variance());
    return new Transform.NormalScores(raw.values(), scores, raw.from(), raw.to(), raw.whole());
  }

  private static double[] standardize(double[] scores, double mean, double variance) {
    double deviation = variance > 0 ? Math.sqrt(variance) : 1;
    double[] scaled = new double[scores.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = (scores[i] - mean) / deviation;
    }
    return scaled;
  }
}
