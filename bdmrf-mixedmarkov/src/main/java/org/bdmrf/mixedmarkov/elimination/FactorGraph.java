package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Tables of log weights on numbered variables. No scope holds a variable with one state, and the
 * last variable of a scope changes fastest. Arrays are shared and never changed.
 */
public record FactorGraph(int[] sizes, int[][] scopes, double[][] logTables) {
  /** In a partial configuration, a variable that has no state. */
  public static final int FREE = -1;

  /** The log weight of a configuration. */
  public double logWeight(int[] states) {
    double sum = 0;
    for (int table = 0; table < scopes.length; table++) {
      sum += logTables[table][StateIterator.computeCellIndex(scopes[table], sizes, states)];
    }
    return sum;
  }

  public double countCells() {
    return StateIterator.countCells(scopes, sizes);
  }

  /** For each variable, the indexes of the scopes that contain it. */
  public static int[][] invertScopes(int[][] scopes, int variableCount) {
    int[] counts = new int[variableCount];
    for (int[] scope : scopes) {
      for (int variable : scope) {
        counts[variable]++;
      }
    }
    int[][] inverse = new int[variableCount][];
    Arrays.setAll(inverse, variable -> new int[counts[variable]]);
    for (int index = scopes.length - 1; index >= 0; index--) {
      for (int variable : scopes[index]) {
        inverse[variable][--counts[variable]] = index;
      }
    }
    return inverse;
  }

  /** The restriction to a partial configuration. */
  public Restriction condition(int[] states) {
    int[][] domains = new int[sizes.length][];
    Arrays.setAll(
        domains,
        variable ->
            states[variable] == FREE
                ? IntStream.range(0, sizes[variable]).toArray()
                : new int[] {states[variable]});
    return new Restriction(this, domains);
  }
}
