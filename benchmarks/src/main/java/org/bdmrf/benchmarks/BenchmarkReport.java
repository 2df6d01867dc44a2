package org.bdmrf.benchmarks;

import java.io.PrintStream;
import java.util.Locale;

/** Prints figures as they are measured. */
record BenchmarkReport(PrintStream out) {
  void heading(String name) {
    out.println(name);
  }

  void figure(String what, double value, String unit) {
    out.printf(Locale.ROOT, "  %-48s %,14.2f %s%n", what, value, unit);
  }

  void missing(String program) {
    out.println("  " + program + " is not on the PATH, so there is nothing to compare with.");
  }
}
