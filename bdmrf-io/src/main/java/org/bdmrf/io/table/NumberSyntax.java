package org.bdmrf.io.table;

import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/**
 * How a file writes its numbers. Parsing gives NaN for anything else.
 *
 * @param certain whether the decimal mark is known, so that the other mark may group thousands
 */
record NumberSyntax(char decimalMark, boolean certain) {
  /** Up to this many digits are exact in a double. */
  private static final int EXACT_DIGITS = 15;

  private static final int MAX_VOTES = 100;

  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  /** Patterns are compiled only for a file that needs them. */
  private static final class Patterns {
    static final Pattern DECIMAL_POINT = compileGrouped("[, ']", "\\.");
    static final Pattern DECIMAL_COMMA = compileGrouped("[. ']", ",");

    private static Pattern compileGrouped(String groupMark, String decimalMark) {
      String integerPart = "([1-9]\\d{0,2}(" + groupMark + "\\d{3}){1,6}|\\d*)";
      return Pattern.compile("[-+]?" + integerPart + "(" + decimalMark + "\\d+)?([eE][-+]?\\d+)?");
    }
  }

  /**
   * Decides by the cells, such as 0,5 but not 1,234, that are a number with only one of the marks.
   */
  static NumberSyntax detect(List<String> cells, boolean commaIsLikely) {
    int pointVotes = 0;
    int commaVotes = 0;
    for (String cell : cells) {
      if (pointVotes + commaVotes < MAX_VOTES && (cell.contains(".") || cell.contains(","))) {
        String plain = isNumber(cell) ? cell : Quantity.of(CellText.clean(cell)).number();
        boolean point = Patterns.DECIMAL_POINT.matcher(plain).matches();
        boolean comma = Patterns.DECIMAL_COMMA.matcher(plain).matches();
        pointVotes += point && !comma ? 1 : 0;
        commaVotes += comma && !point ? 1 : 0;
      }
    }
    boolean comma = commaVotes > pointVotes || (commaVotes == pointVotes && commaIsLikely);
    return new NumberSyntax(comma ? ',' : '.', commaVotes != pointVotes);
  }

  /** Whether text is a number with either decimal mark. */
  static boolean isNumber(String text) {
    char[] characters = text.replace(',', '.').toCharArray();
    return !Double.isNaN(new NumberSyntax('.', false).parse(characters, 0, characters.length));
  }

  /** Whether text is a number in any syntax, perhaps with a unit. */
  static boolean isQuantity(String text) {
    if (isNumber(text)) {
      return true;
    }
    return text.chars().anyMatch(Character::isDigit)
        && isNumber(Quantity.of(text).number().replaceAll("[.,' ]", ""));
  }

  /** The hot call: an optional sign, digits with an optional mark, and an optional exponent. */
  double parse(char[] buffer, int start, int end) {
    boolean negative = start < end && buffer[start] == '-';
    int first = negative || (start < end && buffer[start] == '+') ? start + 1 : start;
    int mark = -1;
    long digits = 0;
    int i = first;
    for (; i < end; i++) {
      char c = buffer[i];
      if (c >= '0' && c <= '9') {
        digits = 10 * digits + (c - '0');
      } else if (c == decimalMark && mark < 0) {
        mark = i;
      } else {
        break;
      }
    }
    int count = i - first - (mark < 0 ? 0 : 1);
    if (count == 0) {
      return Double.NaN;
    }
    if (i < end || count > EXACT_DIGITS) {
      return i == end || isExponent(buffer, i, end) ? parseGeneral(buffer, start, end) : Double.NaN;
    }
    // Both operands are exact, so the quotient is correctly rounded.
    double magnitude = mark < 0 ? digits : digits / POWERS_OF_TEN[end - mark - 1];
    return negative ? -magnitude : magnitude;
  }

  /** Also takes grouped thousands, the typographic minus sign and full-width digits. */
  double parseLeniently(String text) {
    String plain = CellText.normalizeWidth(text);
    boolean point = decimalMark == '.';
    if ((point ? Patterns.DECIMAL_POINT : Patterns.DECIMAL_COMMA).matcher(plain).matches()) {
      plain = plain.replace(" ", "").replace("'", "");
      plain = certain ? plain.replace(point ? "," : ".", "") : plain;
    }
    return parse(plain.toCharArray(), 0, plain.length());
  }

  private double parseGeneral(char[] buffer, int start, int end) {
    double value =
        decimalMark == '.'
            ? NumberInput.parseDouble(buffer, start, end - start, true)
            : NumberInput.parseDouble(
                new String(buffer, start, end - start).replace(',', '.'), true);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  private static boolean isExponent(char[] buffer, int start, int end) {
    int i = start + 1;
    if (i < end && (buffer[i] == '-' || buffer[i] == '+')) {
      i++;
    }
    int firstDigit = i;
    while (i < end && buffer[i] >= '0' && buffer[i] <= '9') {
      i++;
    }
    return (buffer[start] == 'e' || buffer[start] == 'E') && i == end && i > firstDigit;
  }
}
