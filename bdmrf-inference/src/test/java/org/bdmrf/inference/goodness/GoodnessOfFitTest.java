package org.bdmrf.inference.goodness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.RowWeights;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;

class GoodnessOfFitTest {
  private static final Family GAUSSIAN =
      Plugins.load().family("gaussian").create(FamilyOptions.NONE);

  /** y = x / 2 + error, with both variances 1. */
  private static final Model MODEL =
      Model.builder()
          .block("cause")
          .variable("x", GAUSSIAN)
          .block("effect", "cause")
          .variable("y", GAUSSIAN)
          .term(0.5, "x", "y")
          .build();

  private final Random random = new Random(1);

  @Test
  void holdsItsLevelUnderWeightsClustersAndGaps() {
    int[] rows = IntStream.range(0, 300).map(row -> row / 3).toArray();
    long rejectionCount =
        IntStream.range(0, 400)
            .filter(_ -> {
              Dataset data = drawData(100, random::nextGaussian);
              Arrays.fill(data.values().getFirst(), 0, 20, Double.NaN);
              return testEffect(
                          data.select(rows)
                              .withClusters(ClusterIndex.ofDuplicates(rows))
                              .withWeights(
                                  RowWeights.importance(
                                      random.doubles(rows.length, 0.5, 2).toArray())))
                      .pValue()
                  <= 0.05;
            })
            .count();
    assertThat(rejectionCount).isBetween(8L, 32L);
  }

  @Test
  void effectSizeOfASkewedErrorDoesNotGrowWithTheRows() {
    VariableFit small = testEffect(drawData(4000, () -> random.nextExponential() - 1));
    VariableFit large = testEffect(drawData(40_000, () -> random.nextExponential() - 1));
    assertThat(small.pValue()).isLessThan(1e-10);
    assertThat(large.effectSize()).isGreaterThan(0.3).isCloseTo(small.effectSize(), within(0.08));
    assertThat(testEffect(drawData(40_000, random::nextGaussian)).effectSize()).isLessThan(0.04);
  }

  @Test
  void doesNotRejectTheIndicatorsOfAHiddenFactor() {
    double[] factor = DoubleStream.generate(random::nextGaussian).limit(400).toArray();
    List<NumberColumn> columns =
        IntStream.range(0, 10)
            .mapToObj(i ->
                new NumberColumn(
                    "y" + i, Arrays.stream(factor).map(f -> f + random.nextGaussian()).toArray()))
            .toList();
    Dataset data = new TableSpec().describe(new Table("test", columns), Plugins.load()).dataset();
    Model model =
        new Learner().fit(data, FitSettings.DEFAULT.withFactors(FactorPolicy.of(1))).model();

    Predictor predictor = Predictor.of(model, data);

    assertThat(columns)
        .allSatisfy(column ->
            assertThat(
                    MomentComparison.testVariable(predictor.predict(column.name()), data).pValue())
                .isGreaterThan(0.001));
  }

  @Test
  void combinesTheTestedVariablesBySimesRule() {
    GoodnessOfFit test =
        new GoodnessOfFit(
            List.of(
                new VariableFit("a", 0.03, 0.35),
                VariableFit.untested("b"),
                new VariableFit("c", 0.5, 0.6),
                new VariableFit("d", 0.02, 0.2)));
    assertThat(test.computePValue()).isCloseTo(0.045, within(1e-12));
    assertThat(test.listRejected()).extracting(VariableFit::variable).containsExactly("a", "d");
    assertThat(test.summarize().toString()).contains("medium misfit in 2 of 3 tested variables");
  }

  private Dataset drawData(int rowCount, DoubleSupplier errors) {
    double[] causes = DoubleStream.generate(random::nextGaussian).limit(rowCount).toArray();
    double[] effects = Arrays.stream(causes).map(x -> x / 2 + errors.getAsDouble()).toArray();
    return new Dataset(
        MODEL.graph(), List.of(causes, effects), RowWeights.equal(rowCount), Set.of());
  }

  private static VariableFit testEffect(Dataset data) {
    return MomentComparison.testVariable(Predictor.of(MODEL, data).predict("y"), data);
  }
}
