package org.bdmrf.inference.time;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;

/**
 * Which row comes directly before which.
 *
 * @param previous for each row, its predecessor or -1
 * @param rule how that was decided, in words that follow "Rows pair"
 */
record PredecessorIndex(int[] previous, String rule) {
  /** Among irregular times, an interval above this multiple of the median is a missed occasion. */
  private static final double MAX_INTERVAL_RATIO = 1.5;

  /**
   * The shortest interval is the schedule's step only if at least this fraction of the intervals
   * equal it.
   */
  private static final double MIN_STEP_FRACTION = 0.05;

  private static final double RELATIVE_TOLERANCE = 1e-4;

  static PredecessorIndex of(Timeline timeline, Table table) {
    TimeColumn times = timeline.readTimes(table);
    int[] previous = new int[table.rowCount()];
    Arrays.fill(previous, -1);
    double[] intervals = new double[table.rowCount()];
    for (List<Integer> run : runs(timeline, table, times.values())) {
      for (int i = 1; i < run.size(); i++) {
        int row = run.get(i);
        previous[row] = run.get(i - 1);
        intervals[row] = times.values()[row] - times.values()[previous[row]];
        if (intervals[row] == 0) {
          throw createDuplicateTimeException(timeline, table, previous[row], row);
        }
      }
    }
    double[] sorted = Arrays.stream(intervals).filter(interval -> interval > 0).sorted().toArray();
    if (timeline.time().isEmpty() || sorted.length == 0) {
      return new PredecessorIndex(previous, "in the table's order" + describeScope(timeline));
    }
    boolean regular = isRegular(sorted);
    double maxInterval = regular ? sorted[0] : MAX_INTERVAL_RATIO * sorted[(sorted.length - 1) / 2];
    Arrays.setAll(
        previous,
        row -> intervals[row] > maxInterval * (1 + RELATIVE_TOLERANCE) ? -1 : previous[row]);
    String rule =
        String.format(
            Locale.ROOT,
            "where '%s' rises by %s%s%s%s",
            timeline.time(),
            regular ? "" : "at most ",
            NumberColumn.format(new BigDecimal(maxInterval, new MathContext(3)).doubleValue()),
            table.column(timeline.time()) instanceof NumberColumn ? "" : " day(s)",
            describeScope(timeline));
    return new PredecessorIndex(previous, rule);
  }

  /** For each of some rows, the one so many steps before it, or -1. */
  int[] findPredecessors(int[] rows, int steps) {
    int[] earlier = rows.clone();
    for (int step = 0; step < steps; step++) {
      Arrays.setAll(earlier, i -> earlier[i] < 0 ? -1 : previous[earlier[i]]);
    }
    return earlier;
  }

  /**
   * The rows of each person's each day, in order of time. Rows that lack any of these are in none.
   */
  private static Collection<List<Integer>> runs(Timeline timeline, Table table, double[] times) {
    List<Column> keys = streamKeyNames(timeline).map(name -> Timeline.column(table, name)).toList();
    Map<List<String>, List<Integer>> runs = new LinkedHashMap<>();
    for (int index = 0; index < times.length; index++) {
      int row = index;
      List<String> key = keys.stream().map(column -> column.formatCell(row)).toList();
      if (!key.contains("") && !Double.isNaN(times[row])) {
        runs.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
      }
    }
    runs.values().forEach(run -> run.sort(Comparator.comparingDouble(row -> times[row])));
    return runs.values();
  }

  /**
   * Whether ascending intervals are all integer multiples of the shortest, and that one is common.
   */
  private static boolean isRegular(double[] intervals) {
    double[] steps = Arrays.stream(intervals).map(interval -> interval / intervals[0]).toArray();
    return steps[(int) (MIN_STEP_FRACTION * steps.length)] < 1 + RELATIVE_TOLERANCE
        && Arrays.stream(steps)
            .allMatch(step -> Math.abs(step - Math.rint(step)) < RELATIVE_TOLERANCE * step);
  }

  private static Stream<String> streamKeyNames(Timeline timeline) {
    return Stream.of(timeline.person(), timeline.day()).filter(name -> !name.isEmpty());
  }

  private static String describeScope(Timeline timeline) {
    String keys = streamKeyNames(timeline).collect(Collectors.joining("' and '"));
    return keys.isEmpty() ? "" : " within one '" + keys + "'";
  }

  private static InputException createDuplicateTimeException(
      Timeline timeline, Table table, int first, int second) {
    return new InputException(
        "%s: data rows %d and %d both have '%s' = %s%s. Remove one, or name the columns that tell"
            + " them apart with %s and %s.",
        table.source(),
        first + 1,
        second + 1,
        timeline.time(),
        table.column(timeline.time()).formatCell(first),
        describeScope(timeline),
        Setting.DAY,
        Setting.PERSON);
  }
}
