package org.bdmrf.io.table;

import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;

/** The labels that SPSS and Stata attach to a column's numeric codes. */
public final class ValueLabels {
  /**
   * SPSS marks any column with few values as nominal; this many with one set of labels are items.
   */
  public static final int MIN_SCALE_ITEM_COUNT = 3;

  private ValueLabels() {}

  /**
   * Replaces codes by their labels, if all have one. A scale stays numeric if its codes are not
   * equally spaced, so that an undeclared 9 for "refused" is detected as it is in any table.
   */
  public static Column apply(Column column, NavigableMap<Double, String> labels, boolean ordered) {
    if (labels.isEmpty() || !(column instanceof NumberColumn numbers)) {
      return column;
    }
    double[] codes = FrequencyTable.of(numbers.values()).values();
    if (codes.length == 0 || !Arrays.stream(codes).allMatch(labels::containsKey)) {
      return column;
    }
    if (ordered
        && !isEquallySpaced(
            List.copyOf(labels.subMap(codes[0], true, codes[codes.length - 1], true).keySet()))) {
      return column;
    }
    List<String> texts =
        Arrays.stream(codes).mapToObj(code -> labels.getOrDefault(code, "")).toList();
    boolean distinct = !texts.contains("") && Set.copyOf(texts).size() == texts.size();
    List<String> levels =
        distinct
            ? texts
            : IntStream.range(0, codes.length)
                .mapToObj(
                    index -> (NumberColumn.format(codes[index]) + " " + texts.get(index)).strip())
                .toList();
    return new LabelColumn(column.name(), levels, numbers.asLabels().codes(), ordered);
  }

  private static boolean isEquallySpaced(List<Double> codes) {
    return IntStream.range(1, codes.size())
            .mapToDouble(index -> codes.get(index) - codes.get(index - 1))
            .distinct()
            .count()
        <= 1;
  }
}
