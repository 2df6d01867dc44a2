package org.bdmrf.io.mixed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.data.InputException;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.io.output.Content;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.junit.jupiter.api.Test;

class MixedModelFilesTest {
  private static final String UAI = "MARKOV\n3\n2 1 3\n2\n2 2 0\n1 1\n\n6\n1 2 3 4 5 6e0\n1\n0.5\n";
  private static final List<String> INVALID_TOKENS =
      List.of(
          "",
          "-1",
          "0",
          "1",
          "7",
          "2147483647",
          "99999999999",
          "1e999",
          "NaN",
          "1e-999",
          "x",
          "\"*p\"",
          "\"p\"",
          "[",
          "]",
          "{}",
          "[]",
          "null",
          "#",
          "\0",
          "65536");

  @Test
  void readsVersionOne() throws IOException {
    // p = x gives 2 * (1 + 6), p = y gives 3, and nil gives 2.
    assertThat(computePartition(parseJson(readFixture()))).isCloseTo(19, within(1e-12));
  }

  @Test
  void bothFormatsKeepTheDistribution() throws IOException {
    MixedMarkovModel model = parseJson(readFixture());
    MixedMarkovModel roundTripped =
        parseJson(render(MixedModelJson.write(model, Map.of("seed", "1"))));
    assertThat(roundTripped.variables()).isEqualTo(model.variables());
    assertThat(computePartition(roundTripped)).isEqualTo(computePartition(model));
    MixedMarkovModel plain = parseUai(render(UaiWriter.model(model)));
    assertThat(new Inference(plain.prior()).marginals().probabilities()[2])
        .containsExactly(new double[] {14 / 19.0, 3 / 19.0, 2 / 19.0}, within(1e-12));
  }

  @Test
  void readsUaiWithCommentsTabsAndCrlf() throws IOException {
    String variant =
        "\uFEFF# a comment\r\n"
            + UAI.replace("MARKOV", "BAYES").replace("\n", " \r\n").replace(' ', '\t');
    Inference inference = new Inference(parseUai(variant).given(Map.of("0", "1")));
    assertThat(inference.marginals().probabilities()[2])
        .containsExactly(new double[] {2 / 12.0, 4 / 12.0, 6 / 12.0}, within(1e-12));
    assertThat(render(UaiWriter.map(inference.findMode()))).isEqualTo("MAP\n3 1 0 2\n");
    assertThat(render(UaiWriter.partition(inference.logPartition())))
        .startsWith("PR\n0.778151250383");
  }

  @Test
  void readsEveryLayoutOfEvidence() throws IOException {
    for (String layout : List.of("1 2 1", "1\r\n1\t2 1\r\n", "2\n2 1\n1 0")) {
      assertThat(parseEvidence(layout).state(2)).isEqualTo(1);
    }
    for (String none : List.of("", "0", "0\n2 0\n", "1\n0")) {
      assertThat(parseEvidence(none).isFree(2)).isTrue();
    }
    assertThatThrownBy(() -> parseEvidence("2\n1 2 1\n1 2 0"))
        .hasMessageContaining("one set of evidence");
    assertThatThrownBy(() -> parseEvidence("1 2 3"))
        .hasMessageContaining("no variable 2 with a state 3");
  }

  @Test
  void errorsNameTheirLocation() {
    assertThatThrownBy(() -> parseUai(UAI.replace("\n6\n", "\n5\n")))
        .hasMessageContaining("m.uai, line 8: Expected the length 6");
    assertThatThrownBy(() -> parseUai(UAI.replace("0.5", "-0.5"))).hasMessageContaining("line 11");
    assertThatThrownBy(() -> parseUai("MARKOV 2 7000 7000 1 2 0 1 49000000 1"))
        .hasMessageContaining("truncated");
    assertThatThrownBy(() -> parseJson(readFixture().replace("\"version\": 1", "\"version\": 2")))
        .hasMessageContaining("version 2");
  }

  @Test
  void drawsTheTransientEdgesWithNamesAsText() throws Exception {
    MixedMarkovModel model = parseJson(readFixture());
    String free = render(ModelDrawing.of(model.prior()));
    assertThat(
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(toStream(free))
                .getDocumentElement()
                .getTextContent())
        .contains("y<&");
    assertThat(free.split("class=\"transient\"", -1)).hasSize(3);
    assertThat(render(ModelDrawing.of(model.given(Map.of("p", "x")))))
        .containsOnlyOnce("class=\"transient\"");
    assertThat(render(ModelDrawing.of(model.given(Map.of("p", "nil")))))
        .doesNotContain("class=\"transient\"", "NaN");
  }

  @Property(tries = 1000, seed = "1")
  void corruptedFilesGiveAResultOrAnInputError(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    try {
      MixedMarkovModel model =
          switch (random.nextInt(4)) {
            case 0 -> parseUai(corrupt(UAI, random));
            case 1 -> parseJson(corrupt(readFixture(), random));
            case 2 ->
                MixedModelJson.readStructure(
                    JsonReader.read(toStream(corrupt(readFixture(), random)), "m"));
            default -> parseEvidence(corrupt("1 2 0 1 2 2", random)).model();
          };
      assertThat(new Inference(model.prior()).logPartition().value()).isFinite();
    } catch (InputException error) {
      assertThat(error).hasMessageEndingWith(error.getMessage().endsWith("?") ? "?" : ".");
    }
  }

  /** Replaces one or two tokens, and sometimes truncates the text. */
  private static String corrupt(String text, Random random) {
    String[] tokens = text.split("(?<=[\\s,\\[])|(?=[\\s,\\]])", -1);
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      tokens[random.nextInt(tokens.length)] =
          INVALID_TOKENS.get(random.nextInt(INVALID_TOKENS.size()));
    }
    String corrupted = String.join("", tokens);
    return random.nextInt(8) == 0
        ? corrupted.substring(0, random.nextInt(corrupted.length()))
        : corrupted;
  }

  private static double computePartition(MixedMarkovModel model) {
    return Math.exp(new Inference(model.prior()).logPartition().value());
  }

  private static String readFixture() throws IOException {
    try (var fixture = MixedModelFilesTest.class.getResourceAsStream("version-1.json")) {
      return new String(fixture.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private static ByteArrayInputStream toStream(String text) {
    return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
  }

  private static MixedMarkovModel parseJson(String text) throws IOException {
    return MixedModelJson.read(JsonReader.read(toStream(text), "m.json"));
  }

  private static MixedMarkovModel parseUai(String text) throws IOException {
    return UaiReader.readModel(new StringReader(text), "m.uai", _ -> {});
  }

  private static Posterior parseEvidence(String text) throws IOException {
    return UaiEvidence.read(new StringReader(text), "m.evid", parseUai(UAI));
  }

  private static String render(Content content) throws IOException {
    StringWriter out = new StringWriter();
    content.writeTo(out);
    return out.toString();
  }
}
