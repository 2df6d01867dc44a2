package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;

class SpecialFunctionsTest {
  /** The 0.975 quantile of the standard normal distribution. */
  private static final double Z_975 = 1.959963984540054;

  @Test
  void normalAndChiSquareMatchClosedForms() {
    assertThat(StandardNormal.quantile(0.975)).isCloseTo(Z_975, within(1e-12));
    assertThat(StandardNormal.probabilityBelow(-Z_975)).isCloseTo(0.025, within(1e-12));
    assertThat(StandardNormal.meanBetween(0, 10, 0.5))
        .isCloseTo(Math.sqrt(2 / Math.PI), within(1e-12));
    assertThat(ChiSquare.computeCriticalZScore(0.05)).isCloseTo(Z_975, within(1e-12));
    assertThat(ChiSquare.computeTailProbability(Z_975, 1)).isCloseTo(0.05, within(1e-12));
    assertThat(ChiSquare.computeTailProbability(3, 2)).isCloseTo(Math.exp(-4.5), within(1e-12));
    // The 0.95 quantile of χ² with 10 degrees of freedom is 18.307.
    assertThat(ChiSquare.toZScore(Math.sqrt(18.307), 10)).isCloseTo(Z_975, within(0.1));
  }

  @Test
  void logFactorialMatchesLogGamma() {
    for (int n = 0; n < 1000; n++) {
      assertThat(LogFactorial.of(n)).isCloseTo(LogGamma.value(n + 1), within(1e-11));
    }
  }

  @Test
  void batchExpAndLogMatchTheJdk() {
    double[] x = IntStream.rangeClosed(10, 240).mapToDouble(i -> i / 10.0).toArray();
    double[] exponentials = new double[x.length];
    BatchMath.exp(-1, x, exponentials);
    for (int i = 0; i < x.length; i++) {
      assertThat(exponentials[i] / Math.exp(-x[i])).isCloseTo(1, within(1e-12));
    }
    double[] expected = Arrays.stream(x).map(Math::log).toArray();
    BatchMath.logFromOneTo(24, x);
    assertThat(x).containsExactly(expected, within(1e-11));
  }

  @Test
  void logWeightsNormalizeWithoutOverflow() {
    double[] logs = {1000, 1000 + Math.log(3), Double.NEGATIVE_INFINITY};
    assertThat(LogWeights.argMax(logs, 3)).isEqualTo(1);
    assertThat(LogWeights.normalize(logs)).isCloseTo(1000 + Math.log(4), within(1e-12));
    assertThat(logs).containsExactly(new double[] {0.25, 0.75, 0}, within(1e-12));
  }
}
