package org.bdmrf.inference.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.bdmrf.inference.evidence.StrengthPrior.Observation;
import org.junit.jupiter.api.Test;

class StrengthPriorTest {
  /** A tenth of the true z-scores are N(0, 3²), and the others 0. */
  private static List<Observation> drawObservations(int count) {
    Random random = new Random(1);
    return IntStream.range(0, count)
        .mapToObj(
            i -> new Observation(random.nextGaussian() * Math.sqrt(i % 10 == 0 ? 10 : 1), false))
        .toList();
  }

  private static double computeBayesRule(double zScore) {
    double slab = 0.1 * Math.exp(-zScore * zScore / 20) / Math.sqrt(10);
    return 0.9 * zScore * slab / (slab + 0.9 * Math.exp(-zScore * zScore / 2));
  }

  @Test
  void posteriorMeansMatchTheBayesRule() {
    StrengthPrior prior = StrengthPrior.fit(drawObservations(50_000), 0, 0);
    for (double zScore : new double[] {-5, -1, 0, 2, 3, 4, 7}) {
      assertThat(prior.computePosteriorMean(new Observation(zScore, false)))
          .isCloseTo(computeBayesRule(zScore), within(0.2));
    }
  }

  /** Given an edge, θ is N(0.9 z, 0.9), which is then truncated at 0. */
  @Test
  void aKnownSignGivesTheTruncatedMean() {
    StrengthPrior prior = StrengthPrior.fit(drawObservations(50_000), 0, 0);
    NormalDistribution normal = new NormalDistribution();
    for (double zScore : new double[] {2, 3, 7}) {
      double bound = Math.sqrt(0.9) * zScore;
      double expected =
          Math.sqrt(0.9) * (bound + normal.density(bound) / normal.cumulativeProbability(bound));
      assertThat(prior.computeSignedMean(new Observation(-zScore, false), -1))
          .isCloseTo(-expected, within(0.4));
    }
    assertThat(prior.computeSignedMean(new Observation(-1, false), 1)).isPositive();
  }

  @Test
  void censoredPairsCountTowardThePrior() {
    List<Observation> listed =
        drawObservations(50_000).stream().filter(pair -> Math.abs(pair.zScore()) >= 2).toList();
    StrengthPrior prior = StrengthPrior.fit(listed, 50_000 - listed.size(), 2);
    for (double zScore : new double[] {2.5, 3, 4}) {
      assertThat(prior.computePosteriorMean(new Observation(zScore, false)))
          .isCloseTo(computeBayesRule(zScore), within(0.25));
    }
  }

  @Test
  void aFewClearEdgesKeepTheirDifferences() {
    List<Observation> observations =
        DoubleStream.of(0, 0, 1, -1, 6, 6, 6, 6, 6, 9)
            .mapToObj(z -> new Observation(z, true))
            .toList();
    assertThat(StrengthPrior.fit(observations, 0, 0).computePosteriorMean(observations.getLast()))
        .isCloseTo(9, within(0.5));
  }

  @Test
  void aLoneLargeZScoreIsKept() {
    Observation large = new Observation(40, true);
    assertThat(StrengthPrior.fit(List.of(large), 0, 0).computePosteriorMean(large))
        .isCloseTo(40, within(0.2));
  }
}
