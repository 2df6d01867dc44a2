package org.bdmrf.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Start-up, and default fits of the public tables that the manual uses: the median of five runs.
 */
final class PublicTables implements Comparison {
  private static final Path DATA = Path.of("../shared/data").toAbsolutePath();
  private static final int RUNS = 5;

  @Override
  public String name() {
    return "public";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    report.figure("--help", median(List.of("--help")), "s");
    if (!Files.isDirectory(DATA)) {
      report.out().println("  The tables are not in " + DATA.normalize() + ".");
      return;
    }
    fit(report, "survey/ptsd.csv");
    fit(report, "survey/autism.csv", "--columns", DATA + "/survey/autism-columns.csv");
    fit(report, "survey/mood-diary.csv", "--columns", DATA + "/survey/mood-diary-columns.csv");
    fit(report, "brca/brca.csv", "--block", "mutation=mut_*", "--block", "expression=rna_*");
    String[] bootstrap = {
      "bootstrap", DATA + "/survey/autism.csv", "--case-drops", "0", "--quiet", "--out", "out"
    };
    report.figure(
        "1,000 replicates of survey/autism.csv",
        Launcher.measure(1, Map.of(), bootstrap).cpuSeconds(),
        "s of CPU");
  }

  private static void fit(BenchmarkReport report, String table, String... options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of("fit", DATA + "/" + table, "--out", "out"));
    arguments.addAll(List.of(options));
    report.figure(table, median(arguments), "s");
  }

  private static double median(List<String> arguments) throws IOException, InterruptedException {
    double[] times = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      times[run] = Launcher.time(Map.of(), arguments.toArray(String[]::new));
    }
    Arrays.sort(times);
    return times[RUNS / 2];
  }
}
