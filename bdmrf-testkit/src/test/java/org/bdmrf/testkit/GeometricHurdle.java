package org.bdmrf.testkit;

import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Moments;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;

/**
 * A plugin with sign limits, which differ between its components: T = (1 if x > 0, x - 1 if x > 0),
 * and eta[1] must be negative.
 */
record GeometricHurdle() implements Family, FamilyProvider {
  @Override
  public String name() {
    return "geometric-hurdle";
  }

  @Override
  public Family create(FamilyOptions options) {
    return this;
  }

  @Override
  public int dimension() {
    return 2;
  }

  @Override
  public double logBaseMeasure(double value) {
    return 0;
  }

  @Override
  public Support support() {
    return Support.COUNTS;
  }

  @Override
  public double statistic(double value, int component) {
    return component == 0 ? Math.min(value, 1) : Math.max(value - 1, 0);
  }

  @Override
  public Tails tails() {
    return Tails.bounded(0, 1);
  }

  @Override
  public Tails tails(int component) {
    return component == 0 ? tails() : new Tails(new Tail.Bounded(0), new Tail.Linear(0));
  }

  @Override
  public void evaluate(Moments batch) {
    for (int row = 0; row < batch.rows(); row++) {
      double slope = batch.eta(1)[row];
      double logOdds = batch.eta(0)[row] - Math.log(-Math.expm1(slope));
      double positive = 1 / (1 + Math.exp(-logOdds));
      double excess = 1 / Math.expm1(-slope);
      batch.logPartition()[row] =
          slope < 0
              ? Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds)))
              : Double.POSITIVE_INFINITY;
      batch.mean(0)[row] = positive;
      batch.mean(1)[row] = positive * excess;
      batch.variance(0)[row] = positive * (1 - positive);
      batch.variance(1)[row] = positive * excess * (1 + (2 - positive) * excess);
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
    double positive = Math.clamp(mean[0], 1e-9, 1 - 1e-9);
    double excess = Math.max(mean[1], 1e-9) / positive;
    return new double[] {
      Math.log(positive / (1 - positive) / (1 + excess)), -Math.log1p(1 / excess)
    };
  }

  @Override
  public double sample(double[] eta, RandomGenerator random) {
    boolean positive = random.nextDouble() < Moments.at(this, eta).mean(0)[0];
    return positive ? 1 + Math.floor(random.nextExponential() / -eta[1]) : 0;
  }
}
