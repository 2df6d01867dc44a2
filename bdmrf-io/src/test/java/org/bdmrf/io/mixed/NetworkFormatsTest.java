package org.bdmrf.io.mixed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkFormatsTest {
  /** P(rain = yes | grass = wet) = 0.2 × 0.82 / (0.2 × 0.82 + 0.8 × 0.22). */
  private static final double RAIN_GIVEN_WET = 0.164 / (0.164 + 0.176);

  private static final String BIF =
      """
      network unknown { property "a; b" ; }
      variable rain { type discrete [ 2 ] { yes, no }; property position = (1, 2); }
      variable hose { type discrete[2] { <5, >=5 }; } // a comment
      variable grass { type discrete [ 2 ] { wet, dry }; }
      probability ( rain ) { table 0.2, 0.8; }
      probability ( hose ) { table 0.8, 0.2; }
      /* Rows in any order. */
      probability ( grass | rain, hose ) {
        (no, <5) 0.1, 0.9; (yes, <5) 0.8, 0.2; (no, >=5) 0.7, 0.3; default 0.9, 0.1;
      }
      """;

  @TempDir Path directory;
  private final List<Diagnostic> notes = new ArrayList<>();

  @Test
  void readsBifByRowsAndAsATable() throws IOException {
    String asTable =
        BIF.replaceFirst("\\(no, <5.*", "table .8 .9 .1 .7 .2 .1 .9 .3;")
            .replace("grass |", "\"grass\"");
    for (String text : List.of(BIF, "\uFEFF" + asTable.replace("\n", "\r\n"))) {
      Posterior wet = read("lawn.BIF", text).given(Map.of("grass", "wet"));
      assertThat(new Inference(wet).marginals().probability("rain", "yes"))
          .isCloseTo(RAIN_GIVEN_WET, within(1e-12));
    }
    assertThat(notes).isEmpty();
  }

  @Test
  void bifErrorsNameTheirLocation() {
    assertThatThrownBy(() -> read("m.bif", BIF.replace("(no, <5)", "(maybe, <5)")))
        .hasMessageContaining("line 9: Expected a state of 'rain', but found 'maybe'");
    assertThatThrownBy(() -> read("m.bif", BIF.replace("default 0.9, 0.1;", "")))
        .hasMessageContaining("'grass' lacks a row");
    for (int length = 0; length < BIF.strip().length(); length += 7) {
      String truncated = BIF.substring(0, length);
      assertThatThrownBy(() -> read("m.bif", truncated)).isInstanceOf(InputException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"gz,gz", "bz2,bzip2", "xz,xz", "zst,zstd"})
  void readsCompressedFiles(String suffix, String compression) throws IOException {
    Path file = directory.resolve("m.uai." + suffix);
    try (OutputStream out =
        new CompressorStreamFactory()
            .createCompressorOutputStream(compression, Files.newOutputStream(file))) {
      out.write("MARKOV 1 2 1 1 0 2 1 3".getBytes(StandardCharsets.UTF_8));
    }
    assertThat(MixedModelFiles.read(file).factors().getFirst().tabulate().weights())
        .containsExactly(1, 3);
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 20));
    assertThatThrownBy(() -> MixedModelFiles.read(file)).hasMessageContaining("truncated");
  }

  @Test
  void namesOtherFormatsAndWritesNone() throws IOException {
    assertThatThrownBy(() -> read("asia.net.gz", "")).hasMessageContaining("a Hugin network");
    assertThatThrownBy(() -> read("lawn.txt", BIF)).hasMessageContaining("like a .bif file");
    MixedMarkovModel model = read("m.bif", BIF);
    for (String name : List.of("m.bif", "m.uai.gz")) {
      assertThatThrownBy(() -> MixedModelFiles.content(model, Path.of(name)))
          .hasMessageContaining("uncompressed UAI or JSON");
    }
  }

  @Test
  void notesBayesTablesWhoseRowsDoNotSumToOne() throws IOException {
    String head = " 2 2 2 2 1 0 2 0 1 2 0.5 0.5 4 ";
    read("m.uai", "BAYES" + head + "0.9 0.1 0.3 0.7");
    read("m.uai", "MARKOV" + head + "0.9 0.3 0.1 0.7");
    assertThat(notes).isEmpty();
    read("m.uai", "BAYES" + head + "0.9 0.3 0.1 0.7");
    read("m.uai", "BAYES" + head + "0.9 0 0.3 0");
    assertThat(notes.get(0)).asString().contains("'1'", "pgmpy");
    assertThat(notes.get(1)).asString().contains("evidence").doesNotContain("pgmpy");
  }

  private MixedMarkovModel read(String name, String text) throws IOException {
    return MixedModelFiles.read(Files.writeString(directory.resolve(name), text), notes::add);
  }
}
