package org.bdmrf.data;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A column of text: each cell is an index into the levels, or {@link #MISSING}.
 *
 * @param ordered whether the levels are known to be a scale, and are listed from low to high
 */
public record LabelColumn(String name, List<String> levels, int[] codes, boolean ordered)
    implements Column {
  public static final int MISSING = -1;

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,3})?");

  public LabelColumn {
    levels = List.copyOf(levels);
  }

  /** A column whose levels have no known order. */
  public LabelColumn(String name, List<String> levels, int[] codes) {
    this(name, levels, codes, false);
  }

  /** A column of the given cells, in which an empty one is missing. */
  public static LabelColumn of(String name, List<String> cells) {
    List<String> levels = cells.stream().filter(c -> !c.isEmpty()).distinct().sorted().toList();
    int[] codes = new int[cells.size()];
    Arrays.setAll(
        codes, row -> Math.max(MISSING, Collections.binarySearch(levels, cells.get(row))));
    return new LabelColumn(name, levels, codes);
  }

  /** Whether a label is a plain decimal number. */
  public static boolean isNumber(String label) {
    return NUMBER.matcher(label).matches();
  }

  /** The first row that keeps this column from being numbers, or else row 0. */
  public int findFirstNonNumericRow() {
    return IntStream.range(0, size())
        .filter(row -> !isMissing(row) && !isNumber(formatCell(row)))
        .findFirst()
        .orElse(0);
  }

  @Override
  public int size() {
    return codes.length;
  }

  @Override
  public boolean isMissing(int row) {
    return codes[row] == MISSING;
  }

  @Override
  public String formatCell(int row) {
    return isMissing(row) ? "" : levels.get(codes[row]);
  }

  @Override
  public LabelColumn asLabels() {
    return this;
  }

  @Override
  public LabelColumn selectRows(int[] rows) {
    int[] selected = new int[rows.length];
    Arrays.setAll(selected, i -> rows[i] < 0 ? MISSING : codes[rows[i]]);
    return new LabelColumn(name, levels, selected, ordered);
  }

  @Override
  public LabelColumn withName(String name) {
    return new LabelColumn(name, levels, codes, ordered);
  }
}
