package org.bdmrf.inference.preparation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bdmrf.data.Spelling;

/**
 * Matches TCGA barcodes of different depths. TCGA-A1-A0SD-01A-11R-A115-07 names a participant (3
 * fields), a sample with its vial (01A), and then an aliquot, which differs between assays.
 */
final class TcgaBarcodes {
  /** R replaces the hyphens of a column name with points. */
  private static final Pattern BARCODE =
      Pattern.compile("(?i)TCGA[-._]\\w{2}[-._]\\w{4}([-._]\\d{2}.*)?");

  private static final int PARTICIPANT_LENGTH = 12;
  private static final int SAMPLE_LENGTH = 15;

  /** Sample types 01 to 09 are tumors; the others are normal tissue or controls. */
  private static final char TUMOR_DIGIT = '0';

  private TcgaBarcodes() {}

  /**
   * The tables keyed by sample, or by participant if any table has no more. They are unchanged
   * unless all ids are barcodes and the tables do not already spell them alike.
   */
  static List<KeyedTable> align(List<KeyedTable> tables, List<String> summary) {
    List<String> ids = tables.stream().flatMap(table -> table.rows().keySet().stream()).toList();
    if (!ids.stream().allMatch(BARCODE.asMatchPredicate())) {
      return tables;
    }
    int length =
        ids.stream().anyMatch(id -> id.length() == PARTICIPANT_LENGTH)
            ? PARTICIPANT_LENGTH
            : SAMPLE_LENGTH;
    if (countSharedKeys(tables, id -> truncate(id, length)) <= countSharedKeys(tables, id -> id)) {
      return tables;
    }
    summary.add(
        "Joined the TCGA barcodes by "
            + (length == SAMPLE_LENGTH ? "sample" : "participant")
            + ", which is their first "
            + length
            + " characters.");
    return tables.stream().map(table -> truncateIds(table, length, summary)).toList();
  }

  private static int countSharedKeys(List<KeyedTable> tables, UnaryOperator<String> key) {
    List<Set<String>> keys =
        tables.stream()
            .map(table -> table.rows().keySet().stream().map(key).collect(Collectors.toSet()))
            .toList();
    return (int)
        keys.getFirst().stream()
            .filter(id -> keys.stream().allMatch(set -> set.contains(id)))
            .count();
  }

  /**
   * Keeps the first barcode of each key in alphabetical order, which is the primary tumor and its
   * first vial. Normal tissue does not stand for a participant in a table that has tumors.
   */
  private static KeyedTable truncateIds(KeyedTable table, int length, List<String> summary) {
    boolean tumorsOnly =
        length == PARTICIPANT_LENGTH
            && table.rows().keySet().stream().anyMatch(id -> id.length() > length && !isNormal(id));
    Map<String, String> selected = new LinkedHashMap<>();
    for (String id : table.rows().keySet()) {
      if (!(tumorsOnly && isNormal(id))) {
        selected.merge(
            truncate(id, length),
            id,
            (first, second) -> first.compareTo(second) < 0 ? first : second);
      }
    }
    List<String> skipped = table.findIdsNotIn(List.copyOf(selected.values()));
    if (!skipped.isEmpty()) {
      summary.add(
          table.source()
              + ": skipped "
              + skipped.size()
              + " normal or repeated sample(s): "
              + Spelling.formatNames(skipped)
              + ".");
    }
    Map<String, Integer> rows = new LinkedHashMap<>();
    selected.forEach((key, id) -> rows.put(key, table.rows().getOrDefault(id, -1)));
    return new KeyedTable(table.table(), table.ids(), rows, table.columns());
  }

  private static boolean isNormal(String id) {
    return id.length() > PARTICIPANT_LENGTH && id.charAt(PARTICIPANT_LENGTH + 1) != TUMOR_DIGIT;
  }

  private static String truncate(String id, int length) {
    return id.substring(0, length).toUpperCase(Locale.ROOT).replace('.', '-').replace('_', '-');
  }
}
