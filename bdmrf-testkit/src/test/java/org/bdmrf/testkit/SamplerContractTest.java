package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.Sampler;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplerContractTest {
  enum Defect {
    NONE,
    SIMULTANEOUS_UPDATES,
    STUCK,
    SHARED_GENERATOR,
    FIXED_START
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,''",
    "SIMULTANEOUS_UPDATES,averagesMatchExactExpectations",
    "STUCK,averagesMatchExactExpectations",
    "SHARED_GENERATOR,aChainDependsOnItsGeneratorAlone",
    "FIXED_START,chainsStartAtDispersedPoints"
  })
  void eachDefectFailsOnlyItsOwnCheck(Defect defect, String check) {
    Sampler<Double> sampler = new TwoCoins(defect, new SplittableRandom(1));
    SamplerContract<Double> contract =
        new SamplerContract<>() {
          @Override
          protected Sampler<Double> sampler() {
            return sampler;
          }

          @Override
          protected List<KnownTarget<Double>> targets() {
            var exact =
                ExactExpectations.expectations(new int[] {2, 2}, x -> x[0] == x[1] ? 0.6 : 0.4);
            return List.of(new KnownTarget<>("two coins", () -> 0.6, 2, exact));
          }
        };

    assertThat(String.join(" ", Contracts.failures(contract))).isEqualTo(check);
  }

  /** Gibbs sampling of two coins that agree with a given chance, with one fault. */
  record TwoCoins(Defect defect, RandomGenerator shared) implements Sampler<Double> {
    @Override
    public String name() {
      return "two-coins";
    }

    @Override
    public Class<Double> target() {
      return Double.class;
    }

    @Override
    public Chain start(Double agreement, RandomGenerator random) {
      int[] coins = random.ints(2, 0, defect == Defect.FIXED_START ? 1 : 2).toArray();
      RandomGenerator source = defect == Defect.SHARED_GENERATOR ? shared : random;
      return new Chain() {
        @Override
        public void sweep() {
          int[] seen = defect == Defect.SIMULTANEOUS_UPDATES ? coins.clone() : coins;
          for (int coin = 0; coin < 2 && defect != Defect.STUCK; coin++) {
            coins[coin] = source.nextDouble() < agreement ? seen[1 - coin] : 1 - seen[1 - coin];
          }
        }

        @Override
        public double value(int variable) {
          return coins[variable];
        }
      };
    }
  }
}
