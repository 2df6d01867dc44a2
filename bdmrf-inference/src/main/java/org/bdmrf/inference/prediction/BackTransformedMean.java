package org.bdmrf.inference.prediction;

import java.io.Serializable;
import org.bdmrf.family.Transform;
import org.bdmrf.numerics.LogWeights;

/**
 * The mean recorded value of a Gaussian on normal scores, as a function of the Gaussian's mean: the
 * inverse transform, convolved with the Gaussian, on a grid.
 */
final class BackTransformedMean implements Serializable {
  private static final int STEPS_PER_STANDARD_DEVIATION = 6;
  private static final int TAPS = 6 * STEPS_PER_STANDARD_DEVIATION;
  private static final int MAX_STEP_COUNT = 20_000;

  private final double start;
  private final double step;
  private final double[] means;

  BackTransformedMean(Transform.NormalScores knots, double variance) {
    int last = knots.values().length - 1;
    double low = last == 0 ? 0 : knots.to()[0];
    double width = last == 0 ? 0 : knots.from()[last] - low;
    step = Math.max(Math.sqrt(variance) / STEPS_PER_STANDARD_DEVIATION, width / MAX_STEP_COUNT);
    start = low - TAPS * step;
    means = new double[(int) (width / step) + 2 * TAPS + 2];
    double[] cells =
        computeCellAverages(knots, start - (TAPS + 0.5) * step, means.length + 2 * TAPS);
    // Averaging over a cell has already added a variance of 1/12 of a squared step.
    double kernelVariance = Math.max(variance / (step * step) - 1.0 / 12, 1e-3);
    double[] kernel = new double[2 * TAPS + 1];
    for (int tap = 0; tap < kernel.length; tap++) {
      kernel[tap] = -(tap - TAPS) * (tap - TAPS) / (2 * kernelVariance);
    }
    LogWeights.normalize(kernel);
    for (int tap = 0; tap < kernel.length; tap++) {
      for (int i = 0; i < means.length; i++) {
        means[i] += kernel[tap] * cells[i + tap];
      }
    }
  }

  /** Interpolates through the three nearest points. */
  double evaluate(double gaussianMean) {
    double position = Math.min(Math.max((gaussianMean - start) / step, 1), means.length - 2);
    int i = Math.max(1, (int) (position + 0.5));
    double offset = position - i;
    double slope = (means[i + 1] - means[i - 1]) / 2;
    double curvature = (means[i + 1] - 2 * means[i] + means[i - 1]) / 2;
    return Math.min(
        Math.max(means[i] + offset * (slope + offset * curvature), means[0]),
        means[means.length - 1]);
  }

  /** The exact mean of the inverse transform over each of some consecutive cells. */
  private double[] computeCellAverages(Transform.NormalScores knots, double from, int count) {
    double[] values = knots.values();
    double[] averages = new double[count];
    int knotIndex = 0;
    for (int cell = 0; cell < count; cell++) {
      double left = from + cell * step;
      double right = left + step;
      while (knotIndex + 1 < values.length && knots.from()[knotIndex + 1] <= left) {
        knotIndex++;
      }
      averages[cell] = values[knotIndex];
      for (int k = knotIndex; k + 1 < values.length && knots.to()[k] < right; k++) {
        double rampArea =
            integrateRamp(knots.to()[k], knots.from()[k + 1], right)
                - integrateRamp(knots.to()[k], knots.from()[k + 1], left);
        averages[cell] += (values[k + 1] - values[k]) * rampArea / step;
      }
    }
    return averages;
  }

  /** The integral up to x of a ramp that rises from 0 at rampStart to 1 at rampEnd. */
  private static double integrateRamp(double rampStart, double rampEnd, double x) {
    if (x <= rampStart) {
      return 0;
    }
    return x >= rampEnd
        ? x - (rampStart + rampEnd) / 2
        : (x - rampStart) * (x - rampStart) / (2 * (rampEnd - rampStart));
  }
}
