package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tries the commands on the model of docs/models.md. */
class ModelCommandsTest {
  private static final ManualPage PAGE = ManualPage.named("models.md");
  private static final String MODEL = PAGE.blocks("json").get(0).code();

  @TempDir Path directory;

  @Test
  void theDocumentedCommandsWriteWhatTheyPromise() throws IOException {
    new PageShell(directory).runPage(PAGE);
    assertThat(Files.readAllLines(directory.resolve("quit.csv")).subList(1, 1001))
        .allMatch(row -> row.startsWith("no,"));
    assertThat(Files.readAllLines(directory.resolve("predicted.csv")))
        .hasSize(1001)
        .first()
        .isEqualTo("smoker,smoker=no,smoker=yes,pressure,visits");
  }

  @Test
  void imputingKeepsObservedCellsAndOtherColumns() throws IOException {
    Path model = Files.writeString(directory.resolve("model.json"), MODEL);
    Path data =
        Files.writeString(
            directory.resolve("incomplete.csv"),
            "id,visits,pressure,smoker\nann,,0,no\nbob,7,,yes\n");
    CommandRun.assertSuccess(
        "predict", model, data, "--impute", "--out", directory.resolve("filled.csv"));
    List<String> rows = Files.readAllLines(directory.resolve("filled.csv"));
    assertThat(rows).startsWith("id,visits,pressure,smoker", "ann,2,0,no");
    assertThat(Double.parseDouble(rows.get(2).split(",", -1)[2]))
        .isCloseTo(computePosteriorPressure(), within(0.2));
  }

  @Test
  void aQueryUsesChildrenAndRefusesTheOtherKindsOptions() throws IOException {
    Path model = Files.writeString(directory.resolve("model.json"), MODEL);
    List<String> rows =
        CommandRun.assertSuccess("infer", model, "--set", "visits=7", "--do", "smoker=yes")
            .out()
            .lines()
            .toList();
    assertThat(rows)
        .startsWith(
            "variable,state,probability,standard_error,mean,standard_deviation",
            "smoker,no,0,0,,",
            "smoker,yes,1,0,,");
    String[] pressure = rows.get(3).split(",", -1);
    assertThat(Double.parseDouble(pressure[4]))
        .isCloseTo(computePosteriorPressure(), within(4 * Double.parseDouble(pressure[3])));
    assertThat(CommandRun.assertInputError("infer", model, "--chains", 3)).contains("--chains");
    assertThat(CommandRun.assertInputError("infer", model, "--task", "map")).contains("marginals");
  }

  /** By quadrature, for a smoker with 7 visits. A smoker's pressure is N(0.8, 1). */
  private static double computePosteriorPressure() {
    double total = 0;
    double sum = 0;
    for (double pressure = -8; pressure < 10; pressure += 0.01) {
      double eta = 0.5 + 0.6 * Math.tanh(pressure / 2);
      double weight = Math.exp(7 * eta - Math.exp(eta) - Math.pow(pressure - 0.8, 2) / 2);
      total += weight;
      sum += weight * pressure;
    }
    return sum / total;
  }

  @Test
  void anImpossibleModelOrValueWritesNothing() throws IOException {
    Path model = Files.writeString(directory.resolve("model.json"), MODEL);
    Path broken =
        Files.writeString(directory.resolve("broken.json"), MODEL.replace("-0.25", "0.3"));
    Path out = directory.resolve("out.csv");
    assertThat(CommandRun.assertInputError("check", broken))
        .contains("does not normalize", "'pressure'", "'smoker'");
    assertThat(
            CommandRun.assertInputError(
                "simulate", model, "--rows", 5, "--set", "visits=1.5", "--out", out))
        .contains("'visits'", "whole number");
    assertThat(out).doesNotExist();
  }
}
