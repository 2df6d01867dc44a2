package org.bdmrf.inference.conditional;

import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.LogWeights;

/**
 * A distribution as values and their probabilities: exact for a finite family, and otherwise a
 * quadrature.
 */
public record TabulatedDistribution(double[] values, double[] probabilities) {
  public double mean(DoubleUnaryOperator function) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += probabilities[i] * function.applyAsDouble(values[i]);
    }
    return sum;
  }

  public double draw(RandomGenerator random) {
    double remaining = random.nextDouble();
    for (int i = 0; i < values.length; i++) {
      remaining -= probabilities[i];
      if (remaining < 0) {
        return values[i];
      }
    }
    // Rounding left the total below 1.
    return values[LogWeights.argMax(probabilities, values.length)];
  }

  public double variance(DoubleUnaryOperator function) {
    double mean = mean(function);
    return mean(value -> Math.pow(function.applyAsDouble(value) - mean, 2));
  }
}
