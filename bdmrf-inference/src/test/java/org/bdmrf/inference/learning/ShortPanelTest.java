package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.analysis.HeldOut;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class ShortPanelTest {
  private static final int PEOPLE = 400;
  private static final Lags LAGS = new Lags(1, Timeline.ROWS.withPerson("who"));

  /** One trait raises all but the noise. Only 'inert' has a past, and only a and b go together. */
  private static Table panel(int waves) {
    Random random = new Random(1);
    double[][] values = new double[8][PEOPLE * waves];
    for (int person = 0; person < PEOPLE; person++) {
      double trait = random.nextGaussian();
      double state = random.nextGaussian() / Math.sqrt(0.75);
      for (int row = person * waves; row < (person + 1) * waves; row++) {
        state = 0.5 * state + random.nextGaussian();
        double shared = random.nextGaussian();
        values[0][row] = person;
        values[1][row] = trait + state;
        values[2][row] = trait + shared;
        values[3][row] = trait + 0.5 * shared + random.nextGaussian();
        values[4][row] = trait + random.nextGaussian() > 0 ? 1 : 0;
        values[5][row] = Math.clamp(Math.round(3 + trait + random.nextGaussian()), 1, 5);
        values[6][row] = Math.floor(Math.exp(1 + 0.5 * (trait + random.nextGaussian())));
        values[7][row] = random.nextGaussian();
      }
    }
    List<String> names = List.of("who", "inert", "a", "b", "yes", "likert", "count", "noise");
    return new Table(
        "panel.csv",
        IntStream.range(0, names.size())
            .<Column>mapToObj(column -> new NumberColumn(names.get(column), values[column]))
            .toList());
  }

  private static Table with(Table table, String name, IntToDoubleFunction cell) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.add(
        new NumberColumn(name, IntStream.range(0, table.rowCount()).mapToDouble(cell).toArray()));
    return new Table(table.source(), columns);
  }

  private static Lags.LaggedTable describe(TableSpec spec, Table table) {
    return LAGS.describe(spec, table, Draws.PLUGINS, Engine.sequential());
  }

  private static Dataset lagged(Table table) {
    return describe(new TableSpec(), table).described().dataset();
  }

  /** The false discovery rate allows one false edge among the four panels. */
  @Test
  void lastingDifferencesDoNotPassForEdges() {
    List<String> falseEdges = new ArrayList<>();
    for (int waves : new int[] {3, 4, 6, 15}) {
      List<String> edges =
          new Learner()
              .estimate(lagged(panel(waves)), FitSettings.DEFAULT).edges().stream()
                  .map(edge -> edge.from() + " " + edge.to())
                  .toList();
      List<String> expected = List.of("inert[t-1] inert", "a b");
      assertThat(edges).containsAll(expected);
      edges.stream().filter(edge -> !expected.contains(edge)).forEach(falseEdges::add);
    }
    assertThat(falseEdges).hasSizeLessThanOrEqualTo(1);
  }

  @Test
  void twoWavesCannotTellThemFromThePast() {
    NetworkEstimate estimate = new Learner().estimate(lagged(panel(2)), FitSettings.DEFAULT);
    assertThat(estimate.edges()).noneMatch(Edge::directed);
    assertThat(estimate.diagnostics())
        .extracting(Diagnostic::kind)
        .contains(Diagnostic.Kind.TOO_FEW_WAVES);
  }

  @Test
  void noRowIsPredictedFromItself() {
    Table table = panel(4);
    Dataset data = lagged(table);
    assertThat(HeldOut.predictability(new Learner(), data, FitSettings.DEFAULT, 3).get("noise"))
        .isNegative();
    Model model = new Learner().estimate(data, FitSettings.DEFAULT).conditionals();
    double[] noise = ((NumberColumn) table.column("noise")).values();
    assertThat(Predictor.of(model, table).predict("noise[baseline]").observed()[3])
        .isCloseTo(Arrays.stream(noise, 0, 3).sum() / 3, within(1e-12));
  }

  @Test
  void traitsAndBalancedColumnsNeedNoMeans() {
    Table table = with(panel(4), "age", row -> 20 + Math.floorDiv(row, 4) % 37);
    table = with(table, "depth", row -> 1 + Math.floorDiv(row, 4) % 11);
    table = with(table, "treated", row -> (row + Math.floorDiv(row, 4)) % 2);
    Lags.LaggedTable lagged = describe(new TableSpec().offset("depth"), table);
    assertThat(lagged.summary())
        .contains(
            "Left out 'age', 'depth' (constant for each person, so used only between people).");
    assertThat(new Learner().fit(lagged.described().dataset()).personDifferences().betweenEdges())
        .noneMatch(edge -> (edge.from() + edge.to()).contains("treated"));

    Table traits = table;
    assertThatThrownBy(() -> describe(new TableSpec().block("all", "age,depth"), traits))
        .hasMessageContaining("no variable changes within a person");
  }
}
