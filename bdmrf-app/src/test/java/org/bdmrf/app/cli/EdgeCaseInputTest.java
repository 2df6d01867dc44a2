package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs at the edges of the formats, each of a kind that once went wrong. */
class EdgeCaseInputTest {
  @TempDir Path directory;

  private Path writeEditedSample(String sample, String from, String to) throws IOException {
    assertThat(Fuzzer.readSample(sample)).contains(from);
    return Files.writeString(
        directory.resolve(sample), Fuzzer.readSample(sample).replace(from, to));
  }

  private Path copySample(String sample) throws IOException {
    return writeEditedSample(sample, "", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"+1", "1.0", "1e0"})
  void aNumberNamesItsLevelInAnySpelling(String one) throws IOException {
    Path rows = directory.resolve("rows.csv");
    CommandRun.assertSuccess(
        "simulate", copySample("blocks.json"), "--rows", 5, "--set", "s=" + one, "--out", rows);
    assertThat(Files.readAllLines(rows).subList(1, 6))
        .allMatch(row -> row.matches("(no|yes),1,.*"));
    assertThat(
            CommandRun.assertSuccess("infer", copySample("pointers.json"), "--set", "s=" + one)
                .out())
        .contains("s,-1,0\ns,1,1\n");
  }

  @Test
  void aSpellingThatFitsTwoLevelsIsRejected() throws IOException {
    Path model =
        writeEditedSample("blocks.json", "[\"p\", \"q\", \"r\"]", "[\"AA\", \"q\", \"Aa\"]");
    assertThat(
            CommandRun.assertInputError(
                "simulate",
                model,
                "--rows",
                1,
                "--set",
                "c=aa",
                "--out",
                directory.resolve("rows")))
        .contains("no level 'aa'");
  }

  @Test
  void onlyAFitOffersAnotherFamilyForABadCell() throws IOException {
    Path table = writeEditedSample("blocks.csv", "0.5,0,1,2", "0.5,0,1.5,2");
    Path out = directory.resolve("out");
    assertThat(
            CommandRun.assertInputError("predict", copySample("blocks.json"), table, "--out", out))
        .contains("Column 'k', data row 1: '1.5'", "--na")
        .doesNotContain("another family");
    assertThat(CommandRun.assertInputError("fit", table, "--family", "k=poisson", "--out", out))
        .contains("another family");
  }

  @Test
  void anUnpairedSurrogateIsRejectedWithItsLine() throws IOException {
    assertThat(
            CommandRun.assertInputError(
                "check", writeEditedSample("pointers.json", "only", "\\ud800")))
        .contains("line 4", "half of a character");
  }

  @Test
  void anInvalidFactorIsReportedWithItsLine() throws IOException {
    assertThat(
            CommandRun.assertInputError(
                "check", writeEditedSample("pointers.json", "[1, 4, 4, 1]", "[1, 4, 4]")))
        .contains("line 9", "has 3 weights, but needs 4");
    assertThat(
            CommandRun.assertInputError(
                "check",
                writeEditedSample(
                    "pointers.json", "\"y\", \"one\"", "\"y\"" + ", \"one\"".repeat(63))))
        .contains("line 9", "64 slots");
  }

  @Test
  void aDirectoryIsNoModel() {
    assertThat(CommandRun.assertInputError("check", directory))
        .contains("is a directory")
        .doesNotContain("java.");
  }

  @Test
  void aModelWithoutVariablesHasAPartitionButNoDraws() throws IOException {
    Path model = Files.writeString(directory.resolve("none.uai"), "MARKOV 0 1 0 1 1");
    assertThat(CommandRun.assertSuccess("infer", model, "--task", "partition").out())
        .endsWith("\n0\n");
    assertThat(
            CommandRun.assertInputError(
                "simulate", model, "--rows", 1, "--out", directory.resolve("rows")))
        .contains("no variables");
  }

  @Test
  void countsThatWouldFillTheMemoryAreRejected() throws IOException {
    Path model =
        Files.writeString(directory.resolve("wide.uai"), "MARKOV 4 65536 65536 65536 65536 0");
    assertThat(CommandRun.assertInputError("infer", model, "--method", "gibbs", "--chains", 1000))
        .contains("fewer --chains");
  }

  @Test
  void aBlockInTwoSpellingsIsRejected() throws IOException {
    Path columns =
        Files.writeString(
            directory.resolve("columns.csv"), "column,block\nb,habits\ns,Habits\ng,health\n");
    assertThat(
            CommandRun.assertInputError("inspect", copySample("blocks.csv"), "--columns", columns))
        .contains("data row 2", "'Habits' is 'habits'");
  }

  @Test
  void emptyEvidenceIsPointedOut() throws IOException {
    Path evidence = Files.createFile(directory.resolve("evidence"));
    assertThat(
            CommandRun.assertSuccess("infer", copySample("field.uai"), "--evidence", evidence)
                .err())
        .contains("observes nothing");
  }

  @Test
  void aRecipeThatWouldOverflowIsRejected() throws IOException {
    Path recipe =
        Files.writeString(directory.resolve("recipe.json"), Fuzzer.RECIPE.replace("120", "1e308"));
    assertThat(
            CommandRun.assertInputError(
                "prepare",
                copySample("blocks.csv"),
                "--recipe",
                recipe,
                "--out",
                directory.resolve("out")))
        .contains("line 2", "upper quartile");
  }

  @Test
  void aQuoteInAListIsAnOrdinaryCharacter() throws IOException {
    assertThat(
            CommandRun.assertSuccess("inspect", copySample("blocks.csv"), "--na", "5\",high").out())
        .doesNotContain("high (2)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"200", "1e6"})
  void predictionsThatOverflowAreRejected(String intercept) throws IOException {
    Path model =
        writeEditedSample("blocks.json", "\"intercept\": 0.3", "\"intercept\": " + intercept);
    assertThat(
            CommandRun.assertInputError(
                "predict", model, copySample("blocks.csv"), "--out", directory.resolve("out")))
        .contains("'g'");
  }
}
