package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Families and transforms under row weights, against the table with its rows repeated. */
class WeightedColumnsTest {
  private static final Plugins PLUGINS = Plugins.load();

  /** Low values are the frequent ones, and the highest have the frequency 0. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "count",
        "gaussian",
        "ordinal",
        "categorical",
        "gamma",
        "negative-binomial",
        "truncated-poisson",
        "sublinear-poisson"
      })
  void frequenciesGiveTheVariablesOfTheLongForm(String family) {
    Random random = new Random(1);
    double[] values = random.ints(80, 1, 13).asDoubleStream().toArray();
    double[] frequencies = Arrays.stream(values).map(x -> Math.floor(100 / (x * x))).toArray();
    List<Column> columns = new ArrayList<>();
    columns.add(new NumberColumn("x", values));
    columns.add(new NumberColumn("y", random.doubles(80).map(u -> Math.exp(4 * u)).toArray()));
    int[] repeatedRows =
        IntStream.range(0, 80)
            .flatMap(row -> IntStream.generate(() -> row).limit((long) frequencies[row]))
            .toArray();
    Table longForm = new Table("long", columns).selectRows(repeatedRows);
    columns.add(new NumberColumn("n", frequencies));
    TableSpec spec = new TableSpec().family("x", family);

    List<Variable> expected = describe(spec, longForm);
    List<Variable> actual = describe(spec.frequencies("n"), new Table("counted", columns));

    for (int i = 0; i < expected.size(); i++) {
      assertThat(actual.get(i).family().name()).isEqualTo(expected.get(i).family().name());
      assertThat(List.of(actual.get(i).family().options(), actual.get(i).transform().options()))
          .usingRecursiveComparison()
          .withComparatorForType(
              (Comparator<Double>) (a, b) -> Math.abs(a - b) < 1e-9 ? 0 : a.compareTo(b),
              Double.class)
          .isEqualTo(
              List.of(expected.get(i).family().options(), expected.get(i).transform().options()));
    }
  }

  private static List<Variable> describe(TableSpec spec, Table table) {
    return spec.describe(table, PLUGINS).dataset().graph().variables();
  }
}
