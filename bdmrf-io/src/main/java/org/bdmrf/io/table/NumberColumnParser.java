package org.bdmrf.io.table;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.FrequencyTable;
import org.jspecify.annotations.Nullable;

/** Reads one column's cell codes as numbers, if each cell is a number or a missing marker. */
final class NumberColumnParser {
  /** With fewer distinct numbers, a marker such as "?" may be a third answer. */
  private static final int MIN_DISTINCT_NUMBERS = 3;

  private final CellCodes codes;
  private final MissingMarkers missing;
  private final NumberSyntax syntax;
  private final Set<String> markers = new LinkedHashSet<>();
  private final Map<Long, Double> valueByCode = new HashMap<>();
  private String unit = "";
  private boolean hasBareNumbers;
  private boolean hasNumericMarkers;
  private boolean hasTextNumbers;
  private int failedRow;

  NumberColumnParser(CellCodes codes, MissingMarkers missing, NumberSyntax syntax) {
    this.codes = codes;
    this.missing = missing;
    this.syntax = syntax;
  }

  /** The values, with NaN for a missing cell; empty if the column holds labels. */
  Optional<double[]> parse(long[] cells, int rowCount) {
    double[] values = new double[rowCount];
    for (int row = 0; row < rowCount; row++) {
      long code = cells[row];
      double value = code == CellCodes.EMPTY ? Double.NaN : Double.longBitsToDouble(code);
      if (!CellCodes.isText(code)) {
        hasBareNumbers |= value != 0 && !missing.matches(value);
      } else if (code != CellCodes.EMPTY) {
        Double parsed = valueByCode.computeIfAbsent(code, _ -> parseText(codes.decode(code)));
        if (parsed == null) {
          failedRow = row;
          return Optional.empty();
        }
        value = parsed;
      }
      values[row] = missing.matches(value) ? Double.NaN : value;
    }
    // Beside 12%, 0.5 may be 50%.
    boolean isAmbiguous =
        (hasBareNumbers && !unit.isEmpty())
            || (hasNumericMarkers
                && FrequencyTable.of(values).values().length < MIN_DISTINCT_NUMBERS);
    return isAmbiguous ? Optional.empty() : Optional.of(values);
  }

  /** The unit that the cells share; empty if they have none. */
  String unit() {
    return unit;
  }

  /** The texts that were read as missing. */
  Set<String> markers() {
    return markers;
  }

  /** Whether some number was not written plainly, such as 007. */
  boolean hasTextNumbers() {
    return hasTextNumbers;
  }

  /** The row of the first cell that is no number, or else 0. */
  int failedRow() {
    return failedRow;
  }

  /** NaN for a marker, and null for a label or a number in another unit. */
  private @Nullable Double parseText(String text) {
    if (missing.matches(text) || missing.matchesAmongNumbers(text)) {
      hasNumericMarkers |= !missing.matches(text);
      markers.add(text);
      return Double.NaN;
    }
    hasTextNumbers = true;
    double bare = syntax.parseLeniently(text);
    if (!Double.isNaN(bare)) {
      hasBareNumbers |= bare != 0 && !missing.matches(bare);
      return bare;
    }
    if (text.chars().noneMatch(Character::isDigit)) {
      return null;
    }
    Quantity quantity = Quantity.of(text);
    double value = syntax.parseLeniently(quantity.number());
    if (Double.isNaN(value) || !(unit.isEmpty() || unit.equals(quantity.unit()))) {
      return null;
    }
    unit = quantity.unit();
    return value;
  }
}
