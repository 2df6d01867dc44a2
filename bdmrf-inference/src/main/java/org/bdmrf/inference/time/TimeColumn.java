package org.bdmrf.inference.time;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;

/**
 * A column of times as numbers, with NaN where one is missing. Dates count days.
 *
 * @param dates whether the cells are dates, with or without a time of day
 */
record TimeColumn(double[] values, boolean dates) {
  private static final double SECONDS_PER_DAY = 86_400;
  private static final Pattern DATE =
      Pattern.compile("(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:[ T]+(\\d.*?) ?(Z|UTC|[-+][\\d:]+)?)?");

  static TimeColumn of(Column column) {
    if (column instanceof NumberColumn numbers) {
      return new TimeColumn(numbers.values(), false);
    }
    double[] values = new double[column.size()];
    boolean dates = false;
    for (int row = 0; row < values.length; row++) {
      Matcher date = DATE.matcher(column.formatCell(row));
      dates |= date.matches();
      try {
        values[row] =
            column.isMissing(row)
                ? Double.NaN
                : dates ? parseDays(date) : parseTimeOfDay(column.formatCell(row));
      } catch (DateTimeException | IllegalStateException e) {
        int invalidRow =
            column.formatCell(row).matches("[\\d.]+")
                ? column.asLabels().findFirstNonNumericRow()
                : row;
        throw new InputException(
            "Column '%s', data row %d: '%s' is no time. Write all as numbers, as dates such as"
                + " 2024-03-31 or 2024-03-31 14:05, or as times of day such as 14:05.",
            column.name(), invalidRow + 1, column.formatCell(invalidRow));
      }
    }
    return new TimeColumn(values, dates);
  }

  /** Days that are neither numbers nor dates are numbered in the order of their first rows. */
  static TimeColumn ofDays(Column column) {
    if (column instanceof NumberColumn
        || column.asLabels().levels().stream().allMatch(DATE.asMatchPredicate())) {
      return of(column);
    }
    Map<String, Integer> numbers = new HashMap<>();
    double[] values = new double[column.size()];
    Arrays.setAll(
        values,
        row ->
            column.isMissing(row)
                ? Double.NaN
                : numbers.computeIfAbsent(column.formatCell(row), _ -> numbers.size()));
    return new TimeColumn(values, false);
  }

  /** A time as the user would write it, to the precision that a span of times calls for. */
  String formatTime(double time, double span) {
    if (dates) {
      LocalDateTime moment =
          LocalDateTime.ofEpochSecond(Math.round(time * 1440) * 60, 0, ZoneOffset.UTC);
      return span > 100 ? moment.toLocalDate().toString() : moment.toString().replace('T', ' ');
    }
    double unit = Math.pow(10, Math.max(0, 2 - Math.floor(Math.log10(span))));
    return NumberColumn.format(Math.rint(time * unit) / unit);
  }

  private static double parseDays(Matcher date) {
    double days =
        LocalDate.of(
                Integer.parseInt(date.group(1)),
                Integer.parseInt(date.group(2)),
                Integer.parseInt(date.group(3)))
            .toEpochDay();
    String zone = Objects.requireNonNullElse(date.group(5), "Z").replace("UTC", "Z");
    double offset = ZoneOffset.of(zone).getTotalSeconds() / SECONDS_PER_DAY;
    return days + (date.group(4) == null ? 0 : parseTimeOfDay(date.group(4))) - offset;
  }

  private static double parseTimeOfDay(String text) {
    String padded = text.indexOf(':') == 1 ? "0" + text : text;
    return LocalTime.parse(padded).toNanoOfDay() / 1e9 / SECONDS_PER_DAY;
  }
}
