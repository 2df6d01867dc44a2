package org.bdmrf.io.table;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Spelling;

/** Builds a column of labels, in which "Yes", "yes." and "YES" are one level: the most frequent. */
final class LabelColumnBuilder {
  /** Past this many spellings a column holds ids or free text, in which case may matter. */
  private static final int MAX_MERGED_SPELLINGS = 1000;

  /** AA, Aa and aa are three genotypes. */
  private static final Pattern GENOTYPE = Pattern.compile("(?i)(?:([a-z])/?\\1){1,8}");

  private final List<String> spellings = new ArrayList<>();
  private final int[] cells;

  LabelColumnBuilder(int rowCount) {
    cells = new int[rowCount];
  }

  int addSpelling(String text) {
    spellings.add(text);
    return spellings.size() - 1;
  }

  void set(int row, int spelling) {
    cells[row] = spelling;
  }

  LabelColumn toColumn(String name, List<Diagnostic> diagnostics) {
    int[] counts = new int[spellings.size()];
    for (int cell : cells) {
      if (cell != LabelColumn.MISSING) {
        counts[cell]++;
      }
    }
    List<String> levels = new ArrayList<>();
    Set<String> merged = new LinkedHashSet<>();
    int[] levelOf = new int[spellings.size()];
    List<String> keys = spellings.stream().map(this::computeKey).toList();
    String lastKey = null;
    for (int spelling : sortSpellings(keys, counts)) {
      if (keys.get(spelling).equals(lastKey)) {
        merged.add(levels.getLast());
      } else {
        levels.add(spellings.get(spelling));
        lastKey = keys.get(spelling);
      }
      levelOf[spelling] = levels.size() - 1;
    }
    if (!merged.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
                  INPUT_INTERPRETED,
                  "In '%s', read %s in several spellings as one.",
                  name,
                  Spelling.formatNames(merged))
              .withVariables(List.of(name)));
    }
    Arrays.setAll(cells, row -> cells[row] < 0 ? LabelColumn.MISSING : levelOf[cells[row]]);
    return new LabelColumn(name, levels, cells);
  }

  /** By key, and then most frequent first. */
  private List<Integer> sortSpellings(List<String> keys, int[] counts) {
    Comparator<Integer> order =
        Comparator.<Integer, String>comparing(keys::get)
            .thenComparingInt(i -> -counts[i])
            .thenComparing(spellings::get);
    return IntStream.range(0, counts.length).boxed().sorted(order).toList();
  }

  /** What the spellings of one level share. Keys sort without regard to case. */
  private String computeKey(String text) {
    boolean caseMatters =
        spellings.size() > MAX_MERGED_SPELLINGS || GENOTYPE.matcher(text).matches();
    return caseMatters ? text.toLowerCase(Locale.ROOT) + "\0" + text : CellText.foldCase(text);
  }
}
