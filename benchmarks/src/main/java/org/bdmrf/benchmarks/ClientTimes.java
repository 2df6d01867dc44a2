package org.bdmrf.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;

/**
 * Fits of a data frame from R and Python: small ones on a warm worker, and a large one on a cold.
 */
final class ClientTimes implements Comparison {
  private static final Path PROJECT = Path.of("").toAbsolutePath();
  private static final int WARM_FIT_COUNT = 100;
  private static final int HEAP_GIGABYTES = 2;

  @Override
  public String name() {
    return "clients";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    Map<String, String> small = drawTable(10, 300);
    Map<String, String> large = drawTable(50, 102_000); // 100 MB as CSV.
    double commandSeconds =
        Launcher.measure(HEAP_GIGABYTES, large, "fit", "table.csv", "--quiet", "--out", "out")
            .wallSeconds();
    report.figure("100 MB, command line", commandSeconds, "s");
    for (String script : List.of("time_fit.R", "time_fit.py")) {
      String program = script.endsWith(".R") ? "Rscript" : "python3";
      Optional<Peer> peer = Peer.find(program);
      if (peer.isPresent()) {
        report.figure(
            "300 x 10, warm, " + program,
            1000 * timeFit(peer.get(), script, small, WARM_FIT_COUNT),
            "ms");
        report.figure(
            "100 MB, cold, " + program,
            timeFit(peer.get(), script, large, 1) / commandSeconds,
            "times the command line");
      }
    }
  }

  private static Map<String, String> drawTable(int variableCount, int rowCount) throws IOException {
    return Launcher.files(
        PlantedNetwork.of(List.of(Kind.GAUSSIAN), variableCount, Shape.RANDOM, 0.1, 1)
            .draw(rowCount, 1));
  }

  private static double timeFit(
      Peer interpreter, String script, Map<String, String> table, int fitCount)
      throws IOException, InterruptedException {
    Map<String, String> environment =
        Map.of(
            "BDMRF",
            PROJECT.resolve("bdmrf").toString(),
            "JAVA_OPTS",
            "-Xmx" + HEAP_GIGABYTES + "g");
    Path output = Files.createTempFile("bdmrf-benchmark", ".txt");
    try {
      new Peer(interpreter.program(), environment)
          .time(
              table,
              PROJECT.resolve("benchmarks/clients").resolve(script).toString(),
              PROJECT.toString(),
              Integer.toString(fitCount),
              output.toString());
      return Double.parseDouble(Files.readString(output));
    } finally {
      Files.delete(output);
    }
  }
}
