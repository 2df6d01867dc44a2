package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.inference.result.Fit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingCellsTest {
  private static final int CHAINS = 6;

  /** Chains a - m - b, in which filling m with its mean would link a and b beyond doubt. */
  @ParameterizedTest
  @CsvSource({
    "0.1, false, gaussian",
    "0.3, false, gaussian",
    "0.1, true, gaussian",
    "0.3, true, gaussian",
    "0.3, true, bernoulli"
  })
  void aMediatorThatIsOftenMissingLeavesNoFalseEdge(
      double share, boolean dependsOnOthers, String family) {
    Draws draws = new Draws(1000, 11);
    for (int i = 0; i < CHAINS; i++) {
      String a = "a" + i;
      String m = "m" + i;
      double slope = family.equals("gaussian") ? 1.5 : 3;
      draws
          .block("causes")
          .draw(a, "gaussian", _ -> 0)
          .draw(m, family, row -> slope * draws.at(a, row));
      draws.block("effects").draw("b" + i, "gaussian", row -> slope * draws.at(m, row));
      for (int row = 0; row < draws.rows; row++) {
        double chance = dependsOnOthers ? share * (draws.at(a, row) > 0 ? 1.7 : 0.3) : share;
        draws.values(m)[row] = draws.random.nextDouble() < chance ? Double.NaN : draws.at(m, row);
      }
    }
    Fit fit = new Learner().fit(draws.dataset());
    for (int i = 0; i < CHAINS; i++) {
      assertThat(Draws.pairs(fit))
          .contains("a" + i + "-m" + i, "b" + i + "-m" + i)
          .doesNotContain("a" + i + "-b" + i);
    }
    assertThat(fit.edges()).hasSizeLessThanOrEqualTo(2 * CHAINS + 2);
    assertThat(Draws.edge(fit, "m0", "b0").weight() / (family.equals("gaussian") ? 1.5 : 3))
        .isCloseTo(1, within(0.2));
  }

  @Test
  void aTableWithNoCompleteRowStillShowsItsEdges() {
    Draws draws = new Draws(600, 5).noise("n", "bernoulli", 3).noise("x", "categorical", 1);
    draws.draw("y", "gaussian", row -> draws.at("x0", row) % 2);
    List<String> names = List.of("n0", "n1", "n2", "x0", "y");
    IntStream.range(0, draws.rows)
        .forEach(row -> draws.values(names.get(row % 5))[row] = Double.NaN);
    assertThat(Draws.pairs(new Learner().fit(draws.dataset()))).containsExactly("x0-y");
  }
}
