package org.bdmrf.families.counts;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.finite.OrdinalProvider;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tails;

/**
 * Zero, or else a value of an ordinal family: T = (1, the value's score) above 0, and (0, 0) at 0.
 * The log odds of a positive value are eta[0] + A(eta[1]), where A is the ordinal's log-partition.
 */
public final class Hurdle implements Family {
  private static final String NAME = "hurdle";
  private static final String VALUES = "values";

  /** The probability that stands for a column without zeros, or of zeros only. */
  private static final double MIN_PROBABILITY = 1e-10;

  private final ScalarFamily positive;
  private final Support.Grades grades;

  private Hurdle(ScalarFamily positive, double[] values) {
    this.positive = positive;
    grades =
        new Support.Grades(
            DoubleStream.concat(DoubleStream.of(0), Arrays.stream(values)).toArray());
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return positive.options();
  }

  @Override
  public int dimension() {
    return 2;
  }

  @Override
  public Support support() {
    return grades;
  }

  @Override
  public double statistic(double value, int component) {
    return value <= 0 ? 0 : component == 0 ? 1 : positive.statistic(value);
  }

  @Override
  public double logBaseMeasure(double value) {
    return value <= 0 ? 0 : positive.logBaseMeasure(value);
  }

  @Override
  public Tails tails() {
    return Tails.bounded(0, 1);
  }

  @Override
  public Tails tails(int component) {
    Tails scores = positive.tails();
    return component == 0
        ? tails()
        : Tails.bounded(Math.min(0, scores.lowest()), Math.max(0, scores.highest()));
  }

  @Override
  public void evaluate(Moments batch) {
    for (int row = 0; row < batch.rows(); row++) {
      double slope = batch.eta(1)[row];
      double logOdds = batch.eta(0)[row] + positive.logPartition(slope);
      double lesserOdds = Math.exp(-Math.abs(logOdds));
      double probability = (logOdds > 0 ? 1 : lesserOdds) / (1 + lesserOdds);
      double variance = lesserOdds / ((1 + lesserOdds) * (1 + lesserOdds));
      double mean = positive.mean(slope);
      batch.logPartition()[row] = Math.max(logOdds, 0) + Math.log1p(lesserOdds);
      batch.mean(0)[row] = probability;
      batch.mean(1)[row] = probability * mean;
      batch.variance(0)[row] = variance;
      batch.variance(1)[row] = probability * positive.variance(slope) + variance * mean * mean;
    }
  }

  @Override
  public void covariance(Moments batch, double[] u, double[] v, double[] result) {
    for (int row = 0; row < batch.rows(); row++) {
      result[row] =
          u[0] * v[0] * batch.variance(0)[row]
              + u[1] * v[1] * batch.variance(1)[row]
              + (u[0] * v[1] + u[1] * v[0]) * batch.mean(1)[row] * (1 - batch.mean(0)[row]);
    }
  }

  @Override
  public double[] naturalParameter(double[] mean) {
    double probability = Math.clamp(mean[0], MIN_PROBABILITY, 1 - MIN_PROBABILITY);
    double slope = positive.naturalParameter(new double[] {mean[1] / probability})[0];
    return new double[] {
      Math.log(probability / (1 - probability)) - positive.logPartition(slope), slope
    };
  }

  @Override
  public OptionalDouble predictValue(double[] eta) {
    return OptionalDouble.of(computeProbability(eta) * positive.meanValue(eta[1]));
  }

  @Override
  public double sample(double[] eta, RandomGenerator random) {
    return random.nextDouble() < computeProbability(eta) ? positive.sample(eta[1], random) : 0;
  }

  private double computeProbability(double[] eta) {
    return 1 / (1 + Math.exp(-eta[0] - positive.logPartition(eta[1])));
  }

  public static final class Provider extends BuiltInProvider {
    private final OrdinalProvider ordinal = new OrdinalProvider();

    public Provider() {
      super(
          NAME,
          "Counts whose zeros and whose sizes have edges of their own",
          VALUES,
          "scores",
          "weights");
    }

    @Override
    public Family create(FamilyOptions options) {
      double[] values = readAscending(options, VALUES);
      if (values[0] <= 0) {
        throw createOptionError(options, VALUES, "a list of numbers above 0");
      }
      return new Hurdle((ScalarFamily) ordinal.create(options), values);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      double[] values = column.getFrequencies().values();
      if (!(column.column() instanceof NumberColumn numbers) || values[0] < 0) {
        throw new InputException(
            "The family hurdle needs numbers of 0 or more, which column '%s' does not hold. Correct its cells, or choose another family.",
            column.column().name());
      }
      if (column.largest() == 0) {
        return create(given.has(VALUES) ? given : given.with(VALUES, List.of(1.0)));
      }
      double[] positives =
          Arrays.stream(numbers.values()).map(x -> x > 0 ? x : Double.NaN).toArray();
      return create(
          ordinal.estimate(column.withColumn(numbers.withValues(positives)), given).options());
    }
  }
}
