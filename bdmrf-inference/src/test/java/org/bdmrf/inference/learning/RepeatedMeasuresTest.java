package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.bootstrap.Interval;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatedMeasuresTest {
  private static final int PEOPLE = 150;
  private static final int EACH = 8;

  /** Variables of which the given share of the variance lasts. Only v0 and v1 are linked. */
  private static Table panel(int variables, double lasting) {
    Random random = new Random(1);
    double[][] values = new double[variables][PEOPLE * EACH];
    List<Column> columns = new ArrayList<>();
    columns.add(
        new NumberColumn(
            "subject",
            IntStream.range(0, PEOPLE * EACH).map(row -> row / EACH).asDoubleStream().toArray()));
    for (int v = 0; v < variables; v++) {
      double[] traits =
          IntStream.range(0, PEOPLE).mapToDouble(i -> random.nextGaussian()).toArray();
      for (int row = 0; row < PEOPLE * EACH; row++) {
        values[v][row] =
            Math.sqrt(lasting) * traits[row / EACH]
                + Math.sqrt(1 - lasting) * random.nextGaussian()
                + (v == 1 ? 0.6 * values[0][row] : 0);
      }
      columns.add(new NumberColumn("v" + v, values[v]));
    }
    return new Table("panel.csv", columns);
  }

  private static Dataset describe(Table table) {
    return new TableSpec().family("v*", "gaussian").describe(table, Draws.PLUGINS).dataset();
  }

  @Test
  void aRepeatingIdKeepsLastingDifferencesFromPassingForEdges() {
    Dataset data = describe(panel(12, 0.7));
    assertThat(new Learner().fit(data).edges()).hasSize(1);
    assertThat(new Learner().fit(data.withClusters(ClusterIndex.NONE)).edges())
        .hasSizeGreaterThan(8);
  }

  @Test
  void intervalsAreAsWideAsThePeopleWarrant() {
    Bootstrap bootstrap =
        new Bootstrap(new Learner(), new BootstrapSettings(200, 0), Checkpoint.NONE);
    Uncertainty uncertainty = bootstrap.run(describe(panel(2, 0.95)));
    Interval interval = uncertainty.strength(uncertainty.analysis().fit().edges().get(0));
    double standardError =
        (1 - Math.pow(interval.estimate(), 2)) * Math.sqrt((1 + 7 * 0.95 * 0.95) / PEOPLE / EACH);
    assertThat((interval.upper() - interval.lower()) / (2 * 1.96 * standardError))
        .isBetween(0.75, 1.25);
  }

  @Test
  void foldsAndSubsamplesTakePeopleWhole() {
    Dataset data = describe(panel(3, 0.7));
    int[] kept = Resamples.Folds.stratified(data, 10, 1).copies(0);
    assertThat(kept).contains(0, 1);
    IntStream.range(0, kept.length)
        .forEach(row -> assertThat(kept[row]).isEqualTo(kept[row / EACH * EACH]));
    FitSettings stars = FitSettings.DEFAULT.withSelection(new Selection.Stars(0.05, 5));
    assertThat(new Learner().fit(data, stars).selection().description()).contains("120 clusters");
  }

  /** Diaries of 20 rows, whose people differ lastingly. Only 'inert' depends on its past. */
  private static Table diaries(int people, int prompts) {
    Random random = new Random(1);
    double[][] values = new double[6][people * 20];
    double trait = 0;
    double state = 0;
    for (int row = 0; row < values[0].length; row++) {
      trait = row % 20 == 0 ? random.nextGaussian() : trait;
      state = 0.4 * state + random.nextGaussian();
      values[0][row] = Math.floorDiv(row, 20);
      values[1][row] = Math.floorDiv(row, prompts);
      values[2][row] = trait + state;
      values[3][row] = trait + random.nextGaussian();
      values[4][row] = trait + random.nextGaussian();
      values[5][row] = 0.5 * trait + random.nextGaussian() > 0 ? 1 : 0;
    }
    List<String> names = List.of("who", "day", "inert", "a", "b", "yes");
    return new Table(
        "diaries.csv",
        IntStream.range(0, names.size())
            .<Column>mapToObj(column -> new NumberColumn(names.get(column), values[column]))
            .toList());
  }

  /** Uncorrected, every self-loop would be lower by 0.05 or more. */
  @ParameterizedTest
  @CsvSource({"200, 20, 1", "200, 5, 2", "600, 20, 1", "600, 5, 2"})
  void adjustingForPeopleMakesNoSelfLoops(int people, int prompts, int order) {
    Table table = diaries(people, prompts);
    Lags lags = new Lags(order, Timeline.ROWS.withPerson("who").withDay("day"));
    Dataset data =
        lags.describe(new TableSpec(), table, Draws.PLUGINS, Engine.sequential())
            .described()
            .dataset();
    Fit fit = new Learner().fit(data);
    assertThat(fit.edges()).hasSize(1);
    assertThat(Draws.edge(fit, "inert[t-1]", "inert").weight()).isCloseTo(0.4, within(0.06));
    assertThat(Predictor.of(fit.model(), table).diagnostics()).isEmpty();
  }

  @Test
  void baselinesAbsorbACovariateThatIsConstantForEachPerson() {
    List<Column> columns = new ArrayList<>(diaries(30, 20).columns());
    columns.add(
        new NumberColumn(
            "age",
            IntStream.range(0, 600)
                .mapToDouble(row -> 20 + Math.floorDiv(row, 20) % 17)
                .toArray()));
    Lags.LaggedTable lagged =
        new Lags(1, Timeline.ROWS.withPerson("who").withDay("day"))
            .describe(
                new TableSpec().covariates("age"),
                new Table("diaries.csv", columns),
                Draws.PLUGINS,
                Engine.sequential());
    assertThat(lagged.summary())
        .contains("Left out 'age' (constant for each person, so used only between people).");
  }

  @Test
  void lagsDoNotCrossPeopleUnasked() {
    Lags lags = new Lags(1, Timeline.ROWS);
    assertThatThrownBy(
            () -> lags.describe(new TableSpec(), panel(2, 0), Draws.PLUGINS, Engine.sequential()))
        .hasMessageContainingAll("'subject'", "as 'person'");
  }
}
