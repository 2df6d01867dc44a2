package org.bdmrf.io.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.format.Fixtures.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.io.table.TableReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected cells are those that generate.py gave to other programs' writers. */
class TypedFormatsTest {
  private static final String CELL_IDS = "(row id) (text) c1|c2|c3|c4";

  private static TableFile read(String name) {
    return new TableReader().read(Fixtures.DIRECTORY.resolve(name));
  }

  private static TableFile read(String name, String sheet) {
    return new TableReader().withSheet(sheet).read(Fixtures.DIRECTORY.resolve(name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain.sav", "bytecode.sav", "deflated.zsav"})
  void readsSpssLabelsAndDeclaredMissingValues(String name) {
    String longLabel = "gelegentlich " + "ä".repeat(50);
    assertThat(format(read(name)))
        .containsExactly(
            "Häufigkeit_der_Beschwerden (nie<%s<häufig) häufig|nie||%1$s".formatted(longLabel),
            "region (text) north|south|east|",
            "ends (number) 1|4|7|2",
            "undeclared (number) 1|2|9|3",
            "income (number) |1234.5||-100",
            "city (text) Zürich-Höngg|東京都||",
            "sex (text) female|male||female",
            "essay (text) " + "é".repeat(300) + "!|short||end",
            "day (text) 2020-02-29||1969-12-31|2021-01-01");
  }

  @Test
  void readsParquetTypesUnderEachCodec() throws IOException {
    TableFile file = read("types.parquet");
    assertThat(format(file))
        .containsExactly(
            "id (text) 1|9007199254740993|3|4",
            "dose (number) 6.7|||-1",
            "reads (number) 0|1|2|4000000000",
            "price (number) 401.9||-0.05|7",
            "rating (low<mid<high) high|low||mid",
            "country (text) NA|CH||CH",
            "smoker (text) true|false||true",
            "time (text) 2020-02-29|2020-03-01T08:30||")
        .isEqualTo(format(Fixtures.read(Fixtures.readBytes("types.parquet"))));
    assertThat(file.diagnostics().toString()).contains("nested", "tags");
  }

  @ParameterizedTest
  @ValueSource(strings = {"X", "layers/csc", "layers/dense"})
  void readsEachAnnDataLayout(String sheet, @TempDir Path directory) throws IOException {
    Path file = Files.write(directory.resolve("cells.h5ad"), Fixtures.readBytes("cells.h5ad.gz"));
    assertThat(format(new TableReader().withSheet(sheet).read(file)))
        .containsExactly(
            CELL_IDS, "MYC (number) 0|1|2|0", "TP53 (number) 5|0|7|0", "MYC-1 (number) 0|0|0|3");
  }

  @Test
  void readsAndListsTheOtherAnnDataTables() {
    assertThat(read("cells.h5ad.gz").diagnostics().toString())
        .contains("Read 'X'", "layers/csc", "MYC-1");
    assertThat(format(read("cells.h5ad.gz", "raw")))
        .containsExactly(CELL_IDS, "A (number) 0|1|2|0", "B (number) 5|0|7|0");
    assertThat(format(read("cells.h5ad.gz", "obs")))
        .containsExactly(CELL_IDS, "rating (low<mid<high) high|low||mid", "age (number) 30||41|52");
    assertThatThrownBy(() -> read("cells.h5ad.gz", "layers/dens"))
        .hasMessageContaining("layers/dense");
  }

  @Test
  void readsOneAssayOfATenXFile() {
    assertThat(format(read("cells-10x.h5.gz")))
        .containsExactly(CELL_IDS, "MYC (number) 0|1|2|0", "TP53 (number) 5|0|7|0");
    assertThat(format(read("cells-10x.h5.gz", "Antibody Capture")))
        .containsExactly(CELL_IDS, "CD3 (number) 0|0|0|3");
  }

  @Test
  void leavesACsvWhoseHeaderResemblesASignature() {
    for (String name : List.of("PAR1", "X", "RDX2x", "PK")) {
      assertThat(format(Fixtures.read((name + "\n1\n2\n").getBytes(StandardCharsets.UTF_8))))
          .containsExactly(name + " (number) 1|2");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "a.dta, 3c73746174615f6474613e, Stata",
    "a.dta, 7202010005, Stata",
    "a.rds, 580a0000000300040300, readRDS",
    "a.RData, 524458330a580a, R workspace",
    "a.sas7bdat, 000000000000000000000000c2ea8160b31411cf, SAS",
    "a.ods, 504b03041400, OpenDocument",
    "a.csv.zip, 504b03041400, zip archive",
    "a.csv.xz, fd377a585a00, xz",
    "a.xls, d0cf11e0a1b11ae1, Excel"
  })
  void namesAnUnsupportedFormat(String name, String head, String expected) {
    assertThatThrownBy(() ->
            new TableReader().read(new ByteArrayInputStream(HexFormat.of().parseHex(head)), name))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(expected);
  }
}
