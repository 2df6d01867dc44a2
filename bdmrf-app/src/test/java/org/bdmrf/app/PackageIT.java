package org.bdmrf.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** Uses the zip as a user would: unpacked under a path with spaces, from a shell. */
@DisabledOnOs(WINDOWS)
class PackageIT {
  @TempDir static Path directory;
  private static Path home;

  private record ShellResult(int status, String out, String err) {}

  @BeforeAll
  static void install() throws Exception {
    home = directory.resolve("my tools");
    Path zip = Path.of(System.getProperty("bdmrf.zip"));
    try (FileSystem zipped =
            FileSystems.newFileSystem(zip, Map.of("enablePosixFileAttributes", true));
        Stream<Path> entries = Files.walk(zipped.getPath("/"))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path file = home.resolve(entry.subpath(1, entry.getNameCount()).toString());
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(
            Files.copy(entry, file), Files.getPosixFilePermissions(entry));
      }
    }
    Files.createSymbolicLink(directory.resolve("bdmrf"), Path.of("my tools/bin/bdmrf"));
    ShellResult first = runShell("./bdmrf example --out table.csv -q");
    assertThat(first).isEqualTo(new ShellResult(0, "", ""));
  }

  private static ShellResult runShell(String script) throws IOException, InterruptedException {
    Path file = Files.writeString(directory.resolve("script"), script);
    ProcessBuilder builder =
        new ProcessBuilder("bash", file.toString()).directory(directory.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
    return new ShellResult(process.waitFor(), out, err);
  }

  @Test
  void fitsFromStandardInputWithNoNoiseAndKeepsAccents() throws Exception {
    ShellResult fit =
        runShell(
            "sed s/mut_TP53/größe/ table.csv | ./bdmrf fit - --block 'é=größe,mut_*' --out ü"
                + " && grep -c '^größe,é,' ü/nodes.csv");
    assertThat(fit.err).isEmpty();
    assertThat(fit.out).contains("1000 rows and 5 variables").endsWith("\n1\n");
  }

  @Test
  void startsFromItsClassArchive() throws Exception {
    String script = "JAVA_OPTS=-Xlog:class+load ./bdmrf -V | grep 'cli.Main '";
    assertThat(runShell(script).out).contains("shared objects file");
  }

  @Test
  void aWriteThatFailsLeavesEarlierResultsWhole() throws Exception {
    ShellResult failed =
        runShell(
            """
            ./bdmrf fit table.csv --out full -q && cksum full/* > before
            (ulimit -f 20; ./bdmrf fit table.csv --fdr 0.2 --out full -q); echo $?
            cksum full/* | cmp - before && echo same
            """);
    assertThat(failed.out).isEqualTo("1\nsame\n");
    assertThat(failed.err).contains("Could not write full").doesNotContain("\tat ");
  }

  @Test
  void aFileSurvivesKillsAndAFailedWriteWithoutTemporaryFiles() throws Exception {
    ShellResult stopped =
        runShell(
            """
            ./bdmrf example --out one/rows.csv --model model.json -q && cp one/rows.csv earlier.csv
            for signal in TERM KILL; do
              ./bdmrf simulate model.json --rows 100000000 --out one/rows.csv -q &
              until [ -n "$(find one -path '*/.bdmrf-*' -type f -size +1)" ] || ! kill -0 $!; do sleep 0.05; done
              kill -$signal $!; wait $!; echo $?
            done
            (ulimit -f 20; ./bdmrf simulate model.json --rows 2000 --out one/rows.csv -q); echo $?
            cmp one/rows.csv earlier.csv && ls -A one
            """);
    assertThat(stopped.out).isEqualTo("143\n137\n1\nrows.csv\n");
  }

  @Test
  void aHeapLimitGivesAnErrorWithTheRemedy() throws Exception {
    ShellResult rejected =
        runShell(
            "(echo a,b; seq -f %.0f,1.5 4000000) 2>/dev/null |"
                + " JAVA_TOOL_OPTIONS=-Xmx24m ./bdmrf inspect -");
    assertThat(rejected.status).isNotZero();
    assertThat(rejected.err).startsWith("bdmrf: ").contains("-Xmx").hasLineCount(1);
  }

  @Test
  void loadsModularAndPlainPluginsTogether() throws Exception {
    Path plugins = Files.createDirectory(directory.resolve("plugins"));
    TestJars.buildModularJar(plugins.resolve("modular.jar"), "one", "zipf");
    TestJars.buildPlainJar(plugins.resolve("1.jar"), "two", "yule", "");
    assertThat(runShell("./bdmrf plugins --plugins plugins").out)
        .containsPattern("zipf +modular.jar +in module one")
        .containsPattern("yule +1.jar");
  }

  @Test
  void rejectsAnAbsentPluginDirectoryInOneLine() throws Exception {
    ShellResult rejected = runShell("./bdmrf plugins --plugins absent");
    assertThat(rejected.status).isEqualTo(2);
    assertThat(rejected.err).startsWith("bdmrf: ").contains("absent").hasLineCount(1);
  }

  @Test
  void completesCommands() throws Exception {
    ShellResult completed =
        runShell(
            ". 'my tools/completion/bdmrf.bash'; COMP_WORDS=(bdmrf ins); COMP_LINE='bdmrf ins';"
                + " COMP_CWORD=1; _complete_bdmrf; echo $COMPREPLY");
    assertThat(completed.out).isEqualTo("inspect\n");
  }

  @Test
  void namesTheLicenceOfEveryLibrary() throws IOException {
    String licences = Files.readString(home.resolve("licences/README.md"));
    for (String jar : home.resolve("lib").toFile().list((_, name) -> !name.startsWith("bdmrf"))) {
      assertThat(licences).contains("`" + jar.replaceFirst("-\\d.*", "") + "`");
    }
  }
}
