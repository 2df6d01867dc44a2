package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.settings.PathSettings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the lasso with coefficients recorded from glmnet 5.0, by {@code coef(glmnet(x, y,
 * family, lambda = c(0.15, 0.03), standardize = FALSE, thresh = 1e-14))}. The predictors and the
 * Gaussian response were first standardized with the divisor n.
 */
class GlmnetReferenceTest {
  private static final List<String> TERMS = List.of("(intercept)", "x0", "x1", "x2", "x3");

  /** Four predictors, then the Gaussian, the binomial and the Poisson response. */
  private static final List<String[]> ROWS =
      """
      -0.6 1 2.4 -0.5 -2.8 0 5
      0.2 0 0 1.2 1.5 0 0
      -0.8 -0.1 0.7 1.2 -1.5 0 0
      1.6 0.9 0 0.7 1.4 1 4
      0.3 -1.2 -0.7 1.6 0.7 0 0
      -0.8 -0.9 0.2 0.6 -0.2 1 0
      0.5 -0.1 -1.8 -1.3 1.7 1 3
      0.7 0.4 1.5 -0.6 -0.4 1 1
      0.6 1.4 0.2 -1.2 -0.2 1 4
      -0.3 0.6 2.2 -0.5 -2.2 0 5
      1.5 0.7 0.5 -0.6 1.2 1 10
      0.4 0 -0.7 0 0.3 1 1
      -0.6 0.3 0.6 -0.9 -0.5 1 2
      -2.2 -0.8 -0.9 0.2 -3.1 1 0
      1.1 0 -1.3 -0.7 2.3 1 5
      0 -0.7 0.3 1.8 -1.7 0 0
      0 0.4 -0.4 0.7 0 1 1
      0.9 1.3 0 0.9 0.4 1 1
      0.8 0.4 0.1 0.4 0.1 0 1
      0.6 1.2 -0.6 1.7 1 1 2
      0.9 0.9 -0.6 -0.6 -0.6 1 3
      0.8 -0.1 -0.1 -0.5 2 0 1
      0.1 0.4 1.2 1.4 -2.4 0 2
      -2 -2.3 -1.5 -0.7 -1.4 1 0
      0.6 1.8 0.6 -0.2 -0.9 0 6
      -0.1 1.9 0.3 -0.4 -1.1 0 1
      -0.2 -0.5 1.1 -0.3 1.1 0 3
      -1.5 -1.9 -0.3 -0.3 -1.3 0 0
      -0.5 0.3 0.4 0.5 -2.1 0 2
      0.4 0.1 0.3 -0.2 -1.5 1 2
      """
          .lines()
          .map(line -> line.split(" "))
          .toList();

  @ParameterizedTest
  @CsvSource({
    "gaussian, 4, 0.15, 0 0.504073 0 -0.289557 0",
    "gaussian, 4, 0.03, 0 0.77816 -0.255722 -0.317602 -0.060029",
    "bernoulli, 5, 0.15, 0.135978 0 0 -0.318988 0",
    "bernoulli, 5, 0.03, 0.198148 0.239855 0.133759 -1.139398 -0.611322",
    "poisson, 6, 0.15, 0.472155 0.500507 0.243504 0.231227 -0.393986",
    "poisson, 6, 0.03, 0.344616 0.619567 0.287897 0.308685 -0.463674"
  })
  void coefficientsMatchGlmnet(String family, int responseIndex, double lambda, String recorded) {
    Draws draws = new Draws(ROWS.size(), 1).block("predictors");
    for (int i = 0; i < 4; i++) {
      addColumn(draws, "x" + i, "gaussian", i);
    }
    addColumn(draws.block("response"), "y", family, responseIndex);
    RawPath path = new Learner().path(draws.dataset(), PathSettings.of(lambda, lambda, 1));

    double[] actual = new double[TERMS.size()];
    for (RawPath.Coefficient coefficient : path.coefficients()) {
      if (coefficient.node().equals("y")) {
        actual[TERMS.indexOf(coefficient.term())] = coefficient.value();
      }
    }
    double[] expected =
        Arrays.stream(recorded.split(" ")).mapToDouble(Double::parseDouble).toArray();
    assertThat(actual).containsExactly(expected, within(5e-4));
  }

  private static void addColumn(Draws draws, String name, String family, int index) {
    draws.add(name, family, row -> Double.parseDouble(ROWS.get(row)[index]));
  }
}
