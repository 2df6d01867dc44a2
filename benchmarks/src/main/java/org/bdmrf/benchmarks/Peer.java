package org.bdmrf.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Another program, found on the PATH. */
record Peer(Path program, Map<String, String> environment) {
  private static final String TIMING_SCRIPT = "TIMEFORMAT=$'\\n%R %U %S'; time \"$0\" \"$@\"";

  Peer(Path program) {
    this(program, Map.of());
  }

  static Optional<Peer> find(String name) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(directory -> Path.of(directory, name).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .map(Peer::new);
  }

  record Timing(double wallSeconds, double cpuSeconds) {}

  /** The wall seconds of {@link #measure}. */
  double time(Map<String, String> files, String... arguments)
      throws IOException, InterruptedException {
    return measure(files, arguments).wallSeconds();
  }

  /**
   * Runs it in a new directory that holds the given files. Java has no ended process's CPU time.
   */
  Timing measure(Map<String, String> files, String... arguments)
      throws IOException, InterruptedException {
    Path directory = Files.createTempDirectory("bdmrf-benchmark");
    try {
      for (Map.Entry<String, String> file : files.entrySet()) {
        Files.writeString(directory.resolve(file.getKey()), file.getValue());
      }
      List<String> command =
          new ArrayList<>(List.of("bash", "-c", TIMING_SCRIPT, program.toString()));
      command.addAll(List.of(arguments));
      ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
      builder.environment().putAll(environment);
      Process process = builder.redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(program + " failed: " + output);
      }
      double[] seconds =
          Stream.of(output.lines().toList().getLast().replace(',', '.').split(" ", -1))
              .mapToDouble(Double::parseDouble)
              .toArray();
      return new Timing(seconds[0], seconds[1] + seconds[2]);
    } finally {
      try (Stream<Path> paths = Files.walk(directory)) {
        for (Path path : paths.sorted(Collections.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
