package org.bdmrf.inference.resampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Variates;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitsTest {
  private static final int ROWS = 2000;
  private static final double FREQUENCY = 1e10;

  private static Dataset createLargeFrequencyData() {
    Table table =
        new Table("t.csv", List.of(new NumberColumn("x", Seeds.stream(1).doubles(ROWS).toArray())));
    double[] counts = new double[ROWS];
    Arrays.fill(counts, FREQUENCY);
    return new TableSpec()
        .describe(table, Plugins.load())
        .dataset()
        .withWeights(RowWeights.frequencies(counts));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.5", "7, 0.9", "40, 0.1", "1000, 0.3", "1e15, 2e-15", "1e15, 0.1"})
  void binomialDrawsHaveTheirMoments(double trials, double chance) {
    RandomGenerator random = Seeds.stream(1);
    double[] draws =
        DoubleStream.generate(() -> Variates.drawBinomial(trials, chance, random))
            .limit(20_000)
            .toArray();
    double variance = trials * chance * (1 - chance);

    assertThat(StatUtils.mean(draws)).isCloseTo(trials * chance, within(Math.sqrt(variance) / 40));
    assertThat(StatUtils.variance(draws) / variance).isCloseTo(1, within(0.05));
  }

  /** Equal shares of each row would make every fold a copy of the rest. */
  @Test
  void foldsOfLargeCountsHoldEachCaseOnceAndVaryAsRandomOnesDo() {
    Splits folds = Splits.folds(createLargeFrequencyData(), 5, 1);
    double[] sums = new double[ROWS];
    for (int fold = 0; fold < 5; fold++) {
      Splits.Split split = folds.source().get(fold);
      double[] heldOut = split.heldOut().values();
      Arrays.setAll(sums, row -> sums[row] + heldOut[row]);
      assertThat(StatUtils.variance(heldOut, FREQUENCY / 5) / (FREQUENCY * 0.2 * 0.8))
          .isCloseTo(1, within(0.1));
      assertThat(split.fitted().sampleSize() + split.heldOut().sampleSize())
          .isEqualTo(ROWS * FREQUENCY);
    }
    assertThat(sums).containsOnly(FREQUENCY);
  }

  @Test
  void subsamplesOfLargeCountsHaveTheSizeAskedFor() {
    Splits subsamples = Splits.subsamples(createLargeFrequencyData(), _ -> 1e6, 2, 1);
    RowWeights first = subsamples.source().get(0).fitted();

    assertThat(first.sampleSize()).isCloseTo(1e6, within(4e3));
    assertThat(first.values()).isNotEqualTo(subsamples.source().get(1).fitted().values());
  }

  @Test
  void clustersWithLargeCountsAreNotSplit() {
    double[] ids = IntStream.range(0, ROWS).map(row -> row / 2).asDoubleStream().toArray();
    Dataset data =
        createLargeFrequencyData().withClusters(ClusterIndex.of(new NumberColumn("id", ids)));
    RowWeights fitted = Splits.folds(data, 5, 1).source().get(0).fitted();

    assertThat(fitted.values()).containsOnly(0, FREQUENCY);
    assertThat(fitted.sampleSize()).isCloseTo(0.8 * ROWS * FREQUENCY, within(1.0));
    for (int row = 0; row < ROWS; row += 2) {
      assertThat(fitted.values()[row + 1]).isEqualTo(fitted.values()[row]);
    }
  }
}
