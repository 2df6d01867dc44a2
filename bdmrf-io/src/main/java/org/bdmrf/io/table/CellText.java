package org.bdmrf.io.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.io.output.SpreadsheetText;
import org.jspecify.annotations.Nullable;

/** The text that a cell stands for. */
final class CellText {
  private CellText() {}

  /** The text of a cell that a format passed as an object. */
  static String format(@Nullable Object cell) {
    if (cell instanceof Number number) {
      return Double.isNaN(number.doubleValue()) ? "" : NumberColumn.format(number.doubleValue());
    }
    return Objects.toString(cell, "");
  }

  /**
   * Trims the cell, composes its accents, and drops the apostrophe that keeps a spreadsheet from
   * taking it for a formula.
   */
  static String clean(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isSpace(cell.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(cell.charAt(end - 1))) {
      end--;
    }
    String text = SpreadsheetText.restore(cell.substring(start, end));
    return isAscii(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** Narrows full-width characters, dashes and spaces. Unicode's NFKC would also make 10² 102. */
  static String normalizeWidth(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char c = characters[i];
      if (c >= '！' && c <= '～') {
        characters[i] = (char) (c - '！' + '!');
      } else if (c == '−' || c == '–') {
        characters[i] = '-';
      } else if (c > 127 && Character.isSpaceChar(c)) {
        characters[i] = ' ';
      }
    }
    return new String(characters);
  }

  /** What "Yes", "yes." and "YES" have in common. */
  static String foldCase(String text) {
    String normalized = normalizeWidth(text.toLowerCase(Locale.ROOT));
    return normalized.endsWith(".") ? normalized.substring(0, normalized.length() - 1) : normalized;
  }

  /** Rejects text that holds a replacement character or a NUL. */
  static void requireDecoded(String text, String source, long line) {
    if (text.indexOf(0xFFFD) >= 0 || text.indexOf(0) >= 0) {
      throw new InputException(
          "%s, line %d is not text in the expected encoding. Save the table as CSV UTF-8, or name"
              + " its encoding, such as windows-1252, with %s.",
          source, line, Setting.ENCODING);
    }
  }

  /** Control characters, spaces, no-break and zero-width spaces, and stray byte-order marks. */
  private static boolean isSpace(char c) {
    return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == 0x200B || c == 0xFEFF));
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }
}
