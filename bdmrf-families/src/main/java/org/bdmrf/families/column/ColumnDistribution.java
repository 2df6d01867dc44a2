package org.bdmrf.families.column;

import org.bdmrf.data.FrequencyTable;

/** The moments, quantiles and ties of a column's observed numbers. */
public final class ColumnDistribution {
  private final double[] values;
  private final double[] counts;
  private final double size;
  private final int mode;
  private final double mean;

  public ColumnDistribution(FrequencyTable frequencies) {
    values = frequencies.values();
    counts = frequencies.counts();
    double total = 0;
    int top = 0;
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      total += counts[i];
      top = counts[i] > counts[top] ? i : top;
      sum += counts[i] * (values[i] - values[0]);
    }
    size = total;
    mode = top;
    mean = total == 0 ? 0 : values[0] + sum / total;
  }

  /** The weighted number of observed cells. */
  public double size() {
    return size;
  }

  /** The position of the most frequent value in the tally. */
  public int mode() {
    return mode;
  }

  public double modeCount() {
    return size == 0 ? 0 : counts[mode];
  }

  public double mean() {
    return mean;
  }

  /** With divisor n. */
  public double variance() {
    return computeCentralMoment(2, 1);
  }

  public double skewness() {
    return computeCentralMoment(3, Math.sqrt(variance()));
  }

  public double excessKurtosis() {
    return computeCentralMoment(4, Math.sqrt(variance())) - 3;
  }

  /** How many standard deviations the furthest value lies from the mean. */
  public double furthest() {
    return Math.max(mean - quantile(0), quantile(1) - mean) / Math.sqrt(variance());
  }

  /** The least value that has at least this fraction of the cells at or below it; 0 if none. */
  public double quantile(double fraction) {
    double below = 0;
    for (int i = 0; i < values.length; i++) {
      below += counts[i];
      if (below >= fraction * size) {
        return values[i];
      }
    }
    return 0;
  }

  /** From 2⁵² on every double is whole, which says nothing about the column. */
  public boolean isWhole() {
    for (double value : values) {
      if (value != Math.rint(value) || Math.abs(value) >= 0x1p52) {
        return false;
      }
    }
    return true;
  }

  private double computeCentralMoment(int order, double unit) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double deviation = (values[i] - mean) / unit;
      double term = counts[i];
      for (int power = 0; power < order; power++) {
        term *= deviation;
      }
      sum += term;
    }
    return size == 0 ? 0 : sum / size;
  }
}
