package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.TableSpec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A family's options describe a variable given its neighbours, and not its whole column. */
class ConditionalShapeTest {
  @ParameterizedTest
  @CsvSource({"gamma, shape, 2, -1, 0.9", "negative-binomial, size, 3, -0.6, 0.55"})
  void aStrongParentDoesNotPassForSpread(
      String family, String option, double truth, double intercept, double weight) {
    Draws draws = new Draws(10_000, 1).noise("cause", "bernoulli", 1);
    draws.draw("effect", family, row -> intercept + weight * draws.at("cause0", row));

    Fit estimated = fit(draws, family);
    assertThat(effect(estimated).options().number(option)).isCloseTo(truth, withinPercentage(6));
    assertThat(estimated.edges().get(0).weight()).isCloseTo(weight, withinPercentage(6));
    assertThat(effect(fit(draws, family + ":" + option + "=7")).options().number(option))
        .isEqualTo(7);
  }

  private static Family effect(Fit fit) {
    return fit.model().graph().variable(1).family();
  }

  private static Fit fit(Draws draws, String family) {
    Table table =
        new Table(
            "t",
            List.of(
                new NumberColumn("cause", draws.values("cause0")),
                new NumberColumn("effect", draws.values("effect"))));
    TableSpec spec =
        new TableSpec().block("first", "cause").block("second", "effect").family("effect", family);
    return new Learner().fit(spec.describe(table, Draws.PLUGINS).dataset());
  }
}
