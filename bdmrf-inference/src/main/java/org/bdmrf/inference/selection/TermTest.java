package org.bdmrf.inference.selection;

import java.util.Comparator;
import org.bdmrf.family.Signs;
import org.bdmrf.numerics.ChiSquare;

/**
 * The evidence for one term, from the regressions that it enters.
 *
 * @param zScore the normal deviate of about the same p-value, which still ranks tiny p-values
 */
public record TermTest<T>(T term, double zScore, double pValue) {
  /**
   * A χ² test, which is one-sided where only one sign is allowed.
   *
   * @param root the root of the statistic, averaged over the regressions; signed at one degree of
   *     freedom
   */
  public static <T> TermTest<T> of(
      T term, double root, int degreesOfFreedom, double varianceInflation, Signs signs) {
    double scaled = root / Math.sqrt(varianceInflation);
    if (!signs.allows(scaled)) {
      return new TermTest<>(term, 0, 1);
    }
    double tail = ChiSquare.computeTailProbability(scaled, degreesOfFreedom);
    return new TermTest<>(
        term, ChiSquare.toZScore(scaled, degreesOfFreedom), signs == Signs.ANY ? tail : tail / 2);
  }

  public static <T> Comparator<TermTest<T>> strongestFirst() {
    return (a, b) ->
        a.pValue != b.pValue
            ? Double.compare(a.pValue, b.pValue)
            : Double.compare(b.zScore, a.zScore);
  }
}
