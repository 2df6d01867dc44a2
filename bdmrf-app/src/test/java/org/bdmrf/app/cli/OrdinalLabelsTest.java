package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.table.TableReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrdinalLabelsTest {
  private static final String[][] ANSWERS = {
    {"Strongly disagree", "Disagree", "Neutral", "Somewhat agree", "Agree"},
    {"5 = Always", "4 = Often", "3 = Sometimes", "2 = Rarely", "1 = Never"},
    {"Under 18", "18-24", "25-64", "65-99", "100+"},
    {"aldrig", "sallan", "ibland", "ofta", "alltid"}
  };

  @TempDir Path directory;
  private Path table;

  /** Each answer follows the one before it; the second is worded in reverse. */
  @BeforeEach
  void writeAChain() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("a,b,c,d"));
    for (int row = 0; row < 300; row++) {
      List<String> cells = new ArrayList<>();
      double trait = random.nextGaussian();
      for (String[] answers : ANSWERS) {
        trait = 0.6 * trait + 0.8 * random.nextGaussian();
        cells.add(answers[(int) Math.max(0, Math.min(4, 2.5 + 1.2 * trait))]);
      }
      lines.add(String.join(",", cells));
    }
    table = Files.write(directory.resolve("t.csv"), lines);
  }

  @Test
  void orderedLabelsGetSignedEdgesAndComeBackAsLabels() throws IOException {
    Path out = directory.resolve("out");
    String swedish = "d=ordinal:levels=" + String.join(",", ANSWERS[3]);

    CommandRun run = CommandRun.assertSuccess("fit", table, "--family", swedish, "--out", out);

    assertThat(run.out())
        .containsPattern("-0\\.\\d+  a -- b")
        .containsPattern("-0\\.\\d+  b -- c")
        .containsPattern("\\+0\\.\\d+  c -- d");
    assertThat(Files.readString(out.resolve("nodes.csv")))
        .contains(String.join("|", ANSWERS[0]), String.join("|", ANSWERS[2]));
    Path drawn = directory.resolve("drawn.csv");
    CommandRun.assertSuccess("simulate", out.resolve("model.json"), "--rows", 200, "--out", drawn);
    assertThat(Files.readString(drawn)).contains(ANSWERS[1]).contains(ANSWERS[3]);
    CommandRun.assertSuccess(
        "predict", out.resolve("model.json"), drawn, "--out", directory.resolve("p.csv"));
  }

  @Test
  void labelsAndTheirCodesGiveTheSameEdgesAndPredictability() throws IOException {
    List<String> lines = new ArrayList<>(List.of("a,b,c,d"));
    for (String line : Files.readAllLines(table).stream().skip(1).toList()) {
      String[] cells = line.split(",", -1);
      cells[0] = Integer.toString(1 + List.of(ANSWERS[0]).indexOf(cells[0]));
      lines.add(String.join(",", cells));
    }
    Path coded = Files.write(directory.resolve("coded.csv"), lines);
    for (Path file : List.of(table, coded)) {
      CommandRun.assertSuccess("fit", file, "--family", "a=ordinal", "--out", file + ".out");
    }
    assertThat(readOutput(table, "edges.csv", "strength"))
        .containsExactly(readOutput(coded, "edges.csv", "strength"), within(1e-9));
    assertThat(readOutput(table, "nodes.csv", "predictability"))
        .containsExactly(readOutput(coded, "nodes.csv", "predictability"), within(1e-9));
  }

  private static double[] readOutput(Path data, String file, String column) {
    return ((NumberColumn)
            new TableReader().read(Path.of(data + ".out", file)).table().column(column))
        .values();
  }

  @Test
  void inspectShowsTheOrderOfTheLevels() throws IOException {
    List<String> firsts =
        Files.readAllLines(table).stream()
            .map(line -> line.substring(0, line.indexOf(',')))
            .toList();
    List<String> counted =
        Stream.of(ANSWERS[0]).map(a -> a + " (" + Collections.frequency(firsts, a) + ")").toList();
    assertThat(CommandRun.assertSuccess("inspect", table).out())
        .contains(String.join(", ", counted));
  }

  @Test
  void inspectPrintsOneNoteForColumnsThatShareLabels() throws IOException {
    List<String> parties = List.of("Green", "Labor", "Liberal", "Tory");
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("a,b,c"));
    for (int row = 0; row < 400; row++) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < 3; column++) {
        cells.add(parties.get(random.nextInt(3) > 0 ? row % 4 : random.nextInt(4)));
      }
      lines.add(String.join(",", cells));
    }
    CommandRun run = CommandRun.assertSuccess("inspect", Files.write(table, lines));
    assertThat(run.out() + run.err()).containsOnlyOnce("share labels of no known order");
  }

  @Test
  void labelsOfNoKnownOrderStayCategorical() {
    assertThat(CommandRun.assertSuccess("inspect", table).out())
        .containsPattern("d +variable +categorical");
    assertThat(
            CommandRun.assertInputError(
                "fit", table, "--family", "d=ordinal", "--out", directory.resolve("out")))
        .contains("no known order");
  }
}
