package org.bdmrf.function;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.bdmrf.data.InputException;
import org.bdmrf.family.FamilyOptions;
import org.jspecify.annotations.Nullable;

/** Interpolates linearly between knots. It is constant beyond the outer two, and so bounded. */
public final class PiecewiseLinear implements CovariateFunction {
  private static final String NAME = "piecewise-linear";

  /** With this many, few cells hold a knot, so that a search seldom takes a mispredicted branch. */
  private static final int CELLS_PER_SEGMENT = 16;

  private final double[] knots;
  private final double[] values;
  private final double[] slopes;
  private final double cellsPerUnit;

  /** For each of some equal cells between the outer knots, the segment at its midpoint. */
  private final int[] segmentsByCell;

  private PiecewiseLinear(double[] knots, double[] values) {
    boolean valid = knots.length >= 2 && knots.length == values.length;
    for (int i = 0; valid && i < knots.length; i++) {
      valid =
          Double.isFinite(knots[i])
              && Double.isFinite(values[i])
              && (i == 0 || knots[i - 1] < knots[i]);
    }
    if (!valid) {
      throw new InputException(
          "The function %s needs at least 2 finite 'knots' in ascending order, and as many finite 'values'.",
          NAME);
    }
    this.knots = knots;
    this.values = values;
    slopes = new double[knots.length - 1];
    Arrays.setAll(slopes, i -> (values[i + 1] - values[i]) / (knots[i + 1] - knots[i]));
    segmentsByCell = new int[CELLS_PER_SEGMENT * slopes.length + 1];
    cellsPerUnit = (segmentsByCell.length - 1) / (knots[slopes.length] - knots[0]);
    int segment = 0;
    for (int cell = 0; cell < segmentsByCell.length; cell++) {
      double midpoint = knots[0] + (cell + 0.5) / cellsPerUnit;
      while (segment < slopes.length - 1 && midpoint >= knots[segment + 1]) {
        segment++;
      }
      segmentsByCell[cell] = segment;
    }
  }

  /** The interpolant of a function at ascending knots. */
  public static PiecewiseLinear of(double[] knots, DoubleUnaryOperator function) {
    return new PiecewiseLinear(knots.clone(), Arrays.stream(knots).map(function).toArray());
  }

  /** A copy of the knots, ascending. */
  public double[] getKnots() {
    return knots.clone();
  }

  public static FunctionProvider provider() {
    return new Provider();
  }

  @Override
  public double apply(double statistic) {
    int last = knots.length - 1;
    if (statistic <= knots[0]) {
      return values[0];
    }
    if (statistic >= knots[last]) {
      return values[last];
    }
    // NaN stays NaN.
    int cell = (int) ((statistic - knots[0]) * cellsPerUnit);
    int lower = segmentsByCell[Math.min(segmentsByCell.length - 1, cell)];
    while (statistic < knots[lower]) {
      lower--;
    }
    while (statistic >= knots[lower + 1]) {
      lower++;
    }
    return values[lower] + slopes[lower] * (statistic - knots[lower]);
  }

  @Override
  public Range range(Range statistics) {
    Range range = Range.between(apply(statistics.low()), apply(statistics.high()));
    for (int i = 0; i < knots.length; i++) {
      if (statistics.low() < knots[i] && knots[i] < statistics.high()) {
        range = range.union(new Range(values[i], values[i]));
      }
    }
    return range;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE
        .with("knots", Arrays.stream(knots).boxed().toList())
        .with("values", Arrays.stream(values).boxed().toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PiecewiseLinear function
        && Arrays.equals(knots, function.knots)
        && Arrays.equals(values, function.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(knots) + Arrays.hashCode(values);
  }

  private record Provider() implements FunctionProvider {
    @Override
    public String name() {
      return NAME;
    }

    @Override
    public String description() {
      return "straight lines through values at knots, and constant beyond them";
    }

    @Override
    public Set<String> optionNames() {
      return Set.of("knots", "values");
    }

    @Override
    public CovariateFunction create(FamilyOptions options) {
      return new PiecewiseLinear(toArray(options.list("knots")), toArray(options.list("values")));
    }

    /** An item that is no number becomes NaN, which the constructor rejects. */
    private static double[] toArray(List<?> items) {
      return items.stream()
          .mapToDouble(item -> item instanceof Number number ? number.doubleValue() : Double.NaN)
          .toArray();
    }
  }
}
