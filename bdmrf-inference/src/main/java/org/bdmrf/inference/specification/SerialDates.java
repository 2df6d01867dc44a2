package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.regex.Pattern;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;

/** Recognizes dates that were saved as numbers. */
final class SerialDates {
  /** A spreadsheet's day numbers for 2010 to 2035. */
  private static final double MIN_RECENT_DAY = 40_179;

  private static final double MAX_RECENT_DAY = 49_674;

  /** Day numbers from 1919 in a spreadsheet, or from 1979 in SAS and Stata, to 2064. */
  private static final double MIN_DAY = 7_000;

  private static final double MAX_DAY = 60_000;

  /** Three years. Amounts near 45,000 seldom vary so little. */
  private static final double MAX_UNNAMED_SPAN = 1_100;

  private static final int MIN_UNNAMED_DISTINCT_COUNT = 10;

  private static final Pattern DATE_NAME =
      Pattern.compile("date|datum|fecha|timestamp|birth|\\b(dob|dt)\\b");
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "\\b(day|time|start(ed)?|end(ed)?|created|sent|submitted|completed|recorded|visit|at|on)\\b");

  private SerialDates() {}

  /** Whether both the name and the range of the numbers indicate dates. */
  static boolean holdsDates(NumberColumn column) {
    if (!mayHoldDates(column)) {
      return false;
    }
    DoubleSummaryStatistics range = summarize(column);
    String words =
        column.name().replaceAll("(?<=[a-z])(?=[A-Z])|[_\\d]", " ").toLowerCase(Locale.ROOT);
    boolean isRecent =
        isWithin(range, MIN_RECENT_DAY, MAX_RECENT_DAY)
            || isWithin(range, 19_000_101, 20_991_231) // yyyymmdd
            || isWithin(range, 1e9, 2.1e9) // Unix seconds, 2001 to 2036
            || isWithin(range, 1e12, 2.1e12) // Unix milliseconds
            || isWithin(range, 1e10, 1.45e10); // SPSS's seconds since 1582
    return DATE_NAME.matcher(words).find()
        ? isRecent || isWithin(range, MIN_DAY, MAX_DAY)
        : isRecent && TIME_NAME.matcher(words).find();
  }

  /** Rejects whole numbers that only their narrow range marks as dates. */
  static void requireNone(NumberColumn column) {
    if (!mayHoldDates(column)) {
      return;
    }
    DoubleSummaryStatistics range = summarize(column);
    if (isWithin(range, MIN_RECENT_DAY, MAX_RECENT_DAY)
        && range.getMax() - range.getMin() <= MAX_UNNAMED_SPAN) {
      double[] values = FrequencyTable.of(column.values()).values();
      if (values.length >= MIN_UNNAMED_DISTINCT_COUNT
          && Arrays.stream(values).allMatch(value -> value % 1 == 0)
          && Arrays.stream(values).anyMatch(value -> value % 10 != 0)) {
        throw new InputException(
            "Column '%s' runs from %.0f to %.0f, like a spreadsheet's serial numbers of dates. Leave it"
                + " out with %s, or declare it, as in %s \"%s=continuous\".",
            column.name(),
            range.getMin(),
            range.getMax(),
            Setting.IGNORE,
            Setting.FAMILY,
            column.name());
      }
    }
  }

  /** Ends at the first cell of nearly every column. */
  private static boolean mayHoldDates(NumberColumn column) {
    for (double value : column.values()) {
      if (value < MIN_DAY) {
        return false;
      }
    }
    return true;
  }

  private static DoubleSummaryStatistics summarize(NumberColumn column) {
    return Arrays.stream(column.values()).filter(value -> !Double.isNaN(value)).summaryStatistics();
  }

  private static boolean isWithin(DoubleSummaryStatistics range, double min, double max) {
    return range.getMin() >= min && range.getMax() <= max;
  }
}
