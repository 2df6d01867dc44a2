package org.bdmrf.numerics;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Operations on weights that are held as logarithms. At least one weight must be positive. */
public final class LogWeights {
  private LogWeights() {}

  /** The lowest index of the maximum among the first {@code count} states. */
  public static int argMax(double[] logs, int count) {
    int best = 0;
    for (int state = 1; state < count; state++) {
      best = logs[state] > logs[best] ? state : best;
    }
    return best;
  }

  /** Turns logs into weights in place, the largest being 1, and returns their sum. */
  public static double exponentiate(double[] logs, int count) {
    return exponentiate(logs, count, logs[argMax(logs, count)]);
  }

  private static double exponentiate(double[] logs, int count, double largest) {
    double total = 0;
    for (int state = 0; state < count; state++) {
      logs[state] = logs[state] == largest ? 1 : Math.exp(logs[state] - largest);
      total += logs[state];
    }
    return total;
  }

  /** Turns log weights into probabilities in place, and returns the log of their sum. */
  public static double normalize(double[] logs) {
    double largest = logs[argMax(logs, logs.length)];
    double total = exponentiate(logs, logs.length, largest);
    for (int state = 0; state < logs.length; state++) {
      logs[state] /= total;
    }
    return largest + Math.log(total);
  }

  /** The same for finite logs, faster, with the accuracy of {@link BatchMath#exp}. */
  public static double normalizeApproximately(double[] logs) {
    double largest = logs[argMax(logs, logs.length)];
    for (int state = 0; state < logs.length; state++) {
      logs[state] -= largest;
    }
    BatchMath.exp(1, logs, logs);
    double total = 0;
    for (double weight : logs) {
      total += weight;
    }
    BatchMath.scale(1 / total, logs, logs);
    return largest + Math.log(total);
  }

  /** Draws a state, and overwrites the logs. */
  public static int draw(double[] logs, int count, RandomGenerator random) {
    return drawExponentiated(logs, exponentiate(logs, count), random);
  }

  /**
   * Draws a state from each of many distributions, and overwrites the logs and the buffer.
   *
   * @param logs by state, its log weight in each distribution
   */
  public static void drawColumns(
      double[][] logs, double[] buffer, int[] states, RandomGenerator random) {
    System.arraycopy(logs[0], 0, buffer, 0, buffer.length);
    for (int state = 1; state < logs.length; state++) {
      updateMaxima(logs[state], buffer);
    }
    for (int state = 0; state < logs.length; state++) {
      Vectors.addScaled(buffer, -1, logs[state]);
      BatchMath.exp(1, logs[state], logs[state]);
      if (state > 0) {
        Vectors.addScaled(logs[state - 1], 1, logs[state]);
      }
    }
    drawThresholds(logs[logs.length - 1], random, buffer);
    Arrays.fill(states, 0);
    for (int state = 0; state < logs.length - 1; state++) {
      countBelow(logs[state], buffer, states);
    }
  }

  /** Draws from plain weights, given their sum as added from first to last. */
  public static int drawExponentiated(double[] weights, double total, RandomGenerator random) {
    double threshold = random.nextDouble() * total;
    int state = 0;
    for (double sum = weights[0]; sum <= threshold; sum += weights[state]) {
      state++;
    }
    return state;
  }

  private static void updateMaxima(double[] numbers, double[] maxima) {
    for (int i = 0; i < maxima.length; i++) {
      maxima[i] = Math.max(maxima[i], numbers[i]);
    }
  }

  private static void drawThresholds(double[] totals, RandomGenerator random, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = totals[i] * random.nextDouble();
    }
  }

  private static void countBelow(double[] numbers, double[] thresholds, int[] counts) {
    for (int i = 0; i < counts.length; i++) {
      counts[i] += Vectors.extractSignBit(numbers[i] - thresholds[i]);
    }
  }
}
