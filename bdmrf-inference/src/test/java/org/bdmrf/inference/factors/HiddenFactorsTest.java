package org.bdmrf.inference.factors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.PooledScores;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

/** Tables whose true edges, factors and loadings are known from their construction. */
class HiddenFactorsTest {
  private static final int ROW_COUNT = 400;

  private final Random random = new Random(7);
  private final Plugins plugins = Plugins.load();

  @Test
  void recoversLoadingsAndLeavesOnlyTheTrueEdge() {
    double[][] columns = drawNoise(60);
    Vectors.addScaled(columns[0], 0.8, columns[1]);
    double[] factor = drawNoise(1)[0];
    for (int j = 0; j < columns.length; j++) {
      Vectors.addScaled(factor, j < 30 ? 1 : 0.5, columns[j]);
    }
    Fit fit = new Learner().fit(describe(columns));

    assertThat(fit.factors()).hasSize(1);
    assertThat(fit.factors().getFirst().loadings().get("v10"))
        .isCloseTo(Math.sqrt(0.5), within(0.1));
    assertThat(fit.factors().getFirst().loadings().get("v40"))
        .isCloseTo(Math.sqrt(0.2), within(0.1));
    assertThat(fit.edges()).hasSizeBetween(1, 3);
    assertThat(fit.edges().getFirst()).extracting(Edge::from, Edge::to).containsExactly("v0", "v1");
  }

  @Test
  void addsNoEdgeToAChainWithManyRows() {
    double[] factor = random.doubles(5000).map(_ -> random.nextGaussian()).toArray();
    double[][] columns = new double[50][factor.length];
    Arrays.stream(columns).forEach(column -> Arrays.setAll(column, _ -> random.nextGaussian()));
    IntStream.range(1, 50)
        .forEach(j -> Vectors.addScaled(columns[j - 1], j < 25 ? 0.4 : -0.4, columns[j]));
    Arrays.stream(columns).forEach(column -> Vectors.addScaled(factor, 0.8, column));

    assertThat(new Learner().estimate(describe(columns), FitSettings.DEFAULT).edges())
        .hasSizeBetween(49, 55);
  }

  @Test
  void predictsThroughTheFactorWithoutTheTargetCell() {
    double[][] columns = drawOneFactor(60);
    Model model = new Learner().fit(describe(columns)).model();
    double[] observed = columns[5].clone();
    for (int row = 0; row < ROW_COUNT; row += 2) {
      columns[row % 4][row] = Double.NaN;
    }
    double[] predicted = predict(model, columns, "v5");
    columns[5] = drawNoise(1)[0];

    assertThat(predict(model, columns, "v5")).containsExactly(predicted, within(1e-9));
    assertThat(new PearsonsCorrelation().correlation(observed, predicted))
        .isCloseTo(Math.sqrt(0.5), within(0.08));
  }

  @Test
  void poolsTheScoresOfModelsWithOtherFactorsByName() {
    double[][] columns = drawOneFactor(60);
    Arrays.setAll(columns[0], _ -> random.nextGaussian());
    Dataset data = describe(columns);
    Model withFactor = new Learner().fit(data).model();
    Model withoutFactor = new Learner().fit(data, FitSettings.DEFAULT.withoutAdjustments()).model();
    PooledScores pooled = new PooledScores(Predictor.of(withoutFactor, data));
    PooledScores other = new PooledScores(Predictor.of(withFactor, data));
    Map<String, Double> first = pooled.predictability();
    Map<String, Double> second = other.predictability();
    pooled.add(other);

    assertThat(second).hasSize(61);
    assertThat(pooled.predictability()).hasSize(60);
    first.forEach((name, value) ->
        assertThat(pooled.predictability().get(name))
            .isCloseTo((value + second.get(name)) / 2, within(1e-9)));
  }

  @Test
  void keepsTheEdgesOfAHubBesideAFactor() {
    double[][] columns = drawNoise(70);
    double[] factor = drawNoise(1)[0];
    Arrays.stream(columns)
        .forEach(column -> Vectors.addScaled(factor, 0.7 * random.nextGaussian(), column));
    IntStream.rangeClosed(1, 35).forEach(j -> Vectors.addScaled(columns[0], 0.8, columns[j]));
    Fit fit = new Learner().fit(describe(columns));

    assertThat(fit.factors()).hasSize(1);
    assertThat(fit.edges())
        .hasSizeLessThan(40)
        .filteredOn(edge -> edge.from().equals("v0"))
        .hasSizeGreaterThan(32);
  }

  @Test
  void findsNoFactorInAChainOrInSmallModules() {
    double[][] chain = drawNoise(60);
    double[][] modules = drawNoise(60);
    double[][] causes = drawNoise(3);
    IntStream.range(1, 60).forEach(j -> Vectors.addScaled(chain[j - 1], 0.8, chain[j]));
    IntStream.range(0, 24).forEach(j -> Vectors.addScaled(causes[j / 8], 1.5, modules[j]));

    assertThat(findFactors(chain, FactorPolicy.AUTO)).isEmpty();
    assertThat(findFactors(modules, FactorPolicy.AUTO)).isEmpty();
  }

  @Test
  void adjustsASmallBlockOnlyOnRequest() {
    double[][] items = drawOneFactor(20);

    assertThat(findFactors(items, FactorPolicy.AUTO))
        .extracting(HiddenFactor::adjusted)
        .containsExactly(false);
    assertThat(findFactors(items, FactorPolicy.of(2)))
        .extracting(HiddenFactor::adjusted)
        .containsExactly(true, true);
    assertThat(findFactors(items, FactorPolicy.NONE)).isEmpty();
  }

  @Test
  void showsAParentsBroadEffectAsAnEdgeToTheFactor() {
    double[][] columns = drawOneFactor(61);
    Arrays.setAll(columns[0], _ -> random.nextInt(2));
    IntStream.range(1, 61).forEach(j -> Vectors.addScaled(columns[0], 1, columns[j]));
    TableSpec spec = new TableSpec().block("mutation", "v0").block("genes", "v[1-9]*");
    Fit fit = new Learner().fit(spec.describe(toTable(columns), plugins).dataset());

    assertThat(fit.edges()).hasSizeLessThan(3);
    assertThat(fit.factors().getFirst().edges()).extracting(Edge::from).containsExactly("v0");
    assertThat(fit.model().graph().isParent(0, fit.model().graph().indexOf("genes_factor_1")))
        .isTrue();
  }

  @Test
  void findsNoEdgeAmongIndependentPartsOfAComposition() {
    double[][] parts = drawNoise(20);
    double[] totals = new double[ROW_COUNT];
    for (int j = 0; j < parts.length; j++) {
      double logMean = j < 2 ? 3 : 0;
      parts[j] = Arrays.stream(parts[j]).map(x -> Math.exp(logMean + x)).toArray();
      Vectors.addScaled(parts[j], 1, totals);
    }
    Arrays.stream(parts).forEach(part -> Arrays.setAll(part, row -> part[row] / totals[row]));
    Dataset data = describe(parts);
    Fit fit = new Learner().fit(data);

    assertThat(data.graph().size()).isEqualTo(20);
    assertThat(fit.edges()).hasSizeLessThan(2);
    assertThat(fit.diagnostics())
        .extracting(Diagnostic::kind)
        .contains(Diagnostic.Kind.DEPTH_ADJUSTED);
    assertThat(
            new Learner()
                .estimate(data, FitSettings.DEFAULT.withFactors(FactorPolicy.NONE))
                .edges())
        .hasSizeGreaterThan(10);

    double[] sums = new double[50];
    for (Column part :
        new Simulator(fit.model(), SimulationSettings.DEFAULT)
            .draw(50, Engine.sequential())
            .columns()) {
      if (data.graph().contains(part.name())) {
        Vectors.addScaled(((NumberColumn) part).values(), 1, sums);
      }
    }
    assertThat(Arrays.stream(sums)).allMatch(sum -> Math.abs(sum - 1) < 1e-12);
  }

  @Test
  void aClosureKeepsFixedPartsAndGivesIntegersTheirExactTotal() {
    Table table = toTable(new double[][] {{4}, {1}, {1}, {1}});
    new Closure(List.of("v0", "v1", "v2", "v3"), 14, true).rescaleRows(table, Set.of("v0"));

    assertThat(table.columns())
        .map(column -> ((NumberColumn) column).values()[0])
        .containsExactly(4.0, 3.0, 4.0, 3.0);
  }

  @Test
  void findsNoEdgeAmongGenesFromTwoRuns() {
    double[][] columns = drawNoise(21);
    double[] depth = columns[0];
    Arrays.setAll(depth, row -> (row % 2 == 0 ? 100 : 1000) * Math.exp(0.2 * depth[row]));
    for (double[] gene : Arrays.copyOfRange(columns, 1, columns.length)) {
      Arrays.setAll(gene, row -> Math.rint(3 * depth[row] * Math.exp(0.3 * gene[row])));
    }
    Dataset data = new TableSpec().offset("v0").describe(toTable(columns), plugins).dataset();

    assertThat(new Learner().fit(data).edges()).hasSizeLessThan(2);
  }

  /**
   * A line in the log depth leaves each pair a correlation of about 0.01, too little to see in one.
   */
  @Test
  void aSlightCurvatureInTheDepthIsRemovedAndCurvesRemain() {
    double[][] columns = drawNoise(21);
    double[] depth = columns[0];
    for (double[] gene : Arrays.copyOfRange(columns, 1, columns.length)) {
      Arrays.setAll(gene, row -> gene[row] + depth[row] + 0.08 * depth[row] * depth[row]);
    }
    Arrays.setAll(columns[2], row -> columns[2][row] + 0.3 * Math.pow(columns[1][row], 2));
    Arrays.setAll(depth, row -> Math.exp(depth[row]));
    Fit fit =
        new Learner()
            .fit(
                new TableSpec()
                    .offset("v0")
                    .family("v[1-9]*", "gaussian")
                    .describe(toTable(columns), plugins)
                    .dataset());

    assertThat(fit.diagnostics()).anyMatch(note -> note.kind() == Diagnostic.Kind.DEPTH_ADJUSTED);
    assertThat(fit.edges().getFirst().curved()).isTrue();
    assertThat(fit.model().terms())
        .anyMatch(term ->
            term.members().size() == 2
                && term.members().stream().anyMatch(member -> member.function() != null));
  }

  @Test
  void adjustsForNumberedBatchesLevelByLevel() {
    double[][] columns = drawNoise(8);
    for (double[] column : columns) {
      Arrays.setAll(column, row -> column[row] + (row % 3 == 1 ? 2 : 0));
    }
    Arrays.setAll(columns[0], row -> 1 + row % 3);
    Dataset data = new TableSpec().covariates("v0").describe(toTable(columns), plugins).dataset();

    // As a slope, the batch would link all 21 pairs. One edge may pass by chance.
    assertThat(new Learner().fit(data).edges()).hasSizeLessThan(2);
  }

  private double[][] drawNoise(int columnCount) {
    double[][] columns = new double[columnCount][ROW_COUNT];
    Arrays.stream(columns).forEach(column -> Arrays.setAll(column, _ -> random.nextGaussian()));
    return columns;
  }

  private double[][] drawOneFactor(int columnCount) {
    double[][] columns = drawNoise(columnCount);
    double[] factor = drawNoise(1)[0];
    Arrays.stream(columns).forEach(column -> Vectors.addScaled(factor, 1, column));
    return columns;
  }

  private List<HiddenFactor> findFactors(double[][] columns, FactorPolicy policy) {
    return HiddenFactors.find(describe(columns), policy, 1).factors();
  }

  private Dataset describe(double[][] columns) {
    return new TableSpec().describe(toTable(columns), plugins).dataset();
  }

  private static double[] predict(Model model, double[][] columns, String variable) {
    return Predictor.of(model, toTable(columns)).predict(variable).means();
  }

  private static Table toTable(double[][] values) {
    List<NumberColumn> columns = new ArrayList<>();
    for (double[] column : values) {
      columns.add(new NumberColumn("v" + columns.size(), column));
    }
    return new Table("test", columns);
  }
}
