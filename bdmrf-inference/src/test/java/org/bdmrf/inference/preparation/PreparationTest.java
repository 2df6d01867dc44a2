package org.bdmrf.inference.preparation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.junit.jupiter.api.Test;

class PreparationTest {
  private static Column ids(String name, String... ids) {
    return LabelColumn.of(name, List.of(ids));
  }

  private static Column numbers(String name, double... values) {
    return new NumberColumn(name, values);
  }

  private static Table table(String source, Column... columns) {
    return new Table(source, List.of(columns));
  }

  private static double[] values(PreparedTable prepared, String name) {
    return ((NumberColumn) prepared.table().column(name)).values();
  }

  private static Preparation pair(Table second) {
    Table first = table("a.csv", ids("patient", "p", "q", "r"), numbers("x", 1, 2, 3));
    return new Preparation().add(Part.named("a", first)).add(Part.named("b", second));
  }

  private static Preparation overlapping() {
    return pair(
        table("b.csv", numbers("x", 30, 10, 40), ids("who", "r", "p", "s"), numbers("y", 7, 5, 9)));
  }

  @Test
  void joinsOnIdsReportsDroppedRowsAndDisambiguatesNames() {
    PreparedTable joined = overlapping().run();
    assertThat(joined.table().columns())
        .extracting(Column::name)
        .containsExactly("patient", "a_x", "b_x", "y");
    assertThat(values(joined, "a_x")).containsExactly(1, 3);
    assertThat(values(joined, "b_x")).containsExactly(10, 30);
    assertThat(joined.droppedIds()).isEqualTo(Map.of("a.csv", List.of("q"), "b.csv", List.of("s")));
  }

  @Test
  void canKeepEveryRow() {
    assertThat(values(overlapping().keepingAllRows().run(), "y"))
        .containsExactly(5, Double.NaN, 7, 9);
  }

  @Test
  void rejectsIdsThatCannotBeMatched() {
    assertThatThrownBy(pair(table("b.csv", ids("patient", "p", "q", "p")))::run)
        .hasMessageContainingAll("b.csv", "'p' twice", "rows 1 and 3");
    assertThatThrownBy(pair(table("b.csv", ids("patient", "P.1", "P.2")))::run)
        .hasMessageContainingAll("shares no id", "'P.1'", "'p'");
    assertThatThrownBy(pair(table("b.csv", numbers("(row id)", 1, 2, 3, 4, 5, 6)))::run)
        .hasMessageContaining("with 'id'");
  }

  @Test
  void scalesFiltersAndRaisesCounts() {
    // The upper quartiles are 100 and 300, so the factors are 2 and 2/3.
    Table counts =
        table(
            "c.csv",
            ids("id", "p", "q"),
            numbers("absent", 0, 0),
            numbers("low", 1, 3),
            numbers("flat", 50, 150),
            numbers("varied", 8, 96),
            numbers("quartile", 100, 300),
            numbers("high", 200, 1350));
    CountPreparation treatment = new CountPreparation(10, 2, OptionalDouble.of(0.5));
    PreparedTable prepared =
        new Preparation().add(Part.prefixed("rna", counts).withCounts(treatment)).run();
    assertThat(prepared.table().columns()).hasSize(3);
    assertThat(values(prepared, "rna_varied")).containsExactly(4, 8);
    assertThat(values(prepared, "rna_high")).containsExactly(20, 30);
  }

  @Test
  void theDefaultPowerMakesTheVarianceAboutTheMean() {
    Random random = new Random(1);
    List<Column> columns = new ArrayList<>();
    columns.add(numbers("id", IntStream.range(0, 300).asDoubleStream().toArray()));
    for (int gene = 0; gene < 41; gene++) {
      DoubleStream reads =
          DoubleStream.generate(() -> Math.rint(Math.exp(7 + 0.6 * random.nextGaussian())));
      columns.add(numbers("g" + gene, reads.limit(300).toArray()));
    }
    Table counts = new Table("c.csv", columns);
    assertThat(CountPreparation.resemblesCounts(counts)).isTrue();
    PreparedTable prepared =
        new Preparation().add(Part.named("c", counts).withCounts(CountPreparation.DEFAULT)).run();
    double[] ratios =
        IntStream.range(0, 41)
            .mapToObj(gene -> values(prepared, "g" + gene))
            .mapToDouble(x -> StatUtils.variance(x) / StatUtils.mean(x))
            .toArray();
    assertThat(StatUtils.percentile(ratios, 50)).isBetween(0.85, 1.01);
  }
}
