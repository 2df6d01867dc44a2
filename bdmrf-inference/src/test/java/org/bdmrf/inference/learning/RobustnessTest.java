package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.inference.TTest;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.inference.resampling.Cases;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Variates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests of edges, on tables whose variances are not those of the nodes' models. */
class RobustnessTest {
  private static final FitSettings SETTINGS = FitSettings.DEFAULT.withOutliers(OutlierPolicy.KEEP);

  private static List<Edge> findEdges(Dataset data) {
    return new Learner().estimate(data, SETTINGS).edges();
  }

  private static double getOnlyQValue(Dataset data) {
    List<Edge> edges = findEdges(data);
    assertThat(edges).hasSize(1);
    return edges.getFirst().evidence();
  }

  private static ClusterIndex createClusters(int rowCount, int clusterSize) {
    return ClusterIndex.of(
        new NumberColumn(
            "id",
            IntStream.range(0, rowCount).map(row -> row / clusterSize).asDoubleStream().toArray()));
  }

  private static Draws addColumns(Draws draws, int count, IntToDoubleFunction value) {
    IntStream.range(0, count).forEach(i -> draws.add("v" + i, "gaussian", value));
    return draws;
  }

  /** Twenty clusters of 30 rows, with their own means of x and y. */
  private static Draws drawClusteredPair() {
    Draws draws = new Draws(600, 1);
    double[] means = draws.random.doubles(40, -2, 2).toArray();
    draws.draw("x", "gaussian", row -> means[row / 30]);
    return draws.draw("y", "gaussian", row -> means[20 + row / 30] + 0.6 * draws.at("x", row));
  }

  @Test
  void clustersGiveTheTTestOfTheirTotalScores() {
    Draws draws = drawClusteredPair();
    double meanX = StatUtils.mean(draws.values("x"));
    double meanY = StatUtils.mean(draws.values("y"));
    double[] totals = new double[20];
    for (int row = 0; row < draws.rows; row++) {
      totals[row / 30] += (draws.at("x", row) - meanX) * (draws.at("y", row) - meanY);
    }
    assertThat(getOnlyQValue(draws.dataset().withClusters(createClusters(600, 30))))
        .isCloseTo(new TTest().tTest(0, totals), withinPercentage(5));
  }

  @Test
  void aClusterThatIsDrawnTwiceCountsAsTwo() {
    Dataset data = drawClusteredPair().dataset().withClusters(createClusters(600, 30));
    int[] copies = IntStream.range(0, 600).map(row -> row / 30 % 3).toArray();
    Cases cases = new Cases(data.weights());
    Dataset resample =
        data.withWeights(cases.weights(copies))
            .withClusters(cases.resampleClusters(data.clusters(), copies));
    int[] rows =
        IntStream.range(0, 1200).filter(i -> copies[i % 600] > i / 600).map(i -> i % 600).toArray();
    Dataset expanded = data.select(rows).withClusters(createClusters(rows.length, 30));
    assertThat(getOnlyQValue(resample)).isCloseTo(getOnlyQValue(expanded), withinPercentage(0.1));
  }

  @Test
  void aFrequencyCountsAsThatManyRows() {
    Draws draws = new Draws(100, 2);
    draws.add("x", "gaussian", _ -> Math.pow(draws.random.nextGaussian(), 3));
    draws.add("y", "gaussian", row -> draws.at("x", row) * (1 + draws.random.nextGaussian()));
    double[] frequencies = IntStream.range(0, 100).mapToDouble(row -> 1 + row % 4).toArray();
    int[] rows = IntStream.range(0, 400).filter(i -> i % 4 <= i / 4 % 4).map(i -> i / 4).toArray();
    Dataset data = draws.dataset();
    assertThat(getOnlyQValue(data.withWeights(RowWeights.frequencies(frequencies))))
        .isCloseTo(getOnlyQValue(data.select(rows)), withinPercentage(1));
  }

  @Test
  void informativeWeightsMakeNoEdges() {
    Draws draws = new Draws(1000, 3);
    double[] weights = draws.random.doubles(1000, -1, 1).map(u -> Math.exp(2 * u)).toArray();
    addColumns(draws, 30, row -> weights[row] * draws.random.nextGaussian());
    assertThat(findEdges(draws.dataset().withWeights(RowWeights.importance(weights)))).isEmpty();
  }

  @Test
  void aScaleThatTheColumnsShareMakesNoEdgesOrTerms() {
    Draws draws = new Draws(400, 4);
    double[] scales = new double[400];
    Arrays.setAll(scales, _ -> Math.exp(0.6 * draws.random.nextGaussian()));
    Dataset data =
        addColumns(draws, 12, row -> scales[row] * draws.random.nextGaussian()).dataset();
    assertThat(findEdges(data)).isEmpty();
    assertThat(new Learner().fit(data, Moderation.by("v0", "v1"), SETTINGS).interactions())
        .isEmpty();
  }

  /** The model's variance of each score is too small by a factor of 1.6. */
  @Test
  void aScaleThatDependsOnACovariateKeepsTheSize() {
    Draws draws =
        new Draws(200, 5).block("covariates").draw("batch", "bernoulli", _ -> 0).block("all");
    addColumns(draws, 30, row -> (1 + 2 * draws.at("batch", row)) * draws.random.nextGaussian());
    assertThat(
            new Learner()
                .estimate(draws.dataset(), SETTINGS).pairs().rows().stream()
                    .filter(pair -> pair.pValue() < 0.05)
                    .count())
        .isBetween(10L, 32L);
  }

  /** At a rate of 5%, three or more of 15 such tables have an edge with a probability of 4%. */
  @Test
  void multivariateTTablesOfFiftyRowsSeldomHaveAnEdge() {
    int edgeCount = 0;
    for (int seed = 0; seed < 15; seed++) {
      Draws draws = new Draws(50, seed);
      double[] scales = new double[draws.rows];
      Arrays.setAll(scales, _ -> 1 / Math.sqrt(Variates.drawGamma(1.5, draws.random)));
      addColumns(draws, 30, row -> scales[row] * draws.random.nextGaussian());
      FitSettings settings =
          SETTINGS.withCurves(CurvePolicy.NONE).withPairs(PairSettings.EDGES_ONLY);
      edgeCount += new Learner().estimate(draws.dataset(), settings).edges().size();
    }
    assertThat(edgeCount).isLessThan(3);
  }

  /** Depth links all 28 pairs of genes. One false edge is within the error rate. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOffsetRemovesTheDepthFromNegativeBinomials(boolean isDeclared) {
    Random random = new Random(6);
    double[] depths = random.doubles(400, -1, 1).map(u -> Math.rint(1e6 * Math.exp(u))).toArray();
    List<Column> columns = new ArrayList<>(List.of(new NumberColumn("depth", depths)));
    double[] treated = random.ints(depths.length, 0, 2).asDoubleStream().toArray();
    columns.add(new NumberColumn("treated", treated));
    for (int gene = 0; gene < 8; gene++) {
      double[] counts = new double[depths.length];
      for (int row = 0; row < counts.length; row++) {
        double mean = Math.exp(1 + gene / 2.0 - (gene == 3 ? treated[row] : 0)) * depths[row] / 1e6;
        counts[row] = Variates.drawPoisson(mean * Variates.drawGamma(2, random) / 2, random);
      }
      columns.add(new NumberColumn("gene" + gene, counts));
    }
    TableSpec inferred =
        new TableSpec().block("arm", "treated").block("genes", "gene*").offset("depth");
    TableSpec spec = isDeclared ? inferred.family("gene*", "negative-binomial") : inferred;
    Dataset data = spec.describe(new Table("counts", columns), Draws.PLUGINS).dataset();
    assertThat(findEdges(data))
        .extracting(Edge::from, Edge::to)
        .contains(tuple("treated", "gene3"))
        .hasSizeLessThan(3);
  }

  @Test
  void chanceMeetingsOfSparseValuesMakeNoEdges() {
    Draws draws = new Draws(40, 5);
    addColumns(
        draws,
        100,
        _ -> draws.random.nextDouble() < 0.15 ? Math.exp(2 * draws.random.nextGaussian()) : 0);
    assertThat(findEdges(draws.dataset())).isEmpty();
  }

  /** Five rows give the sandwich at most z = √5, which no table of 190 pairs would pass. */
  @Test
  void aRareCauseOfANormalVariableIsFound() {
    Draws draws = new Draws(300, 6).add("mutation", "bernoulli", row -> row < 5 ? 1 : 0);
    draws.block("effects").draw("y", "gaussian", row -> 3 * draws.at("mutation", row));
    assertThat(findEdges(draws.noise("z", "gaussian", 18).dataset()))
        .extracting(Edge::from, Edge::to)
        .containsExactly(tuple("mutation", "y"));
  }
}
