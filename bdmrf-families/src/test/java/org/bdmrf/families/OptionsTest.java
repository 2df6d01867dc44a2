package org.bdmrf.families;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.families.BuiltIns.estimate;
import static org.bdmrf.families.BuiltIns.labels;
import static org.bdmrf.families.BuiltIns.numbers;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @ParameterizedTest
  @CsvSource({
    "gaussian,variance=0,variance",
    "gaussian,variance=big,variance",
    "bernoulli,levels=a|b|c,levels",
    "ising,levels=a|a,levels",
    "categorical,'',levels",
    "categorical,levels=2.5,levels",
    "gamma,'',shape",
    "negative-binomial,size=-1,size",
    "truncated-poisson,max=2.5,max",
    "truncated-poisson,max=1e12,max",
    "sublinear-poisson,knee=8 cap=2,knee",
    "sublinear-poisson,knee=8,cap",
    "ordinal,values=2|1,values",
    "ordinal,values=1|2 weights=1|0,weights",
    "ordinal,values=1|2 scores=1|2|3,scores"
  })
  void anInvalidOptionIsRejectedByName(String name, String options, String culprit) {
    assertThatThrownBy(() -> BuiltIns.create(name, options))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(name, "'" + culprit + "'");
  }

  @Test
  void levelsAreNamedByNumbersOrCounted() {
    assertThat(BuiltIns.create("bernoulli", "levels=1|2.5").levels()).containsExactly("1", "2.5");
    assertThat(BuiltIns.create("ising", "").levels()).containsExactly("-1", "1");
    assertThat(BuiltIns.create("categorical", "levels=3").levels()).containsExactly("1", "2", "3");
    assertThatThrownBy(() -> estimate("categorical", "levels=3", labels("a", "b")))
        .hasMessageContaining("'x' has 2 levels");
  }

  @Test
  void theLargerOrLaterLabelIsOne() {
    assertThat(estimate("bernoulli", "", numbers(10, 2)).levels()).containsExactly("2", "10");
    assertThat(estimate("ising", "", labels("yes", "no")).levels()).containsExactly("no", "yes");
    assertThat(estimate("bernoulli", "", labels("No")).levels()).containsExactly("No", "yes");
    assertThatThrownBy(() -> estimate("bernoulli", "", numbers(0, 1, 9)))
        .hasMessageContaining("'x' has 3 different values");
  }

  /** A binomial of 40 tosses has half a Poisson's variance. */
  @Test
  void aSublinearPoissonMatchesCountsThatVaryLessThanAPoisson() {
    Random random = new Random(1);
    double[] heads = random.longs(5000).mapToDouble(bits -> Long.bitCount(bits >>> 24)).toArray();
    Family family = estimate("sublinear-poisson", "", numbers(heads));
    double mean =
        Arrays.stream(heads).map(count -> family.statistic(count, 0)).average().orElseThrow();
    double[] eta = family.naturalParameter(new double[] {mean});
    double[] drawn = DoubleStream.generate(() -> family.sample(eta, random)).limit(5000).toArray();

    assertThat(Arrays.stream(drawn).average().orElseThrow()).isCloseTo(20, within(0.2));
    assertThat(Arrays.stream(drawn).map(x -> (x - 20) * (x - 20)).average().orElseThrow())
        .isCloseTo(10, within(1.0));
  }

  @Test
  void aGivenVarianceMustSuitTheColumn() {
    assertThatThrownBy(() -> estimate("gaussian", "variance=1e-300", numbers(1, 2, 4)))
        .hasMessageContaining("option 'variance'");
  }

  @Test
  void everyFamilyStartsFromAConstantColumn() {
    for (FamilyProvider provider : Plugins.load().getAll(FamilyProvider.class)) {
      // A proportion is at most 1, and a censored time takes two columns.
      Map<String, double[]> limited =
          Map.of("beta", new double[] {0, 0.3, 1}, "survival", new double[0]);
      for (double constant : limited.getOrDefault(provider.name(), new double[] {0, 1, 7})) {
        Column column = numbers(constant, constant, Double.NaN);
        Family family = estimate(provider.name(), "", column);
        double value = new Variable("x", family).encode(column)[0];
        double[] mean = new double[family.dimension()];
        Arrays.setAll(mean, component -> family.statistic(value, component));
        Moments start = Moments.at(family, family.naturalParameter(mean));

        assertThat(start.logPartition()[0]).as(provider.name()).isFinite();
        assertThat(start.mean(0)[0]).as(provider.name()).isCloseTo(mean[0], within(1e-4));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gaussian,variance,2.5,1",
    "gamma,shape,0.6,-2",
    "gamma,shape,9,-1e9",
    "negative-binomial,size,3,-0.2"
  })
  void anOptionIsRecoveredFromDraws(String name, String option, double truth, double eta) {
    ScalarFamily family = (ScalarFamily) BuiltIns.create(name, option + "=" + truth);
    RandomGenerator random = Seeds.stream(1);
    double[] draws =
        DoubleStream.generate(() -> family.sample(eta, random)).limit(20_000).toArray();

    assertThat(estimate(name, "", numbers(draws)).options().number(option))
        .isCloseTo(truth, within(0.05 * truth));
  }

  @Test
  void onlyAGivenVarianceIsFixed() {
    Column column = numbers(1, 2, 4);

    assertThat(((QuadraticFamily) estimate("gaussian", "", column)).isVarianceFixed()).isFalse();
    assertThat(((QuadraticFamily) estimate("gaussian", "variance=2", column)).isVarianceFixed())
        .isTrue();
  }

  @Test
  void countBoundsFollowTheData() {
    Column column = numbers(IntStream.rangeClosed(1, 100).asDoubleStream().toArray());

    assertThat(estimate("truncated-poisson", "", column).options().number("max")).isEqualTo(100);
    assertThat(estimate("sublinear-poisson", "", column).tails().highest()).isEqualTo(95);
    assertThat(estimate("sublinear-poisson", "cap=10", column).options().number("knee"))
        .isEqualTo(5);
  }

  @Test
  void underdispersedCountsGetANearlyPoissonNegativeBinomial() {
    Family family = estimate("negative-binomial", "", numbers(6, 7, 7, 8));

    assertThat(Moments.at(family, family.naturalParameter(new double[] {7})).variance(0)[0])
        .isBetween(7.0, 7.1);
  }
}
