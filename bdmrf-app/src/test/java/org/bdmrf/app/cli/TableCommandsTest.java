package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class TableCommandsTest {
  @TempDir Path directory;

  private Path writeSurvey() throws IOException {
    StringBuilder text = new StringBuilder("who,income,=a:b=c,smoker,age\n");
    for (int row = 0; row < 60; row++) {
      String smoker = row % 3 == 0 ? "yes" : "no";
      int age = row == 4 ? -99 : 20 + row * 7 % 41;
      text.append(
          "p" + row + "," + Math.exp(row / 5.0) + "," + row % 5 + "," + smoker + "," + age + "\n");
    }
    return Files.writeString(directory.resolve("survey.csv"), text);
  }

  private static TableSpec parseSpec(String... arguments) {
    return CommandLine.populateCommand(new TableOptions(), arguments).createSpec(Plugins::load);
  }

  @Test
  void inspectShowsFamiliesLevelsAndMissingCells() throws IOException {
    assertThat(CommandRun.assertSuccess("inspect", writeSurvey(), "--na", "-99").out())
        .containsPattern("who +left out .* row id")
        .containsPattern("income +variable +gaussian +\\S+ +0")
        .containsPattern("smoker +variable +bernoulli +0 +no \\(40\\), yes \\(20\\)")
        .containsPattern("age +variable .* 1 +20 to 60")
        .contains("60 rows. Variables: 4. Left out: 1.");
  }

  @Test
  void inspectListsEveryProblem() throws IOException {
    Path data = Files.writeString(directory.resolve("t.csv"), "a,b\n1,2\nx,4\n2,y\n2,4\n");
    assertThat(CommandRun.assertSuccess("inspect", data).err())
        .contains("data row 2 has 'x'", "data row 3 has 'y'");
  }

  @Test
  void theColumnsFileGivesBackTheSameDataset() throws IOException {
    Path data = writeSurvey();
    Path columns = directory.resolve("columns.csv");
    Table table = new TableReader().read(data).table();
    String[] declared = {
      "--block=first=smoker,age",
      "--block=second=income,=*",
      "--family==a:b=c=truncated-poisson:max=10"
    };
    for (String[] options : List.of(new String[0], declared)) {
      CommandRun.assertSuccess(
          Stream.concat(Stream.of("inspect", data, "--out", columns), Stream.of(options))
              .toArray());
      assertThat(
              parseSpec("--columns", columns.toString()).describe(table, Plugins.load()).dataset())
          .usingRecursiveComparison()
          .isEqualTo(parseSpec(options).describe(table, Plugins.load()).dataset());
    }
  }

  @Test
  void inspectReadsStandardInput() throws IOException {
    InputStream original = System.in;
    try (InputStream data = Files.newInputStream(writeSurvey())) {
      System.setIn(data);
      assertThat(CommandRun.assertSuccess("inspect", "-").out()).contains("60 rows.");
    } finally {
      System.setIn(original);
    }
  }

  @Test
  void prepareTransposesNormalizesAndJoinsCounts() throws IOException {
    StringBuilder text = new StringBuilder("gene\tp2\tp1\tp0\tstranger\n");
    for (int gene = 1; gene <= 25; gene++) {
      text.append("g" + gene + "\t" + 100 * gene + "\t" + 200 * gene + "\t" + 300 * gene + "\t9\n");
    }
    Path reads = Files.writeString(directory.resolve("reads.tsv"), text);
    Path out = directory.resolve("joined.csv");
    assertThat(
            CommandRun.assertSuccess("prepare", writeSurvey(), "rna=" + reads, "--out", out).out())
        .contains("lacks: stranger.", "upper quartile", "3 rows and 29 variables");
    Table joined = new TableReader().read(out).table();
    assertThat(((NumberColumn) joined.column("rna_g2")).values()).containsExactly(400, 400, 400);

    CommandRun.assertSuccess("prepare", writeSurvey(), reads, "--no-counts", "--out", out);
    joined = new TableReader().read(out).table();
    assertThat(((NumberColumn) joined.column("g2")).values()).containsExactly(600, 400, 200);

    assertThat(CommandRun.assertInputError("prepare", reads, "--counts", "read", "--out", out))
        .contains("Did you mean 'reads'?");
    CommandRun.assertInputError("prepare", reads, "--out", reads);
    assertThat(reads).hasContent(text.toString());
  }

  @Provide
  Arbitrary<String> options() {
    Arbitrary<String> values =
        Arbitraries.of("x", "=", "=", ":", ",", "*", " ", "gaussian", "variance", "2")
            .list()
            .ofMinSize(1)
            .ofMaxSize(7)
            .map(pieces -> String.join("", pieces));
    return Arbitraries.of("--block=", "--parents=", "--family=", "--ignore=", "--frequencies=")
        .flatMap(name -> values.map(value -> name + value));
  }

  @Property(tries = 300, seed = "1")
  void anyOptionGivesADatasetOrAMessage(@ForAll("options") String option) {
    Table table = new Table("t", List.of(new NumberColumn("x", new double[] {1, 4, 2, 2})));
    try {
      assertThat(parseSpec(option).describe(table, Plugins.load()).dataset().rows()).isEqualTo(4);
    } catch (InputException e) {
      assertThat(e.getMessage()).isNotBlank();
    }
  }
}
