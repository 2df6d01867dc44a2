package org.bdmrf.inference.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;

import java.util.List;
import java.util.Map;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.prediction.PredictedTables;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.inference.sampling.BinaryChain;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.WeightedSampler.Method;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarginalQueryTest {
  private static final int DRAW_COUNT = 4000;

  /** In the last two cases the parent is too rare for draws from its prior to include it. */
  @ParameterizedTest
  @CsvSource({
    "4, 2, -2, -0.5, 0.4, ENUMERATION",
    "14, 2, -2, -0.5, 0.4, IMPORTANCE_SAMPLING",
    "14, 12, -9, -1.5, 0.2, IMPORTANCE_SAMPLING",
    "14, 12, -10, -4, 1.5, EXCHANGE"
  })
  void evidenceOnChildrenMatchesEnumeration(
      int length,
      int observedCount,
      double parentField,
      double childField,
      double coupling,
      Method method) {
    BinaryChain chain = new BinaryChain(length, parentField, childField, coupling);
    PosteriorMarginals marginals = query(chain.createModel(), BinaryChain.observe(observedCount));
    assertThat(marginals.method()).isEqualTo(method);
    double[] expected = chain.computePosterior(observedCount);
    assertProbability(marginals.get("p"), expected[0]);
    assertProbability(marginals.get("c" + (length - 1)), expected[1]);
    assertThat(marginals.get("c0").probability("1")).isEqualTo(1);
  }

  /** The parent is N(0, 1), and its two children N(parent, variance). */
  @ParameterizedTest
  @CsvSource({"1, 1.5, IMPORTANCE_SAMPLING", "0.01, 8, EXCHANGE"})
  void aGaussianChildGivesTheConjugatePosterior(double variance, double value, Method method) {
    PosteriorMarginals marginals =
        query(
            createGaussianModel(variance),
            SimulationSettings.DEFAULT.withConditions(Map.of("c", Double.toString(value))));
    assertThat(marginals.method()).isEqualTo(method);
    for (Marginal marginal : List.of(marginals.get("p"), marginals.get("sibling"))) {
      assertThat(marginal.mean())
          .isCloseTo(value / (1 + variance), within(4 * marginal.standardError()));
    }
    double deviation = Math.sqrt(variance / (1 + variance));
    assertThat(marginals.get("p").standardDeviation())
        .isCloseTo(deviation, within(0.1 * deviation));
    assertThat(marginals.computeMaxError()).isLessThan(0.07);
  }

  @Test
  void anInterventionLeavesParentsAndMovesNeighbors() {
    PosteriorMarginals marginals =
        query(
            new BinaryChain(2, -2, -0.5, 0.4).createModel(),
            SimulationSettings.DEFAULT.withInterventions(Map.of("c0", "1")));
    double prior = 1 / (1 + Math.exp(2));
    assertProbability(marginals.get("p"), prior);
    assertProbability(
        marginals.get("c1"), prior / (1 + Math.exp(-0.9)) + (1 - prior) / (1 + Math.exp(0.1)));
  }

  @Test
  void standardErrorsMatchTheErrorsOverSeeds() {
    double squares = 0;
    for (int seed = 0; seed < 100; seed++) {
      SimulationSettings settings =
          SimulationSettings.DEFAULT.withSeed(seed).withConditions(Map.of("c", "2"));
      Marginal parent =
          new MarginalQuery(createGaussianModel(1), settings, 1000)
              .run(Engine.sequential())
              .get("p");
      squares += Math.pow((parent.mean() - 1) / parent.standardError(), 2) / 100;
    }
    assertThat(squares).isBetween(0.7, 1.6);
  }

  @Test
  void theThreadCountChangesNoAnswer() {
    MarginalQuery query =
        new MarginalQuery(
            createGaussianModel(1),
            SimulationSettings.DEFAULT.withConditions(Map.of("c", "1")),
            1000);
    assertThat(query.run(new LocalEngine(3, Progress.NONE)))
        .isEqualTo(query.run(Engine.sequential()));
  }

  @Test
  void imputationUsesChildrenAndPassesTheEvidenceToSiblings() {
    double[] children = {-2, 0.5, 6, Double.NaN};
    Table table = new Table("The table", List.of(new NumberColumn("c", children)));
    Table filled =
        new PredictedTables(createGaussianModel(0.04), table, Recipe.NONE)
            .impute(Engine.sequential())
            .apply(new Predictor.Slice(0, children.length));
    for (String name : List.of("p", "sibling")) {
      assertThat(((NumberColumn) filled.column(name)).values())
          .containsExactly(new double[] {-2 / 1.04, 0.5 / 1.04, 6 / 1.04, 0}, within(0.15));
    }
  }

  private static void assertProbability(Marginal marginal, double expected) {
    Marginal.StateProbability actual = marginal.states().get(1);
    assertThat(actual.standardError()).isLessThan(0.05);
    assertThat(actual.probability())
        .isCloseTo(expected, within(4 * actual.standardError() + 1e-12));
  }

  private static PosteriorMarginals query(Model model, SimulationSettings settings) {
    return new MarginalQuery(model, settings, DRAW_COUNT).run(Engine.sequential());
  }

  private static Model createGaussianModel(double variance) {
    return Model.builder()
        .block("one")
        .variable("p", gaussian(1))
        .block("two", "one")
        .variable("c", gaussian(variance))
        .variable("sibling", gaussian(variance))
        .term(1 / variance, "p", "c")
        .term(1 / variance, "p", "sibling")
        .build();
  }
}
