package org.bdmrf.families.counts;

import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;
import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.numerics.IndexRegression;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.LogFactorial;
import org.bdmrf.numerics.Variates;

/** Counts with variance mean + mean² / size. The chance of one more is exp(eta). */
public record NegativeBinomial(double size, boolean isReshapable) implements ReshapableFamily {
  /** Above this, exp and log lose two digits at most against the far slower expm1 and log1p. */
  private static final double SMALL = 0.01;

  private static final String NAME = "negative-binomial";
  private static final String SIZE = "size";

  /** Counts that vary no more than a Poisson's get a variance this much above their mean. */
  private static final double MIN_OVERDISPERSION = 0.01;

  private static final int MAX_ITERATIONS = 20;
  private static final double TOLERANCE = 0.01;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(SIZE, size);
  }

  @Override
  public Support support() {
    return Support.COUNTS;
  }

  @Override
  public double logBaseMeasure(double value) {
    return LogGamma.value(value + size) - LogGamma.value(size) - LogFactorial.of(value);
  }

  @Override
  public Tails tails() {
    return new Tails(new Tail.Bounded(0), new Tail.Linear(0));
  }

  /** -size × log(1 - exp(eta)), in a form that keeps its digits at both ends. */
  @Override
  public double logPartition(double eta) {
    return size * Math.log1p(odds(eta));
  }

  @Override
  public double mean(double eta) {
    return size * odds(eta);
  }

  @Override
  public double variance(double eta) {
    double odds = odds(eta);
    return size * odds * (1 + odds);
  }

  @Override
  public void evaluate(Moments batch) {
    double[] eta = batch.eta(0);
    for (int row = 0; row < eta.length; row++) {
      double odds = odds(eta[row]);
      batch.logPartition()[row] = size * (odds > SMALL ? Math.log(1 + odds) : Math.log1p(odds));
      batch.mean(0)[row] = size * odds;
      batch.variance(0)[row] = size * odds * (1 + odds);
    }
  }

  @Override
  public double[] naturalParameter(double[] mean) {
    return new double[] {-Math.log1p(size / Math.max(mean[0], Poisson.MIN_MEAN))};
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    return Variates.drawPoisson(odds(eta) * Variates.drawGamma(size, random), random);
  }

  /**
   * Matches the rows' variance over their mean, which is 1 + mean / size. The means depend on the
   * size in turn, so the two take turns.
   */
  @Override
  public NegativeBinomial reshape(double[] values, double[] index, double[] weights) {
    IndexRegression regression = new IndexRegression(values, index, weights);
    NegativeBinomial family = this;
    for (int round = 0; round < MAX_ITERATIONS; round++) {
      double last = family.size;
      family =
          matchMoments(
              regression.meanValue(),
              regression.average(family, (count, mean) -> (count - mean) * (count - mean) / mean));
      if (Math.abs(family.size / last - 1) < TOLERANCE) {
        break;
      }
    }
    return family;
  }

  private static NegativeBinomial matchMoments(double mean, double varianceOverMean) {
    double overdispersion = Math.max(varianceOverMean - 1, MIN_OVERDISPERSION);
    return new NegativeBinomial(mean > 0 ? mean / overdispersion : 1, true);
  }

  private static double odds(double eta) {
    if (eta < -SMALL) {
      return 1 / (Math.exp(-eta) - 1);
    }
    return eta < 0 ? 1 / Math.expm1(-eta) : Double.POSITIVE_INFINITY;
  }

  public static final class Provider extends BuiltInProvider {
    public Provider() {
      super(NAME, "Counts that vary more than a Poisson's", SIZE);
    }

    @Override
    public Family create(FamilyOptions options) {
      return new NegativeBinomial(requirePositive(options, SIZE), false);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (given.has(SIZE)) {
        return create(given);
      }
      ColumnDistribution shape = new ColumnDistribution(column.getFrequencies());
      return matchMoments(shape.mean(), shape.variance() / shape.mean());
    }
  }
}
