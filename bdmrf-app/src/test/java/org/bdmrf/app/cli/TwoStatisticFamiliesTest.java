package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TwoStatisticFamiliesTest {
  @TempDir Path directory;

  /**
   * Age raises a rounded, logit-normal methylation, which silences a count. A few cells are empty.
   */
  @Test
  void aBetaWithExactEndsAndAHurdleWorkInEveryCommand() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("methylation,reads,age"));
    for (int row = 0; row < 200; row++) {
      double age = random.nextGaussian();
      double methylation =
          Math.rint(50 / (1 + Math.exp(-2 * age - 2 * random.nextGaussian()))) / 50;
      int reads = random.nextDouble() < methylation ? 0 : 1 + random.nextInt(8);
      lines.add(methylation + "," + reads + "," + (row % 50 == 0 ? "" : age));
    }
    Path table = Files.write(directory.resolve("t.csv"), lines);
    Path out = directory.resolve("out");
    Path model = out.resolve("model.json");
    Path predicted = directory.resolve("predicted.csv");
    Path simulated = directory.resolve("simulated.csv");

    CommandRun.assertSuccess(
        "bootstrap",
        table,
        "--family",
        "methylation=beta",
        "--family",
        "reads=hurdle",
        "--replicates",
        2,
        "--case-drops",
        0,
        "--out",
        out);
    CommandRun.assertSuccess("check", model);
    CommandRun.assertSuccess("predict", model, table, "--out", predicted);
    CommandRun.assertSuccess("simulate", model, "--rows", 1000, "--out", simulated);

    assertThat(lines)
        .anyMatch(line -> line.startsWith("0.0,"))
        .anyMatch(line -> line.startsWith("1.0,"));
    assertThat(out.resolve("edges.csv"))
        .content()
        .contains("age,methylation,", "methylation,reads,");
    for (Path file : List.of(predicted, simulated)) {
      assertThat(computeMean(file, 0)).isCloseTo(computeMean(table, 0), within(0.05));
      assertThat(computeMean(file, 1)).isCloseTo(computeMean(table, 1), within(0.35));
    }
  }

  private static double computeMean(Path file, int column) throws IOException {
    return Files.readAllLines(file).stream()
        .skip(1)
        .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[column]))
        .average()
        .orElseThrow();
  }
}
