package org.bdmrf.inference.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class AnalysisTest {
  private static final int ROWS = 4000;

  private final Plugins plugins = Plugins.load();

  /** y = x + noise explains half of y's variance; clumps is no Poisson; flag is a coin. */
  private Analysis analyse(TableSpec spec) {
    Random random = new Random(1);
    double[] x = random.doubles(ROWS).map(_ -> random.nextGaussian()).toArray();
    double[] y = Arrays.stream(x).map(value -> value + random.nextGaussian()).toArray();
    double[] clumps = random.doubles(ROWS).map(u -> u < 0.5 ? 0 : u < 0.99 ? 8 : 9).toArray();
    double[] flag =
        random.doubles(ROWS).map(u -> u < 0.1 ? Double.NaN : u < 0.37 ? 1 : 0).toArray();
    List<Column> columns =
        List.of(
            new NumberColumn("x", x),
            new NumberColumn("y", y),
            new NumberColumn("clumps", clumps),
            new NumberColumn("flag", flag));
    DescribedTable table =
        spec.family("clumps", "poisson").describe(new Table("test", columns), plugins);
    Fit fit = new Learner().fit(table.dataset());
    return Analysis.of(fit, table.dataset(), table.groups(), Engine.sequential());
  }

  @Test
  void predictabilityAndFitChecksMatchTheTruth() {
    Analysis analysis = analyse(new TableSpec());
    assertThat(analysis.predictability().get("y")).isCloseTo(0.5, within(0.03));
    assertThat(analysis.checks().get(1).misfit()).isLessThan(0.07);
    FitCheck clumps = analysis.checks().get(2);
    assertThat(clumps.observed()[0]).isCloseTo(0.5, within(0.03));
    assertThat(clumps.modeled()[4]).isCloseTo(Math.exp(-4) * 256 / 24, within(0.03));
    assertThat(clumps.misfit()).isGreaterThan(0.8);
    assertThat(analysis.checks().get(3).modeled())
        .containsExactly(new double[] {0.7, 0.3}, within(0.03));
    assertThat(analysis.sampleSummary().missingFraction()).isCloseTo(0.025, within(0.005));
    assertThat(analysis.groups().kind()).isEqualTo("community");
    assertThat(analysis.nodeColumns()).doesNotContainKeys("in_strength", "held_out_predictability");
  }

  @Test
  void bridgesCrossGroupsOrElseBlocksAndCovariatesAreNoNodes() {
    TableSpec blocks =
        new TableSpec().block("early", "x").block("late", "y", "clumps").covariates("flag");
    Analysis analysis = analyse(blocks).withHeldOut(Map.of("y", 0.4));
    assertThat(analysis.network().names()).containsExactly("x", "y", "clumps");
    assertThat(analysis.groups().labels()).containsExactly("early", "late");
    assertThat(analysis.nodeColumns().get("in_strength")[1])
        .isCloseTo(Math.sqrt(0.5), within(0.03));
    assertThat(analysis.nodeColumns().get("held_out_predictability")[1]).isEqualTo(0.4);

    Analysis grouped = analyse(blocks.group("pair", "x", "y"));
    assertThat(grouped.groups().labels()).containsExactly("pair", "(no group)");
    assertThat(grouped.nodeColumns().get("bridge_strength")).containsOnly(0);
  }
}
