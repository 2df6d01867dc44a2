package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.NumberColumn;

/**
 * Packs any cell into a long, so that a table is gathered before its columns' types are known. A
 * number is its own bits. A text is a NaN whose low bits index this dictionary.
 */
final class CellCodes {
  private static final long TEXT = 0x7FF8_0000_0000_0000L;

  /** The code of an empty cell. */
  static final long EMPTY = TEXT;

  private final NumberSyntax syntax;
  private final List<String> texts = new ArrayList<>(List.of(""));
  private final Map<String, Long> codes = new HashMap<>(Map.of("", EMPTY));

  CellCodes(NumberSyntax syntax) {
    this.syntax = syntax;
  }

  static boolean isText(long code) {
    return (code & TEXT) == TEXT;
  }

  NumberSyntax syntax() {
    return syntax;
  }

  /** The code of a plain number, or {@link #EMPTY} for any other cell. */
  long encodeNumber(char[] buffer, int start, int end) {
    double value = syntax.parse(buffer, start, end);
    return Double.isNaN(value) || isDigitString(buffer, start, end)
        ? EMPTY
        : Double.doubleToRawLongBits(value);
  }

  long encodeText(String text) {
    Long code = codes.get(text);
    if (code == null) {
      code = TEXT | texts.size();
      texts.add(text);
      codes.put(text, code);
    }
    return code;
  }

  String decode(long code) {
    return isText(code)
        ? texts.get((int) code)
        : NumberColumn.format(Double.longBitsToDouble(code));
  }

  /** Whether a number would lose something of the cell, as it would of the id 007. */
  private static boolean isDigitString(char[] buffer, int start, int end) {
    if (end - start <= 15 && (end - start < 2 || buffer[start] != '0')) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (buffer[i] < '0' || buffer[i] > '9') {
        return false;
      }
    }
    return true;
  }
}
