package org.bdmrf.io.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
  private static String text(Content content) throws IOException {
    StringWriter out = new StringWriter();
    content.writeTo(out);
    return out.toString();
  }

  @Test
  void writesATableWithQuotesMissingValuesAndHarmlessNames() throws IOException {
    Table table =
        new Table(
            "t",
            List.of(
                new NumberColumn("=1+1", new double[] {-2, Double.NaN, 1.25e-7}),
                LabelColumn.of("a, \"b\"", List.of("-1", "@home", "-"))));
    assertThat(text(Csv.of(table)))
        .isEqualTo("'=1+1,\"a, \"\"b\"\"\"\n-2,-1\n,'@home\n1.25E-7,-\n");
  }

  @Test
  void keepsTheEmptyRowsOfASingleColumn() throws IOException {
    Table table = new Table("t", List.of(new NumberColumn("x", new double[] {Double.NaN, 1})));
    assertThat(text(Csv.of(table))).isEqualTo("x\n\"\"\n1\n");
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
  void refusesNumbersThatAreNotFinite(double value) {
    assertThatThrownBy(() -> text(Csv.of(List.of("weight"), csv -> csv.number(value))))
        .hasMessageContaining("weight");
  }

  @Property(seed = "1", tries = 300)
  void numbersReadBackExactly(@ForAll double scaled, @ForAll byte exponent) throws IOException {
    double value = Math.scalb(scaled, -Math.abs(exponent)) + 0.0;
    String written = text(Csv.of(List.of("x"), csv -> csv.number(value).endRow()));
    assertThat(Double.parseDouble(written.substring(2))).isEqualTo(value);
  }

  @Property(seed = "1", tries = 500)
  void protectedTextIsRestored(
      @ForAll @Chars({'\'', '=', '-', '1', 'a'}) @StringLength(max = 5) String name) {
    assertThat(SpreadsheetText.restore(SpreadsheetText.protect(name))).isEqualTo(name);
  }
}
