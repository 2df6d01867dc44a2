package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.function.PiecewiseLinear;
import org.jspecify.annotations.Nullable;

/**
 * Some functions of one column, each with a column for its results. If all are piecewise linear,
 * they are tabulated at the union of their knots, so that one search serves them all.
 */
final class FunctionTable {
  private final int source;
  private final int[] targets;
  private final List<CovariateFunction> functions;

  /** Maps each knot to its index; null unless the functions are tabulated. */
  private final @Nullable PiecewiseLinear position;

  /** By function, its value at each knot. */
  private final double[][] tables;

  FunctionTable(int source, Map<Integer, CovariateFunction> byTarget) {
    this.source = source;
    targets = byTarget.keySet().stream().mapToInt(Integer::intValue).toArray();
    functions = List.copyOf(byTarget.values());
    boolean isTabulated = functions.stream().allMatch(PiecewiseLinear.class::isInstance);
    double[] knots =
        functions.stream()
            .filter(_ -> isTabulated)
            .flatMapToDouble(function -> Arrays.stream(((PiecewiseLinear) function).getKnots()))
            .map(knot -> knot + 0.0)
            .sorted()
            .distinct()
            .toArray();
    position = isTabulated ? createPosition(knots) : null;
    tables = new double[targets.length][];
    Arrays.setAll(tables, k -> Arrays.stream(knots).map(functions.get(k)::apply).toArray());
  }

  /** The function that maps each of some ascending knots to its index. */
  static PiecewiseLinear createPosition(double[] knots) {
    return PiecewiseLinear.of(knots, knot -> Arrays.binarySearch(knots, knot));
  }

  /** Writes the linear interpolant of a table at fractional indexes; the arrays may be the same. */
  static void interpolate(double[] table, double[] positions, double[] result) {
    int last = table.length - 2;
    for (int i = 0; i < result.length; i++) {
      int lower = Math.min((int) positions[i], last);
      result[i] = table[lower] + (positions[i] - lower) * (table[lower + 1] - table[lower]);
    }
  }

  private static void apply(CovariateFunction function, double[] arguments, double[] results) {
    for (int i = 0; i < results.length; i++) {
      results[i] = function.apply(arguments[i]);
    }
  }

  void evaluate(double[][] columns) {
    if (position == null) {
      for (int k = 0; k < targets.length; k++) {
        apply(functions.get(k), columns[source], columns[targets[k]]);
      }
      return;
    }
    // The last column holds the positions until its own turn.
    double[] positions = columns[targets[targets.length - 1]];
    apply(position, columns[source], positions);
    for (int k = 0; k < targets.length; k++) {
      interpolate(tables[k], positions, columns[targets[k]]);
    }
  }
}
