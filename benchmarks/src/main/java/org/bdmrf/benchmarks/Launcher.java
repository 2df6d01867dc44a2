package org.bdmrf.benchmarks;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.Table;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** The project's command line, timed as a whole process. */
final class Launcher {
  private static final String TABLE = "table.csv";

  private Launcher() {}

  /** The wall seconds of a command on a table, in a heap of 1 GB. */
  static double time(String command, Table table, List<String> options)
      throws IOException, InterruptedException {
    return time(1, command, table, options);
  }

  static double time(int gigabytes, String command, Table table, List<String> options)
      throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(command, TABLE, "--quiet", "--out", "out"));
    arguments.addAll(options);
    return measure(gigabytes, files(table), arguments.toArray(String[]::new)).wallSeconds();
  }

  static double time(Map<String, String> files, String... arguments)
      throws IOException, InterruptedException {
    return measure(1, files, arguments).wallSeconds();
  }

  static Peer.Timing measure(int gigabytes, Map<String, String> files, String... arguments)
      throws IOException, InterruptedException {
    Peer launcher =
        new Peer(Path.of("bdmrf").toAbsolutePath(), Map.of("JAVA_OPTS", "-Xmx" + gigabytes + "g"));
    launcher.time(Map.of(), "--version"); // The first run builds the project and its class archive.
    return launcher.measure(files, arguments);
  }

  static Map<String, String> files(Table table) throws IOException {
    return Map.of(TABLE, text(Csv.of(table)));
  }

  static String text(Content content) throws IOException {
    StringWriter text = new StringWriter();
    content.writeTo(text);
    return text.toString();
  }
}
