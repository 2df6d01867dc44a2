package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.bdmrf.data.Diagnostic;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JointModelTest {
  @Test
  void weightsAreUnshrunkAndInTheDatasUnits() {
    Draws draws = new Draws(20_000, 1).block("first").noise("s", "ising", 1).block("second");
    draws.add(
        "g", "gaussian", row -> 50 + 3 * draws.at("s0", row) + 4 * draws.random.nextGaussian());
    draws.add("h", "gaussian", row -> 0.25 * draws.at("g", row) + 2 * draws.random.nextGaussian());
    draws.block("third").draw("w", "exponential", row -> -2 + draws.at("s0", row));
    Fit fit = new Learner().fit(draws.dataset());
    // The value 0 or 1 of the spin moves its statistic by 2.
    assertThat(Draws.edge(fit, "s0", "g").weight()).isCloseTo(1.5 / 16, within(0.006));
    assertThat(Draws.edge(fit, "g", "h").weight()).isCloseTo(0.25 / 4, within(0.003));
    assertThat(Draws.edge(fit, "g", "h").strength()).isCloseTo(1 / Math.sqrt(5), within(0.02));
    assertThat(Draws.edge(fit, "s0", "w").weight()).isCloseTo(0.5, within(0.03));
  }

  @ParameterizedTest
  @MethodSource("org.bdmrf.inference.learning.InvarianceTest#selections")
  void eachConditionalReproducesItsMean(Selection selection) {
    Draws draws = new Draws(400, 2).block("first").noise("a", "gaussian", 1).block("second");
    draws.draw("k0", "categorical", row -> draws.at("a0", row));
    draws
        .draw("b", "bernoulli", row -> draws.at("k0", row) - 2)
        .draw("g", "gaussian", row -> 7 + 2 * draws.at("b", row));
    draws.draw("t", "sublinear-poisson", row -> 0.3 * (draws.at("g", row) - 7));
    Dataset data = draws.dataset();
    Model model =
        new Learner().estimate(data, FitSettings.DEFAULT.withSelection(selection)).conditionals();
    assertThat(model.terms()).isNotEmpty();
    for (int node = 1; node < data.graph().size(); node++) {
      Family family = model.graph().variable(node).family();
      double[] residualMeans = new double[family.dimension()];
      for (int row = 0; row < data.rows(); row++) {
        Moments moments = Moments.at(family, eta(model, data, node, row));
        for (int k = 0; k < residualMeans.length; k++) {
          residualMeans[k] +=
              (moments.mean(k)[0] - family.statistic(data.values().get(node)[row], k))
                  / data.rows();
        }
      }
      assertThat(residualMeans).containsExactly(new double[residualMeans.length], within(1e-4));
    }
  }

  @Test
  void shrinkageChangesTheJointModelButNotTheEstimate() {
    Draws draws = new Draws(3000, 3).block("causes");
    draws
        .add("a", "bernoulli", row -> row % 3 == 0 ? 1 : 0)
        .add("b", "bernoulli", row -> row % 3 == 1 ? 1 : 0);
    draws
        .block("effect")
        .draw("wait", "exponential", row -> -1 + 0.8 * (draws.at("a", row) + draws.at("b", row)));
    Fit fit = new Learner().fit(draws.dataset());
    assertThat(Normalizability.of(fit.model()).answer()).isEqualTo(Verdict.Answer.YES);
    assertThat(fit.diagnostics())
        .singleElement()
        .satisfies(diagnostic -> {
          assertThat(diagnostic.kind()).isEqualTo(Diagnostic.Kind.WEIGHTS_SHRUNK);
          assertThat(diagnostic.variables()).containsExactly("wait");
          assertThat(diagnostic.toString()).contains("'wait' were multiplied by 0.");
        });

    // The true weights do not normalize, since a and b could both be 1.
    NetworkEstimate estimate = new Learner().estimate(draws.dataset(), FitSettings.DEFAULT);
    assertThat(Normalizability.of(estimate.conditionals()).answer()).isEqualTo(Verdict.Answer.NO);
    assertThat(fit.edges()).isEqualTo(estimate.edges());
    assertThat(Draws.edge(fit, "a", "wait").weight()).isCloseTo(0.8, within(0.07));
    assertThat(Draws.edge(fit, "b", "wait").weight()).isCloseTo(0.8, within(0.07));
  }

  @Test
  void aNodeThatDoesNotConvergeIsNamed() {
    Draws draws = new Draws(50, 1).noise("x", "gaussian", 2);
    Estimator failing =
        new Estimator() {
          @Override
          public String name() {
            return "failing";
          }

          @Override
          public PathSolver prepare(Design design) {
            return paths ->
                paths.forEach(path ->
                    path.accept(
                        new NodeFit(path.node(), new int[0], new double[1], 0, path.node() == 0)));
          }
        };
    Fit fit =
        new Learner(failing, Engine.sequential())
            .fit(draws.dataset(), FitSettings.DEFAULT.withSelection(new Selection.Fixed(1, 1)));
    assertThat(fit.diagnostics().getFirst().toString())
        .contains("did not converge", "'x1'")
        .doesNotContain("'x0'");
  }

  private static double[] eta(Model model, Dataset data, int node, int row) {
    double[] eta = model.intercepts().get(node).clone();
    for (Term term : model.terms()) {
      for (int own = 0; own < 2; own++) {
        Member other = term.members().get(1 - own);
        int index = model.graph().indexOf(other.variable());
        if (model.graph().indexOf(term.members().get(own).variable()) == node) {
          double statistic =
              model
                  .graph()
                  .variable(index)
                  .family()
                  .statistic(data.values().get(index)[row], other.component());
          eta[term.members().get(own).component()] += term.weight() * statistic;
        }
      }
    }
    return eta;
  }
}
