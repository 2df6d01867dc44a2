package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

/** Whatever the numbers, a fit is finite and its model exists. */
class HostileNumbersTest {
  private static final int[] ROWS = {3, 4, 8, 30, 200};

  @Property(tries = 75, seed = "1", shrinking = ShrinkingMode.OFF)
  void everyFitIsFiniteAndNormalizes(@ForAll @IntRange(max = 100_000) int seed) {
    Draws draws = hostile(seed);
    Selection[] selections = {
      new Selection.Fdr(),
      new Selection.Ebic(),
      new Selection.CrossValidation(3),
      new Selection.Stars(0.1, 3),
      new Selection.Fixed(0.01, 0.001)
    };
    Fit fit =
        new Learner(new LassoEstimator(), Engine.sequential())
            .fit(draws.dataset(), FitSettings.DEFAULT.withSelection(selections[seed / 5 % 5]));
    for (Edge edge : fit.edges()) {
      assertThat(edge.weight()).isFinite();
      assertThat(edge.strength()).isBetween(-1.0, 1.0);
    }
    fit.selection()
        .curves()
        .forEach(curve -> assertThat(Arrays.stream(curve.scores())).allMatch(Double::isFinite));
    assertThat(Normalizability.of(fit.model()).answer()).isEqualTo(Verdict.Answer.YES);
  }

  @Test
  void duplicatedAndSeparatedColumnsAreLinked() {
    Draws draws = new Draws(100, 1).noise("g", "gaussian", 3).add("constant", "gaussian", _ -> 5);
    draws
        .add("copy", "gaussian", row -> draws.at("g0", row))
        .add("sign", "bernoulli", row -> draws.at("g1", row) > 0 ? 1 : 0);
    draws.noise("b", "bernoulli", 1).add("opposite", "bernoulli", row -> 1 - draws.at("b0", row));
    Fit fit = new Learner().fit(draws.dataset());
    assertThat(Draws.pairs(fit)).contains("copy-g0", "g1-sign", "b0-opposite");
    assertThat(Draws.edge(fit, "copy", "g0").strength()).isGreaterThan(0.99);
    assertThat(Draws.edge(fit, "b0", "opposite").strength()).isLessThan(-0.7);
    assertThat(fit.diagnostics())
        .map(Diagnostic::toString)
        .anyMatch(note -> note.contains("'constant'"))
        .noneMatch(note -> note.contains("converge"));
  }

  @Test
  void aCopyLeavesTheStrengthOfOtherEdgesAlone() {
    Draws draws = new Draws(2000, 1).noise("x", "gaussian", 1);
    draws.draw("y", "gaussian", row -> draws.at("x0", row));
    draws.add("xx", "gaussian", row -> draws.at("x0", row));
    assertThat(new Learner().fit(draws.dataset()).edges())
        .filteredOn(edge -> edge.to().equals("y"))
        .singleElement()
        .satisfies(edge -> assertThat(edge.strength()).isCloseTo(Math.sqrt(0.5), within(0.03)));
  }

  private static Draws hostile(int seed) {
    Draws draws = new Draws(ROWS[seed % 5], seed);
    Random random = draws.random;
    double[] factor = random.doubles(draws.rows).map(u -> 4 * u - 2).toArray();
    for (int column = 0; column < 8; column++) {
      String name = "v" + column;
      double unit = Math.pow(10, random.nextInt(25) - 12);
      double noise = new double[] {0, 1e-9, 1e-3, 1}[random.nextInt(4)];
      IntToDoubleFunction signal = row -> factor[row] + noise * random.nextGaussian();
      draws.block(column < seed % 7 ? "first" : "second");
      switch (random.nextInt(9)) {
        case 0 -> draws.add(name, "gaussian", row -> unit * signal.applyAsDouble(row));
        case 1 ->
            draws.add(name, "gaussian", row -> unit * (1 + 1e-13 * signal.applyAsDouble(row)));
        case 2 -> draws.add(name, "bernoulli", row -> signal.applyAsDouble(row) > 0 ? 1 : 0);
        case 3 -> draws.add(name, "ising", row -> row == 0 ? 1 : 0);
        case 4 ->
            draws.add(name, "poisson", row -> Math.rint(Math.exp(12 + signal.applyAsDouble(row))));
        case 5 ->
            draws.add(
                name,
                "categorical",
                row -> Math.min(3, (int) Math.abs(2 * signal.applyAsDouble(row))));
        case 6 -> draws.add(name, "exponential", row -> unit * Math.exp(signal.applyAsDouble(row)));
        case 7 ->
            draws.add(name, "truncated-poisson", row -> signal.applyAsDouble(row) > 1 ? 6 : 0);
        default ->
            draws.add(
                name,
                "negative-binomial",
                row -> Math.rint(Math.exp(2 * signal.applyAsDouble(row))));
      }
      if (random.nextInt(8) == 0) {
        draws.values(name)[1] = Double.NaN;
      }
    }
    return draws;
  }
}
