package org.bdmrf.inference.autoregression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.autoregression.SimulatedDiary.EDGES;
import static org.bdmrf.inference.autoregression.SimulatedDiary.LAGS;
import static org.bdmrf.inference.autoregression.SimulatedDiary.VARIABLE_COUNT;
import static org.bdmrf.inference.autoregression.SimulatedDiary.describe;
import static org.bdmrf.inference.autoregression.SimulatedDiary.formatEdges;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.PersonDifferences;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.model.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultilevelVarTest {
  private static final Lags DAILY = new Lags(1, new Timeline("prompt", "day", "id"));

  /** At this rate a correct test rarely reports a false edge, so the graph can be exact. */
  private static final FitSettings STRICT =
      FitSettings.DEFAULT.withSelection(new Selection.Fdr(0.005));

  private static List<Edge> estimateEdges(Dataset data) {
    return new Learner().estimate(data, STRICT).edges();
  }

  private static Edge findEdge(List<Edge> edges, String ends) {
    return edges.get(formatEdges(edges).indexOf(ends));
  }

  /** The within-person least-squares slopes of one variable on the past of all. */
  private static double[] fitWithinSlopes(Table table, int occasionCount, int response) {
    int personCount = table.rowCount() / occasionCount;
    int length = occasionCount - 1;
    double[][] x = new double[personCount * length][VARIABLE_COUNT];
    double[] y = new double[x.length];
    for (int v = 0; v < VARIABLE_COUNT; v++) {
      double[] values = ((NumberColumn) table.column("v" + v)).values();
      for (int person = 0; person < personCount; person++) {
        int first = person * occasionCount;
        double mean = Arrays.stream(values, first, first + length).sum() / length;
        for (int t = 0; t < length; t++) {
          x[person * length + t][v] = values[first + t] - mean;
          y[person * length + t] += v == response ? values[first + t + 1] : 0;
        }
      }
    }
    OLSMultipleLinearRegression regression = new OLSMultipleLinearRegression();
    regression.setNoIntercept(true);
    regression.newSampleData(y, x);
    return regression.estimateRegressionParameters();
  }

  @Test
  void temporalWeightsAgreeWithWithinPersonLeastSquares() {
    Table table = new SimulatedDiary(40, 200, 0, 1).toTable();
    List<Edge> edges = estimateEdges(describe(LAGS, table));
    assertThat(formatEdges(edges)).containsExactlyInAnyOrderElementsOf(EDGES);
    for (Edge edge : edges.stream().filter(Edge::directed).toList()) {
      double[] expected = fitWithinSlopes(table, 200, edge.to().charAt(1) - '0');
      assertThat(edge.weight()).isCloseTo(expected[edge.from().charAt(1) - '0'], within(0.02));
    }
    // v5 has no other cause, so its partial correlation with its past is its self-loop.
    assertThat(findEdge(edges, "v5[t-1] v5").strength()).isCloseTo(0.4, within(0.03));
    assertThat(findEdge(edges, "v3 v4").strength()).isCloseTo(0.4 / Math.sqrt(1.16), within(0.03));
  }

  /** Given the present too, v3[t-1] would have a strength of about -0.15 on v4. */
  @Test
  void theEvidenceForAbsentCrossLagsIsGivenThePastOnly() {
    Dataset data = describe(LAGS, new SimulatedDiary(40, 200, 0, 1).toTable());
    assertThat(new Learner().estimate(data, STRICT).pairs().rows())
        .hasSize(36 + 15)
        .filteredOn(pair -> !EDGES.contains(pair.from() + " " + pair.to()))
        .allMatch(pair -> Math.abs(pair.unshrunkStrength()) < 0.05);
  }

  /** One person's series. The step takes the previous state, whose last entry is hidden. */
  private static Dataset simulateSeries(
      int variableCount, int rowCount, BiFunction<double[], Random, double[]> step) {
    Random random = new Random(1);
    List<double[]> states =
        Stream.iterate(new double[variableCount + 1], state -> step.apply(state, random))
            .skip(10)
            .limit(rowCount)
            .toList();
    Table table =
        new Table(
            "series.csv",
            IntStream.range(0, variableCount)
                .mapToObj(v ->
                    new NumberColumn(
                        "v" + v, states.stream().mapToDouble(state -> state[v]).toArray()))
                .toList());
    return describe(new Lags(1, Timeline.ROWS), table);
  }

  @Test
  void aCurvedCrossLagIsFoundAndDoesNotLinkItsChildren() {
    Dataset data =
        simulateSeries(
            3,
            1000,
            (past, random) ->
                new double[] {
                  random.nextGaussian(),
                  0.5 * past[0] * past[0] + random.nextGaussian(),
                  0.5 * past[0] * past[0] + random.nextGaussian(),
                  0
                });
    List<Edge> edges = estimateEdges(data);
    assertThat(formatEdges(edges)).containsExactlyInAnyOrder("v0[t-1] v1", "v0[t-1] v2");
    assertThat(edges).allMatch(edge -> edge.curved() && !edge.signed());
  }

  @Test
  void aLastingHiddenFactorMakesNoEdges() {
    Dataset data =
        simulateSeries(
            50,
            250,
            (past, random) -> {
              double factor = 0.7 * past[50] + 0.7 * random.nextGaussian();
              return IntStream.rangeClosed(0, 50)
                  .mapToDouble(v -> v == 50 ? factor : 0.7 * factor + random.nextGaussian())
                  .toArray();
            });
    assertThat(estimateEdges(data)).hasSizeLessThanOrEqualTo(1);
  }

  @Test
  void binaryAndCountItemsHaveTheSameNetworks() {
    Table table =
        new SimulatedDiary(60, 50, 0, 2)
            .mapValues((x, _) -> x > 0 ? 1 : 0, 2)
            .mapValues((x, _) -> Math.floor(Math.exp(1 + 0.3 * x)), 3, 5)
            .toTable();
    assertThat(formatEdges(estimateEdges(describe(LAGS, table))))
        .containsExactlyInAnyOrderElementsOf(EDGES);
  }

  @Test
  void anItemOfSeveralLevelsHasOneUnsignedEdgeForEachPair() {
    Table table =
        new SimulatedDiary(60, 50, 0, 3)
            .mapValues((x, _) -> Math.clamp(Math.round(x / 2), -1, 1), 5)
            .toTable();
    TableSpec spec = new TableSpec().block("items", "v*").family("v5", "categorical");
    List<Edge> edges = estimateEdges(describe(LAGS, spec, table));
    assertThat(formatEdges(edges)).containsExactlyInAnyOrderElementsOf(EDGES);
    assertThat(findEdge(edges, "v5[t-1] v5").signed()).isFalse();
  }

  @Test
  void missedPromptsNightsAndMissingCellsLeaveTheWeightsUnbiased() {
    Random random = new Random(4);
    Table table =
        new SimulatedDiary(150, 30, 0, 4)
            .mapValues((x, _) -> random.nextDouble() < 0.1 ? Double.NaN : x, 0, 1)
            .toTable();
    int[] answered =
        IntStream.range(0, table.rowCount()).filter(_ -> random.nextDouble() < 0.8).toArray();
    List<Edge> edges = estimateEdges(describe(DAILY, table.selectRows(answered)));
    assertThat(formatEdges(edges)).containsExactlyInAnyOrderElementsOf(EDGES);
    // Least squares within people would give about 0.34.
    assertThat(
            edges.stream()
                .filter(e -> e.from().startsWith(e.to()))
                .mapToDouble(Edge::weight)
                .average()
                .orElseThrow())
        .isCloseTo(0.4, within(0.025));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5})
  void aShortPanelOfThousandsHasAllThreeNetworks(int waveCount) {
    Fit fit =
        new Learner()
            .fit(describe(LAGS, new SimulatedDiary(3000, waveCount, 0, 5).toTable()), STRICT);
    assertThat(formatEdges(fit.edges())).containsExactlyInAnyOrderElementsOf(EDGES);
    assertThat(findEdge(fit.edges(), "v0[t-1] v3").weight()).isCloseTo(0.25, within(0.08));
    assertThat(formatEdges(fit.personDifferences().betweenEdges()))
        .containsExactlyInAnyOrder("v0 v5", "v2 v3");
    assertThat(fit.diagnostics())
        .extracting(Diagnostic::kind)
        .doesNotContain(Diagnostic.Kind.TOO_FEW_WAVES);
  }

  @Test
  void aSmallPanelIsReportedAsUnableToSupportATemporalNetwork() {
    assertThat(
            new Learner()
                .estimate(describe(LAGS, new SimulatedDiary(100, 3, 0, 6).toTable()), STRICT)
                .diagnostics())
        .extracting(Diagnostic::kind)
        .contains(Diagnostic.Kind.TOO_FEW_WAVES);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 30})
  void trendsAndCyclesAreRemovedUnlessKept(int personCount) {
    int occasionCount = 1500 / personCount;
    Table table =
        new SimulatedDiary(personCount, occasionCount, 0, 7)
            .mapValues((x, t) ->
                x + 3 * Math.pow(t / occasionCount, 2) + 0.5 * (t % 5) + (t % 35 >= 25 ? 1 : 0))
            .toTable();
    assertThat(formatEdges(estimateEdges(describe(DAILY, table))))
        .containsExactlyInAnyOrderElementsOf(EDGES);
    assertThat(estimateEdges(describe(DAILY.withTrendRemoval(false), table)))
        .hasSizeGreaterThan(EDGES.size() + 4);
  }

  @Test
  void theTimeColumnMayBeACovariate() {
    Table table = new SimulatedDiary(1, 1000, 0, 8).mapValues((x, t) -> x + t / 200).toTable();
    TableSpec spec =
        new TableSpec()
            .block("items", "v*")
            .covariates("time")
            .family("time", "gaussian")
            .family("v*", "gaussian");
    assertThat(formatEdges(estimateEdges(describe(LAGS.withTrendRemoval(false), spec, table))))
        .containsExactlyInAnyOrderElementsOf(EDGES);
  }

  @Test
  void theSpreadOfASlopeAndEachPersonsOwnAreRecovered() {
    SimulatedDiary diary = new SimulatedDiary(80, 100, 0.2, 9);
    PersonDifferences people =
        new Learner().fit(describe(LAGS, diary.toTable())).personDifferences();
    assertThat(people.findStandardDeviation("v0[t-1]", "v3")).isCloseTo(0.2, within(0.04));
    assertThat(people.findStandardDeviation("v4[t-1]", "v1")).isLessThan(0.06);
    double[] weights =
        people.temporalWeights().stream()
            .filter(w -> w.edge().from().equals("v0[t-1]") && w.edge().to().equals("v3"))
            .findFirst()
            .orElseThrow()
            .weights();
    double[] expected =
        people.personIds().stream().mapToDouble(id -> diary.slopes[Integer.parseInt(id)]).toArray();
    assertThat(new PearsonsCorrelation().correlation(weights, expected)).isGreaterThan(0.85);
  }

  @Test
  void theOrderOfRowsDoesNotChangeTheEdges() {
    Table table = new SimulatedDiary(20, 30, 0, 10).toTable();
    List<Edge> expected = estimateEdges(describe(DAILY, table));
    int[] reversed = IntStream.range(0, 600).map(row -> 599 - row).toArray();
    List<Edge> actual = estimateEdges(describe(DAILY, table.selectRows(reversed)));
    assertThat(formatEdges(actual)).isEqualTo(formatEdges(expected));
    assertThat(actual.getFirst().weight()).isCloseTo(expected.getFirst().weight(), within(1e-5));
  }
}
