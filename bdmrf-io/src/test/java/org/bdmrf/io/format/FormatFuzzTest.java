package org.bdmrf.io.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.data.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A damaged file gives a table or an {@link InputException}: no other error, and no endless loop.
 */
class FormatFuzzTest {
  private static final int TRIAL_COUNT = 1500;
  private static final byte[] BOUNDARY_BYTES = {0, 1, -1, 127, -128, -3, -4, '\n', ' ', '9', '-'};

  private static byte[] mutate(byte[] original, int start, SplittableRandom random) {
    byte[] mutated = original.clone();
    for (int count = random.nextInt(1, 4); count > 0; count--) {
      mutated[random.nextInt(start, mutated.length)] =
          random.nextBoolean()
              ? (byte) random.nextInt()
              : BOUNDARY_BYTES[random.nextInt(BOUNDARY_BYTES.length)];
    }
    return mutated;
  }

  /** Our own parsers word every error, so none reaches the reader's handler for libraries. */
  private static void fuzzParser(byte[] original, int signatureLength) {
    SplittableRandom random = new SplittableRandom(1);
    int rejectedCount = 0;
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
      try {
        Fixtures.format(Fixtures.read(mutate(original, signatureLength, random)));
      } catch (InputException e) {
        assertThat(e).as("trial %d", trial).hasNoCause();
        rejectedCount++;
      }
    }
    assertThat(rejectedCount).isBetween(1, TRIAL_COUNT - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.sav", "bytecode.sav", "deflated.zsav"})
  void survivesMutatedSpssFiles(String name) throws IOException {
    fuzzParser(Fixtures.readBytes(name), 4);
  }

  @Test
  void survivesMutatedMatrixMarketFiles() {
    String header = "%%MatrixMarket matrix coordinate real general\n";
    fuzzParser(
        (header + "%\n12 10 4\n1 1 2\n12 3 -1.5e2\n4 10 7\n1 1 3\n")
            .getBytes(StandardCharsets.UTF_8),
        header.length());
  }

  @Test
  void survivesMutatedArrowSchemas() throws IOException {
    Matcher encoded =
        Pattern.compile("/////[\\w+/]{100,}=*")
            .matcher(new String(Fixtures.readBytes("types.parquet"), StandardCharsets.ISO_8859_1));
    assertThat(encoded.find()).isTrue();
    byte[] schema = Base64.getDecoder().decode(encoded.group());
    SplittableRandom random = new SplittableRandom(1);
    int intactCount = 0;
    for (int trial = 0; trial < TRIAL_COUNT; trial++) {
      try {
        String mutated = Base64.getEncoder().encodeToString(mutate(schema, 0, random));
        intactCount +=
            ArrowSchema.findOrderedFields(Map.of("ARROW:schema", mutated)).equals(Set.of("rating"))
                ? 1
                : 0;
      } catch (IndexOutOfBoundsException _) {
        // The reader reports this as a damaged file.
      }
    }
    assertThat(intactCount).isBetween(1, TRIAL_COUNT - 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain.sav",
        "bytecode.sav",
        "deflated.zsav",
        "types.parquet",
        "cells.h5ad.gz",
        "cells-10x.h5.gz"
      })
  void rejectsTruncatedFiles(String name) throws IOException {
    byte[] content = Fixtures.readBytes(name);
    for (int length = 16; length < content.length - 8; length += content.length / 40) {
      byte[] truncated = Arrays.copyOf(content, length);
      assertThatThrownBy(() -> Fixtures.read(truncated), "%d bytes", length)
          .isInstanceOf(InputException.class);
    }
  }
}
