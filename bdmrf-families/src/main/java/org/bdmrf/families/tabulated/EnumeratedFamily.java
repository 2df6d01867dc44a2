package org.bdmrf.families.tabulated;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.LogWeights;

/** A few ascending values, each with a score as its statistic and a weight as its base measure. */
public abstract class EnumeratedFamily extends TabulatedFamily {
  /** Keeps the logarithm of a weight finite. */
  private static final double MIN_WEIGHT = 1e-250;

  protected final Support.Grades grades;
  protected final double[] scores;
  protected final double[] weights;
  private final double[] logWeights;

  protected EnumeratedFamily(Support.Grades grades, double[] scores, double[] weights) {
    this.grades = grades;
    this.scores = scores;
    this.weights = weights;
    logWeights = Arrays.stream(weights).map(Math::log).toArray();
  }

  /** The weights, each multiplied by the exponential of its log factor, and scaled to sum to 1. */
  public final double[] scaleWeights(double[] logFactors) {
    double[] scaled = new double[weights.length];
    Arrays.setAll(scaled, grade -> logWeights[grade] + logFactors[grade]);
    LogWeights.normalize(scaled);
    Arrays.setAll(scaled, grade -> Math.max(MIN_WEIGHT, scaled[grade]));
    return scaled;
  }

  @Override
  public double statistic(double value) {
    return Double.isNaN(value) ? value : scores[grades.nearest(value)];
  }

  @Override
  public double logBaseMeasure(double value) {
    return logWeights[grades.nearest(value)];
  }

  @Override
  public Tails tails() {
    return Tails.bounded(scores[0], scores[scores.length - 1]);
  }

  /** Searches upward, so a column of mostly zeros mostly costs one step. */
  @Override
  public double sample(double eta, RandomGenerator random) {
    double logPartition = logPartition(eta);
    double remaining = random.nextDouble();
    for (int grade = 0; grade < scores.length; grade++) {
      remaining -= Math.exp(logWeight(grade, eta) - logPartition);
      if (remaining < 0) {
        return grades.values()[grade];
      }
    }
    return grades.values()[findMode(eta)]; // Rounding left the total a hair short of 1.
  }

  @Override
  protected DirectSummation sum(double eta) {
    int mode = findMode(eta);
    double peak = logWeight(mode, eta);
    DirectSummation sum = new DirectSummation(grades.values()[mode], scores[mode], peak);
    for (int grade = 0; grade < scores.length; grade++) {
      if (grade != mode) {
        sum.add(grades.values()[grade], scores[grade], Math.exp(logWeight(grade, eta) - peak));
      }
    }
    return sum;
  }

  /** The function bends over a distance of about 1 / span at the least. */
  @Override
  protected LogPartitionTable createTable() {
    double span = scores.length == 1 ? 1 : scores[scores.length - 1] - scores[0];
    return new LogPartitionTable(this::sum, 0, 0.125 / span, 250 / span);
  }

  private int findMode(double eta) {
    int mode = 0;
    for (int grade = 1; grade < scores.length; grade++) {
      mode = logWeight(grade, eta) > logWeight(mode, eta) ? grade : mode;
    }
    return mode;
  }

  private double logWeight(int grade, double eta) {
    return eta * scores[grade] + logWeights[grade];
  }
}
