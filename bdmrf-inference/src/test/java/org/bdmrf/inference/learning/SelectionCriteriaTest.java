package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.selection.SelectionCurve;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * EBIC and cross-validated deviance against closed forms. With one predictor or orthogonal ones,
 * the lasso's optimality conditions soft-threshold each correlation by the penalty.
 */
class SelectionCriteriaTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5})
  void gaussianEbicOnOrthogonalPredictors(double gamma) {
    int n = 128;
    double[] correlations = {0.6, 0.3, 0};
    Draws draws = new Draws(n, 1).block("parents");
    IntStream.range(0, 3)
        .forEach(bit -> draws.add("x" + bit, "gaussian", row -> getSign(row, bit)));
    draws
        .block("child")
        .add(
            "y",
            "gaussian",
            row ->
                0.6 * getSign(row, 0) + 0.3 * getSign(row, 1) + Math.sqrt(0.55) * getSign(row, 3));
    assertCurve(
        draws,
        new Selection.Ebic(gamma),
        lambda -> {
          double residualVariance = 1;
          int coefficientCount = 0;
          for (double r : correlations) {
            if (r > lambda) {
              residualVariance -= r * r - lambda * lambda;
              coefficientCount++;
            }
          }
          return n * Math.log(residualVariance)
              + coefficientCount * (Math.log(n) + 2 * gamma * Math.log(3));
        });
  }

  @Test
  void binaryEbicOnATwoByTwoTable() {
    Draws draws = drawBinaryPair(200);
    double[] x = draws.values("x");
    double[] y = draws.values("y");
    assertCurve(
        draws,
        new Selection.Ebic(),
        lambda -> {
          double criterion = 0;
          for (int row = 0; row < x.length; row++) {
            criterion +=
                computeBinaryDeviance(x, y, lambda, x[row], y[row])
                    + computeBinaryDeviance(y, x, lambda, y[row], x[row]);
          }
          return criterion + (softThreshold(x, y, lambda) == 0 ? 0 : 2 * Math.log(x.length));
        });
  }

  /** With one row in each fold, the result does not depend on how rows are assigned to folds. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void leaveOneOutDeviance(boolean binary) {
    int n = 40;
    Draws draws = binary ? drawBinaryPair(n) : new Draws(n, 2).draw("x", "gaussian", _ -> 3);
    if (!binary) {
      draws.add("y", "gaussian", row -> 5 * draws.at("x", row) + 7 * draws.random.nextGaussian());
    }
    assertCurve(
        draws,
        new Selection.CrossValidation(n),
        lambda -> {
          double deviance = 0;
          for (int row = 0; row < n; row++) {
            for (String response : new String[] {"x", "y"}) {
              double[] y = draws.values(response);
              double[] x = draws.values(response.equals("x") ? "y" : "x");
              deviance +=
                  binary
                      ? computeBinaryDeviance(omit(x, row), omit(y, row), lambda, x[row], y[row])
                      : computeGaussianDeviance(omit(x, row), omit(y, row), lambda, x[row], y[row]);
            }
          }
          return deviance;
        });
  }

  private static void assertCurve(Draws draws, Selection selection, DoubleUnaryOperator expected) {
    SelectionCurve curve =
        new Learner()
            .estimate(draws.dataset(), FitSettings.DEFAULT.withSelection(selection))
            .selection()
            .curves()
            .getFirst();
    assertThat(curve.values()).hasSizeGreaterThan(12);
    for (int step = 0; step < curve.values().length; step++) {
      assertThat(curve.scores()[step])
          .as("penalty %s", curve.values()[step])
          .isCloseTo(expected.applyAsDouble(curve.values()[step]), within(0.02));
    }
  }

  /** One row's squared error on the training rows' scale, less that of the empty model. */
  private static double computeGaussianDeviance(
      double[] x, double[] y, double lambda, double testX, double testY) {
    double response = standardize(testY, y);
    return Math.pow(response - softThreshold(x, y, lambda) * standardize(testX, x), 2)
        - response * response;
  }

  /**
   * On a binary predictor, the fitted probabilities are linear with the thresholded correlation.
   */
  private static double computeBinaryDeviance(
      double[] x, double[] y, double lambda, double testX, double testY) {
    double mean = StatUtils.mean(y);
    double fitted =
        mean + softThreshold(x, y, lambda) * standardize(testX, x) * Math.sqrt(mean * (1 - mean));
    return -2 * Math.log(testY == 1 ? fitted / mean : (1 - fitted) / (1 - mean));
  }

  private static double softThreshold(double[] x, double[] y, double lambda) {
    double r = new PearsonsCorrelation().correlation(x, y);
    return Math.signum(r) * Math.max(0, Math.abs(r) - lambda);
  }

  private static double standardize(double value, double[] sample) {
    return (value - StatUtils.mean(sample)) / Math.sqrt(StatUtils.populationVariance(sample));
  }

  private static double[] omit(double[] values, int omitted) {
    return IntStream.range(0, values.length)
        .filter(row -> row != omitted)
        .mapToDouble(row -> values[row])
        .toArray();
  }

  private static Draws drawBinaryPair(int rowCount) {
    Draws draws = new Draws(rowCount, 3).draw("x", "bernoulli", _ -> -0.3);
    return draws.draw("y", "bernoulli", row -> 2 * draws.at("x", row) - 1);
  }

  /** Different bits of the row index give orthogonal columns of ±1. */
  private static double getSign(int row, int bit) {
    return 2 * (row >> bit & 1) - 1;
  }
}
