package org.bdmrf.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.preparation.CountScale;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.PersonMeans;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The fixtures, and the predictions among them, were written by the release of format version 1.
 */
class ModelMigrationTest {
  private static final Plugins PLUGINS = Plugins.load();

  @TempDir Path directory;

  @Test
  void lagEntriesBecomeStepsThatPredictAsTheReleaseDid() throws IOException {
    Model model = readAndSaveAgain("version-1-lags.json");
    assertThat(model.steps())
        .containsExactly(new Lags(1, new Timeline("beep", "day", "who")), new PersonMeans("who"));
    assertThat(model.provenance())
        .containsOnlyKeys("version", "seed", "data_sha256", "options", "selection");

    Predictor predictor = Predictor.of(model, readTable("diary.csv"));
    Table expected = readTable("diary-predicted-by-version-1.csv");
    for (String name : List.of("mood", "stress")) {
      assertThat(predictor.predict(name).means())
          .containsExactly(((NumberColumn) expected.column(name)).values(), within(1e-12));
    }
  }

  @Test
  void aRecipeFingerprintStillAcceptsOnlyItsOwnRecipe() throws IOException {
    Model model = readAndSaveAgain("version-1-recipe.json");
    Recipe recipe = RecipeFile.read(copyFixture("recipe-version-1.json"));
    CountScale scale = recipe.scales().getFirst();
    Recipe other =
        new Recipe(
            List.of(
                new CountScale(
                    "rna",
                    true,
                    scale.reference(),
                    scale.measure(),
                    scale.depth(),
                    scale.genes(),
                    0.4)));

    assertThat(model.provenance()).doesNotContainKey("recipe");
    assertThat(recipe.requireSameAs(model, "new.csv")).isEmpty();
    assertThat(Recipe.NONE.requireSameAs(model, "new.csv").orElseThrow())
        .contains("new.csv has no recipe");
    assertThatThrownBy(() -> other.requireSameAs(model, "new.csv"))
        .hasMessageContaining("another scale");
  }

  @Test
  void aVersionOneRecipeIsWrittenBackUnchanged() throws IOException {
    Path file = copyFixture("recipe-version-1.json");
    StringWriter written = new StringWriter();
    RecipeFile.content(RecipeFile.read(file)).writeTo(written);
    assertThat(written.toString()).isEqualTo(Files.readString(file));
  }

  /** A migrated model must also survive the current format. */
  private Model readAndSaveAgain(String fixture) throws IOException {
    Path saved = directory.resolve("saved.json");
    try (var out = Files.newBufferedWriter(saved)) {
      ModelWriter.write(ModelReader.read(copyFixture(fixture), PLUGINS), out);
    }
    return ModelReader.read(saved, PLUGINS);
  }

  private Table readTable(String fixture) throws IOException {
    return new TableReader().read(copyFixture(fixture)).table();
  }

  private Path copyFixture(String name) throws IOException {
    try (var bytes = ModelMigrationTest.class.getResourceAsStream(name)) {
      return Files.write(directory.resolve(name), bytes.readAllBytes());
    }
  }
}
