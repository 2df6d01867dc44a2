package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;

/**
 * Finds numbers like -99 and labels like "?" that stand for "no answer". Treated as data, they link
 * all the questions that the same people skipped.
 */
final class MissingCodes {
  /** A code recurs. One cell is an outlier, which the default families withstand. */
  private static final int MIN_CODE_COUNT = 2;

  /** Counts also reach 8 or 9, so such a code must recur more often. */
  private static final int MIN_SINGLE_DIGIT_CODE_COUNT = 5;

  private static final int MAX_SHORT_SCALE_VALUE = 5;

  /** A smaller maximum is that of copy numbers or of signs, which do reach -1. */
  private static final int MIN_ZERO_BASED_SCALE_MAX = 3;

  private MissingCodes() {}

  /** Rejects a column of words in which some label may stand for a missing value. */
  static void requireNone(LabelColumn column) {
    List<String> markers = column.levels().stream().filter(MissingCodes::mayBeMarker).toList();
    // Beside "+" or "**", "-" and "*" are levels.
    boolean othersAreWords =
        column.levels().stream()
            .allMatch(
                label -> markers.contains(label) || label.chars().anyMatch(Character::isLetter));
    // As in "pos" and "-": if the dash were missing, the column would be constant.
    boolean isBinaryWithDash =
        column.levels().size() == 2 && markers.stream().allMatch(label -> label.matches("\\p{Pd}"));
    if (!markers.isEmpty()
        && othersAreWords
        && !isBinaryWithDash
        && column.levels().size() > markers.size()) {
      throw new InputException(
          "Column '%s' has %s, like a marker for a missing value. If it is one, pass %s \"%s\". If it"
              + " is a level, declare the column, as in %s \"%s=categorical\".",
          column.name(),
          Spelling.formatNames(markers),
          Setting.MISSING_MARKERS,
          String.join(",", markers),
          Setting.FAMILY,
          column.name());
    }
  }

  private static boolean mayBeMarker(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "?",
          "??",
          "???",
          "*",
          "-",
          "--",
          "---",
          "–",
          "—",
          "..",
          "n.a.",
          "missing",
          "(missing)",
          "<missing>",
          "undefined",
          "#value!",
          "#ref!",
          "#div/0!" ->
          true;
      default ->
          LabelColumn.isNumber(label)
              && Math.abs(Double.parseDouble(label)) != 8
              && isConventionalCode(Double.parseDouble(label));
    };
  }

  /** Rejects a column whose extremes are conventional codes, far from its other values. */
  static void requireNone(NumberColumn column) {
    if (!hasCodeAtExtreme(column.values())) {
      return;
    }
    FrequencyTable frequencies = FrequencyTable.of(column.values());
    double[] values = frequencies.values();
    int negativeCodeCount = countSmallNegativeCodes(frequencies);
    int low = negativeCodeCount;
    int high = values.length - 1;
    while (low < high && values[low] < 0 && isConventionalCode(values[low])) {
      low++;
    }
    while (low < high && values[high] > 0 && isConventionalCode(values[high])) {
      high--;
    }
    ValidRange validRange = new ValidRange(values[low], values[high], high - low + 1);
    List<String> codes = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      boolean isCode =
          values[i] == -1
              ? isMinusOneCode(frequencies, i, validRange)
              : validRange.excludes(values[i], frequencies.counts()[i]);
      if (i < negativeCodeCount || ((i < low || i > high) && isCode)) {
        codes.add(NumberColumn.format(values[i]));
      }
    }
    if (!codes.isEmpty()) {
      throw createException(column.name(), codes, validRange);
    }
  }

  /**
   * The number of codes from -9 to -1, as panel surveys have, below whole numbers that start at 1
   * or above. A bipolar scale that skips 0 is symmetric instead.
   */
  private static int countSmallNegativeCodes(FrequencyTable frequencies) {
    double[] values = frequencies.values();
    int count = -1 - frequencies.indexOf(0);
    if (count < 1
        || count > values.length - 3
        || values[0] < -9
        || Arrays.stream(values).anyMatch(value -> value % 1 != 0)) {
      return 0;
    }
    boolean recurs =
        Arrays.stream(frequencies.counts(), 0, count).sum() >= MIN_SINGLE_DIGIT_CODE_COUNT;
    return recurs && values.length - count > count + 1 && values[values.length - 1] != -values[0]
        ? count
        : 0;
  }

  /**
   * Whether -1 lies outside whole numbers that start at 0 or above. The lower tail of a difference
   * also reaches -1, but its frequencies fall toward it.
   */
  private static boolean isMinusOneCode(FrequencyTable frequencies, int index, ValidRange range) {
    double[] counts = frequencies.counts();
    if (counts[index] < MIN_CODE_COUNT
        || range.min() < 0
        || range.distinct() < 3
        || Arrays.stream(frequencies.values()).anyMatch(value -> value % 1 != 0)) {
      return false;
    }
    boolean isTail = counts[index] < counts[index + 1] && counts[index + 1] < counts[index + 2];
    boolean isRatingScale = range.max() == 10 || range.max() == 100;
    return range.min() > 0
        || (range.max() >= MIN_ZERO_BASED_SCALE_MAX && (isRatingScale || !isTail));
  }

  /** The values that remain between the conventional codes at both ends. */
  private record ValidRange(double min, double max, int distinct) {
    boolean excludes(double code, double cells) {
      if (distinct < 2 || cells < MIN_CODE_COUNT) {
        return false;
      }
      double span = max - min;
      boolean isShortScale = span == distinct - 1 && min >= 0 && max <= MAX_SHORT_SCALE_VALUE;

      if (code > 0 && code < 10) {
        return isShortScale && cells >= MIN_SINGLE_DIGIT_CODE_COUNT;
      }
      return code < 0 ? min >= 0 || code < min - 2 * span : code > max + 2 * span;
    }
  }

  /** Avoids the sort of a frequency table for nearly every column. */
  private static boolean hasCodeAtExtreme(double[] cells) {
    double min = 0;
    double max = 0;
    for (double cell : cells) {
      min = cell < min ? cell : min;
      max = cell > max ? cell : max;
    }
    return isConventionalCode(min)
        || isConventionalCode(max)
        || (min < 0 && min >= -9 && min % 1 == 0);
  }

  /** -1, -7, and with either sign 8, 9, 77, 88, 97, 98, 99, 777, 888, 997 and so on. */
  private static boolean isConventionalCode(double value) {
    double magnitude = Math.abs(value);
    for (double nines = 99; nines < 1e10; nines = 10 * nines + 9) {
      for (int digit = 7; digit <= 9; digit++) {
        if (magnitude == nines / 9 * digit || magnitude == nines - 9 + digit) {
          return true;
        }
      }
    }
    return value == -1 || value == -7 || magnitude == 8 || magnitude == 9;
  }

  private static InputException createException(
      String column, List<String> codes, ValidRange validRange) {
    return new InputException(
        "Column '%s' runs from %s to %s, but also has %s, like a code for a missing value. If it is"
            + " one, pass %s %s, or %s \"COLUMNS=%s\" where other columns hold it as a true"
            + " value. If not, declare the column, as in %s \"%s=continuous\".",
        column,
        NumberColumn.format(validRange.min()),
        NumberColumn.format(validRange.max()),
        String.join(" and ", codes),
        Setting.MISSING_MARKERS,
        String.join(",", codes),
        Setting.MISSING_MARKERS,
        codes.getFirst(),
        Setting.FAMILY,
        column);
  }
}
