package org.bdmrf.inference.specification;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;

/** Distinguishes labels from dates, and from numeric columns with a non-numeric cell. */
final class TextScreening {
  /** Such as 1,234 or 12% or $5 or (3.5) . */
  private static final Pattern FORMATTED_NUMBER =
      Pattern.compile("[(<>\\p{Sc} ]{0,2}[-+]?\\d[\\d.,' ]*[-)%\\p{Sc}]?");

  /** Such as 4.202, but not 0.125 or 2.5. */
  private static final Pattern AMBIGUOUS_NUMBER = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");

  /** Such as "70 kg", "1.5m" or "CHF 30", whose unit varies or is unknown. */
  private static final Pattern QUANTITY =
      Pattern.compile(
          "[-+]?\\d[\\d.,']*\\h[^\\d\\h]\\S*|[-+]?\\d+[.,]\\d+[^\\d\\h.,]\\S*|(USD|EUR|GBP|CHF)\\h?[-+]?\\d[\\d.,']*");

  private static final String MONTH =
      "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
  private static final String TIME = "\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)? ?([ap]m)?";
  private static final Pattern DATE =
      Pattern.compile(
          "(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d(\\d\\d)?"
              + ("|\\d\\d?[ -]?" + MONTH + "[ -]?\\d{2,4}|" + MONTH + " \\d\\d?,? \\d{4})")
              + ("(,?[ T]" + TIME + ".{0,7})?|" + TIME)
              + "|\\d{4}[年년] ?\\d\\d?[月월] ?\\d\\d?[日일].*");

  /** A column with more distinct numbers than this is numeric, however many words it has too. */
  private static final int MAX_NUMERIC_LABELS = 10;

  /** Up to this many levels, even rare ones are taken for categories. */
  private static final int MAX_UNSCREENED_LEVELS = 20;

  private TextScreening() {}

  /** Whether there are many texts and four in five occur once, as in a field for comments. */
  static boolean isFreeText(LabelColumn column) {
    int[] counts = new int[column.levels().size()];
    for (int code : column.codes()) {
      if (code != LabelColumn.MISSING) {
        counts[code]++;
      }
    }
    int singletonCount = 0;
    for (int count : counts) {
      singletonCount += count == 1 ? 1 : 0;
    }
    return counts.length > MAX_UNSCREENED_LEVELS && singletonCount >= 0.8 * counts.length;
  }

  static boolean holdsDates(LabelColumn column) {
    return 2 * countCells(column, findMatchingLevels(column, DATE.asMatchPredicate()))
        > RowIds.observed(column);
  }

  /** Rejects a column of numbers in which some cells are something else. */
  static void requireNoMixedText(LabelColumn column) {
    BitSet numbers = findMatchingLevels(column, LabelColumn::isNumber);
    int words = column.levels().size() - numbers.cardinality();
    BitSet formatted = findMatchingLevels(column, FORMATTED_NUMBER.asMatchPredicate());
    boolean numeric =
        2 * countCells(column, numbers) >= RowIds.observed(column)
            || numbers.cardinality() > Math.max(MAX_NUMERIC_LABELS, words)
            || 2 * countCells(column, formatted) > RowIds.observed(column)
            || findMatchingLevels(column, QUANTITY.asMatchPredicate()).cardinality()
                > Math.max(MAX_NUMERIC_LABELS, column.levels().size() / 2);
    List<String> decimals = column.levels().stream().filter(label -> label.contains(".")).toList();
    if (words == 0 && !decimals.isEmpty()) {
      if (decimals.stream().allMatch(AMBIGUOUS_NUMBER.asMatchPredicate())) {
        throw new InputException(
            "Column '%s' has '%s', whose point may mark decimals or thousands. Name the decimal mark with"
                + " %s. If the values are labels, declare the column's family.",
            column.name(), decimals.getFirst(), Setting.DECIMAL);
      }
      if (numbers.cardinality() > MAX_NUMERIC_LABELS) {
        throw new InputException(
            "Column '%s' holds numbers as text, such as '%s'. Convert it to numbers. If the values are"
                + " labels, declare the column's family.",
            column.name(), decimals.getFirst());
      }
    }
    if (numeric && words > 0) {
      int row = column.findFirstNonNumericRow();
      throw new InputException(
          "Column '%s' holds numbers, but data row %d has '%s'. %s If the values are labels,"
              + " declare the column's family.",
          column.name(),
          row + 1,
          column.formatCell(row),
          suggestRemedy(column.formatCell(row), row));
    }
  }

  /** Rejects more levels than the limit and, unless they are declared, about one for each row. */
  static void validateLevelCount(LabelColumn column, boolean declared) {
    int levels = column.levels().size();
    int observed = RowIds.observed(column);
    if (levels > TableSpec.MAX_LEVELS) {
      throw createTooManyLevelsException(column.name(), levels);
    }
    if (!declared && levels > MAX_UNSCREENED_LEVELS && levels > 0.9 * observed) {
      throw new InputException(
          "Column '%s' has %d different texts in %d cells, like free text or ids with a repeat."
              + " Leave it out with %s, or declare its family.",
          column.name(), levels, observed, Setting.IGNORE);
    }
  }

  static InputException createTooManyLevelsException(String column, int levels) {
    return new InputException(
        "Column '%s' has %d levels, and the limit is %d. Merge some, or leave it out with %s.",
        column, levels, TableSpec.MAX_LEVELS, Setting.IGNORE);
  }

  private static Message suggestRemedy(String cell, int row) {
    if (cell.matches("[-+]?[\\d.,]*\\d")) {
      return Message.of("Write one kind of decimal mark, and name it with %s.", Setting.DECIMAL);
    }

    if (FORMATTED_NUMBER.matcher(cell).matches()) {
      return Message.of(
          "Write it as a plain number, or mark it as missing with %s.", Setting.MISSING_MARKERS);
    }
    if (QUANTITY.matcher(cell).matches()) {
      return Message.of("Convert the cells to one unit, and write them as plain numbers.");
    }
    return Message.of(
        "Correct the cell, or mark it as missing with %s.%s",
        Setting.MISSING_MARKERS,
        row == 0 ? " Delete the row if it holds units or a second header." : "");
  }

  private static BitSet findMatchingLevels(LabelColumn column, Predicate<String> test) {
    BitSet levels = new BitSet();
    for (int level = 0; level < column.levels().size(); level++) {
      levels.set(level, test.test(column.levels().get(level)));
    }
    return levels;
  }

  private static int countCells(LabelColumn column, BitSet levels) {
    int cells = 0;
    for (int code : column.codes()) {
      cells += code != LabelColumn.MISSING && levels.get(code) ? 1 : 0;
    }
    return cells;
  }
}
