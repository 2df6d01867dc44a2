package org.bdmrf.inference.selection;

import java.util.List;
import org.bdmrf.selection.Pair;

/**
 * The tests of the pairs with most evidence, each given the neighbors of its ends.
 *
 * @param tests in the order of the selection, strongest first
 * @param minZScore every pair that reaches it is listed; 0 if all are
 * @param candidateCount the number of pairs that the data decide on, listed or not
 */
public record PairTests(List<PairTest> tests, double minZScore, long candidateCount) {
  /**
   * One pair's test.
   *
   * @param root of the robust χ² statistic; signed at one degree of freedom
   * @param standardError what a root of 1 is on the scale √-ln(1 - ρ²) of a partial correlation ρ
   * @param selectionPValue at least the p-value: it takes the statistics of the two ends to be
   *     identical
   */
  public record PairTest(
      Pair pair, double root, double standardError, double pValue, double selectionPValue) {}
}
