package org.bdmrf.io.format;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.jspecify.annotations.Nullable;

/** Collects one column's decoded values: as numbers until one is not, and then as labels. */
final class TypedColumnBuilder {
  /** From this magnitude on, a double would drop digits of an integer such as an id. */
  private static final long MAX_EXACT_INTEGER = 1L << 53;

  /** Each row's number, or else its index among the labels; NaN if it is missing. */
  private double[] cells;

  private int rowCount;
  private final Map<String, Integer> labelIndexes = new LinkedHashMap<>();
  private boolean numeric = true;

  TypedColumnBuilder(int initialCapacity) {
    cells = new double[initialCapacity];
  }

  /** Null, NaN and empty text are missing. */
  void add(@Nullable Object value) {
    switch (value) {
      case null -> append(Double.NaN);
      case Long integer when integer > MAX_EXACT_INTEGER || integer < -MAX_EXACT_INTEGER ->
          addText(integer.toString());
      // Widening would turn 6.7 into 6.699999809265137.
      case Float number -> addNumber(Double.parseDouble(number.toString()));
      case Number number -> addNumber(number.doubleValue());
      case Instant instant -> add(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
      case LocalDateTime time when time.toLocalTime().equals(LocalTime.MIDNIGHT) ->
          add(time.toLocalDate());
      case byte[] bytes -> addText(new String(bytes, StandardCharsets.UTF_8));
      default -> addText(value.toString());
    }
  }

  /** A column whose labels, if it has any, are in alphabetical order. */
  Column build(String name) {
    return numeric
        ? new NumberColumn(name, rowCount == cells.length ? cells : Arrays.copyOf(cells, rowCount))
        : toLabels(name, labelIndexes.keySet().stream().sorted().toList(), false);
  }

  /** A column whose levels are those of {@code order} that occur. It must list all of them. */
  LabelColumn toLabels(String name, List<String> order, boolean ordered) {
    convertToLabels();
    List<String> levels = order.stream().filter(labelIndexes::containsKey).distinct().toList();
    int[] levelIndexes = new int[labelIndexes.size()];
    for (int level = 0; level < levels.size(); level++) {
      levelIndexes[Objects.requireNonNull(labelIndexes.get(levels.get(level)))] = level;
    }
    int[] codes = new int[rowCount];
    Arrays.setAll(
        codes,
        row -> Double.isNaN(cells[row]) ? LabelColumn.MISSING : levelIndexes[(int) cells[row]]);
    return new LabelColumn(name, levels, codes, ordered);
  }

  private void addNumber(double value) {
    if (Double.isNaN(value) || (numeric && Double.isFinite(value))) {
      append(value);
    } else {
      addText(NumberColumn.format(value));
    }
  }

  private void addText(String text) {
    convertToLabels();
    append(text.isEmpty() ? Double.NaN : encodeLabel(text));
  }

  private void convertToLabels() {
    for (int row = 0; numeric && row < rowCount; row++) {
      if (!Double.isNaN(cells[row])) {
        cells[row] = encodeLabel(NumberColumn.format(cells[row]));
      }
    }
    numeric = false;
  }

  private int encodeLabel(String text) {
    return labelIndexes.computeIfAbsent(text, _ -> labelIndexes.size());
  }

  private void append(double cell) {
    if (rowCount == cells.length) {
      cells = Arrays.copyOf(cells, rowCount + rowCount / 2 + 16);
    }
    cells[rowCount++] = cell;
  }
}
