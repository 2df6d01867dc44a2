package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.model.RecipeFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipeTest {
  @TempDir static Path directory;

  private static Path resolvePath(String name) {
    return directory.resolve(name);
  }

  @BeforeAll
  static void fitACohortAndTakeSomeOfItsSamplesAsAnother() throws IOException {
    CommandRun.assertSuccess("example", "--sequencing", "--rows", 60, "--out", directory);
    CommandRun.assertSuccess(
        "prepare",
        "rna=" + resolvePath("counts.csv"),
        "--top",
        8,
        "--out",
        resolvePath("first.csv"));
    CommandRun.assertSuccess("fit", resolvePath("first.csv"), "--out", resolvePath("fit"));
    Files.write(
        resolvePath("few.csv"),
        Files.readAllLines(resolvePath("counts.csv")).stream()
            .map(line -> String.join(",", List.of(line.split(",", -1)).subList(0, 6)))
            .toList());
  }

  private static CommandRun predict(String table) {
    return CommandRun.of(
        "predict",
        resolvePath("fit/model.json"),
        resolvePath(table),
        "--out",
        resolvePath("predicted.csv"));
  }

  private static CommandRun prepareByRecipe(String counts, String out, Object... more) {
    Stream<Object> words =
        Stream.of(
            "prepare",
            resolvePath(counts),
            "--recipe",
            resolvePath("first.recipe.json"),
            "--out",
            resolvePath(out));
    return CommandRun.of(Stream.concat(words, Stream.of(more)).toArray());
  }

  @Test
  void underARecipeASampleIsPreparedAlikeInAnyCompany() throws IOException {
    assertThat(prepareByRecipe("few.csv", "second.csv").status()).isZero();
    assertThat(Files.readAllLines(resolvePath("second.csv")))
        .isEqualTo(Files.readAllLines(resolvePath("first.csv")).subList(0, 6));
    assertThat(predict("second.csv"))
        .extracting(CommandRun::status, CommandRun::err)
        .containsExactly(0, "");
  }

  @Test
  void rawCountsArePredictedAsIfPreparedByTheModelsRecipe() throws IOException {
    prepareByRecipe("few.csv", "followed.csv");
    predict("followed.csv");
    String expected = Files.readString(resolvePath("predicted.csv"));

    CommandRun.assertSuccess(
        "prepare",
        "rna=" + resolvePath("few.csv"),
        "--no-counts",
        "--out",
        resolvePath("prefixed.csv"));
    CommandRun.assertSuccess(
        "prepare", resolvePath("few.csv"), "--no-counts", "--out", resolvePath("unprefixed.csv"));
    for (String table : List.of("prefixed.csv", "unprefixed.csv")) {
      assertThat(predict(table).err()).contains("Raw counts were prepared");
      assertThat(resolvePath("predicted.csv")).hasContent(expected);
    }
  }

  @Test
  void unprefixedCountsAreNotAssignedToOneOfTwoTablesOfTheSameGenes() {
    CommandRun.assertSuccess(
        "prepare",
        "a=" + resolvePath("counts.csv"),
        "b=" + resolvePath("counts.csv"),
        "--top",
        3,
        "--out",
        resolvePath("two.csv"));
    CommandRun.assertSuccess(
        "fit",
        resolvePath("two.csv"),
        "--block",
        "all=a_*,b_*",
        "--family",
        "*_*=poisson",
        "--out",
        resolvePath("two"));
    assertThat(
            CommandRun.assertInputError(
                "predict",
                resolvePath("two/model.json"),
                resolvePath("few.csv"),
                "--transpose",
                "--out",
                resolvePath("none.csv")))
        .contains("none of the model's variables");
  }

  @Test
  void rawCountsOfOnlyTheModelsGenesAreRejected() throws IOException {
    String header = Files.readAllLines(resolvePath("first.csv")).getFirst();
    Files.write(resolvePath("kept.csv"), List.of(header, "s1" + ",4000".repeat(8)));
    assertThat(predict("kept.csv").status()).isEqualTo(2);
    assertThat(predict("kept.csv").err()).contains("kept.csv lacks", "raw counts of all genes");
  }

  @Test
  void preparedCountsAreNotPreparedAgainEvenIfEveryGeneWasKept() throws IOException {
    Files.write(
        resolvePath("genes.csv"), Files.readAllLines(resolvePath("counts.csv")).subList(0, 13));
    CommandRun.assertSuccess(
        "prepare",
        "rna=" + resolvePath("genes.csv"),
        "--transposed",
        "rna",
        "--counts",
        "rna",
        "--min-count",
        0,
        "--out",
        resolvePath("all.csv"));
    CommandRun.assertSuccess("fit", resolvePath("all.csv"), "--out", resolvePath("all"));
    Files.copy(resolvePath("all.csv"), resolvePath("all-copy.csv"));
    CommandRun.assertSuccess(
        "prepare",
        "rna=" + resolvePath("genes.csv"),
        "--transposed",
        "rna",
        "--no-counts",
        "--out",
        resolvePath("all-raw.csv"));
    for (String table : List.of("all", "all-copy", "all-raw")) {
      CommandRun.assertSuccess(
          "predict",
          resolvePath("all/model.json"),
          resolvePath(table + ".csv"),
          "--out",
          resolvePath(table + ".out.csv"));
      assertThat(resolvePath(table + ".out.csv"))
          .hasSameTextualContentAs(resolvePath("all.out.csv"));
    }
  }

  @Test
  void predictRejectsACohortThatWasPreparedApartEvenAfterAnotherJoin() {
    CommandRun.assertSuccess(
        "prepare", "rna=" + resolvePath("few.csv"), "--out", resolvePath("apart.csv"));
    CommandRun.assertSuccess(
        "prepare",
        resolvePath("apart.csv"),
        resolvePath("samples.csv"),
        "--out",
        resolvePath("joined.csv"));
    for (String table : List.of("apart.csv", "joined.csv")) {
      assertThat(predict(table).status()).isEqualTo(2);
      assertThat(predict(table).err()).contains(table, "another scale", "--recipe");
    }
  }

  @Test
  void onlyAWideTableOfUnknownOrientationIsSuspectedOfBeingTransposed() throws IOException {
    Files.writeString(
        resolvePath("wide.csv"),
        ",a,b,c,d,e\nv,1.5,2,3,9,1\nw,2,7.5,1,4,2\nx,3,1,4.5,1,8\ny,9,3,2,2.5,3.5\n");
    CommandRun.assertSuccess("prepare", resolvePath("wide.csv"), "--out", resolvePath("ready.csv"));
    assertThat(
            CommandRun.assertSuccess("fit", resolvePath("wide.csv"), "--out", resolvePath("wide"))
                .out())
        .contains("--transpose");
    assertThat(
            CommandRun.assertSuccess("fit", resolvePath("ready.csv"), "--out", resolvePath("wide"))
                .out())
        .doesNotContain("--transpose");
    assertThat(
            CommandRun.assertSuccess(
                    "fit", resolvePath("wide.csv"), "--no-transpose", "--out", resolvePath("wide"))
                .out())
        .doesNotContain("--transpose");
  }

  @Test
  void predictSaysSoWhereItCannotTell() throws IOException {
    Files.copy(resolvePath("first.csv"), resolvePath("copy.csv"));
    assertThat(predict("copy.csv").status()).isZero();
    assertThat(predict("copy.csv").err()).contains("copy.csv has no recipe");
  }

  @Test
  void aRecipeNeedsItsGenesAndNoOtherSettings() throws IOException {
    Files.write(
        resolvePath("panel.csv"), Files.readAllLines(resolvePath("few.csv")).subList(0, 100));
    assertThat(prepareByRecipe("panel.csv", "no.csv").err())
        .contains("panel.csv lacks", "all genes");
    assertThat(prepareByRecipe("few.csv", "no.csv", "--top", 3).err())
        .contains("The recipe decides");
    assertThat(resolvePath("no.csv")).doesNotExist();
  }

  @Test
  void noStaleRecipeStaysAndNoOtherFileIsReplaced() throws IOException {
    CommandRun.assertSuccess("prepare", resolvePath("few.csv"), "--out", resolvePath("twice.csv"));
    CommandRun.assertSuccess(
        "prepare", resolvePath("few.csv"), "--no-counts", "--out", resolvePath("twice.csv"));
    assertThat(RecipeFile.of(resolvePath("twice.csv"))).isEqualTo(Recipe.NONE);

    Files.writeString(resolvePath("mine.recipe.json"), "{}");
    CommandRun.assertInputError(
        "prepare", resolvePath("few.csv"), "--out", resolvePath("mine.csv"));
    assertThat(resolvePath("mine.recipe.json")).hasContent("{}");
  }
}
