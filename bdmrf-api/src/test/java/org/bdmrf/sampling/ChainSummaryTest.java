package org.bdmrf.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChainSummaryTest {
  private final Random random = new Random(1);

  @Test
  void matchesTheClosedFormOfAnAutoregression() {
    double[][] draws = new double[4][20_000];
    for (double[] chain : draws) {
      for (int i = 1; i < chain.length; i++) {
        chain[i] = 0.8 * chain[i - 1] + 0.6 * random.nextGaussian();
      }
    }
    ChainSummary summary = ChainSummary.of(draws);
    assertThat(summary.effectiveSize()).isCloseTo(80_000 / 9.0, withinPercentage(12));
    assertThat(summary.standardError()).isCloseTo(Math.sqrt(9 / 80_000.0), withinPercentage(8));
    assertThat(summary.rHat()).isBetween(0.999, 1.005);
  }

  @Test
  void batchesOfAnIndicatorAgreeWithItsDraws() {
    double[][] draws = new double[4][6400];
    double[][] proportions = new double[4][64];
    for (int chain = 0; chain < 4; chain++) {
      for (int i = 1; i < 6400; i++) {
        draws[chain][i] = random.nextInt(5) == 0 ? random.nextInt(2) : draws[chain][i - 1];
        proportions[chain][i / 100] += draws[chain][i] / 100;
      }
    }
    ChainSummary full = ChainSummary.of(draws);
    ChainSummary batched = ChainSummary.ofProportions(proportions, 100);
    assertThat(batched.mean()).isCloseTo(full.mean(), withinPercentage(1e-8));
    assertThat(batched.rHat()).isCloseTo(full.rHat(), withinPercentage(1e-8));
    assertThat(batched.standardError()).isCloseTo(full.standardError(), withinPercentage(25));
  }

  @Test
  void noticesDriftInASingleChain() {
    double[] drifting = new double[100];
    Arrays.setAll(drifting, i -> i);
    assertThat(ChainSummary.of(new double[][] {drifting}).rHat()).isGreaterThan(2);
  }

  @Test
  void tellsAConstantFromChainsStuckApart() {
    double[] tenth = {0.1, 0.1, 0.1, 0.1, 0.1, 0.1};
    assertThat(ChainSummary.of(new double[][] {tenth, tenth}))
        .isEqualTo(new ChainSummary(0.1, 0, 1, 12));
    assertThat(ChainSummary.of(new double[][] {tenth, new double[6]}).rHat()).isInfinite();
  }
}
