package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.factors.LogRatios;
import org.bdmrf.numerics.Vectors;

/**
 * Finds columns that were computed from others: sum scores, means, reversed items and copies. Given
 * their total, all items depend on each other, and given its copy, a variable depends on nothing.
 */
final class DerivedColumns {
  /** The search costs rows × columns², so it samples the rows and skips wide tables. */
  private static final int MAX_COLUMNS = 300;

  private static final int MAX_ROWS = 600;

  /** With this many more rows than columns, no relation holds by chance. */
  private static final int MIN_EXCESS_ROWS = 10;

  /** In every row, a relation must hold to within this fraction of the column's robust scale. */
  private static final double TOLERANCE = 0.05;

  /** Rounding whose error exceeds this fraction of the standard deviation hides any relation. */
  private static final double MAX_ROUNDING_ERROR = 0.2;

  /**
   * A column on the sampled rows: its mean, and the length and direction of its deviations.
   *
   * @param resolution the unit of its last decimal; 0 if that is negligible or too coarse
   */
  private record SampledColumn(
      NumberColumn column, double mean, double length, double[] unit, double resolution) {
    static SampledColumn of(NumberColumn column, int[] rows) {
      double[] cells = new double[rows.length];
      double sum = 0;
      for (int i = 0; i < rows.length; i++) {
        cells[i] = column.values()[rows[i]];
        sum += cells[i];
      }
      double mean = sum / rows.length;
      double resolution = findResolution(cells);
      for (int i = 0; i < rows.length; i++) {
        cells[i] -= mean;
      }
      double length = Vectors.norm(cells);
      SampledColumn sampled =
          new SampledColumn(
              column, mean, length, LinearRelations.divide(cells, length), resolution);
      return sampled.computeRoundingError() <= MAX_ROUNDING_ERROR
          ? sampled
          : new SampledColumn(column, mean, length, sampled.unit(), 0);
    }

    /** Relative to the standard deviation. A uniform error has variance resolution² / 12. */
    double computeRoundingError() {
      return resolution * Math.sqrt(unit.length / 12.0) / length;
    }

    private static double findResolution(double[] cells) {
      for (double scale : new double[] {1, 10, 100}) {
        if (Arrays.stream(cells).allMatch(cell -> Math.rint(cell * scale) / scale == cell)) {
          return 1 / scale;
        }
      }
      return 0;
    }

    double standardize(int row) {
      return (column.values()[row] - mean) / length;
    }
  }

  private final List<SampledColumn> columns;
  private final Set<String> optional;
  private final Map<String, String> reasons = new HashMap<>();

  private DerivedColumns(List<SampledColumn> columns, Set<String> optional) {
    this.columns = columns;
    this.optional = optional;
  }

  /** The reason to leave out each of the optional columns that others determine. */
  static Map<String, String> findAmong(List<NumberColumn> columns, Set<String> optional) {
    if (optional.isEmpty() || columns.size() > MAX_COLUMNS) {
      return Map.of();
    }
    DerivedColumns search = new DerivedColumns(sampleColumns(columns), optional);
    boolean finished = false;
    while (!finished) {
      finished = search.sweep();
    }
    return search.reasons;
  }

  /** Takes complete rows, and skips the columns that would leave too few of them. */
  private static List<SampledColumn> sampleColumns(List<NumberColumn> columns) {
    int size = columns.getFirst().size();
    int stride = Math.max(1, size / (4 * MAX_ROWS));
    BitSet complete = new BitSet();
    for (int row = 0; row < size; row += stride) {
      complete.set(row);
    }
    List<NumberColumn> usable = new ArrayList<>();
    for (NumberColumn column : columns) {
      BitSet remaining = (BitSet) complete.clone();
      for (int row = 0; row < size; row += stride) {
        if (column.isMissing(row)) {
          remaining.clear(row);
        }
      }
      if (remaining.cardinality() > usable.size() + MIN_EXCESS_ROWS) {
        usable.add(column);
        complete = remaining;
      }
    }
    int[] rows = complete.stream().limit(MAX_ROWS).toArray();
    List<SampledColumn> sampled = new ArrayList<>();
    for (NumberColumn column : usable) {
      SampledColumn candidate = SampledColumn.of(column, rows);
      if (candidate.length() > 0 && Double.isFinite(candidate.length())) {
        sampled.add(candidate);
      }
    }
    return sampled;
  }

  /** Returns false if it left out a column that the basis rests on, and so must start again. */
  private boolean sweep() {
    LinearRelations relations =
        new LinearRelations(
            columns.stream().mapToDouble(SampledColumn::computeRoundingError).toArray());
    for (int last = 0; last < columns.size(); last++) {
      if (!reasons.containsKey(getName(last))) {
        Optional<double[]> relation = relations.add(last, columns.get(last).unit());
        if (relation.isPresent() && excludeDerivedColumn(relation.get(), last) != last) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the column that it left out, or else the last one. */
  private int excludeDerivedColumn(double[] coefficients, int last) {
    List<Integer> members = new ArrayList<>();
    for (int column = 0; column <= last; column++) {
      if (coefficients[column] != 0) {
        members.add(column);
      }
    }
    // The parts of a composition sum to a constant, and none of them is their total.
    if (members.size() >= LogRatios.MIN_PART_COUNT
        && members.stream().allMatch(m -> coefficients[m] * coefficients[last] > 0)) {
      return last;
    }
    // A total varies more than its items, at any position. A copy or a difference comes last.
    int derived = members.size() > 3 ? LinearRelations.findLargest(coefficients) : last;
    if (!optional.contains(getName(derived)) || !holdsInEveryRow(coefficients, members, derived)) {
      return last;
    }
    List<String> sources = members.stream().filter(m -> m != derived).map(this::getName).toList();
    reasons.put(getName(derived), "computed from " + Spelling.formatNames(sources));
    return derived;
  }

  private boolean holdsInEveryRow(double[] coefficients, List<Integer> members, int derived) {
    SampledColumn column = columns.get(derived);
    double scale = computeRobustScale(column.unit());
    // Rounding errs by half the resolution, and the estimated coefficients by as much again.
    double tolerance =
        Math.abs(coefficients[derived])
            * (TOLERANCE * scale + column.resolution() / column.length());
    for (int row = 0; row < column.column().size(); row++) {
      double sum = 0;
      for (int member : members) {
        sum += coefficients[member] * columns.get(member).standardize(row);
      }
      // A row with a missing value sums to NaN, and passes.
      if (Math.abs(sum) > tolerance) {
        return false;
      }
    }
    return scale > 0;
  }

  /**
   * The median distance of the cells that differ from the median, which one shared outlier cannot
   * inflate. It is 0 for binary and nearly constant columns, which may well coincide.
   */
  private static double computeRobustScale(double[] cells) {
    double[] sorted = Arrays.stream(cells).sorted().toArray();
    double median = sorted[sorted.length / 2];
    double[] distances =
        Arrays.stream(sorted).map(x -> Math.abs(x - median)).filter(d -> d > 0).sorted().toArray();
    boolean varied =
        distances.length >= MIN_EXCESS_ROWS && FrequencyTable.of(cells).values().length > 2;
    return varied ? distances[distances.length / 2] : 0;
  }

  private String getName(int column) {
    return columns.get(column).column().name();
  }
}
