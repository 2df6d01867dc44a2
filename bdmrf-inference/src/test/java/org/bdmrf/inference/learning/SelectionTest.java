package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.selection.EdgeRule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
  private static final Set<String> CHAIN = Set.of("b0-g", "g-h", "h-t", "b1-k");

  static Stream<Selection> selections() {
    return Stream.of(
        new Selection.Fdr(),
        new Selection.Ebic(),
        new Selection.CrossValidation(5),
        new Selection.Stars(0.1, 20));
  }

  @ParameterizedTest
  @MethodSource("selections")
  void everyMethodFindsAClearGraph(Selection selection) {
    Fit fit = fit(drawChain(800, 1), selection);
    assertThat(Draws.pairs(fit)).containsAll(CHAIN);
    assertThat(fit.edges().subList(0, CHAIN.size()))
        .allMatch(edge -> CHAIN.contains(edge.from() + "-" + edge.to()));
    assertThat(Draws.edge(fit, "b0", "g").directed()).isTrue();
    assertThat(Draws.edge(fit, "g", "h").directed()).isFalse();
    assertThat(fit.selection().curves()).isNotEmpty();
    assertThat(fit.diagnostics()).isEmpty();
  }

  @Test
  void theFalseDiscoveryProportionIsNearTheRate() {
    int edgeCount = 0;
    int falseCount = 0;
    for (int seed = 0; seed < 40; seed++) {
      Draws draws = new Draws(200, seed).noise("a", "gaussian", 15);
      IntStream.range(0, 15)
          .forEach(i -> draws.draw("b" + i, "bernoulli", row -> draws.at("a" + i, row)));
      for (Edge edge : new Learner().fit(draws.dataset()).edges()) {
        edgeCount++;
        falseCount += edge.to().equals(edge.from().replace('a', 'b')) ? 0 : 1;
      }
    }
    assertThat(edgeCount - falseCount).isGreaterThan(40 * 14);
    assertThat((double) falseCount / edgeCount).isBetween(0.01, 0.06);
  }

  @Test
  void aGaussianPairHasTheTTestsPValue() {
    Draws draws = new Draws(30, 5).noise("x", "gaussian", 1);
    draws.draw("y", "gaussian", row -> 0.7 * draws.at("x0", row));
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, 30).forEach(row -> line.addData(draws.at("x0", row), draws.at("y", row)));
    Fit fit = new Learner().fit(draws.dataset());
    assertThat(fit.edges().getFirst().evidence() / line.getSignificance())
        .isCloseTo(1, within(0.05));
    assertThat(fit.estimate().pairs().rows().getFirst().unshrunkStrength())
        .isCloseTo(line.getR(), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.25, 4})
  void countsThatVaryMoreOrLessThanAPoissonKeepTheirErrorRate(double dispersion) {
    int trueCount = 0;
    int falseCount = 0;
    for (int seed = 0; seed < 10; seed++) {
      Draws draws = new Draws(300, seed).block("causes").noise("x", "gaussian", 20).block("counts");
      draws.add(
          "y",
          "poisson",
          row ->
              Math.rint(
                  100
                      + 10
                          * Math.sqrt(dispersion)
                          * (0.3 * draws.at("x0", row) + draws.random.nextGaussian())));
      for (Edge edge : new Learner().fit(draws.dataset()).edges()) {
        trueCount += edge.from().equals("x0") && edge.to().equals("y") ? 1 : 0;
        falseCount += edge.from().equals("x0") && edge.to().equals("y") ? 0 : 1;
      }
    }
    assertThat(trueCount).isGreaterThanOrEqualTo(8);
    assertThat(falseCount).isLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("selections")
  void aLevelObservedOnceDoesNotPreventSelection(Selection selection) {
    Draws draws = drawChain(200, 2).add("once", "bernoulli", row -> row == 7 ? 1 : 0);
    draws.add("rare", "categorical", row -> row == 9 ? 3 : row % 2);
    assertThat(Draws.pairs(fit(draws, selection))).contains("g-h");
  }

  @Test
  void anEmptyGraphComesWithItsReason() {
    Draws draws = new Draws(100, 1).noise("x", "gaussian", 8);
    assertThat(new Learner().fit(draws.dataset()).diagnostics())
        .map(Diagnostic::toString)
        .singleElement()
        .asString()
        .contains("empty", "100 rows", "28 possible edges");
    assertThat(fit(draws, new Selection.Fixed(2, 2)).diagnostics())
        .map(Diagnostic::toString)
        .singleElement()
        .asString()
        .contains("empty", "'lambda'");
  }

  @Test
  void lambdaActsWithinBlocksAndMuBetweenThem() {
    assertThat(fit(drawChain(400, 3), new Selection.Fixed(5, 0.1)).edges())
        .isNotEmpty()
        .allMatch(Edge::directed);
    assertThat(fit(drawChain(400, 3), new Selection.Fixed(0.1, 5)).edges())
        .isNotEmpty()
        .noneMatch(Edge::directed);
  }

  @Test
  void theOrRuleKeepsMoreThanTheAndRule() {
    Dataset data = drawChain(100, 4).dataset();
    FitSettings both = FitSettings.DEFAULT.withSelection(new Selection.Fixed(0.07, 0.07));
    Set<String> strict = Draws.pairs(new Learner().fit(data, both));
    assertThat(Draws.pairs(new Learner().fit(data, both.withRule(EdgeRule.OR))))
        .containsAll(strict)
        .hasSizeGreaterThan(strict.size());
  }

  @Test
  void crossValidationExtendsItsPathForANearlyExactRelation() {
    Draws draws = new Draws(200, 1).noise("x", "gaussian", 1);
    draws.add("y", "gaussian", row -> draws.at("x0", row) + 0.01 * draws.random.nextGaussian());
    assertThat(fit(draws, new Selection.CrossValidation(5)).selection().curves().get(0).chosen())
        .isLessThan(0.02);
  }

  @Test
  void billionsOfCasesAreCrossValidatedAndSubsampled() {
    Draws cells = new Draws(16, 1);
    for (int bit = 0; bit < 4; bit++) {
      int shift = bit;
      cells.add("b" + bit, "bernoulli", row -> (row >> shift) & 1);
    }
    double[] counts = new double[16];
    Arrays.setAll(counts, row -> row % 4 == 3 ? 6e9 : 3e9);
    Dataset data = cells.dataset().withWeights(RowWeights.frequencies(counts));
    for (Selection selection : List.of(new Selection.CrossValidation(), new Selection.Stars())) {
      Fit fit = new Learner().fit(data, FitSettings.DEFAULT.withSelection(selection));
      assertThat(fit.edges()).hasSize(1);
      assertThat(Draws.edge(fit, "b0", "b1").weight()).isCloseTo(Math.log(2), within(0.03));
    }
  }

  @Test
  void foldsStratifyARareLevel() {
    Dataset data =
        new Draws(100, 1)
            .noise("b", "bernoulli", 2)
            .add("rare", "bernoulli", row -> row < 5 ? 1 : 0)
            .dataset();
    Resamples folds = Resamples.Folds.stratified(data, 5, 1);
    for (int fold = 0; fold < 5; fold++) {
      assertThat(Arrays.copyOf(folds.copies(fold), 5)).containsOnlyOnce(0);
    }
  }

  @Test
  void starsFindsStrongEdgesThatEnterTogetherAmongFewPairs() {
    Draws draws = new Draws(400, 1).noise("x", "gaussian", 2);
    draws.draw("y1", "gaussian", row -> 0.6 * draws.at("x1", row));
    draws.draw("y0", "gaussian", row -> 0.6 * draws.at("x0", row));
    assertThat(fit(draws, new Selection.Stars()).edges()).hasSize(2);
    assertThat(fit(new Draws(400, 1).noise("x", "gaussian", 4), new Selection.Stars()).edges())
        .isEmpty();
  }

  private static Fit fit(Draws draws, Selection selection) {
    return new Learner().fit(draws.dataset(), FitSettings.DEFAULT.withSelection(selection));
  }

  private static Draws drawChain(int rows, long seed) {
    Draws draws = new Draws(rows, seed).block("first").noise("b", "bernoulli", 6);
    draws.draw("k", "categorical", row -> 1.5 * draws.at("b1", row) - 0.7);
    draws.block("second").draw("g", "gaussian", row -> 1.5 * draws.at("b0", row));
    draws.draw("h", "gaussian", row -> 0.8 * draws.at("g", row)).noise("n", "gaussian", 6);
    return draws.block("third").draw("t", "truncated-poisson", row -> 0.4 * draws.at("h", row));
  }
}
