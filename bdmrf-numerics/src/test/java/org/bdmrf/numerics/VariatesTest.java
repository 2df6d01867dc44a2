package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariatesTest {
  private static final int DRAW_COUNT = 60_000;

  private final RandomGenerator random = new SplittableRandom(1);

  private static void assertMoments(DoubleSupplier variate, double mean, double variance) {
    double[] scores =
        DoubleStream.generate(variate)
            .limit(DRAW_COUNT)
            .map(x -> (x - mean) / Math.sqrt(variance))
            .toArray();
    assertThat(Arrays.stream(scores).sum() / Math.sqrt(DRAW_COUNT)).isCloseTo(0, within(4.0));
    assertThat(Arrays.stream(scores).map(z -> z * z).sum() / DRAW_COUNT).isCloseTo(1, within(0.06));
  }

  /** The parameters reach every branch of each algorithm. */
  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1, 9, 10, 400, 1e11})
  void momentsMatchClosedForms(double parameter) {
    assertMoments(() -> Variates.drawPoisson(parameter, random), parameter, parameter);
    assertMoments(() -> Variates.drawGamma(parameter, random), parameter, parameter);
    double trials = Math.ceil(parameter);
    assertMoments(() -> Variates.drawBinomial(trials, 0.7, random), 0.7 * trials, 0.21 * trials);
  }

  @Test
  void logWeightsDrawInProportion() {
    assertMoments(
        () -> LogWeights.draw(new double[] {5, 5 + Math.log(3)}, 2, random), 0.75, 0.1875);
  }

  @Test
  @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aGammaOfInfiniteShapeIsInfinite() {
    assertThat(Variates.drawGamma(Double.POSITIVE_INFINITY, random)).isInfinite();
  }

  @Test
  void permutationsAreUniform() {
    Map<String, Integer> counts = new HashMap<>();
    for (int i = 0; i < DRAW_COUNT; i++) {
      counts.merge(Arrays.toString(Variates.drawPermutation(3, random)), 1, Integer::sum);
    }
    assertThat(counts.values())
        .hasSize(6)
        .allSatisfy(count -> assertThat(count).isCloseTo(DRAW_COUNT / 6, within(400)));
  }

  @Test
  void aSystematicSampleRepeatsEachIndexByItsWeight() {
    assertThat(Variates.sampleSystematically(new double[] {0.5, 0, 0.125, 0.375}, 8))
        .containsExactly(0, 0, 0, 0, 2, 3, 3, 3);
  }
}
