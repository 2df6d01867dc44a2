package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.inference.onestep.OneStepEstimator;
import org.bdmrf.inference.replication.Refitter;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.RefitPolicy;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One Newton step is compared with full refits of the same resamples. */
class OneStepEstimatorTest {
  private static final Learner LEARNER = new Learner(new LassoEstimator(), Engine.sequential());
  private static final FitSettings SETTINGS =
      FitSettings.DEFAULT.withPairs(PairSettings.EDGES_ONLY);
  private static final int ROW_COUNT = 500;

  /** The edges of each resample, by both methods. */
  private record Replicates(List<List<Edge>> oneStep, List<List<Edge>> refitted) {
    static Replicates of(Dataset data, int count) {
      Refitter refitter =
          new Refitter(data, LEARNER.estimator(), SETTINGS)
              .withAdjustmentsOf(LEARNER.estimate(data, SETTINGS));
      OneStepEstimator estimator = LEARNER.linearize(data, SETTINGS).orElseThrow();
      Resamples resamples = new Resamples.BootstrapSamples(data.rows(), count, 1);
      Replicates replicates = new Replicates(new ArrayList<>(), new ArrayList<>());
      for (int index = 0; index < count; index++) {
        int[] copies = resamples.copies(index);
        replicates.oneStep.add(estimator.estimate(refitter.cases().weights(copies)));
        replicates.refitted.add(
            LEARNER.estimate(refitter.resample(copies), refitter.settings()).edges());
      }
      return replicates;
    }
  }

  private static Stream<Named<Dataset>> createTables() {
    Draws gaussian = new Draws(ROW_COUNT, 1).draw("x", "gaussian", _ -> 0);
    gaussian.draw("y", "gaussian", row -> 1.2 * gaussian.at("x", row));
    gaussian.draw("z", "gaussian", row -> 0.4 * gaussian.at("y", row));

    Draws directed = new Draws(ROW_COUNT, 2).block("first").draw("x", "gaussian", _ -> 0);
    directed.block("second").draw("y", "gaussian", row -> directed.at("x", row));
    directed.draw("z", "bernoulli", row -> directed.at("x", row));

    Draws binary = new Draws(ROW_COUNT, 3).draw("x", "bernoulli", _ -> 0);
    binary.draw("y", "bernoulli", row -> 1.6 * binary.at("x", row) - 1);
    binary.draw("z", "truncated-poisson", row -> 0.7 * binary.at("y", row));

    Draws strongBinary = new Draws(ROW_COUNT, 6).draw("x", "bernoulli", _ -> 0);
    strongBinary.draw("y", "bernoulli", row -> 4 * strongBinary.at("x", row) - 2);

    Draws categorical = new Draws(ROW_COUNT, 4).draw("x", "gaussian", _ -> 0);
    categorical.draw("y", "categorical", row -> 0.3 * categorical.at("x", row));

    Draws curved = new Draws(ROW_COUNT, 5).block("first").draw("x", "gaussian", _ -> 0);
    curved.block("second").draw("y", "gaussian", row -> 1.5 * Math.abs(curved.at("x", row)));

    return Stream.of(
        Named.of("gaussian", gaussian.dataset()),
        Named.of("directed", directed.dataset()),
        Named.of("binary and counts", binary.dataset()),
        Named.of("strongly linked binary", strongBinary.dataset()),
        Named.of("categorical", categorical.dataset()),
        Named.of("curved", curved.dataset()));
  }

  @ParameterizedTest
  @MethodSource("createTables")
  void followsTheRefitsOfBootstrapSamples(Dataset data) {
    Replicates replicates = Replicates.of(data, 30);
    List<Edge> edges = LEARNER.estimate(data, SETTINGS).edges();

    assertThat(edges).hasSize(data.graph().size() - 1);
    for (Edge edge : edges) {
      for (ToDoubleFunction<Edge> value :
          List.<ToDoubleFunction<Edge>>of(Edge::weight, Edge::strength)) {
        double[] actual = listValues(replicates.oneStep(), edge, value);
        double[] expected = listValues(replicates.refitted(), edge, value);
        assertThat(new PearsonsCorrelation().correlation(actual, expected)).isGreaterThan(0.9);
        assertThat(Math.sqrt(StatUtils.variance(actual) / StatUtils.variance(expected)))
            .isBetween(0.8, 1.2);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("createTables")
  void reproducesTheEstimateUnderTheTablesOwnWeights(Dataset data) {
    NetworkEstimate estimate = LEARNER.estimate(data, SETTINGS);
    List<Edge> actual = LEARNER.linearize(data, SETTINGS).orElseThrow().estimate(data.weights());

    assertThat(actual).hasSameSizeAs(estimate.edges());
    for (Edge edge : estimate.edges()) {
      assertThat(listValues(List.of(actual), edge, Edge::weight)[0])
          .isCloseTo(edge.weight(), within(1e-4));
      assertThat(listValues(List.of(actual), edge, Edge::strength)[0])
          .isCloseTo(edge.strength(), within(1e-4));
    }
  }

  @Test
  void collinearPredictorsCompeteAsInRefits() {
    Draws draws = new Draws(ROW_COUNT, 2).block("first").draw("source", "gaussian", _ -> 0);
    draws.draw("copy", "gaussian", row -> 4 * draws.at("source", row));
    draws
        .block("second")
        .draw("y", "gaussian", row -> 0.1 * draws.at("source", row) + 0.04 * draws.at("copy", row));
    Replicates replicates = Replicates.of(draws.dataset(), 60);

    for (String name : List.of("source", "copy")) {
      Edge edge = new Edge(name, "y", true, 0, 0, true, 0);
      double expected = StatUtils.mean(listValues(replicates.refitted(), edge, _ -> 1));
      assertThat(expected).isBetween(0.1, 0.9);
      assertThat(StatUtils.mean(listValues(replicates.oneStep(), edge, _ -> 1)))
          .isCloseTo(expected, within(0.1));
    }
  }

  @Test
  void needsTenRowsForEachColumn() {
    Dataset data = new Draws(200, 1).noise("n", "gaussian", 10).dataset();
    OneStepEstimator estimator = LEARNER.linearize(data, SETTINGS).orElseThrow();

    assertThat(estimator.supports(IntStream.range(0, 200).map(i -> i < 110 ? 1 : 0).toArray()))
        .isTrue();
    assertThat(estimator.supports(IntStream.range(0, 200).map(i -> i < 90 ? 1 : 0).toArray()))
        .isFalse();
    assertThat(LEARNER.linearize(new Draws(90, 1).noise("n", "gaussian", 10).dataset(), SETTINGS))
        .isEmpty();
  }

  @Test
  void isNotUsedForRareEventsDuplicatesOrOtherSelectors() {
    Draws rare = new Draws(ROW_COUNT, 1).draw("x", "bernoulli", _ -> -3);
    rare.draw("y", "bernoulli", _ -> -3);
    Draws duplicated = new Draws(ROW_COUNT, 1).noise("n", "gaussian", 2);
    duplicated.add("copy", "gaussian", row -> duplicated.at("n0", row));
    Dataset plain = new Draws(ROW_COUNT, 1).noise("n", "gaussian", 3).dataset();

    assertThat(LEARNER.linearize(rare.dataset(), SETTINGS)).isEmpty();
    assertThat(LEARNER.linearize(duplicated.dataset(), SETTINGS)).isEmpty();
    assertThat(LEARNER.linearize(plain, SETTINGS.withSelection(new Selection.Ebic()))).isEmpty();
    assertThat(LEARNER.linearize(plain, SETTINGS.withRefits(RefitPolicy.FULL))).isEmpty();
    assertThat(LEARNER.linearize(plain, SETTINGS)).isPresent();
  }

  /** An edge's value in each replicate, or 0 where it is absent. */
  private static double[] listValues(
      List<List<Edge>> replicates, Edge edge, ToDoubleFunction<Edge> value) {
    return replicates.stream()
        .mapToDouble(edges ->
            edges.stream()
                .filter(other -> other.from().equals(edge.from()) && other.to().equals(edge.to()))
                .mapToDouble(value)
                .sum())
        .toArray();
  }
}
