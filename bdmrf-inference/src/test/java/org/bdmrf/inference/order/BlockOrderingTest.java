package org.bdmrf.inference.order;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.order.BlockDirection.Conclusion;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class BlockOrderingTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final int ROW_COUNT = 1000;

  private final Random random = new Random(3);
  private final List<Column> columns = new ArrayList<>();

  @Test
  void scoreOfEquivalentOrdersIsTheClosedForm() {
    double[] cause = addColumn("a1");
    double[] effect = addColumn("b1", cause);
    Dataset data = describe("a", "b");
    BlockScorer scorer =
        new BlockScorer(
            new StatisticSample(ImputedDataset.of(data, Engine.sequential(), 1)),
            new int[] {0, 1},
            2);
    double size = scorer.sample().getEffectiveSize();
    double correlation = new PearsonsCorrelation().correlation(cause, effect);
    double expected =
        size * Math.log(1 - correlation * correlation) + Math.log(size) + 2 * Math.log(2);
    assertThat(scorer.scoreBlocks(1, 2).score()).isCloseTo(expected, within(0.05));

    OrderRanking ranking = rank(data);
    assertThat(ranking.orders()).hasSize(3).allMatch(order -> order.scoreDifference() == 0);
    assertThat(ranking.best().directed()).isFalse();
    assertThat(ranking.directions().getFirst().verdict()).isEqualTo(Conclusion.UNDECIDED);
  }

  @Test
  void dynamicProgrammingAgreesWithEveryPermutation() {
    double[] first = addColumn("d1");
    double[] second = addColumn("b1", first, addColumn("d2"));
    addColumn("a1", second, addColumn("b2"));
    addColumn("c1", first);
    Dataset data = describe("a", "b", "c", "d");
    BlockScorer scorer =
        new BlockScorer(
            new StatisticSample(ImputedDataset.of(data, Engine.sequential(), 1)),
            new int[] {0, 1, 1, 2, 3, 3},
            4);
    List<OrderSearch.Arrangement> orders =
        new OrderSearch(scorer, Engine.sequential()).findBest(new int[4], 100);

    assertThat(orders)
        .hasSize(24)
        .doesNotHaveDuplicates()
        .isSortedAccordingTo(
            Comparator.comparingLong(order -> Math.round(1e6 * order.computeScore())));
    for (OrderSearch.Arrangement order : orders) {
      double expected = 0;
      int parents = 0;
      for (int mask : order.masks()) {
        expected += scorer.scoreBlocks(mask, parents).score();
        parents |= mask;
      }
      assertThat(order.computeScore()).isCloseTo(expected, within(1e-6));
    }
  }

  @Test
  void findsACategoricalChildDespiteGaps() {
    for (int index = 0; index < 4; index++) {
      double[] parent = addColumn("b" + index);
      double[] latent = addColumn("latent" + index, parent, addColumn("b1" + index));
      columns.add(
          LabelColumn.of(
              "a" + index,
              Arrays.stream(latent)
                  .mapToObj(value -> value < -1 ? "x" : value < 1 ? "z" : "y")
                  .toList()));
      random.ints(50, 0, ROW_COUNT).forEach(row -> parent[row] = Double.NaN);
    }
    assertThat(rank(describe("a", "b")).directions())
        .singleElement()
        .matches(pair -> pair.from().equals("b") && pair.verdict() == Conclusion.DIRECTED);
  }

  @Test
  void copiesInAClusterAddNoEvidenceAndFrequenciesDo() {
    addColumn("b1", addColumn("a1"), addColumn("a2"));
    Dataset data = describe("a", "b");
    int[] rows = IntStream.range(0, 4 * ROW_COUNT).map(row -> row % ROW_COUNT).toArray();
    Dataset copies = data.select(rows).withWeights(RowWeights.equal(rows.length));
    Dataset counted =
        data.withWeights(
            RowWeights.frequencies(DoubleStream.generate(() -> 4).limit(ROW_COUNT).toArray()));

    assertThat(computeReversalCost(copies.withClusters(ClusterIndex.ofDuplicates(rows))))
        .isCloseTo(computeReversalCost(data), within(0.5));
    assertThat(computeReversalCost(counted)).isCloseTo(computeReversalCost(copies), within(0.01));
  }

  private static double computeReversalCost(Dataset data) {
    return rank(data).orders().getLast().scoreDifference();
  }

  private static OrderRanking rank(Dataset data) {
    return new BlockOrdering(data, List.of())
        .rank(FitSettings.DEFAULT.withoutAdjustments(), Engine.sequential());
  }

  /** The sum of the parents and a standard normal error. */
  private double[] addColumn(String name, double[]... parents) {
    double[] values =
        IntStream.range(0, ROW_COUNT)
            .mapToDouble(row ->
                random.nextGaussian()
                    + Arrays.stream(parents).mapToDouble(parent -> parent[row]).sum())
            .toArray();
    columns.add(new NumberColumn(name, values));
    return values;
  }

  private Dataset describe(String... blocks) {
    TableSpec spec = new TableSpec();
    for (String block : blocks) {
      spec = spec.block(block, block + "*");
    }
    return spec.describe(new Table("table", columns), PLUGINS, Engine.sequential()).dataset();
  }
}
