package org.bdmrf.io.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;

class TableReaderFuzzTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            ",",
            ",",
            ";",
            "\t",
            " ",
            "\n",
            "\n",
            "\r",
            "\"",
            "#",
            "a",
            "b",
            "gene",
            "  ",
            " kg",
            "$",
            "?",
            "null",
            "#SampleID",
            "#q2:types",
            "!Series_",
            "1",
            "007",
            "2.5",
            "-",
            "e",
            "1e999",
            "NA",
            "Total",
            "'",
            "=",
            "é",
            "\ufeff",
            "\0",
            "(row id)")
        .list()
        .ofMaxSize(30)
        .map(pieces -> String.join("", pieces));
  }

  @Property(tries = 1500, seed = "1")
  void anyTextGivesATableOrAMessage(@ForAll("texts") String text, @ForAll Orientation orientation) {
    try {
      assertThat(Tables.read(new TableReader().withOrientation(orientation), text).rowCount())
          .isPositive();
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith("t.csv");
    }
  }

  @Property(tries = 30, seed = "2")
  void numbersAreThoseThatJavaParses(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> cells = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(24) - 12);
      cells.add(
          String.format(Locale.ROOT, "%." + random.nextInt(18) + "fe".charAt(row % 2), value));
    }
    Column column = Tables.read("x\n" + String.join("\n", cells)).column("x");
    assertThat(((NumberColumn) column).values())
        .containsExactly(cells.stream().mapToDouble(Double::parseDouble).toArray());
  }
}
