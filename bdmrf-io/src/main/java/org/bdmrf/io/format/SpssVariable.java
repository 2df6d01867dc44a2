package org.bdmrf.io.format;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.bdmrf.data.Column;
import org.bdmrf.io.table.ValueLabels;
import org.jspecify.annotations.Nullable;

/**
 * One variable of an SPSS dictionary, which the dictionary's later records complete. Text that is
 * not yet decoded is held as ISO 8859-1, because the encoding is declared last.
 */
final class SpssVariable {
  /**
   * The codes of the print formats DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and
   * YMDHMS.
   */
  private static final Set<Integer> DATE_FORMATS = Set.of(20, 22, 23, 24, 28, 29, 30, 38, 39, 41);

  /** Dates count seconds from the start of the Gregorian calendar. */
  private static final Instant EPOCH = Instant.parse("1582-10-14T00:00:00Z");

  String name;

  /** The number of bytes of a string; 0 for a number. */
  int width;

  /** The byte offset within a case. */
  final int offset;

  boolean nominal;
  final Set<Double> missingNumbers = new HashSet<>();
  final Set<String> missingTexts = new HashSet<>();
  double missingMin = Double.NaN;
  double missingMax = Double.NaN;
  Map<Double, String> numberLabels = Map.of();
  Map<String, String> textLabels = Map.of();
  private final boolean isDate;

  SpssVariable(String name, int width, int offset, int formatCode) {
    this.name = name;
    this.width = width;
    this.offset = offset;
    isDate = DATE_FORMATS.contains(formatCode);
  }

  /** This variable's value in a case; null if it is missing. */
  @Nullable Object readValue(ByteBuffer row, UnaryOperator<String> decoder) {
    if (width > 0) {
      // A string of over 255 bytes is stored in segments of 256, whose last byte is padding.
      byte[] bytes = new byte[width];
      for (int index = 0; index < width; index++) {
        bytes[index] = row.get(offset + index + index / 255);
      }
      String text = SpssDictionary.trimPadding(bytes);
      return missingTexts.contains(text)
          ? null
          : decoder.apply(textLabels.getOrDefault(text, text));
    }
    double value = row.getDouble(offset);
    if (isMissing(value)) {
      return null;
    }
    return isDate ? EPOCH.plusMillis(Math.round(1000 * value)) : value;
  }

  /** The labels of the codes that are not missing, in ascending order of code. */
  NavigableMap<Double, String> listValidLabels() {
    NavigableMap<Double, String> labels = new TreeMap<>(numberLabels);
    labels.keySet().removeIf(this::isMissing);
    return labels;
  }

  Column applyLabels(Column column, boolean isScaleItem, UnaryOperator<String> decoder) {
    NavigableMap<Double, String> labels = listValidLabels();
    labels.replaceAll((_, label) -> decoder.apply(label));
    return ValueLabels.apply(column, labels, !nominal || isScaleItem);
  }

  private boolean isMissing(double value) {
    return value == SpssDictionary.SYSTEM_MISSING
        || (value >= missingMin && value <= missingMax)
        || missingNumbers.contains(value);
  }
}
