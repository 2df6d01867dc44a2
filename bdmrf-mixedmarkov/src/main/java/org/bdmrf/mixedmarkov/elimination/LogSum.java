package org.bdmrf.mixedmarkov.elimination;

/**
 * Adds weights that are held as logarithms. log(1 + exp(-d)) comes from tabulated Taylor
 * polynomials, to rounding error, at a fraction of the cost of {@code exp} and {@code log}.
 */
public final class LogSum {
  /** exp(-37) is below the rounding error of 1. */
  private static final int MAX_DIFFERENCE = 37;

  private static final int SEGMENTS_PER_UNIT = 32;
  private static final int TERM_COUNT = 7;
  private static final double[] COEFFICIENTS = tabulateCoefficients();

  private LogSum() {}

  /** log(exp(a) + exp(b)). */
  public static double add(double a, double b) {
    double maximum = Math.max(a, b);
    double difference = Math.abs(a - b);
    if (!(difference < MAX_DIFFERENCE)) { // NaN if both weights are 0.
      return maximum;
    }
    double center = Math.rint(difference * SEGMENTS_PER_UNIT);
    double h = difference - center / SEGMENTS_PER_UNIT;
    int i = TERM_COUNT * (int) center;
    double[] c = COEFFICIENTS;
    double high = c[i + 3] + h * (c[i + 4] + h * (c[i + 5] + h * c[i + 6]));
    return maximum + (c[i] + h * (c[i + 1] + h * (c[i + 2] + h * high)));
  }

  /** The derivative is -s, where s = 1 / (1 + exp(d)) satisfies s' = s² - s. */
  private static double[] tabulateCoefficients() {
    double[] coefficients = new double[(MAX_DIFFERENCE * SEGMENTS_PER_UNIT + 1) * TERM_COUNT];
    double[] s = new double[TERM_COUNT];
    for (int segment = 0; segment * TERM_COUNT < coefficients.length; segment++) {
      double ratio = Math.exp(-(double) segment / SEGMENTS_PER_UNIT);
      coefficients[segment * TERM_COUNT] = Math.log1p(ratio);
      s[0] = ratio / (1 + ratio);
      for (int k = 0; k < TERM_COUNT - 1; k++) {
        coefficients[segment * TERM_COUNT + k + 1] = -s[k] / (k + 1);
        double derivative = -s[k];
        for (int j = 0; j <= k; j++) {
          derivative += s[j] * s[k - j];
        }
        s[k + 1] = derivative / (k + 1);
      }
    }
    return coefficients;
  }
}
