package org.bdmrf.numerics;

/** log(n!), several times faster than a general log-gamma: samplers call it for every draw. */
public final class LogFactorial {
  private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
  private static final double[] SMALL = new double[256];

  static {
    for (int n = 2; n < SMALL.length; n++) {
      SMALL[n] = SMALL[n - 1] + Math.log(n);
    }
  }

  private LogFactorial() {}

  /** For a whole number, 0 or more. Beyond the table, Stirling's series is exact to rounding. */
  public static double of(double n) {
    if (n < SMALL.length) {
      return SMALL[(int) n];
    }
    double inverse = 1 / n;
    double correction = inverse * (1.0 / 12 - inverse * inverse * (1.0 / 360));
    return (n + 0.5) * Math.log(n) - n + LOG_ROOT_TWO_PI + correction;
  }
}
