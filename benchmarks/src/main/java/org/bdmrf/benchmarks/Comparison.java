package org.bdmrf.benchmarks;

/** One benchmark: it times bdmrf and, where one is installed, a peer on the same work. */
interface Comparison {
  /** What benchmarks/run calls it. */
  String name();

  void run(BenchmarkReport report) throws Exception;
}
