package org.bdmrf.io.format;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableSink;

/** Collects the entries of a matrix of cases by variables, in any order, into sparse columns. */
final class SparseMatrixBuilder {
  /** An index and a value, in arrays that grow by a quarter. */
  private static final int BYTES_PER_ENTRY = 15;

  private static final int[] NO_ROWS = {};
  private static final double[] NO_VALUES = {};

  private final String source;
  private final int rowCount;
  private final int[][] rows;
  private final double[][] values;
  private final int[] entryCounts;

  /** {@code entryCount} is the declared number of entries, or 0 if it is unknown. */
  SparseMatrixBuilder(String source, long rowCount, long columnCount, long entryCount) {
    SizeLimits.requireShape(source, rowCount, columnCount);
    SizeLimits.requireHeap(source, estimateBytes((double) entryCount, rowCount + columnCount));
    this.source = source;
    this.rowCount = (int) rowCount;
    rows = new int[(int) columnCount][];
    values = new double[rows.length][];
    entryCounts = new int[rows.length];
    Arrays.fill(rows, NO_ROWS);
    Arrays.fill(values, NO_VALUES);
  }

  /** Checks the heap for a matrix with {@code factor} times the entries that were added so far. */
  void requireHeap(double factor) {
    SizeLimits.requireHeap(
        source,
        estimateBytes(
            factor * Arrays.stream(entryCounts).asDoubleStream().sum(),
            (long) rowCount + rows.length));
  }

  private static double estimateBytes(double entryCount, long nameCount) {
    return BYTES_PER_ENTRY * entryCount + (double) SizeLimits.BYTES_PER_OBJECT * nameCount;
  }

  /** Indexes start at 0. Repeated entries are summed, and NaN is a missing cell. */
  void add(long row, long column, double value) {
    if (row < 0
        || row >= rowCount
        || column < 0
        || column >= rows.length
        || Double.isInfinite(value)) {
      throw new InputException(
          "%s has the value %s for case %d and variable %d, but must hold finite values for %d cases and %d variables. Export it again.",
          source, NumberColumn.format(value), row + 1, column + 1, rowCount, rows.length);
    }
    if (value == 0) {
      return;
    }
    int target = (int) column;
    int index = entryCounts[target]++;
    if (index == rows[target].length) {
      resize(target, index + index / 4 + 8);
    }
    rows[target][index] = (int) row;
    values[target][index] = value;
  }

  /** Passes on a column of ids, and then each column whose name is not empty. */
  void addTo(TableSink sink, List<String> ids, List<String> names) {
    if (ids.size() != rowCount || names.size() != rows.length) {
      throw new InputException(
          "%s names %,d cells and %,d features, but its matrix has %,d and %,d. Use the names and the matrix of one export.",
          source, ids.size(), names.size(), rowCount, rows.length);
    }
    sink.addColumn(LabelColumn.of(Table.ROW_IDS, ids));
    Set<String> reserved = new HashSet<>(names);
    Map<String, Integer> lastSuffixes = new HashMap<>();
    List<String> renamed = new ArrayList<>();
    for (int column = 0; column < rows.length; column++) {
      String name = names.get(column);
      if (name.isEmpty()) {
        continue;
      }
      String unique = name;
      if (lastSuffixes.putIfAbsent(name, 0) != null) {
        while (!reserved.add(unique)) {
          unique = name + "-" + lastSuffixes.merge(name, 1, Integer::sum);
        }
        renamed.add(unique);
      }
      sink.addColumn(createColumn(unique, column));
    }
    if (!renamed.isEmpty()) {
      sink.report(
          Diagnostic.of(
              INPUT_INTERPRETED,
              "Numbered the features whose names repeat: %s.",
              Spelling.formatNames(renamed)));
    }
  }

  private NumberColumn createColumn(String name, int column) {
    resize(column, entryCounts[column]);
    int[] indexes = rows[column];
    if (IntStream.range(1, indexes.length).anyMatch(i -> indexes[i] <= indexes[i - 1])) {
      Map<Integer, Double> sums = new TreeMap<>();
      for (int i = 0; i < indexes.length; i++) {
        sums.merge(indexes[i], values[column][i], Double::sum);
      }
      rows[column] = sums.keySet().stream().mapToInt(Integer::intValue).toArray();
      values[column] = sums.values().stream().mapToDouble(Double::doubleValue).toArray();
    }
    return NumberColumn.ofSparse(name, rowCount, rows[column], values[column]);
  }

  private void resize(int column, int capacity) {
    rows[column] = Arrays.copyOf(rows[column], capacity);
    values[column] = Arrays.copyOf(values[column], capacity);
  }
}
