package org.bdmrf.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class BoundedCountsTest {
  @Test
  void aBinomialHasItsClosedFormsAtAnySizeAndEta() {
    for (int n : new int[] {1, 2, 1000}) {
      BoundedCounts family =
          new BoundedCounts("binomial", FamilyOptions.NONE, n, x -> (n - x) / (x + 1.0));
      for (double eta : new double[] {-800, -30, -1, 0, 0.4, 30, 800}) {
        double chance = 1 / (1 + Math.exp(-eta));
        double logPartition = n * (Math.max(eta, 0) + Math.log1p(Math.exp(-Math.abs(eta))));
        assertThat(family.logPartition(eta)).isCloseTo(logPartition, within(1e-9));
        assertThat(family.mean(eta)).isCloseTo(n * chance, within(1e-9));
        assertThat(family.variance(eta)).isCloseTo(n * chance * (1 - chance), within(1e-9));
      }
    }
  }
}
