package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Term;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PriorKnowledgeTest {
  @Test
  void aCovariateExplainsAnEdgeAwayAndStaysOutOfTheGraph() {
    assertThat(Draws.pairs(new Learner().fit(confounded("elsewhere").dataset())))
        .contains("age-x", "age-y");
    Fit adjusted = new Learner().fit(confounded("covariates").dataset());
    assertThat(adjusted.edges()).isEmpty();
    assertThat(adjusted.model().terms()).hasSize(2);
  }

  @Test
  void anOffsetEntersACountWithWeightOne() {
    Draws draws =
        new Draws(2000, 1)
            .block("covariates")
            .noise("depth", "gaussian", 1)
            .block("mutations")
            .noise("m", "bernoulli", 1)
            .block("genes");
    draws.draw("y", "poisson", row -> 1 + draws.at("depth0", row) + 0.5 * draws.at("m0", row));
    Dataset plain = draws.dataset();
    Fit fit =
        new Learner()
            .fit(new Dataset(plain.graph(), plain.values(), plain.weights(), Set.of("depth0")));
    assertThat(fit.model().terms())
        .contains(new Term(List.of(new Member("depth0"), new Member("y")), 1));
    assertThat(fit.model().intercepts().get(2)[0]).isCloseTo(1, within(0.06));
    assertThat(Draws.edge(fit, "m0", "y").weight()).isCloseTo(0.5, within(0.06));
  }

  @ParameterizedTest
  @MethodSource("org.bdmrf.inference.learning.SelectionTest#selections")
  void requiredEdgesStayAndForbiddenOnesGo(Selection selection) {
    Draws draws = new Draws(300, 2).noise("x", "gaussian", 4);
    draws.draw("y", "gaussian", row -> draws.at("x0", row));
    EdgeConstraints constraints = EdgeConstraints.NONE.require("x2", "x1").forbid("y", "x0");
    Fit fit =
        new Learner()
            .fit(
                draws.dataset(),
                FitSettings.DEFAULT.withSelection(selection).withConstraints(constraints));
    assertThat(Draws.pairs(fit)).contains("x1-x2").doesNotContain("x0-y");
  }

  @Test
  void anEdgeThatCannotExistCannotBeRequired() {
    Dataset data = new Draws(50, 1).noise("g", "gaussian", 1).noise("p", "poisson", 1).dataset();
    FitSettings settings =
        FitSettings.DEFAULT.withConstraints(EdgeConstraints.NONE.require("g0", "p0"));
    assertThatThrownBy(() -> new Learner().fit(data, settings))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("g0", "p0", "families");
  }

  @Test
  void edgesThatAFamilyForbidsAreNamedWithTheRemedy() {
    Draws draws = new Draws(400, 3).noise("visits", "poisson", 1);
    draws.draw("calls", "poisson", row -> 0.4 * draws.at("visits0", row));
    Fit fit = new Learner().fit(draws.dataset());
    assertThat(fit.edges()).isEmpty();
    assertThat(fit.diagnostics().getFirst().toString())
        .contains("poisson", "'calls' with 'visits0' (positive)", "declare them as count");
  }

  private static Draws confounded(String block) {
    Draws draws = new Draws(500, 4).block(block).draw("age", "gaussian", _ -> 0).block("network");
    return draws
        .draw("x", "gaussian", row -> draws.at("age", row))
        .draw("y", "bernoulli", row -> 2 * draws.at("age", row));
  }
}
