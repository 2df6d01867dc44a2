package org.bdmrf.io.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.data.InputException;
import org.bdmrf.function.Curve;
import org.bdmrf.inference.factors.Closure;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.preparation.CountScale;
import org.bdmrf.inference.preparation.DepthMeasure;
import org.bdmrf.inference.preparation.RecipeStep;
import org.bdmrf.inference.time.Baselines;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.PersonMeans;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFileTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final String FIXTURE = readFixture("version-2.json");

  @Test
  void versionOneIsReadWhole() throws IOException {
    StringWriter written = new StringWriter();
    String original = readFixture("version-1.json");
    ModelWriter.write(read(original), written);
    assertThat(written.toString()).isEqualTo(original.replace("\"version\": 1", "\"version\": 2"));
  }

  @Test
  void versionTwoIsReadAndWrittenBackUnchanged() throws IOException {
    Model model = read(FIXTURE);
    assertThat(model.steps().getLast())
        .usingRecursiveComparison()
        .isEqualTo(
            new FactorScores(
                List.of("age"),
                List.of("g", "k"),
                new double[] {0.5, -0.25},
                new double[] {2, 1.5},
                new double[][] {{0.75, 0.125}, {-0.5, 0.25}},
                new double[] {0.4, 0.7},
                new double[][] {{0.8, -0.6}}));
    assertThat(model.steps().subList(0, model.steps().size() - 1))
        .containsExactly(
            RecipeStep.of(
                List.of(
                    new CountScale(
                        "rna",
                        false,
                        List.of("j", "k"),
                        DepthMeasure.UPPER_QUARTILE,
                        325.5,
                        List.of("k"),
                        0.5)),
                21),
            new Lags(2, Timeline.ROWS.withTime("beep").withPerson("who")),
            new Baselines(Timeline.ROWS.withTime("beep").withPerson("who")),
            new PersonMeans("who"),
            new Closure(List.of("k", "reads"), 20, true));
    assertThat(model.graph().isCovariate(0)).isTrue();
    assertThat(model.intercepts().get(1)).containsExactly(0, 0.25, -1.5);
    assertThat(model.graph().variable(3).transform().undo(0.1)).isEqualTo(1);
    assertThat(model.terms().get(1).members())
        .containsExactly(new Member("site", 1), new Member("g"));
    assertThat(model.terms().get(2).members())
        .contains(new Member("age", Curve.TANH.function(50, 10)));
    StringWriter written = new StringWriter();
    ModelWriter.write(model, written);
    assertThat(written.toString()).isEqualTo(FIXTURE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"version\": 2|\"version\": 3|Upgrade bdmrf",
        "\"version\": 2|\"version\": 1|\"steps\" is unknown",
        "person-means|trend|no step type 'trend'",
        "\"order\": 2|\"order\": 1.5|an integer from 1 to 50",
        "categorical|zipf|no family 'zipf'",
        "tanh|cosh|no function 'cosh'",
        "\"weight\": 0.8|\"wieght\": 0.8|\"wieght\" is unknown",
        "\"variance\": 2|\"varience\": 2|\"varience\" is unknown",
        "\"weight\": 0.8|\"weight\": \"0.8\"|Expected a number",
        "\"weight\": 0.8|\"weight\": 0.8,|not valid JSON",
        "\"level\": \"north\"|\"level\": \"west\"|no level 'west'",
        "[\"g\", \"k\"]|[\"g\", \"x\"]|no variable 'x'",
        "[\"g\", \"k\"]|[\"g\", \"g\", \"g\"]|3 times",
        "\"parents\": [\"given\"]|\"parents\": []|not among its parents"
      })
  void errorsGiveTheirLocation(String valid, String invalid, String message) {
    assertThatThrownBy(() -> read(FIXTURE.replace(valid, invalid)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("model.json, line ")
        .hasMessageContaining(message);
  }

  @Test
  void anOversizedFileIsRejectedUnread(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("huge.json");
    try (var sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength((JsonReader.MAX_MEGABYTES + 1L) << 20);
    }
    assertThatThrownBy(() -> ModelReader.read(file, PLUGINS)).hasMessageContaining("512 MB");
  }

  @Property(tries = 1500, seed = "1")
  void aCorruptFileIsReadOrRejected(@ForAll long seed) throws IOException {
    RandomGenerator random = new SplittableRandom(seed);
    List<String> tokens =
        new ArrayList<>(List.of(FIXTURE.split("(?<=[\\[\\]{},:])|(?=[\\[\\]{},:])")));
    List<String> invalidTokens =
        List.of("", "null", "[]", "{}", "-1", "0", "1e999", "1e300", "\"\"", "true", "[1, \"a\"]");
    for (int edit = random.nextInt(2); edit >= 0; edit--) {
      List<String> source = random.nextBoolean() ? invalidTokens : tokens;
      tokens.set(random.nextInt(tokens.size()), source.get(random.nextInt(source.size())));
    }
    try {
      Model model = read(String.join("", tokens));
      assertThat(Normalizability.of(model).explain()).contains("normalize");
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith("model.json");
    }
  }

  private static Model read(String text) throws IOException {
    return ModelReader.read(
        JsonReader.read(
            new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "model.json"),
        PLUGINS);
  }

  private static String readFixture(String name) {
    try (var bytes = ModelFileTest.class.getResourceAsStream(name)) {
      return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
