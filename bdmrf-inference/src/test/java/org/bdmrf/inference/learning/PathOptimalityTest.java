package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Signs;
import org.bdmrf.family.Tails;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.selection.EdgeRule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks a path against equation 32's optimality conditions, recomputed in double precision. */
class PathOptimalityTest {
  private static final double LAMBDA = 0.02;
  private static final double MU = 0.04;
  private static final PathSettings PATH = new PathSettings(0.3, LAMBDA, 12, MU / LAMBDA, null);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gaussian",
        "bernoulli",
        "ising",
        "categorical",
        "poisson",
        "truncated-poisson",
        "sublinear-poisson",
        "exponential",
        "gamma",
        "negative-binomial"
      })
  void everyFamilyMeetsTheConditionsUnderRowWeights(String family) {
    Draws draws = table(family, 1100);
    double[] weights = draws.random.doubles(draws.rows, 0.2, 2).toArray();
    Dataset data = draws.dataset().withWeights(RowWeights.importance(weights));
    RawPath path = new Learner().path(data, PATH);
    assertThat(path.diagnostics()).isEmpty();
    assertThat(path.steps().get(11).edges()).isGreaterThan(2);
    for (int node = 0; node < data.graph().size(); node++) {
      new Conditions(data, path, node).check();
    }
  }

  @Test
  void wideTablesMeetTheConditions() {
    Dataset data = table("bernoulli", 40).noise("g", "gaussian", 170).dataset();
    RawPath path = new Learner().path(data, PATH);
    for (int node = 0; node < data.graph().size(); node += 7) {
      new Conditions(data, path, node).check();
    }
  }

  /** Here coordinate descent is slow, and a BFGS-updated Hessian can become indefinite. */
  @ParameterizedTest
  @CsvSource({"bernoulli, 3", "truncated-poisson, 3", "bernoulli, 37", "truncated-poisson, 39"})
  void nearlyCollinearColumnsMeetTheConditions(String family, long seed) {
    Draws draws = new Draws(400, seed);
    double[] cause = draws.random.doubles(draws.rows, -2, 2).toArray();
    for (int i = 0; i < 30; i++) {
      draws.add("g" + i, "gaussian", row -> cause[row] + 0.05 * draws.random.nextGaussian());
      draws.draw("y" + i, family, row -> 2 * cause[row]);
    }
    Dataset data = draws.dataset();
    RawPath path = new Learner().path(data, PATH);
    assertThat(path.diagnostics()).isEmpty();
    for (int node = 0; node < data.graph().size(); node++) {
      new Conditions(data, path, node).check();
    }
  }

  @Test
  void theObjectiveWithoutEdgesIsHalfTheNullDeviance() {
    Draws draws =
        new Draws(8, 1)
            .add("b", "bernoulli", row -> row < 2 ? 1 : 0)
            .add("c", "poisson", row -> row % 2 * 4);
    draws.add("g", "gaussian", row -> 1e6 + row);
    double bernoulli = -0.25 * Math.log(0.25) - 0.75 * Math.log(0.75);
    double poisson = 0.5 * 4 * Math.log(2);
    RawPath.Step step =
        new Learner().path(draws.dataset(), PathSettings.of(9, 9, 1)).steps().get(0);
    assertThat(step.objective()).isCloseTo((bernoulli + poisson + 0.5) / 3, within(1e-7));
  }

  @Test
  void theDefaultPathStartsWhereTheFirstEdgeIsAboutToEnter() {
    Dataset data = table("poisson", 300).dataset();
    FitSettings either = FitSettings.DEFAULT.withRule(EdgeRule.OR);
    List<RawPath.Step> steps = new Learner().path(data, PathSettings.DEFAULT, either).steps();
    assertThat(steps.get(0).edges()).isZero();
    assertThat(steps.get(1).edges()).isPositive();
  }

  /** With more columns than rows, predictors leave as well as enter. */
  @ParameterizedTest
  @EnumSource(EdgeRule.class)
  void eachStepCountsTheEdgesOfItsCoefficients(EdgeRule rule) {
    Draws draws = new Draws(20, 5).block("parents").noise("p", "gaussian", 6);
    Dataset data = draws.block("children").noise("c", "gaussian", 24).dataset();
    for (int at = 1; at <= 6; at++) {
      PathSettings settings = new PathSettings(0.5, 0.005, 6, 1, at);
      RawPath path = new Learner().path(data, settings, FitSettings.DEFAULT.withRule(rule));
      Map<Set<String>, Integer> ends = new HashMap<>();
      for (RawPath.Coefficient found : path.coefficients()) {
        if (!found.term().equals("(intercept)")) {
          boolean directed = found.node().charAt(0) != found.term().charAt(0);
          ends.merge(Set.of(found.node(), found.term()), directed ? 2 : 1, Integer::sum);
        }
      }
      ends.values().removeIf(count -> rule == EdgeRule.AND && count < 2);
      assertThat(ends).isNotEmpty().hasSize(path.steps().get(at - 1).edges());
    }
  }

  private static Draws table(String family, int rows) {
    Draws draws =
        new Draws(rows, 7).block("parents").noise("b", "bernoulli", 3).noise("k", "categorical", 1);
    double base = Draws.family(family).tails().highestEta() == 0 ? -1.6 : 0.1;
    draws.block("children").draw("y0", family, row -> base + 0.6 * draws.at("b0", row));
    draws.draw(
        "y1", family, row -> base - 0.2 * draws.at("y0", row) + 0.3 * (draws.at("k0", row) % 2));
    draws.draw(
        "y2",
        family,
        row -> base + 0.5 * Math.tanh(draws.at("y1", row)) - 0.4 * draws.at("b1", row));
    return draws.draw("y3", "bernoulli", row -> 0.4 * draws.at("y2", row) - 0.3);
  }

  /** One node's scores against its coefficients. */
  private static final class Conditions {
    private final Dataset data;
    private final int node;
    private final Map<String, Double> coefficients = new HashMap<>();
    private final double[] normalizedWeights;
    private final double[][] residuals;

    Conditions(Dataset data, RawPath path, int node) {
      this.data = data;
      this.node = node;
      path.coefficients().forEach(c -> coefficients.put(c.node() + "~" + c.term(), c.value()));
      double total = Arrays.stream(data.weights().values()).sum();
      normalizedWeights =
          Arrays.stream(data.weights().values()).map(weight -> weight / total).toArray();
      Family family =
          family(node) instanceof QuadraticFamily ? Draws.family("gaussian") : family(node);
      Moments moments = new Moments(family.dimension(), data.rows());
      for (int k = 0; k < family.dimension(); k++) {
        System.arraycopy(eta(k), 0, moments.eta(k), 0, data.rows());
      }
      family.evaluate(moments);
      residuals = new double[family.dimension()][];
      for (int k = 0; k < residuals.length; k++) {
        double[] observed =
            family instanceof QuadraticFamily ? standardize(node, 0) : statistic(node, k);
        double[] fitted = moments.mean(k);
        residuals[k] =
            IntStream.range(0, data.rows()).mapToDouble(i -> observed[i] - fitted[i]).toArray();
      }
    }

    void check() {
      for (double[] residual : residuals) {
        assertThat(mean(residual)).isCloseTo(0, within(5e-5));
      }
      BlockGraph graph = data.graph();
      for (int other = 0; other < graph.size(); other++) {
        boolean directed = graph.isParent(other, node);
        if (other == node || (!directed && graph.blockOf(other) != graph.blockOf(node))) {
          assertThat(coefficient(0, other, 0)).isZero();
        } else if (family(node).dimension() * family(other).dimension() > 1) {
          checkGroup(other, directed ? MU : LAMBDA);
        } else {
          Tails own = family(node).tails();
          Tails theirs = family(other).tails();
          checkScalar(
              other,
              directed ? MU : LAMBDA,
              directed ? Signs.directed(theirs, own) : Signs.undirected(theirs, own));
        }
      }
    }

    private void checkScalar(int other, double penalty, Signs signs) {
      double score = product(standardize(other, 0), residuals[0]);
      double coefficient = coefficient(0, other, 0);
      assertThat(signs.allows(coefficient)).isTrue();
      if (coefficient != 0) {
        assertThat(score).isCloseTo(Math.copySign(penalty, coefficient), within(5e-5));
      } else if (signs.allows(score)) {
        assertThat(Math.abs(score)).isLessThan(penalty + 5e-5);
      }
    }

    /** In whitened terms a group's scores have the norm of Pearson's residuals of a cross-table. */
    private void checkGroup(int other, double penalty) {
      double squares = 0;
      double variance = 0;
      boolean active = false;
      for (int k = 0; k < residuals.length; k++) {
        double[] own = statistic(node, k);
        variance +=
            family(node) instanceof QuadraticFamily ? 1 : product(own, own) - mean(own) * mean(own);
        for (int l = 0; l < family(other).dimension(); l++) {
          double[] column =
              family(other).dimension() == 1 ? standardize(other, 0) : statistic(other, l);
          double score = product(column, residuals[k]);
          squares +=
              score
                  * score
                  / product(column, column)
                  / (residuals.length == 1 ? variance : mean(own));
          active |= coefficient(k, other, l) != 0;
        }
      }
      int width = Math.max(1, residuals.length - 1);
      double spread = Math.sqrt(residuals.length == 1 ? variance : variance / (2 * width));
      double pull =
          spread * Math.sqrt(squares / width / Math.max(1, family(other).dimension() - 1));
      assertThat(pull).isBetween(active ? penalty - 1e-4 : 0, penalty + 1e-4);
    }

    private double[] eta(int k) {
      double[] eta = new double[data.rows()];
      Arrays.fill(eta, coefficients.get(label(node, k) + "~(intercept)"));
      for (int other = 0; other < data.graph().size(); other++) {
        for (int l = 0; l < family(other).dimension(); l++) {
          double coefficient = coefficient(k, other, l);
          if (coefficient != 0) {
            double[] column = standardize(other, l);
            Arrays.setAll(eta, i -> eta[i] + coefficient * column[i]);
          }
        }
      }
      return eta;
    }

    private double coefficient(int k, int other, int l) {
      return coefficients.getOrDefault(label(node, k) + "~" + label(other, l), 0.0);
    }

    private String label(int variable, int k) {
      String name = data.graph().variable(variable).name();
      return family(variable).dimension() == 1
          ? name
          : name + "=" + family(variable).levels().get(k);
    }

    private Family family(int variable) {
      return data.graph().variable(variable).family();
    }

    private double[] statistic(int variable, int k) {
      return Arrays.stream(data.values().get(variable))
          .map(x -> family(variable).statistic(x, k))
          .toArray();
    }

    private double[] standardize(int variable, int k) {
      double[] raw = statistic(variable, k);
      double mean = mean(raw);
      double deviation = Math.sqrt(product(raw, raw) - mean * mean);
      return Arrays.stream(raw).map(x -> (x - mean) / deviation).toArray();
    }

    private double mean(double[] x) {
      return IntStream.range(0, x.length).mapToDouble(i -> normalizedWeights[i] * x[i]).sum();
    }

    private double product(double[] x, double[] y) {
      return IntStream.range(0, x.length)
          .mapToDouble(i -> normalizedWeights[i] * x[i] * y[i])
          .sum();
    }
  }
}
