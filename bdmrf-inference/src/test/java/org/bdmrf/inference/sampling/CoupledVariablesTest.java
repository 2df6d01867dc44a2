package org.bdmrf.inference.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;
import static org.bdmrf.inference.conditional.Families.truncated;

import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.function.Curve;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.exact.LeafFinder;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.junit.jupiter.api.Test;

/** The strategies for variables on which Gibbs sampling does not mix, each tested alone. */
class CoupledVariablesTest {
  private static final int DRAW_COUNT = 40_000;
  private static final int PAIR_COUNT = 8;
  private static final double INTERCEPT = Math.log(3);
  private static final double HUB_WEIGHT = Math.log(4);
  private static final double SHIFT = 12;

  /** The probabilities of the hubs' states, by a + 2 b. */
  private static final double[] HUB_PROBABILITIES = {0.4, 0.1, 0.2, 0.3};

  @Test
  void leavesAreIntegratedOutUnlessTheyAreLinked() {
    Factorization model = createHubModel(0);
    assertHubMoments(
        model,
        0,
        LeafFinder.marginalizeLeaves(model, listVariables(model), 1e6).orElseThrow()::draw);
    assertThat(LeafFinder.marginalizeLeaves(createHubModel(-0.03), listVariables(model), 1e6))
        .isEmpty();
  }

  @Test
  void movesWithLinkedNeighborsMatchEnumeration() {
    Factorization model = createHubModel(-0.03);
    assertHubMoments(model, -0.03, new CollapsedMetropolisMove(model, listVariables(model))::sweep);
  }

  /** With g integrated out, m has the log density -m² / 2 + 5 tanh m + (m / 2 + tanh m)² / 2. */
  @Test
  void movesOfATiltedVariableMatchQuadrature() {
    Member tilt = new Member("m", Curve.TANH.function());
    Factorization model =
        new Factorization(
            Model.builder()
                .block("all")
                .variable("m", gaussian(1))
                .variable("g", gaussian(1))
                .term(5, tilt)
                .term(0.5, "m", "g")
                .term(1, tilt, new Member("g"))
                .build());
    double total = 0;
    double mean = 0;
    for (double m = -10; m < 10; m += 0.01) {
      double weight =
          Math.exp(-m * m / 2 + 5 * Math.tanh(m) + Math.pow(m / 2 + Math.tanh(m), 2) / 2);
      total += weight;
      mean += weight * m;
    }
    assertThat(estimateMean(model)).isCloseTo(mean / total, within(0.04));
  }

  /** With g integrated out, k has the weight exp(3 k + (0.02 k)² / 2) / k!. */
  @Test
  void movesOfACountWithLargeSupportMatchItsSum() {
    Model model =
        Model.builder()
            .block("all")
            .variable("k", truncated(20_000), 3)
            .variable("g", gaussian(1))
            .term(0.02, "k", "g")
            .build();
    double total = 0;
    double mean = 0;
    double poisson = 1;
    for (int k = 0; k < 200; k++) {
      double weight = poisson * Math.exp(Math.pow(0.02 * k, 2) / 2);
      total += weight;
      mean += weight * k;
      poisson *= Math.exp(3) / (k + 1);
    }
    assertThat(estimateMean(new Factorization(model))).isCloseTo(mean / total, within(0.3));
  }

  /** Gibbs chains stay at the upper bound, though that state's log weight is below -60,000. */
  @Test
  void coupledCountsLeaveTheModeAtTheirUpperBound() {
    Factorization model =
        new Factorization(
            Model.builder()
                .block("all")
                .variable("k", truncated(20_000), 3)
                .variable("l", truncated(20_000), 3)
                .term(4e-4, "k", "l")
                .build());
    ModelState state = new ModelState(model);
    state.set(listVariables(model), new double[] {20_000, 20_000});
    CollapsedMetropolisMove metropolis = new CollapsedMetropolisMove(model, listVariables(model));
    RandomGenerator random = new SplittableRandom(1);
    for (int sweep = 0; sweep < 2000; sweep++) {
      metropolis.sweep(state, random);
    }
    assertThat(state.values(listVariables(model)))
        .containsExactly(new double[] {20, 20}, within(18.0));
  }

  /** Of the first variable. */
  private static double estimateMean(Factorization model) {
    CollapsedMetropolisMove metropolis = new CollapsedMetropolisMove(model, listVariables(model));
    ModelState state = new ModelState(model);
    RandomGenerator random = new SplittableRandom(1);
    double drawn = 0;
    for (int draw = 0; draw < DRAW_COUNT; draw++) {
      metropolis.sweep(state, random);
      drawn += state.value(0) / DRAW_COUNT;
    }
    return drawn;
  }

  private static void assertHubMoments(
      Factorization model, double link, BiConsumer<ModelState, RandomGenerator> move) {
    ModelState state = new ModelState(model);
    RandomGenerator random = new SplittableRandom(1);
    double[] frequencies = new double[HUB_PROBABILITIES.length];
    double product = 0;
    for (int draw = 0; draw < DRAW_COUNT; draw++) {
      move.accept(state, random);
      frequencies[(int) (state.value(0) + 2 * state.value(1))] += 1.0 / DRAW_COUNT;
      product += state.value(3) * state.value(4) / DRAW_COUNT;
    }
    double expected = 0;
    for (int hubs = 0; hubs < HUB_PROBABILITIES.length; hubs++) {
      expected +=
          HUB_PROBABILITIES[hubs] * sumPairWeights(hubs, link, 1) / sumPairWeights(hubs, link, 0);
    }
    assertThat(frequencies).containsExactly(HUB_PROBABILITIES, within(0.02));
    assertThat(product).isCloseTo(expected, within(0.03 * expected));
  }

  /**
   * Hub a raises g and one count of each pair, and hub b the other. Their weights give
   * HUB_PROBABILITIES.
   */
  private static Factorization createHubModel(double link) {
    double[] energy = new double[HUB_PROBABILITIES.length];
    for (int hubs = 0; hubs < energy.length; hubs++) {
      energy[hubs] =
          Math.log(HUB_PROBABILITIES[hubs])
              - PAIR_COUNT * Math.log(sumPairWeights(hubs, link, 0))
              - hubs % 2 * SHIFT * SHIFT / 2;
    }
    ModelBuilder builder =
        Model.builder()
            .block("all")
            .variable("a", named("bernoulli"), energy[1] - energy[0])
            .variable("b", named("bernoulli"), energy[2] - energy[0])
            .variable("g", gaussian(1))
            .term(energy[3] - energy[2] - energy[1] + energy[0], "a", "b")
            .term(SHIFT, "a", "g");
    for (int i = 0; i < PAIR_COUNT; i++) {
      builder.variable("k" + i, named("poisson"), INTERCEPT).term(HUB_WEIGHT, "a", "k" + i);
      builder.variable("l" + i, named("poisson"), INTERCEPT).term(HUB_WEIGHT, "b", "l" + i);
      builder.term(link, "k" + i, "l" + i);
    }
    return new Factorization(builder.build());
  }

  /** The sum of (k l)^power times the weight of a pair of counts. */
  private static double sumPairWeights(int hubs, double link, int power) {
    double sum = 0;
    double first = 1;
    for (int k = 0; k < 80; k++) {
      double both = first;
      for (int l = 0; l < 80; l++) {
        sum += Math.pow(k * l, power) * both * Math.exp(link * k * l);
        both *= Math.exp(INTERCEPT + (hubs >> 1) * HUB_WEIGHT) / (l + 1);
      }
      first *= Math.exp(INTERCEPT + hubs % 2 * HUB_WEIGHT) / (k + 1);
    }
    return sum;
  }

  private static int[] listVariables(Factorization model) {
    return IntStream.range(0, model.size()).toArray();
  }
}
