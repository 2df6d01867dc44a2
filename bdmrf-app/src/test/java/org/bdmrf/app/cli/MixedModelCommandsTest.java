package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of docs/mixed-markov.md and its examples page. */
class MixedModelCommandsTest {
  private static final Path GENES = Path.of("../docs/examples/genes.json");

  @TempDir Path directory;

  @Test
  void infersByEveryMethod() {
    assertThat(inferProbability("B,on", GENES, "--set", "A=on", "--set", "C=B"))
        .isCloseTo(0.9, within(1e-12));
    assertThat(inferProbability("D,on", GENES, "--set", "A=on", "--set", "C=B"))
        .isCloseTo(0.18, within(1e-12));
    assertThat(inferProbability("C,D", GENES, "--set", "A=on", "--set", "B=off", "--set", "D=on"))
        .isCloseTo(0.9, within(1e-12));
    assertThat(inferProbability("A,on", GENES, "--method", "gibbs", "--sampler", "random-gibbs"))
        .isCloseTo(5 / 6.0, within(0.01));
    assertThat(CommandRun.assertSuccess("infer", GENES, "--task", "partition").out())
        .startsWith("log_partition\n5.48063892334");
    assertThat(
            CommandRun.assertSuccess(
                    "infer", GENES, "--task", "map", "--method", "anneal", "--set", "C=D")
                .out())
        .isEqualTo("variable,state\nA,on\nB,off\nD,on\nC,D\n");
  }

  /** With C at B, A on and D off weigh 1 + 9 × 9, and no other pair more than 18. */
  @Test
  void answersMarginalMapByNameAndFromAFile() throws IOException {
    assertThat(
            CommandRun.assertSuccess(
                    "infer", GENES, "--task", "mmap", "--query", "D,A", "--set", "C=B")
                .out())
        .isEqualTo("variable,state\nD,off\nA,on\n");
    Path query = Files.writeString(directory.resolve("genes.query"), "2 2 0");
    assertThat(
            CommandRun.assertSuccess(
                    "infer",
                    GENES,
                    "--task",
                    "mmap",
                    "--query-file",
                    query,
                    "--set",
                    "C=B",
                    "--format",
                    "uai")
                .out())
        .isEqualTo("MMAP\n2 2 0 0 1\n");
    assertThat(CommandRun.assertInputError("infer", GENES, "--task", "mmap")).contains("--query");
  }

  @Test
  void approximateAnswersSayHowGoodTheyAre() {
    CommandRun sampled =
        CommandRun.assertSuccess("infer", GENES, "--task", "partition", "--method", "anytime");
    assertThat(sampled.out()).startsWith("log_partition,standard_error,upper_bound\n5.48063892");
    assertThat(sampled.err()).contains("at most 5.480639");
    assertThat(CommandRun.assertSuccess("infer", GENES, "--method", "bp").err())
        .contains("no error estimate");
    assertThat(CommandRun.assertInputError("infer", GENES, "--time-limit", 0))
        .contains("--time-limit must be positive");
  }

  @Test
  void refusesAModelWithoutPointersBeforeItReadsTheData() throws IOException {
    Path model = Files.writeString(directory.resolve("plain.uai"), "MARKOV 1 2 1 1 0 2 1 1");
    Path absent = directory.resolve("absent.csv");

    assertThat(
            CommandRun.assertInputError(
                "predict", model, absent, "--pointers", directory.resolve("pointers.csv")))
        .contains("has no pointer");
  }

  @Test
  void predictsEachRowsPointer() throws IOException {
    Path data =
        Files.writeString(directory.resolve("rows.csv"), "id,A,B,D\n007,on,off,on\n008,on,,\n");
    Path pointers = directory.resolve("pointers.csv");
    Path states = directory.resolve("states.csv");

    CommandRun.assertSuccess("predict", GENES, data, "--pointers", pointers, "--out", states);

    List<String> lines = Files.readAllLines(pointers);
    assertThat(lines).hasSize(3).first().isEqualTo("id,C,C=B,C=D");
    assertThat(lines.get(1)).startsWith("007,D,");
    assertThat(Double.parseDouble(lines.get(1).replaceAll(".*,", "")))
        .isCloseTo(0.9, within(1e-12));
    assertThat(Files.readAllLines(states).getFirst()).startsWith("id,A,A=off,A=on,B,");
    assertThat(CommandRun.assertInputError("predict", GENES, data, "--impute", "--out", states))
        .contains("need a block-directed model");
  }

  @Test
  void conditionsAndExports() throws IOException {
    CommandRun.assertSuccess(
        "condition", GENES, "--set", "C=B", "--out", directory.resolve("given.json"));
    assertThat(inferProbability("D,on", directory.resolve("given.json"), "--set", "A=on"))
        .isCloseTo(0.18, within(1e-12));
    CommandRun.assertSuccess("export", GENES, "--out", directory.resolve("genes.uai"));
    Path evidence = Files.writeString(directory.resolve("genes.evid"), "2 0 1 3 0");
    assertThat(inferProbability("2,1", directory.resolve("genes.uai"), "--evidence", evidence))
        .isCloseTo(0.18, within(1e-12));
    CommandRun.assertSuccess(
        "export", GENES, "--set", "C=B", "--out", directory.resolve("genes.svg"));
    assertThat(directory.resolve("genes.svg")).content().contains("C = B");
  }

  @Test
  void learnsTablesWithoutSeeingThePointer() throws IOException {
    // The model's own weights, summed over C.
    String rows =
        "A,B,D\n"
            + "off,off,off\noff,on,on\non,off,off\n".repeat(2)
            + "off,off,on\noff,on,off\non,on,on\n".repeat(18)
            + "on,off,on\non,on,off\n".repeat(90);
    Path data = Files.writeString(directory.resolve("rows.csv"), rows);
    Path blank =
        Files.writeString(
            directory.resolve("blank.json"),
            Files.readString(GENES).replaceAll(", \"table\": \\[.*?]", ""));
    CommandRun fit =
        CommandRun.assertSuccess(
            "fit", data, "--structure", blank, "--out", directory.resolve("learned"));
    assertThat(fit.err()).contains("summed over: 'C'");
    assertThat(
            inferProbability(
                "B,on", directory.resolve("learned/model.json"), "--set", "A=on", "--set", "C=B"))
        .isCloseTo(0.9, within(0.01));
    assertThat(
            CommandRun.assertInputError(
                "fit", data, "--structure", blank, "--select", "ebic", "--out", directory))
        .contains("--select does not apply");
    Files.writeString(blank, Files.readString(blank).replace("off", "null"));
    assertThat(
            CommandRun.assertInputError(
                "fit", data, "--structure", blank, "--out", directory.resolve("other")))
        .contains("'null' of 'A' reads as a missing value");
  }

  @Test
  void simulatesFitsAndChecks() throws IOException {
    Path rows = directory.resolve("rows.csv");
    CommandRun.assertSuccess("simulate", GENES, "--rows", 1000, "--set", "C=D", "--out", rows);
    assertThat(Files.readAllLines(rows))
        .hasSize(1001)
        .startsWith("A,B,D,C")
        .noneMatch(row -> row.endsWith(",B"));
    CommandRun.assertSuccess(
        "fit", rows, "--structure", GENES, "--out", directory.resolve("learned"));
    assertThat(CommandRun.assertSuccess("check", directory.resolve("learned/model.json")).out())
        .startsWith("The model normalizes");
    Path empty =
        Files.writeString(directory.resolve("empty.uai"), "MARKOV 1 2 2 1 0 1 0 2 0 1 2 1 0");
    assertThat(CommandRun.assertInputError("check", empty)).contains("does not normalize");
  }

  @Test
  void rejectsInvalidQueries() {
    assertThat(CommandRun.assertInputError("infer", GENES, "--set", "C=A"))
        .contains("'C' has no state 'A'");
    assertThat(CommandRun.assertInputError("infer", GENES, "--set", "A=on", "--set", "A=off"))
        .contains("both");
    assertThat(CommandRun.assertInputError("infer", GENES, "--method", "icm"))
        .contains("does not give marginals");
    assertThat(
            CommandRun.assertInputError("condition", GENES, "--out", directory.resolve("x.json")))
        .contains("--set");
  }

  private static double inferProbability(String cell, Object... arguments) {
    String answer =
        CommandRun.assertSuccess(Stream.concat(Stream.of("infer"), Stream.of(arguments)).toArray())
            .out();
    String line =
        answer.lines().filter(row -> row.startsWith(cell + ",")).findFirst().orElseThrow();
    return Double.parseDouble(line.split(",", -1)[2]);
  }
}
