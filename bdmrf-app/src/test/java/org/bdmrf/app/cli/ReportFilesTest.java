package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the report and the figures say about a trial with known effects, and {@code plot}. */
class ReportFilesTest {
  @TempDir static Path directory;
  private static Path table;
  private static Path results;

  /** CBT lowers pain, smoking raises cough, and stress disturbs sleep in the control arm only. */
  @BeforeAll
  static void fitTrial() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("arm,smoker,stress,sleep,pain,cough"));
    for (int row = 0; row < 400; row++) {
      boolean isTreated = random.nextBoolean();
      boolean smokes = random.nextBoolean();
      double stress = random.nextGaussian();
      double sleep = (isTreated ? 0 : -0.8 * stress) + random.nextGaussian();
      double pain = (isTreated ? -1.5 : 0) + random.nextGaussian();
      double cough = (smokes ? 0.9 : 0) + random.nextGaussian();
      lines.add(
          String.format(
              Locale.ROOT,
              "%s,%s,%.3f,%.3f,%.3f,%.3f",
              isTreated ? "CBT" : "control",
              smokes ? "current" : "never",
              stress,
              sleep,
              pain,
              cough));
    }
    table = Files.write(directory.resolve("trial.csv"), lines);
    results = directory.resolve("results");
    CommandRun run =
        CommandRun.assertSuccess("fit", table, "--moderators", "arm", "--out", results);
    assertThat(run.out()).containsPattern("-0\\.\\d+  arm = CBT -> pain");
  }

  @Test
  void signsNameTheirLevelsAndUntestedEdgesAreNoFindings() {
    assertThat(results.resolve("report.html"))
        .content(StandardCharsets.UTF_8)
        .contains("3 edges among 6 variables", "2 dotted edges", "q_value")
        .contains("arm = CBT goes with lower pain", "smoker = current goes with higher cough")
        .containsPattern("the edge \\w+ – \\w+ is more positive with arm = CBT");
    assertThat(results.resolve("network.svg")).content().contains("smoker = current", "not tested");
  }

  @Test
  void theMethodsClaimNoSelectionIfEveryEdgeIsRequired() {
    Path out = directory.resolve("required");
    CommandRun run = CommandRun.assertSuccess("fit", table, "--require", "*=*", "--out", out);
    assertThat(run.out()).contains("No edges were selected").doesNotContain("false discovery");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("every possible edge was required", "required, and so not tested)")
        .doesNotContain("Benjamini");
    assertThat(plot("--layout", out)).isNotEqualTo(plot());
  }

  @Test
  void plotRepeatsTheFigureOrDrawsAPartOfIt() throws IOException {
    assertThat(plot()).isEqualTo(Files.readString(results.resolve("network.svg")));
    assertThat(plot("--threshold", 0.2)).contains("weaker than 0.2").doesNotContain("not tested");
    assertThat(plot("--around", "smoker", "--network", "arm = control", "--edge-labels"))
        .contains(">cough<")
        .containsPattern(">0\\.\\d\\d<")
        .doesNotContain("stress", "CBT");
    assertThat(plot("--around", "pain", "--depth", 2))
        .contains(">stress<")
        .doesNotContain("smoker");
  }

  /** The sample is a network.json of version 1, which every later release must read. */
  @Test
  void plotReadsASavedNetwork(@TempDir Path saved) throws IOException {
    Files.writeString(saved.resolve("network.json"), Fuzzer.readSample("network.json"));
    Path out = saved.resolve("figure.svg");
    CommandRun.assertSuccess("plot", saved, "--edge-labels", "--out", out);
    assertThat(out)
        .content(StandardCharsets.UTF_8)
        .contains("arm = treated", ">stress<", ">sleep<", "0.52<", "0.36<");
  }

  @Test
  void plotNamesWhatIsWrong() {
    Path out = directory.resolve("rejected.svg");
    assertThat(CommandRun.assertInputError("plot", results, "--around", "slep", "--out", out))
        .contains("--around", "Did you mean 'sleep'?");
    assertThat(CommandRun.assertInputError("plot", results, "--network", "x", "--out", out))
        .contains("'arm = control'");
    assertThat(CommandRun.assertInputError("plot", directory, "--out", out))
        .contains("has no network.json");
    assertThat(CommandRun.assertInputError("plot", results, "--out", directory.resolve("a.png")))
        .contains(".svg");
    assertThat(out).doesNotExist();
  }

  private static String plot(Object... options) {
    Path out = directory.resolve("figure.svg");
    CommandRun.assertSuccess(
        Stream.concat(Stream.of("plot", results, "--out", out), Stream.of(options)).toArray());
    return contentOf(out.toFile(), StandardCharsets.UTF_8);
  }
}
