package org.bdmrf.inference.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WestfallYoungCorrectionTest {
  @Test
  void matchesACountByHand() {
    double[] observed = {2, 5};
    WestfallYoungCorrection tests = new WestfallYoungCorrection(observed, observed);
    tests.add(new double[] {1, 4}, 0); // Beats only the smaller, whose family it has left.
    tests.add(new double[] {0, 0}, 3); // An unlisted test beats the smaller.
    tests.add(new double[] {2, 0}, 0); // A tie counts.
    tests.add(new double[] {6, 0}, 0);

    assertThat(tests.getResults())
        .containsExactly(
            new PermutationTestResult(2, 3 / 5.0, 4 / 5.0),
            new PermutationTestResult(5, 1 / 5.0, 2 / 5.0));
  }

  @Test
  void testsTheSmallerOfTheReportedAndTheApproximatedStatistic() {
    WestfallYoungCorrection tests =
        new WestfallYoungCorrection(new double[] {5, 2, 5}, new double[] {2, 5, 4});

    tests.add(new double[] {3, 3, 3}, 0);

    assertThat(tests.getResults())
        .containsExactly(
            new PermutationTestResult(5, 1, 1),
            new PermutationTestResult(2, 1, 1),
            new PermutationTestResult(5, 0.5, 0.5));
  }
}
