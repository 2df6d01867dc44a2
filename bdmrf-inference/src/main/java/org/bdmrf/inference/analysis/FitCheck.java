package org.bdmrf.inference.analysis;

import java.io.Serializable;
import java.math.RoundingMode;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.prediction.Prediction;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.RoundNumbers;
import org.bdmrf.numerics.Variates;

/**
 * A variable's observed distribution beside the modeled one: the mean over rows of its
 * node-conditional. Both are fractions of the same bins, in the data's own units.
 *
 * @param levels the bins' names, for a variable that has levels
 * @param start otherwise, where the first bin starts; the two end bins also hold all beyond them
 * @param width the width of each bin
 */
public record FitCheck(
    String variable,
    List<String> levels,
    double start,
    double width,
    double[] observed,
    double[] modeled,
    Reliability reliability)
    implements Serializable {
  /** Round widths give from 0.4 to 1 times this many bins, and one more for a round start. */
  private static final int MAX_BIN_COUNT = 25;

  /** Twice as many draws as rows keep their noise below the data's, within these limits. */
  private static final int MIN_DRAW_COUNT = 1000;

  private static final int MAX_DRAW_COUNT = 8000;

  public FitCheck {
    levels = List.copyOf(levels);
  }

  static FitCheck of(Prediction prediction, double[] weights, RandomGenerator random) {
    double[] recorded = prediction.observed();
    double[] rowWeights = normalizeWeights(recorded, weights);
    FitCheck check = withEmptyBins(prediction.variable(), recorded);
    for (int row = 0; row < recorded.length; row++) {
      check.observed[check.findBin(recorded[row])] += rowWeights[row];
    }
    if (check.levels.isEmpty()) {
      check.addDraws(prediction, rowWeights, random);
      return check;
    }
    double[][] probabilities = prediction.probabilities();
    check.addProbabilities(probabilities, rowWeights);
    return check.withReliability(Reliability.of(probabilities, recorded, rowWeights));
  }

  /**
   * The total variation distance, which is the fraction of rows that would have to change bins, or
   * the error of the probabilities if that is larger.
   */
  public double misfit() {
    double sum = 0;
    for (int bin = 0; bin < observed.length; bin++) {
      sum += Math.abs(observed[bin] - modeled[bin]);
    }
    return Math.max(sum / 2, reliability.error());
  }

  private FitCheck withReliability(Reliability found) {
    return new FitCheck(variable, levels, start, width, observed, modeled, found);
  }

  private static FitCheck withEmptyBins(Variable variable, double[] recorded) {
    List<String> levels = variable.family().levels();
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    boolean isInteger = true;
    for (double value : recorded) {
      if (!Double.isNaN(value)) {
        low = value < low ? value : low;
        high = value > high ? value : high;
        isInteger &= value == Math.rint(value);
      }
    }
    double start = -0.5;
    double width = 1;
    int bins = Math.max(1, levels.size());
    if (levels.isEmpty() && low < high) {
      // Round limits, since the exact ones would be two individuals' values.
      width =
          RoundNumbers.ceilStep(
              Math.max(
                  high / MAX_BIN_COUNT - low / MAX_BIN_COUNT, isInteger ? 1 : Double.MIN_NORMAL));
      start =
          Math.max(RoundNumbers.round(low, width, RoundingMode.FLOOR), -Double.MAX_VALUE)
              - (isInteger ? 0.5 : 0);
      bins = Math.clamp((long) Math.ceil(high / width - start / width), 1, MAX_BIN_COUNT + 1);
    }
    return new FitCheck(
        variable.name(),
        levels,
        start,
        width,
        new double[bins],
        new double[bins],
        Reliability.NONE);
  }

  private int findBin(double value) {
    return Math.clamp((int) ((value - start) / width), 0, observed.length - 1);
  }

  /** Draws at rows taken by systematic sampling, in proportion to their weights. */
  private void addDraws(Prediction prediction, double[] rowWeights, RandomGenerator random) {
    double draws = Math.clamp(2.0 * rowWeights.length, MIN_DRAW_COUNT, MAX_DRAW_COUNT);
    for (double value : prediction.draw(Variates.sampleSystematically(rowWeights, draws), random)) {
      modeled[findBin(value)] += 1 / draws;
    }
  }

  private void addProbabilities(double[][] probabilities, double[] rowWeights) {
    for (int level = 0; level < modeled.length; level++) {
      for (int row = 0; row < rowWeights.length; row++) {
        modeled[level] += rowWeights[row] * probabilities[level][row];
      }
    }
  }

  /** Weights that sum to 1 over the rows where the variable was observed. */
  private static double[] normalizeWeights(double[] recorded, double[] weights) {
    double[] rowWeights = new double[recorded.length];
    double total = 0;
    for (int row = 0; row < rowWeights.length; row++) {
      rowWeights[row] = Double.isNaN(recorded[row]) ? 0 : weights[row];
      total += rowWeights[row];
    }
    for (int row = 0; total > 0 && row < rowWeights.length; row++) {
      rowWeights[row] /= total;
    }
    return rowWeights;
  }
}
