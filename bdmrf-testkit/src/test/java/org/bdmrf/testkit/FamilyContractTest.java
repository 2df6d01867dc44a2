package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FamilyContractTest {
  enum Defect {
    NONE,
    BASE_MEASURE("probabilitiesSumToOne"),
    VARIANCE("momentsMatchSums", "covarianceMatchesSums", "momentsAreDerivativesOfTheLogPartition"),
    LAST_ROW_SKIPPED("batchesMatchSingleRows"),
    BIASED_DRAWS("drawsFollowTheDistribution"),
    OWN_GENERATOR("drawsFollowTheDistribution"),
    WRONG_BOUND("tailsAreAsDeclared"),
    FINITE_BEYOND_LIMIT("tailsAreAsDeclared"),
    INVERSION("naturalParameterInvertsTheMean"),
    UNLISTED_OPTION("survivesSavingAndSerialization");

    private final String caughtBy;

    Defect(String... caughtBy) {
      this.caughtBy = String.join(" ", caughtBy);
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachDefectFailsOnlyItsOwnChecks(Defect defect) {
    FamilyContract contract =
        new FamilyContract() {
          @Override
          protected FamilyProvider provider() {
            return new Waiting(defect);
          }
        };

    assertThat(String.join(" ", Contracts.failures(contract).stream().sorted().toList()))
        .isEqualTo(
            Stream.of(defect.caughtBy.split(" ", -1)).sorted().collect(Collectors.joining(" ")));
  }

  /** The exponential distribution, with one fault. */
  record Waiting(Defect defect) implements ScalarFamily, FamilyProvider {
    private static final RandomGenerator SHARED = new SplittableRandom(1);

    @Override
    public String name() {
      return "waiting";
    }

    @Override
    public Family create(FamilyOptions options) {
      return this;
    }

    @Override
    public FamilyOptions options() {
      return defect == Defect.UNLISTED_OPTION
          ? FamilyOptions.NONE.with("a", 1)
          : FamilyOptions.NONE;
    }

    @Override
    public Support support() {
      return new Support.Interval(0, Double.POSITIVE_INFINITY, true);
    }

    @Override
    public double logBaseMeasure(double value) {
      return defect == Defect.BASE_MEASURE ? 0.001 : 0;
    }

    @Override
    public Tails tails() {
      return new Tails(new Tail.Bounded(defect == Defect.WRONG_BOUND ? 1 : 0), new Tail.Linear(0));
    }

    @Override
    public double logPartition(double eta) {
      return eta < 0 || defect == Defect.FINITE_BEYOND_LIMIT
          ? -Math.log(Math.abs(eta))
          : Double.POSITIVE_INFINITY;
    }

    @Override
    public double mean(double eta) {
      return -1 / eta;
    }

    @Override
    public double variance(double eta) {
      return (defect == Defect.VARIANCE ? 1.01 : 1) / (eta * eta);
    }

    @Override
    public void evaluate(Moments batch) {
      ScalarFamily.super.evaluate(batch);
      if (defect == Defect.LAST_ROW_SKIPPED && batch.rows() > 8) {
        batch.mean(0)[batch.rows() - 1] = 0;
      }
    }

    @Override
    public double[] naturalParameter(double[] mean) {
      return new double[] {defect == Defect.INVERSION ? -mean[0] : -1 / mean[0]};
    }

    @Override
    public double sample(double eta, RandomGenerator random) {
      double draw = (defect == Defect.OWN_GENERATOR ? SHARED : random).nextExponential() / -eta;
      return defect == Defect.BIASED_DRAWS ? 1.06 * draw : draw;
    }
  }
}
