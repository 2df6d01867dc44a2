package org.bdmrf.io.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.format.Fixtures.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.io.table.TableReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixMarketTest {
  private static final String BANNER = "%%MatrixMarket matrix ";

  private static TableFile read(String text) {
    return Fixtures.read((BANNER + text).getBytes(StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "coordinate real general\n%note\n\n3 2 3\n1 1 -1.5\n3 1 2e1\n2 2 4\n",
        "coordinate real general\r\n3 2 4\r\n 3\t1 15 \r\n2 2 4\r\n1 1 -1.5\r\n3 1 5",
        "array real general\n3 2\n-1.5\n0\n20\n0\n4\n0\n"
      })
  void readsEachLayout(String text) {
    assertThat(format(read(text)))
        .containsExactly(
            "(row id) (text) row1|row2|row3",
            "column1 (number) -1.5|0|20",
            "column2 (number) 0|4|0");
  }

  @ParameterizedTest
  @CsvSource({
    "coordinate real symmetric;2 2 1;1 1 1, general matrix",
    "coordinate real general;2 2 2;1 1 1, 1 of its 2 entries",
    "coordinate real general;2 2 1;1 1, line 3: the line is truncated",
    "coordinate real general;2 2 1;1 1 1;2 2 1, more than the declared",
    "coordinate pattern general;2 2 1;1 1 1, too many numbers",
    "coordinate real general;2 2 1;3 1 1, case 3",
    "coordinate real general;2 2 1;1 1 1e999, finite",
    "coordinate real general;9000000000 2 1, A table needs",
    "coordinate real general;50000 50000 2000000000, memory"
  })
  void rejectsAnInvalidMatrix(String lines, String expected) {
    assertThatThrownBy(() -> read(lines.replace(';', '\n')))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(expected);
  }

  @Test
  void readsNumbersAcrossBufferBoundaries() {
    double[] values = new Random(1).doubles(20_000).toArray();
    String lines =
        Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining("\n"));
    Column column = read("array real general\n20000 1\n" + lines).table().column("column1");
    assertThat(((NumberColumn) column).values()).isEqualTo(values);
  }

  @Test
  void rejectsAsDenseWhatFitsOnlyAsSparse(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("wide.mtx"),
            BANNER + "coordinate pattern general\n100000 100000 1\n7 1\n");
    assertThat(
            new TableReader()
                .withSparseColumns()
                .read(file)
                .table()
                .column("column1")
                .formatCell(6))
        .isEqualTo("1");
    assertThatThrownBy(() -> new TableReader().read(file)).hasMessageContaining("prepare");
  }

  @Test
  void readsATenXExportByItsDirectoryOrItsMatrix(@TempDir Path directory) throws IOException {
    Path matrix = directory.resolve("GSM1_matrix.mtx.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(matrix))) {
      out.write(
          (BANNER + "coordinate integer general\n2 3 2\n2 1 5\n1 3 7\n")
              .getBytes(StandardCharsets.UTF_8));
    }
    Path barcodes = Files.writeString(directory.resolve("GSM1_barcodes.tsv"), "T-1\nA-1\nC-1\n");
    assertThatThrownBy(() -> new TableReader().read(directory))
        .hasMessageContaining("GSM1_features.tsv");
    Files.writeString(directory.resolve("GSM1_genes.tsv"), "ENSG1\tMYC\nENSG2\tTP53\n");
    for (Path path : List.of(directory, matrix)) {
      assertThat(format(new TableReader().read(path)))
          .containsExactly(
              "(row id) (text) T-1|A-1|C-1", "MYC (number) 0|0|7", "TP53 (number) 5|0|0");
    }
    Files.writeString(barcodes, "T-1\nA-1\n");
    assertThatThrownBy(() -> new TableReader().read(directory))
        .hasMessageContaining("names 2 cells");
  }
}
