package org.bdmrf.numerics;

/**
 * Exponentials and logarithms of whole arrays.
 *
 * <p>Each loop is plain arithmetic at one index, and small enough for the JIT to unroll and
 * vectorize: a longer body would silently stay scalar. Unlike the Vector API's EXP and LOG, plain
 * arithmetic gives the same bits before and after it is compiled.
 */
public final class BatchMath {
  /** exp(x) = exp(x / 2¹⁰) squared ten times. */
  private static final double REDUCTION_FACTOR = 0x1p-10;

  /** Below about -2 the polynomial would turn upward; at -1 the result has long underflowed. */
  private static final double MIN_REDUCED_ARGUMENT = -1;

  private static final double ROOT_TWO = Math.sqrt(2);
  private static final double LOG_ROOT_TWO = Math.log(2) / 2;

  private BatchMath() {}

  /**
   * Writes exp(factor × x); the arrays may be the same. The relative error is below 1e-12 for
   * exponents within ±24, and 1e-10 within ±48.
   */
  public static void exp(double factor, double[] x, double[] result) {
    expOfReduced(factor * REDUCTION_FACTOR, x, result);
    squareTenTimes(result);
  }

  /** Replaces each number from 1 to 2 by its logarithm, to within 1e-12. */
  public static void logFromOneToTwo(double[] x) {
    for (int i = 0; i < x.length; i++) {
      // log(x / √2) = 2 atanh(s), where |s| is at most 0.172.
      double s = (x[i] - ROOT_TWO) / (x[i] + ROOT_TWO);
      double s2 = s * s;
      double s4 = s2 * s2;
      double high = 2.0 / 9 + s2 * (2.0 / 11) + s4 * (2.0 / 13);
      double series = 2 + s2 * (2.0 / 3) + s4 * (2.0 / 5 + s2 * (2.0 / 7) + s4 * high);
      x[i] = LOG_ROOT_TWO + s * series;
    }
  }

  /** Replaces each number from 1 to a limit by its logarithm. */
  public static void logFromOneTo(double limit, double[] x) {
    double power = 1;
    for (double top = limit; top > 2; top = Math.sqrt(top)) {
      squareRoot(x);
      power *= 2;
    }
    logFromOneToTwo(x);
    scale(power, x, x);
  }

  /** Writes factor × x; the arrays may be the same. */
  public static void scale(double factor, double[] x, double[] result) {
    for (int i = 0; i < result.length; i++) {
      result[i] = factor * x[i];
    }
  }

  /** The Taylor polynomial of degree 6, grouped so that its terms do not wait for each other. */
  private static void expOfReduced(double factor, double[] x, double[] result) {
    for (int i = 0; i < result.length; i++) {
      double y = Math.max(factor * x[i], MIN_REDUCED_ARGUMENT);
      double y2 = y * y;
      double high = 1.0 / 24 + y * (1.0 / 120) + y2 * (1.0 / 720);
      result[i] = 1 + (y + y2 * (1.0 / 2 + y * (1.0 / 6) + y2 * high));
    }
  }

  private static void squareTenTimes(double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] = square(square(square(square(square(square(square(square(square(square(x[i]))))))))));
    }
  }

  private static double square(double x) {
    return x * x;
  }

  private static void squareRoot(double[] x) {
    for (int i = 0; i < x.length; i++) {
      x[i] = Math.sqrt(x[i]);
    }
  }
}
