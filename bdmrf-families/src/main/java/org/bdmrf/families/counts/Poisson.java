package org.bdmrf.families.counts;

import java.util.random.RandomGenerator;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.LogFactorial;
import org.bdmrf.numerics.Variates;

/** Counts with rate exp(eta). */
public record Poisson() implements ScalarFamily {
  /** The mean that stands for a column of zeros, so that its eta is finite. */
  static final double MIN_MEAN = 1e-10;

  private static final String NAME = "poisson";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Support support() {
    return Support.COUNTS;
  }

  @Override
  public double logBaseMeasure(double value) {
    return -LogFactorial.of(value);
  }

  @Override
  public Tails tails() {
    return new Tails(new Tail.Bounded(0), new Tail.Superlinear());
  }

  @Override
  public boolean hasLogRate() {
    return true;
  }

  @Override
  public double logPartition(double eta) {
    return Math.exp(eta);
  }

  @Override
  public double mean(double eta) {
    return Math.exp(eta);
  }

  @Override
  public double variance(double eta) {
    return Math.exp(eta);
  }

  @Override
  public void evaluate(Moments batch) {
    BatchMath.exp(1, batch.eta(0), batch.mean(0));
    System.arraycopy(batch.mean(0), 0, batch.variance(0), 0, batch.rows());
    System.arraycopy(batch.mean(0), 0, batch.logPartition(), 0, batch.rows());
  }

  @Override
  public double[] naturalParameter(double[] mean) {
    return new double[] {Math.log(Math.max(mean[0], MIN_MEAN))};
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    return Variates.drawPoisson(Math.exp(eta), random);
  }

  public static final class Provider extends BuiltInProvider {
    public Provider() {
      super(NAME, "Counts with rate exp(eta)");
    }

    @Override
    public Family create(FamilyOptions options) {
      return new Poisson();
    }
  }
}
