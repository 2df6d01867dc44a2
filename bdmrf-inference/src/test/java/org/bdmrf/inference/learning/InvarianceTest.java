package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What must not change a fit. */
class InvarianceTest {
  static Stream<Selection> selections() {
    return Stream.of(
        new Selection.Fdr(),
        new Selection.Ebic(),
        new Selection.CrossValidation(4),
        new Selection.Stars(0.1, 6),
        new Selection.Fixed(0.05, 0.03));
  }

  @ParameterizedTest
  @MethodSource("selections")
  void threadsAndColumnOrderChangeNoBit(Selection selection) {
    Draws draws = mixed();
    IntStream.range(0, 30).forEach(row -> draws.values("g")[row] = Double.NaN);
    Dataset data = draws.dataset();
    FitSettings settings = FitSettings.DEFAULT.withSelection(selection);
    Fit alone = learner(1).fit(data, settings);
    assertThat(alone.edges()).isNotEmpty();
    assertThat(learner(3).fit(data, settings).edges()).isEqualTo(alone.edges());
    Fit reversed = learner(2).fit(reversed(data), settings);
    assertThat(reversed.edges()).isEqualTo(alone.edges());
    assertThat(reversed.model().graph().variable(0).name()).isEqualTo("k");
  }

  @ParameterizedTest
  @MethodSource("selections")
  void theOrderOfLevelsChangesNothing(Selection selection) {
    Draws relabelled = mixed();
    double[] levels = relabelled.values("k");
    Arrays.setAll(levels, row -> (levels[row] + 1) % 4);
    FitSettings settings = FitSettings.DEFAULT.withSelection(selection);
    assertSameEdges(
        learner(1).fit(relabelled.dataset(), settings),
        learner(1).fit(mixed().dataset(), settings),
        Edge::weight);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-12, 1e12})
  void unitsChangeNoStrength(double unit) {
    Draws scaled = mixed();
    double[] values = scaled.values("g");
    Arrays.setAll(values, row -> (values[row] + 2000) * unit);
    assertSameEdges(
        new Learner().fit(scaled.dataset()), new Learner().fit(mixed().dataset()), Edge::strength);
  }

  @ParameterizedTest
  @MethodSource("selections")
  void frequenciesAreRepeatedRows(Selection selection) {
    FitSettings settings = FitSettings.DEFAULT.withSelection(selection);
    Dataset data = mixed().dataset();
    int[] copies = IntStream.range(0, data.rows()).map(row -> row % 3).toArray();
    int[] rows =
        IntStream.range(0, data.rows())
            .flatMap(row -> IntStream.range(0, copies[row]).map(_ -> row))
            .toArray();
    List<double[]> repeated =
        data.values().stream()
            .map(v -> Arrays.stream(rows).mapToDouble(row -> v[row]).toArray())
            .toList();
    assertSameEdges(
        new Learner().fit(data.withWeights(data.weights().times(copies)), settings),
        new Learner()
            .fit(
                new Dataset(data.graph(), repeated, RowWeights.equal(rows.length), Set.of()),
                settings),
        Edge::weight);
  }

  private static void assertSameEdges(Fit actual, Fit expected, ToDoubleFunction<Edge> measure) {
    assertThat(Draws.pairs(actual)).isNotEmpty().isEqualTo(Draws.pairs(expected));
    for (Edge edge : expected.edges()) {
      assertThat(measure.applyAsDouble(Draws.edge(actual, edge.from(), edge.to())))
          .isCloseTo(measure.applyAsDouble(edge), within(2e-3));
    }
  }

  private static Learner learner(int threads) {
    return new Learner(new LassoEstimator(), new LocalEngine(threads, Progress.NONE));
  }

  private static Draws mixed() {
    Draws draws = new Draws(300, 3).block("first").noise("b", "bernoulli", 3);
    draws.draw("k", "categorical", row -> draws.at("b0", row) - 0.5);
    draws.block("second").draw("g", "gaussian", row -> draws.at("k", row) / 2);
    draws.draw("h", "gaussian", row -> 0.6 * draws.at("g", row)).noise("n", "gaussian", 4);
    return draws.draw("t", "truncated-poisson", row -> 0.3 * draws.at("h", row));
  }

  private static Dataset reversed(Dataset data) {
    BlockGraph graph = data.graph();
    List<Integer> order =
        IntStream.range(0, graph.size())
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(graph::blockOf)
                    .thenComparing(Comparator.reverseOrder()))
            .toList();
    BlockGraph reversed = graph.withVariables(order.stream().map(graph::variable).toList());
    return new Dataset(
        reversed, order.stream().map(data.values()::get).toList(), data.weights(), Set.of());
  }
}
