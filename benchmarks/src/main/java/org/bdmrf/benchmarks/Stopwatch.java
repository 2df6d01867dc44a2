package org.bdmrf.benchmarks;

/** Times calls that are too long for JMH's many iterations. */
final class Stopwatch {
  private Stopwatch() {}

  /** The seconds that the faster of two calls takes, after one to warm up. */
  static double warm(Runnable call) {
    call.run();
    double first = once(call);
    double second = once(call);
    return Math.min(first, second);
  }

  static double once(Runnable call) {
    long start = System.nanoTime();
    call.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
