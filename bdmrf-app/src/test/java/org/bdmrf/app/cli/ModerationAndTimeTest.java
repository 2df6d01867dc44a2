package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModerationAndTimeTest {
  @TempDir Path directory;

  /** Mood follows itself; stress lowers it at work, and not at home. Each day has six prompts. */
  private Path writeDiary() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("date,prompt,place,age,stress,mood"));
    double mood = 0;
    for (int row = 0; row < 600; row++) {
      boolean atWork = random.nextBoolean();
      double stress = random.nextGaussian();
      mood = 0.5 * mood - (atWork ? 0.6 * stress : 0) + random.nextGaussian();
      lines.add(
          String.format(
              Locale.ROOT,
              "%s,%d,%s,%.2f,%.3f,%.3f",
              LocalDate.of(2024, 1, 1).plusDays(row / 6),
              1 + row % 6,
              atWork ? "work" : "home",
              40 + 8 * random.nextGaussian(),
              stress,
              mood));
    }
    return Files.write(directory.resolve("diary.csv"), lines);
  }

  private Object[] buildCommand(String options) throws IOException {
    List<Object> words =
        new ArrayList<>(List.of("fit", writeDiary(), "--out", directory.resolve("out")));
    words.addAll(List.of(options.split(" ")));
    return words.toArray();
  }

  private List<String> readLines(String name) throws IOException {
    return Files.readAllLines(directory.resolve("out").resolve(name));
  }

  /** Checks, simulates and predicts from a saved model, and returns what predict printed. */
  private String exerciseModel(String name) throws IOException {
    Path model = directory.resolve("out").resolve(name);
    assertThat(CommandRun.assertSuccess("check", model).out()).contains("Yes");
    CommandRun.assertSuccess(
        "simulate", model, "--rows", 50, "--out", directory.resolve("drawn.csv"));
    CommandRun run =
        CommandRun.assertSuccess(
            "predict", model, writeDiary(), "--out", directory.resolve("predicted.csv"));
    return run.out() + run.err();
  }

  @Test
  void moderatorsGiveTermsAndNetworksAtChosenValues() throws IOException {
    CommandRun run =
        CommandRun.assertSuccess(
            buildCommand(
                "--ignore date,prompt --moderators place,age --at place=home,work --at age=30,50"));

    long untestedCount =
        readLines("edges.csv").stream().filter(line -> line.contains(",,")).count();
    String untested = untestedCount + " of them kept without a test";
    assertThat(run.out()).contains(untested, "(not tested)");
    assertThat(String.join("", readLines("report.html"))).contains(untested);
    assertThat(readLines("terms.csv").get(1)).startsWith("place × mood × stress,-0.");
    assertThat(readLines("edges-by-moderator.csv"))
        .anyMatch(line -> line.startsWith("\"place = work, age = 50\",mood,stress,false,-0."));
    assertThat(exerciseModel("model.json")).contains("Log pseudo-likelihood");
  }

  @Test
  void aLaggedModelFindsThePastAgainWhenItPredicts() throws IOException {
    CommandRun run = CommandRun.assertSuccess(buildCommand("--lag 1 --day date --time prompt"));

    assertThat(run.out()).contains("500 rows have their predecessor; the other 100");
    assertThat(readLines("edges.csv")).anyMatch(line -> line.startsWith("mood[t-1],mood,true,0."));
    assertThat(readLines("edges-by-lag.csv"))
        .anyMatch(line -> line.startsWith("1,mood,mood,true,0."));
    assertThat(String.join("", readLines("network.svg"))).contains("Temporal", "Contemporaneous");
    assertThat(exerciseModel("model.json"))
        .doesNotContain("has no column")
        .containsPattern("0\\.[2-4]\\d+  mood\\s");
    Path filled = directory.resolve("filled.csv");
    CommandRun.assertSuccess(
        "predict", directory.resolve("out/model.json"), writeDiary(), "--impute", "--out", filled);
    assertThat(Files.readAllLines(filled).get(0)).isEqualTo("date,prompt,place,age,stress,mood");
  }

  @Test
  void aCovariateThatIsConstantForEachPersonModeratesADiary() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("id,age,stress,mood"));
    for (int row = 0; row < 750; row++) {
      int age = 20 + 2 * (row / 25);
      double stress = random.nextGaussian();
      double mood = age / 20.0 + (age - 50) / 50.0 * stress + random.nextGaussian();
      lines.add(row / 25 + "," + age + "," + stress + "," + mood);
    }
    Object[] words = buildCommand("--lag 1 --person id --covariates age --moderators age");
    words[1] = Files.write(directory.resolve("persons.csv"), lines);
    CommandRun.assertSuccess(words);

    assertThat(readLines("terms.csv"))
        .hasSize(2)
        .last()
        .asString()
        .contains("age", "mood", "stress,0.");
  }

  @Test
  void eachTimeHasItsNetworkAndItsModel() throws IOException {
    CommandRun.assertSuccess(
        buildCommand("--time-varying --points 3 --lag 1 --day date --time prompt"));

    assertThat(readLines("edges-over-time.csv"))
        .filteredOn(line -> line.contains(",mood[t-1],mood,"))
        .extracting(line -> line.substring(0, 7))
        .containsExactly("2024-01", "2024-02", "2024-04");
    assertThat(exerciseModel("model-03.json")).doesNotContain("has no column");
  }

  @Test
  void optionsThatCannotApplyAreRejected() throws IOException {
    assertThat(CommandRun.assertInputError(buildCommand("--time prompt"))).contains("need --lag");
    assertThat(CommandRun.assertInputError(buildCommand("--lag 1 --time prompt")))
        .contains("both have 'prompt' = 1");
    assertThat(CommandRun.assertInputError(buildCommand("--lag 1 --day date --time promt")))
        .contains("'prompt'?");
    assertThat(CommandRun.assertInputError(buildCommand("--lag 6 --day date --time prompt")))
        .contains("Lower --lag");
    assertThat(CommandRun.assertInputError(buildCommand("--bandwidth 0.1")))
        .contains("need --time-varying");
    assertThat(CommandRun.assertInputError(buildCommand("--time-varying --order 3")))
        .contains("keep one");
    assertThat(
            CommandRun.assertInputError(
                buildCommand("--ignore date --moderators place --at place=pub")))
        .contains("Its levels are home, work");
    assertThat(CommandRun.assertInputError(buildCommand("--ignore date --order 3 --at age=3")))
        .contains("named in --moderators");
  }
}
