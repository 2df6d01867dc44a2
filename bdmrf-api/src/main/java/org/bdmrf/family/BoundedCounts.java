package org.bdmrf.family;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * A family on the counts from 0 to a maximum, with T(x) = x, of which a plugin states only the base
 * measure. All else follows by sums, which take time in proportion to the maximum.
 */
public final class BoundedCounts implements ScalarFamily {
  public static final int LARGEST_MAXIMUM = 1000;

  private final String name;
  private final FamilyOptions options;
  private final double[] ratios;
  private final double[] logBase;

  /**
   * Builds the family that a provider of this name makes from these options.
   *
   * @param ratio h(x + 1) / h(x) for each x below the maximum, with h(0) = 1; positive and finite
   */
  public BoundedCounts(String name, FamilyOptions options, int maximum, IntToDoubleFunction ratio) {
    if (maximum < 1 || maximum > LARGEST_MAXIMUM) {
      throw new IllegalArgumentException(
          "The maximum must be from 1 to " + LARGEST_MAXIMUM + ", not " + maximum + ".");
    }
    this.name = name;
    this.options = options;
    ratios = new double[maximum];
    Arrays.setAll(ratios, ratio);
    logBase = new double[maximum + 1];
    for (int count = 0; count < maximum; count++) {
      logBase[count + 1] = logBase[count] + Math.log(ratios[count]);
    }
    if (!Double.isFinite(logBase[maximum])) {
      throw new IllegalArgumentException(
          "Every ratio of " + name + " must be positive and finite.");
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public FamilyOptions options() {
    return options;
  }

  @Override
  public Support support() {
    return new Support.Counts(ratios.length);
  }

  @Override
  public Tails tails() {
    return Tails.bounded(0, ratios.length);
  }

  @Override
  public double logBaseMeasure(double value) {
    return logBase[(int) value];
  }

  @Override
  public double logPartition(double eta) {
    return Moments.at(this, eta).logPartition()[0];
  }

  @Override
  public double mean(double eta) {
    return Moments.at(this, eta).mean(0)[0];
  }

  @Override
  public double variance(double eta) {
    return Moments.at(this, eta).variance(0)[0];
  }

  @Override
  public void evaluate(Moments batch) {
    double[] weights = new double[logBase.length];
    for (int row = 0; row < batch.rows(); row++) {
      double eta = batch.eta(0)[row];
      int mode = computeWeights(eta, weights);
      double total = 0;
      double first = 0;
      double second = 0;
      for (int count = 0; count < weights.length; count++) {
        double distance = count - mode;
        total += weights[count];
        first += weights[count] * distance;
        second += weights[count] * distance * distance;
      }
      double shift = first / total;
      batch.logPartition()[row] = eta * mode + logBase[mode] + Math.log(total);
      batch.mean(0)[row] = mode + shift;
      batch.variance(0)[row] = second / total - shift * shift;
    }
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    double[] weights = new double[logBase.length];
    computeWeights(eta, weights);
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    double left = random.nextDouble() * total;
    int count = 0;
    while (count < ratios.length && left >= weights[count]) {
      left -= weights[count++];
    }
    return count;
  }

  /** Fills in each count's probability over the mode's, which cannot overflow. Returns the mode. */
  private int computeWeights(double eta, double[] weights) {
    int mode = 0;
    double peak = 0;
    for (int count = 1; count < logBase.length; count++) {
      double logWeight = eta * count + logBase[count];
      if (logWeight >= peak) {
        peak = logWeight;
        mode = count;
      }
    }
    double rate = Math.exp(eta);
    weights[mode] = 1;
    double weight = 1;
    for (int count = mode; count < ratios.length; count++) {
      weight *= ratios[count] * rate;
      weights[count + 1] = weight;
    }
    weight = 1;
    for (int count = mode - 1; count >= 0; count--) {
      weight *= 1 / (ratios[count] * rate);
      weights[count] = weight;
    }
    return mode;
  }
}
