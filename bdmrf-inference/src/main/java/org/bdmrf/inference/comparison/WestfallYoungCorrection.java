package org.bdmrf.inference.comparison;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Westfall and Young's step-down correction: a statistic is set against each permutation's largest
 * among those that were observed to be no larger. Unlike Holm's, it can reject with few
 * permutations however many the tests.
 */
final class WestfallYoungCorrection {
  /** Sums that differ only by their order of addition must tie. */
  private static final double TIE_TOLERANCE = 1e-9;

  private final double[] reported;
  private final double[] observed;
  private final int[] ascending;
  private final int[] exceedanceCounts;
  private final int[] maxExceedanceCounts;
  private int permutationCount;

  /**
   * Tests the smaller of two values of each statistic.
   *
   * @param reported those of the groups' own fits
   * @param approximated those of the real groups under the estimator that the permutations use
   */
  WestfallYoungCorrection(double[] reported, double[] approximated) {
    this.reported = reported;
    observed = new double[reported.length];
    Arrays.setAll(observed, test -> Math.min(reported[test], approximated[test]));
    ascending =
        IntStream.range(0, observed.length)
            .boxed()
            .sorted(Comparator.comparingDouble(test -> observed[test]))
            .mapToInt(Integer::intValue)
            .toArray();
    exceedanceCounts = new int[observed.length];
    maxExceedanceCounts = new int[observed.length];
  }

  /**
   * Counts one permutation.
   *
   * @param maxUnlisted the largest statistic among the family's other tests, all observed to be
   *     zero
   */
  void add(double[] statistics, double maxUnlisted) {
    double maxStatistic = maxUnlisted;
    for (int test : ascending) {
      maxStatistic = Math.max(maxStatistic, statistics[test]);
      exceedanceCounts[test] += statistics[test] >= observed[test] - TIE_TOLERANCE ? 1 : 0;
      maxExceedanceCounts[test] += maxStatistic >= observed[test] - TIE_TOLERANCE ? 1 : 0;
    }
    permutationCount++;
  }

  /** In the order of the observed statistics as given. */
  List<PermutationTestResult> getResults() {
    PermutationTestResult[] results = new PermutationTestResult[observed.length];
    double adjusted = 0;
    for (int rank = ascending.length - 1; rank >= 0; rank--) {
      int test = ascending[rank];
      adjusted = Math.max(adjusted, computePValue(maxExceedanceCounts[test]));
      results[test] =
          new PermutationTestResult(
              reported[test], computePValue(exceedanceCounts[test]), adjusted);
    }
    return List.of(results);
  }

  private double computePValue(int count) {
    return (1.0 + count) / (1.0 + permutationCount);
  }
}
