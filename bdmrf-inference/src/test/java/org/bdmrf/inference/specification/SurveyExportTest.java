package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an export holds beside the answers: scores, codes for no answer, and comments. */
class SurveyExportTest {
  private static final int ROWS = 200;
  private static final Plugins PLUGINS = Plugins.load();

  private final Random random = new Random(1);
  private final List<Column> columns = new ArrayList<>();
  private final double[][] items = new double[7][];

  SurveyExportTest() {
    for (int item = 0; item < items.length; item++) {
      items[item] = add("q" + item, row -> row % 50 == columns.size() ? Double.NaN : rating());
    }
  }

  @Test
  void excludesScoresAndCopiesAtAnyPosition() {
    add("mean", row -> Math.rint(100 * sum(row, 0, 7) / 7) / 100);
    columns.add(0, columns.remove(7));
    add("subscale", row -> sum(row, 0, 3) + 6 - items[3][row]);
    add("reversed", row -> 6 - items[5][row]);
    add("change", row -> items[1][row] - items[0][row]);

    assertThat(listExcluded(new TableSpec()))
        .containsExactly("mean", "subscale", "reversed", "change");
    assertThat(describe(new TableSpec()).summary())
        .contains("Left out 'reversed' (computed from 'q5').");
    assertThat(listExcluded(new TableSpec().family("reversed", "count")))
        .doesNotContain("reversed");
  }

  @Test
  void excludesAMeanWithOneDecimalEvenOfWordedItems() {
    add("score", row -> Math.rint(10 * sum(row, 0, 7) / 7) / 10);
    add("noisy", row -> Math.rint(10 * sum(row, 0, 4) / 4 + random.nextGaussian()) / 10);
    assertThat(listExcluded(new TableSpec())).containsExactly("score");
    List<String> wordings = List.of("", "never", "rarely", "sometimes", "often", "always");
    columns.set(
        0,
        LabelColumn.of(
            "q0", Arrays.stream(items[0]).mapToObj(x -> wordings.get((int) x)).toList()));
    assertThat(listExcluded(new TableSpec())).containsExactly("score");
  }

  @Test
  void excludesDatesThatWereSavedAsNumbers() {
    add("visit_date", _ -> 45_000 + random.nextInt(400));
    add("timeStampSent", _ -> 1.7e9 + random.nextInt(9_000_000));
    add("DOB", _ -> 20_000 + random.nextInt(15_000));
    add("income", _ -> 41_000 + random.nextInt(8_000));
    add("time", _ -> 8_000 + random.nextInt(50_000));
    assertThat(listExcluded(new TableSpec())).containsExactly("visit_date", "timeStampSent", "DOB");
    add("v7", _ -> 45_000 + random.nextInt(400));
    assertThatThrownBy(() -> describe(new TableSpec())).hasMessageContainingAll("'v7'", "dates");
    assertThat(listExcluded(new TableSpec().family("v7,DOB", "continuous"))).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"0, 11", "0, 4", "18, 60"})
  void rejectsMinusOneBelowWholeNumbers(int min, int valueCount) {
    add("x", row -> row % 3 == 0 ? -1 : min + random.nextInt(valueCount));
    assertThatThrownBy(() -> describe(new TableSpec())).hasMessageContaining("also has -1");
  }

  @ParameterizedTest
  @CsvSource({
    "yes|no|?, has '?'",
    "red|*|blue, has '*'",
    "yes|no|-99, has '-99'",
    "4.202|3.150|12.000, decimals or thousands"
  })
  void rejectsAmbiguousLabelsUnlessTheColumnIsDeclared(String labels, String message) {
    addLabels("x", row -> labels.split("\\|", -1)[row % 3]);
    assertThatThrownBy(() -> describe(new TableSpec())).hasMessageContaining(message);
    assertThat(listExcluded(new TableSpec().family("x", "categorical"))).isEmpty();
  }

  @Test
  void acceptsFewDecimalLabelsAndRejectsMany() {
    addLabels("dose", row -> List.of("0.125", "0.5", "2").get(row % 3));
    assertThat(listExcluded(new TableSpec())).isEmpty();
    addLabels("weight", row -> (50 + row % 20) + ".5");
    assertThatThrownBy(() -> describe(new TableSpec())).hasMessageContaining("numbers as text");
  }

  @Test
  void rejectsMeasurementsInSeveralUnits() {
    addLabels("weight", row -> (50 + row) + (row % 2 == 0 ? " kg" : " lb"));
    assertThatThrownBy(() -> describe(new TableSpec())).hasMessageContaining("one unit");
  }

  @Test
  void excludesACopyInAWideTable() {
    IntStream.range(0, 320).forEach(gene -> add("gene" + gene, _ -> random.nextGaussian()));
    add("twin", row -> items[2][row]);

    assertThat(describe(new TableSpec()).summary()).contains("Left out 'twin' (a copy of 'q2').");
  }

  @Test
  void keepsCorrelatedColumnsSharedOutliersAndIdenticalBinaryColumns() {
    add("close", row -> sum(row, 0, 7) + 0.2 * random.nextGaussian());
    add("income", row -> row == 20 ? 1e9 : random.nextGaussian());
    add("wealth", row -> row == 20 ? 1e9 : random.nextGaussian());
    add("mutated", row -> row % 7 == 0 ? 1 : 0);
    add("deleted", row -> row % 7 == 0 ? 1 : 0);

    assertThat(listExcluded(new TableSpec())).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {-999, -99, -9, -2, -1, 9, 77, 98, 99, 999})
  void rejectsAMissingValueCodeUnlessTheColumnIsDeclared(int code) {
    add("skipped", row -> row % 20 == 0 ? code : rating());

    assertThatThrownBy(() -> describe(new TableSpec()))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("'skipped' runs from 1 to 5", "'missingMarkers' " + code);
    assertThat(listExcluded(new TableSpec().family("skipped", "continuous"))).isEmpty();
  }

  @Test
  void keepsSuchNumbersWhereTheyBelongToTheScale() {
    add("age", row -> 18 + row % 82);
    add("nine points", _ -> 1 + random.nextInt(9));
    add("bipolar", _ -> random.nextInt(19) - 9);
    add("sign", _ -> random.nextInt(3) - 1);
    add("forced choice", _ -> (1 + random.nextInt(3)) * (random.nextBoolean() ? 1 : -1));
    add("copy number", _ -> random.nextInt(4) - 1);
    add("difference", _ -> Math.max(-1, Math.rint(3 + 2 * random.nextGaussian())));
    addLabels("staining", _ -> List.of("-", "+", "++").get(random.nextInt(3)));
    add("outlier", row -> row == 3 ? 999 : rating());
    add("dose", _ -> Math.pow(3, random.nextInt(3)));

    assertThat(listExcluded(new TableSpec())).isEmpty();
  }

  @Test
  void excludesCommentsButNotManyCountries() {
    columns.add(
        LabelColumn.of(
            "comment",
            IntStream.range(0, ROWS).mapToObj(r -> r % 4 == 0 ? "remark " + r : "none").toList()));
    columns.add(
        LabelColumn.of(
            "country", IntStream.range(0, ROWS).mapToObj(r -> "land " + r % 30).toList()));

    assertThat(listExcluded(new TableSpec())).containsExactly("comment");
  }

  private void addLabels(String name, IntFunction<String> cell) {
    columns.add(LabelColumn.of(name, IntStream.range(0, ROWS).mapToObj(cell).toList()));
  }

  private double rating() {
    return 1 + random.nextInt(5);
  }

  private double sum(int row, int from, int to) {
    return IntStream.range(from, to).mapToDouble(item -> items[item][row]).sum();
  }

  private double[] add(String name, IntToDoubleFunction cell) {
    double[] values = IntStream.range(0, ROWS).mapToDouble(cell).toArray();
    columns.add(new NumberColumn(name, values));
    return values;
  }

  private DescribedTable describe(TableSpec spec) {
    return spec.describe(new Table("t.csv", columns), PLUGINS);
  }

  private List<String> listExcluded(TableSpec spec) {
    return describe(spec).decisions().stream()
        .filter(decision -> decision.role() == Role.LEFT_OUT)
        .map(ColumnDecision::name)
        .toList();
  }
}
