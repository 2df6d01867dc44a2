package org.bdmrf.io.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A process that writes the files a and b, and stops within b until its standard input closes. */
final class StalledRun {
  /** Starts one that writes a "directory" or a pair of "files", perhaps through another program. */
  static Process start(String kind, Path directory, String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:-UsePerfData", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(StalledRun.class.getName(), kind, directory.toString()));
    Process run = new ProcessBuilder(command).start();
    assertThat(run.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("writing");
    return run;
  }

  /** Lets it go on, and returns its exit status. */
  static int finish(Process run) throws IOException, InterruptedException {
    run.getOutputStream().close();
    return run.waitFor();
  }

  /** By its handle, since {@link Process#destroy} would also close its standard input. */
  static void kill(Process run, boolean forcibly) throws InterruptedException {
    assertThat(forcibly ? run.toHandle().destroyForcibly() : run.toHandle().destroy()).isTrue();
    run.waitFor();
  }

  public static void main(String[] arguments) {
    Path directory = Path.of(arguments[1]);
    Content whole = out -> out.write("stalled");
    Content stalling =
        out -> {
          out.append("stall").flush();
          System.out.println("writing");
          System.in.readAllBytes();
          out.write("ed");
        };
    if (arguments[0].equals("directory")) {
      OutputDirectory.at(directory, List.of())
          .write(new TreeMap<>(Map.of("a", whole, "b", stalling)));
    } else {
      OutputFile first = OutputFile.at(directory.resolve("a"), List.of());
      first.write(whole, first.companion(directory.resolve("b")), stalling);
    }
  }
}
