package org.bdmrf.io.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bdmrf.data.Diagnostic;

/** Numbers, lists and messages as they stand in the report's sentences. */
public final class Prose {
  /** A sentence names at most this many items. */
  static final int MAX_EXAMPLE_COUNT = 3;

  private Prose() {}

  /** Such as "1,200 rows". */
  public static String formatCount(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** Two decimals. */
  public static String formatDecimal(double value) {
    return String.format(Locale.ROOT, "%.2f", value).replace('-', '−');
  }

  /** Two significant digits. */
  public static String formatSignificant(double value) {
    return Double.isFinite(value)
        ? new BigDecimal(value, new MathContext(2)).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }

  public static String formatPercent(double fraction) {
    return formatSignificant(100 * fraction) + "%";
  }

  /** Such as "a, b and c". */
  public static String join(List<String> items, String conjunction) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
  }

  /** The first few items, separated by semicolons. */
  public static <T> String listExamples(List<T> items, Function<T, String> format) {
    return items.stream().limit(MAX_EXAMPLE_COUNT).map(format).collect(Collectors.joining("; "));
  }

  /** A diagnostic with its settings in plain words, since the reader may use any front end. */
  public static String render(Diagnostic diagnostic) {
    return diagnostic
        .message()
        .render(setting ->
            "the “" + setting.name().toLowerCase(Locale.ROOT).replace('_', ' ') + "” option");
  }
}
