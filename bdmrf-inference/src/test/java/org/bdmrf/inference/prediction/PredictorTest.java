package org.bdmrf.inference.prediction;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class PredictorTest {
  private static final Model CHAIN =
      Model.builder()
          .block("all")
          .variable("x", gaussian(1))
          .variable("y", gaussian(1))
          .variable("z", gaussian(1))
          .term(0.5, "x", "y")
          .term(0.5, "y", "z")
          .build();

  @Test
  void anOverflowingPredictionIsRejectedWithItsRow() {
    Predictor predictor =
        Predictor.of(CHAIN, table(numbers("x", 0, 1e200), numbers("y", 0, 0), numbers("z", 0, 0)));
    assertThatThrownBy(() -> predictor.predict("y").logLikelihoods())
        .hasMessageContainingAll("row 2", "'y'");
  }

  /** With y integrated out, E[x | z] = z / 3, whatever x itself is. */
  @Test
  void aMissingInputIsImputedWithoutThePredictedCell() {
    Predictor predictor =
        Predictor.of(
            CHAIN, table(numbers("z", 3, 3, 0), numbers("y", NaN, NaN, 2), numbers("x", -4, 4, 0)));
    assertThat(predictor.predict("x").means())
        .containsExactly(new double[] {1, 1, 1}, within(0.01));
    assertThat(predictor.predict("y").means())
        .containsExactly(new double[] {-0.5, 3.5, 0}, within(1e-12));
  }

  @Test
  void scoresAndLikelihoodsMatchTheirFormulas() {
    Predictor predictor =
        Predictor.of(CHAIN, table(numbers("x", 1, -1), numbers("y", 1, -1), numbers("z", 0, 0)));
    Scores.VariableScore x = Scores.of(predictor, Engine.sequential()).variables().get(0);
    assertThat(x.predictability()).isCloseTo(0.75, within(1e-12));
    assertThat(x.logPseudoLikelihood()).isCloseTo(-0.25 - Math.log(2 * Math.PI), within(1e-12));
    assertThat(LogLikelihood.of(predictor).orElseThrow().value())
        .isCloseTo(Math.log(0.5) - 3 * Math.log(2 * Math.PI) - 1, within(1e-12));
  }

  @Test
  void levelsMatchByNameAndOnlyImputationUsesChildren() {
    Model model =
        Model.builder()
            .block("one")
            .variable("c", named("categorical"), 0, Math.log(2), Math.log(5))
            .block("two", "one")
            .variable("k", named("poisson"))
            .term(1, new Member("c", 2), new Member("k"))
            .build();
    Table data = table(LabelColumn.of("c", List.of("c", "b", "")), numbers("k", NaN, 9, 0));
    PredictedTables tables = new PredictedTables(model, data, Recipe.NONE);
    assertThat(tables.predictor().predict("c").probabilities()[2])
        .containsExactly(new double[] {0.625, 0.625, 0.625}, within(1e-9));
    assertThat(tables.predictor().predict("k").means())
        .containsExactly(new double[] {Math.E, 1, Math.exp(0.625)}, within(1e-9));
    // Given k = 0, the weights of the levels b and c are 2 exp(-1) and 5 exp(-e).
    Table filled = tables.impute(Engine.sequential()).apply(new Predictor.Slice(0, 3));
    assertThat(
            List.of(
                filled.column("k").formatCell(0),
                filled.column("k").formatCell(1),
                filled.column("c").formatCell(2)))
        .containsExactly("3", "9", "b");
  }

  @Test
  void normalScoresGiveTheMeanAndTheProbabilityOfTheRecordedValue() {
    Transform knots =
        new Transform.NormalScores(
            new double[] {0, 1, 5},
            new double[] {-1, 0.2, 1.5},
            new double[] {-10, 0, 1},
            new double[] {0, 0.4, 10},
            true);
    Model model =
        Model.builder().block("all").variable(new Variable("k", gaussian(0.5), knots), 0.6).build();
    double[] counts = {0, 1, 2, 3, 4, 5};
    Prediction prediction = Predictor.of(model, table(numbers("k", counts))).predict("k");
    double[] shares = new double[6];
    for (double z = -8; z < 8; z += 1e-4) {
      shares[(int) knots.undo(0.3 + z * Math.sqrt(0.5))] +=
          1e-4 * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    }
    assertThat(Arrays.stream(prediction.logLikelihoods()).map(Math::exp).toArray())
        .containsExactly(shares, within(1e-4));
    assertThat(prediction.means()[0])
        .isCloseTo(IntStream.range(0, 6).mapToDouble(k -> k * shares[k]).sum(), within(0.005));
  }

  @Test
  void aSquareChangesTheVariance() {
    Model model =
        Model.builder()
            .block("one")
            .variable("a", named("bernoulli"))
            .block("two", "one")
            .variable("g", gaussian(1), 2)
            .term(-1.5, "a", "g", "g")
            .build();
    Prediction prediction =
        Predictor.of(model, table(numbers("a", 0, 1), numbers("g", 2, 0.5))).predict("g");
    assertThat(prediction.means()).containsExactly(new double[] {2, 0.5}, within(1e-9));
    assertThat(prediction.logLikelihoods()[1] - prediction.logLikelihoods()[0])
        .isCloseTo(Math.log(2), within(1e-9));
  }

  private static NumberColumn numbers(String name, double... cells) {
    return new NumberColumn(name, cells);
  }

  private static Table table(Column... columns) {
    return new Table("data", List.of(columns));
  }
}
