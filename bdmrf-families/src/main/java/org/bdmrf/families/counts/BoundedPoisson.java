package org.bdmrf.families.counts;

import java.util.random.RandomGenerator;
import org.bdmrf.families.tabulated.DirectSummation;
import org.bdmrf.families.tabulated.LogPartitionTable;
import org.bdmrf.families.tabulated.TabulatedFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.LogFactorial;
import org.bdmrf.numerics.Variates;

/**
 * Counts with base measure 1/x! that follow a Poisson up to a knee, and whose statistic is concave
 * and bounded. For eta ≥ 0 the probabilities are log-concave; for eta ≤ 0 they fall from 0 on.
 */
abstract class BoundedPoisson extends TabulatedFamily {
  /** Sums near the knee take about 20 √knee terms, which sets a limit to it. */
  static final long LARGEST_BOUND = 1_000_000_000;

  private static final double NEGLIGIBLE_WEIGHT = 1e-20;

  /** Below this log-partition the mean is small, and a search upward from 0 is quickest. */
  private static final double SEARCH_LIMIT = 16;

  /** The greatest count up to which the family is exactly Poisson. */
  abstract double knee();

  /** The greatest count in the support, which may be infinite. */
  abstract double largest();

  /** The likeliest count, given that exp(eta) is at least the knee. */
  abstract double modeBeyondKnee(double eta);

  /** A step at which a sum around the mode loses nothing, given that it lies beyond the knee. */
  abstract double strideBeyondKnee(double eta, double mode);

  @Override
  public final Support support() {
    return new Support.Counts(largest());
  }

  @Override
  public final double logBaseMeasure(double value) {
    return -LogFactorial.of(value);
  }

  @Override
  public final Tails tails() {
    return Tails.bounded(0, statistic(largest()));
  }

  @Override
  public final boolean hasLogRate() {
    return true;
  }

  /** The function bends where the rate crosses the knee, over about one standard deviation. */
  @Override
  protected final LogPartitionTable createTable() {
    double knee = Math.max(knee(), 1);
    return new LogPartitionTable(this::sum, Math.log(knee), 0.125 / Math.sqrt(knee + 3), 120);
  }

  @Override
  protected final DirectSummation sum(double eta) {
    double mode = mode(eta);
    double stride = stride(eta, mode);
    double peak = eta * statistic(mode) - LogFactorial.of(mode);
    DirectSummation sum = new DirectSummation(mode, statistic(mode), peak + Math.log(stride));
    addTail(sum, eta, mode, stride);
    addTail(sum, eta, mode, -stride);
    return sum;
  }

  @Override
  public final double sample(double eta, RandomGenerator random) {
    double rate = Math.exp(eta);
    if (rate <= knee() && knee() == largest()) {
      return findFirstWithinKnee(rate, random);
    }
    double logPartition = logPartition(eta);
    if (logPartition < SEARCH_LIMIT) {
      return search(eta, rate, logPartition, random);
    }
    double mode = mode(eta);
    double deviation = Math.sqrt(variance(eta));
    return LogConcaveSampler.sample(x -> logRatio(eta, x, mode), mode, deviation, random);
  }

  /** Ten Poisson standard deviations, beyond which nothing adds to a sum. */
  static double computeHalfWidth(double mode) {
    return 10 * Math.sqrt(mode) + 20;
  }

  /**
   * Every k-th term of a smooth bell, times k, gives its sum to within exp(-2π² (σ / k)²). At k = σ
   * / 2 that is far below rounding, so counts in the millions cost some 40 terms.
   */
  static double computeNormalStride(double variance) {
    return Math.max(1, Math.floor(Math.sqrt(variance) / 2));
  }

  private double stride(double eta, double mode) {
    if (mode > computeHalfWidth(mode) && mode + computeHalfWidth(mode) < knee()) {
      return computeNormalStride(mode);
    }
    return mode - computeHalfWidth(mode) > knee() ? strideBeyondKnee(eta, mode) : 1;
  }

  private double mode(double eta) {
    double rate = Math.exp(eta);
    return rate >= Math.max(knee(), 1) ? modeBeyondKnee(eta) : Math.floor(rate);
  }

  private void addTail(DirectSummation sum, double eta, double mode, double step) {
    double weight = 1;
    for (double x = mode + step; x >= 0 && x <= largest(); x += step) {
      if (!(weight > NEGLIGIBLE_WEIGHT)) {
        return;
      }
      weight = Math.exp(logRatio(eta, x, mode));
      sum.add(x, statistic(x), weight);
    }
  }

  /** log P(x) - log P(mode). */
  private double logRatio(double eta, double x, double mode) {
    if (x < 0 || x > largest()) {
      return Double.NEGATIVE_INFINITY;
    }
    return eta * (statistic(x) - statistic(mode)) - (LogFactorial.of(x) - LogFactorial.of(mode));
  }

  /** With the rate within the knee, so are at least half of a plain Poisson's draws. */
  private double findFirstWithinKnee(double rate, RandomGenerator random) {
    double count;
    do {
      count = Variates.drawPoisson(rate, random);
    } while (count > knee());
    return count;
  }

  private double search(double eta, double rate, double logPartition, RandomGenerator random) {
    double probability = Math.exp(-logPartition);
    double remaining = random.nextDouble() - probability;
    double x = 0;
    while (remaining >= 0) {
      x++;
      if (x > largest() || probability == 0) {
        return mode(eta); // Rounding left the total a hair short of 1.
      }
      probability *= (x <= knee() ? rate : Math.exp(eta * (statistic(x) - statistic(x - 1)))) / x;
      remaining -= probability;
    }
    return x;
  }
}
