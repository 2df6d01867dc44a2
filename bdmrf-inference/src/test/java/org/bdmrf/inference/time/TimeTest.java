package org.bdmrf.inference.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class TimeTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final Engine ENGINE = Engine.sequential();
  private static final Learner LEARNER = new Learner(PLUGINS.estimator("lasso"), ENGINE);
  private static final Timeline DIARY = new Timeline("prompt", "day", "who");

  private static Column texts(String name, String cells) {
    return LabelColumn.of(name, List.of(cells.split(",", -1)));
  }

  private static Column numbers(String name, double... cells) {
    return new NumberColumn(name, cells);
  }

  private static int[] predecessors(Timeline timeline, Column... columns) {
    return PredecessorIndex.of(timeline, new Table("t.csv", List.of(columns))).previous();
  }

  /**
   * Ten people with their own means of a and c. Then a follows itself and leads to b, b leads to
   * the binary d, and b and c go together. A fifth of the prompts are missed, and the rows are
   * shuffled.
   */
  private static Table diary(long seed) {
    Random random = new Random(seed);
    List<double[]> rows = new ArrayList<>();
    for (int who = 0; who < 10; who++) {
      double level = 2 * random.nextGaussian();
      for (int day = 0; day < 30; day++) {
        double a = random.nextGaussian();
        double b = random.nextGaussian();
        for (int prompt = 1; prompt <= 8; prompt++) {
          double d = random.nextDouble() < 1 / (1 + Math.exp(-0.8 * b)) ? 1 : 0;
          double noise = random.nextGaussian();
          b = -0.4 * a + noise;
          a = 0.5 * a + random.nextGaussian();
          double c = level + 0.5 * noise + random.nextGaussian();
          if (random.nextDouble() < 0.8) {
            rows.add(new double[] {who, day, prompt, a + level, b, c, d, random.nextGaussian()});
          }
        }
      }
    }
    Collections.shuffle(rows, random);
    return table(rows, "who", "day", "prompt", "a", "b", "c", "d", "e");
  }

  /** The slope of b on a goes from one number to another, and that of d on c stays. */
  private static DescribedTable drifting(double first, double last) {
    Random random = new Random(5);
    List<double[]> rows = new ArrayList<>();
    for (int t = 0; t < 2000; t++) {
      double a = random.nextGaussian();
      double c = random.nextGaussian();
      double b = (t < 1000 ? first : last) * a + random.nextGaussian();
      rows.add(new double[] {t, a, b, c, 0.6 * c + random.nextGaussian()});
    }
    return Timeline.ROWS
        .withTime("t")
        .describe(new TableSpec(), table(rows, "t", "a", "b", "c", "d"), PLUGINS, ENGINE);
  }

  private static Table table(List<double[]> rows, String... names) {
    return new Table(
        "t.csv",
        IntStream.range(0, names.length)
            .mapToObj(c -> numbers(names[c], rows.stream().mapToDouble(row -> row[c]).toArray()))
            .toList());
  }

  private static List<String> ends(Network network) {
    return network.edges().stream().map(edge -> edge.from() + edge.to()).toList();
  }

  private static double strength(TimeVaryingFit.LocalFit point, String ends) {
    return point.fit().edges().stream()
        .filter(edge -> ends.equals(edge.from() + edge.to()))
        .mapToDouble(Edge::strength)
        .sum();
  }

  @Test
  void rowsPairOnlyAtConsecutivePromptsOfOneDayAndPerson() {
    assertThat(
            predecessors(
                DIARY,
                texts("who", "x,x,x,x,y,x,"),
                texts("day", "Mon,Mon,Mon,Tue,Tue,Tue,Tue"),
                numbers("prompt", 2, 1, 4, 5, 6, 6, 7)))
        .containsExactly(1, -1, -1, -1, -1, 3, -1);
  }

  @Test
  void datesAndClockTimesRevealMissedOccasions() {
    Timeline when = Timeline.ROWS.withTime("t");
    assertThat(predecessors(when, texts("t", "2024-02-22,2024-02-29,2024/3/7,2024-03-21")))
        .containsExactly(-1, 0, 1, -1);
    assertThat(predecessors(when, texts("t", "2024-01-01,2024-02-01,2024-03-01,2024-05-01")))
        .containsExactly(-1, 0, 1, -1);
    assertThat(
            predecessors(
                when,
                texts(
                    "t", "2024-01-01 9:05,2024-01-01T10:41:07Z,2024-01-01 12:00,2024-01-02 09:10")))
        .containsExactly(-1, 0, 1, -1);
  }

  @Test
  void repeatedAndAmbiguousTimesAreRejected() {
    Timeline when = Timeline.ROWS.withTime("t");
    assertThatThrownBy(() -> predecessors(when, numbers("t", 1, 2, 1)))
        .hasMessageContaining("data rows 1 and 3 both have 't' = 1");
    assertThatThrownBy(() -> predecessors(when, texts("t", "2024-01-01,03/04/2024")))
        .hasMessageContaining("data row 2: '03/04/2024' is no time");
  }

  @Test
  void laggedAndContemporaneousEdgesAreRecovered() {
    Lags lags = new Lags(2, DIARY);
    Dataset data = lags.describe(new TableSpec(), diary(1), PLUGINS, ENGINE).described().dataset();
    Network whole = Network.of(LEARNER.fit(data));

    assertThat(ends(lags.temporal(whole, 1))).containsExactlyInAnyOrder("aa", "ab", "bd");

    assertThat(ends(lags.contemporaneous(whole))).containsExactly("bc");
    assertThat(whole.edges()).hasSizeBetween(4, 5);
  }

  @Test
  void theModelKeepsThePastsOwnDependence() {
    Lags lags = new Lags(1, DIARY);
    Dataset data = lags.describe(new TableSpec(), diary(2), PLUGINS, ENGINE).described().dataset();
    assertThat(LEARNER.fit(data).model().terms())
        .anyMatch(
            term -> term.members().equals(List.of(new Member("b[t-1]"), new Member("c[t-1]"))));
  }

  @Test
  void aChangeIsFollowedWithANarrowKernel() {
    TimeVarying overTime = new TimeVarying(Timeline.ROWS.withTime("t"));
    TimeVaryingFit fit = overTime.fit(drifting(0.75, -0.75), LEARNER, FitSettings.DEFAULT);

    assertThat(fit.bandwidth()).isLessThanOrEqualTo(0.1);
    assertThat(fit.points().subList(0, 4)).allMatch(p -> Math.abs(strength(p, "ab") - 0.6) < 0.15);
    assertThat(fit.points().subList(6, 10)).allMatch(p -> Math.abs(strength(p, "ab") + 0.6) < 0.15);
    assertThat(fit.points()).allMatch(point -> strength(point, "cd") > 0.3);
    assertThat(fit.points().stream().mapToInt(p -> p.fit().edges().size()).sum())
        .isLessThanOrEqualTo(23);
  }

  @Test
  void aStationaryNetworkGetsAWideKernel() {
    TimeVarying overTime = new TimeVarying(Timeline.ROWS.withTime("t"));
    assertThat(overTime.fit(drifting(0.75, 0.75), LEARNER, FitSettings.DEFAULT).bandwidth())
        .isGreaterThanOrEqualTo(0.2);
  }
}
