package org.bdmrf.families.tabulated;

/**
 * The log-partition and moments at one eta, summed over values. Terms are taken relative to the
 * likeliest value, so nothing overflows and a tiny variance keeps its digits.
 */
public final class DirectSummation {
  private final double modeValue;
  private final double modeStatistic;
  private final double modeLogWeight;
  private double others;
  private double valueSum;
  private double statisticSum;
  private double squareSum;

  /** Starts with the likeliest value alone. Its log weight is eta T + log h. */
  public DirectSummation(double value, double statistic, double logWeight) {
    modeValue = value;
    modeStatistic = statistic;
    modeLogWeight = logWeight;
  }

  /** Adds another value, whose weight is a multiple of the likeliest one's. */
  public void add(double value, double statistic, double relativeWeight) {
    double distance = statistic - modeStatistic;
    others += relativeWeight;
    valueSum += relativeWeight * (value - modeValue);
    statisticSum += relativeWeight * distance;
    squareSum += relativeWeight * distance * distance;
  }

  double logPartition() {
    return modeLogWeight + Math.log1p(others);
  }

  double mean() {
    return modeStatistic + statisticSum / (1 + others);
  }

  double variance() {
    double shift = statisticSum / (1 + others);
    return squareSum / (1 + others) - shift * shift;
  }

  double meanValue() {
    return modeValue + valueSum / (1 + others);
  }
}
