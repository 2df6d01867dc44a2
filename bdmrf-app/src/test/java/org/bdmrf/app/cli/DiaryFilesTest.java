package org.bdmrf.app.cli;

import static java.lang.Double.parseDouble;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiaryFilesTest {
  @TempDir Path directory;

  /** The treatment raises m by 2, m raises y by 1, and the treatment lowers y by 1 directly. */
  private Path writeTrial(boolean variesWithinPeople) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("who,treated,m,y\n");
    for (int person = 0; person < 400; person++) {
      double level = random.nextGaussian();
      double other = random.nextGaussian();
      for (int wave = 0; wave < 12; wave++) {
        int treated = variesWithinPeople ? random.nextInt(2) : person % 2;
        double m = 2 * treated + level + random.nextGaussian();
        double y = m - treated + other + random.nextGaussian();
        text.append("p%d@example.org,%d,%s,%s\n".formatted(person, treated, m, y));
      }
    }
    return Files.writeString(directory.resolve("trial.csv"), text);
  }

  private Path fit(Path table, Object... options) {
    Path out = directory.resolve("out");
    Stream<Object> common =
        Stream.of(
            "fit",
            table,
            "--block",
            "arm=treated",
            "--block",
            "items=m,y",
            "--person",
            "who",
            "--out",
            out);
    CommandRun.assertSuccess(Stream.concat(common, Stream.of(options)).toArray());
    return out;
  }

  private static String[] readEffectOnY(Path out) throws IOException {
    return Files.readAllLines(out.resolve("effects.csv")).stream()
        .filter(line -> line.startsWith("treated,y,"))
        .findFirst()
        .orElseThrow()
        .split(",", -1);
  }

  @Test
  void aTotalEffectIsTheMarginalCorrelationAndOpposesTheDirectOne() throws IOException {
    String[] cells = readEffectOnY(fit(writeTrial(true)));
    // y = treated + noise of variance 4, and the treatment has the variance 1/4.
    assertThat(parseDouble(cells[3])).isCloseTo(0.5 / Math.sqrt(4.25), within(0.04));
    assertThat(parseDouble(cells[6])).isLessThan(-0.15);
  }

  @ParameterizedTest
  @CsvSource({"true, within_people", "false, between_people"})
  void aDiaryShowsEffectsWhereTheTreatmentVariesAndSharesNoIds(
      boolean variesWithinPeople, String scope) throws IOException {
    Path out = fit(writeTrial(variesWithinPeople), "--lag", 1);
    String[] cells = readEffectOnY(out);
    assertThat(cells[2]).isEqualTo(scope);
    assertThat(parseDouble(cells[3])).isGreaterThan(0.2);
    assertThat(parseDouble(cells[6])).isLessThan(-0.15);
    assertThat(out.resolve("edges-between.csv")).content().contains("m,y,false");
    assertThat(out.resolve("edges-by-person.csv")).doesNotExist();
    assertThat(out.resolve("model.json")).content().doesNotContain("@example.org");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("Between people", "Total effects")
        .contains("dependencies among " + (variesWithinPeople ? 3 : 2) + " variables")
        .doesNotContain("@example.org");
    assertThat(readPredictability(out, "y[t-1]")).isEmpty();
    assertThat(parseDouble(readPredictability(out, "y"))).isPositive();
    CommandRun.assertSuccess(
        "simulate",
        out.resolve("model.json"),
        "--rows",
        10,
        "--out",
        directory.resolve("drawn.csv"));
  }

  private static String readPredictability(Path out, String name) throws IOException {
    List<String> lines = Files.readAllLines(out.resolve("nodes.csv"));
    int columnIndex = List.of(lines.getFirst().split(",")).indexOf("predictability");
    return lines.stream()
        .filter(line -> line.startsWith(name + ","))
        .findFirst()
        .orElseThrow()
        .split(",", -1)[columnIndex];
  }

  @Test
  void totalEffectQValuesFollowFromStrengthsAndStandardErrors() throws IOException {
    Random random = new Random(2);
    StringBuilder text = new StringBuilder("a,b,y\n");
    for (int row = 0; row < 300; row++) {
      double shared = random.nextGaussian();
      double a = shared + 0.05 * random.nextGaussian();
      double b = shared + 0.05 * random.nextGaussian();
      text.append("%s,%s,%s\n".formatted(a, b, 0.5 * shared + random.nextGaussian()));
    }
    Path table = Files.writeString(directory.resolve("collinear.csv"), text);
    Path out = directory.resolve("out");
    CommandRun.assertSuccess(
        "fit", table, "--block", "arm=a,b", "--block", "items=y", "--out", out);
    List<String> lines = Files.readAllLines(out.resolve("effects.csv"));
    assertThat(lines).hasSize(3);
    // Each treatment predicts y marginally, and neither does given the other.
    for (String line : lines.subList(1, 3)) {
      String[] cells = line.split(",", -1);
      assertThat(Math.abs(parseDouble(cells[3]) / parseDouble(cells[4]))).isLessThan(2.5);
      assertThat(parseDouble(cells[5])).isGreaterThan(0.01);
    }
  }

  @Test
  void personWeightsNeedPeople() throws IOException {
    assertThat(
            CommandRun.assertInputError(
                "fit", writeTrial(true), "--per-person", "--out", directory.resolve("out")))
        .contains("--per-person needs --lag and --person");
  }
}
