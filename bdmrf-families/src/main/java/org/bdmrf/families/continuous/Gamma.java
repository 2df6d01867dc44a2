package org.bdmrf.families.continuous;

import java.util.random.RandomGenerator;
import org.apache.commons.numbers.gamma.LogGamma;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.numerics.IndexRegression;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.Variates;

/** Positive numbers of a known shape, with rate -eta. The exponential family is shape 1. */
public record Gamma(String name, double shape, boolean isReshapable) implements ReshapableFamily {
  private static final String EXPONENTIAL = "exponential";
  private static final String SHAPE = "shape";

  /** The mean that stands for a column of zeros. */
  private static final double NEARLY_ZERO = 1e-10;

  /** Beyond this, the log-partition rounds off the differences that a fit needs. */
  private static final double GREATEST_SHAPE = 1e8;

  @Override
  public FamilyOptions options() {
    return name.equals(EXPONENTIAL) ? FamilyOptions.NONE : FamilyOptions.NONE.with(SHAPE, shape);
  }

  /** Only at shape 1 is the density at 0 neither infinite nor nil. */
  @Override
  public Support support() {
    return new Support.Interval(0, Double.POSITIVE_INFINITY, shape == 1);
  }

  @Override
  public double logBaseMeasure(double value) {
    return shape == 1 ? 0 : (shape - 1) * Math.log(value) - LogGamma.value(shape);
  }

  @Override
  public Tails tails() {
    return new Tails(new Tail.Bounded(0), new Tail.Linear(0));
  }

  @Override
  public double logPartition(double eta) {
    return eta < 0 ? -shape * Math.log(-eta) : Double.POSITIVE_INFINITY;
  }

  @Override
  public double mean(double eta) {
    return eta < 0 ? -shape / eta : Double.POSITIVE_INFINITY;
  }

  @Override
  public double variance(double eta) {
    return eta < 0 ? shape / (eta * eta) : Double.POSITIVE_INFINITY;
  }

  @Override
  public double[] naturalParameter(double[] mean) {
    return new double[] {-shape / (mean[0] > 0 ? mean[0] : NEARLY_ZERO)};
  }

  /** A tiny shape can underflow to 0, which is outside the support. */
  @Override
  public double sample(double eta, RandomGenerator random) {
    return Math.max(Variates.drawGamma(shape, random) / -eta, Double.MIN_NORMAL);
  }

  /** The fitted means do not depend on the shape. */
  @Override
  public Gamma reshape(double[] values, double[] index, double[] weights) {
    double difference =
        new IndexRegression(values, index, weights).average(this, Gamma::computeHalfDeviance);
    return new Gamma(name, estimateShape(difference), true);
  }

  private static double computeHalfDeviance(double value, double mean) {
    return value / mean - 1 - Math.log(value / mean);
  }

  /** Solves log(k) - digamma(k) = the mean half deviance to within 1.5%, in closed form. */
  private static double estimateShape(double difference) {
    double shape =
        (3 - difference + Math.sqrt((difference - 3) * (difference - 3) + 24 * difference))
            / (12 * difference);
    return difference > 0 ? Math.min(shape, GREATEST_SHAPE) : GREATEST_SHAPE;
  }

  public static final class ExponentialProvider extends BuiltInProvider {
    public ExponentialProvider() {
      super(EXPONENTIAL, "Waiting times, with rate -eta");
    }

    @Override
    public Family create(FamilyOptions options) {
      return new Gamma(EXPONENTIAL, 1, false);
    }
  }

  public static final class Provider extends BuiltInProvider {
    public Provider() {
      super("gamma", "Positive numbers of one shape, with rate -eta", SHAPE);
    }

    @Override
    public Family create(FamilyOptions options) {
      return new Gamma(name(), requirePositive(options, SHAPE), false);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (given.has(SHAPE)) {
        return create(given);
      }
      boolean varies = column.getFrequencies().values().length > 1;
      return new Gamma(
          name(),
          varies ? estimateShape(computeMeanHalfDeviance(column.getFrequencies())) : 1,
          varies);
    }

    /** Skips the cells outside the support, which are refused by row when the column is encoded. */
    private static double computeMeanHalfDeviance(FrequencyTable frequencies) {
      double mean = new ColumnDistribution(frequencies).mean();
      double cells = 0;
      double sum = 0;
      for (int i = 0; i < frequencies.values().length; i++) {
        if (frequencies.values()[i] > 0) {
          cells += frequencies.counts()[i];
          sum += frequencies.counts()[i] * computeHalfDeviance(frequencies.values()[i], mean);
        }
      }
      return sum / cells;
    }
  }
}
