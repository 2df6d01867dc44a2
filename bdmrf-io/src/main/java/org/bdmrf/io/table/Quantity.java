package org.bdmrf.io.table;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cell such as "12 kg", "5%" or "CHF 30", split into its number and its unit.
 *
 * @param number the digits, sign and marks, in the file's own syntax
 * @param unit without a plural ending; empty for a bare number
 */
record Quantity(String number, String unit) {
  private static final String CURRENCY =
      "(?:[A-Z]{1,2})?\\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|BRL|SEK|NOK|DKK|PLN|CZK"
          + "|[kK]r\\.?|Fr\\.|zł|Kč|円|元";

  /** A list, since ids and labels such as 12B, 8q and "2 North" also end in letters. */
  private static final String UNIT =
      "%|‰|°[CF]?|℃|[kcmnµμu]?m[23²³]?|[kmnpµμu]?g|[dmfnµμu]?[lL]|[mnpµμu](?:mol|M)|mol|[mµμk]?I?U"
          + "|[mµμ]?s|h|[kM]?Hz|[mµμ]?V|k?(?:J|W|Pa|cal)|mmHg|mEq|bpm|dB|ppm|[kM]?bp|[kM]b|Gy"
          + "|(?i:kg|cm|lb|oz|ft|in|mi|sec|second|min|minute|hr|hour|day|wk|week|mo|month|yr|year"
          + "|point|pt|step|cell|euro|dollar)s?";

  private static final Pattern PATTERN =
      Pattern.compile(
          ("([-+]?)(?:(" + CURRENCY + ") ?)?([-+]?[.,]?\\d(?:[\\d.,' ]*\\d)?(?:[eE][-+]?\\d+)?)")
              + ("(?: ?(" + CURRENCY + "|(?:" + UNIT + ")(?:/[\\p{L}\\d.²³^]{1,8}){0,2}))?"));

  /** Any other text is returned whole, with no unit. */
  static Quantity of(String cell) {
    String text = CellText.normalizeWidth(cell);
    Matcher parts = PATTERN.matcher(text);
    if (!parts.matches()) {
      return new Quantity(text, "");
    }
    String unit = Objects.toString(parts.group(2), "") + Objects.toString(parts.group(4), "");
    boolean isPlural = unit.length() > 2 && unit.endsWith("s") && !unit.contains("/");
    return new Quantity(
        parts.group(1) + parts.group(3), unit.substring(0, unit.length() - (isPlural ? 1 : 0)));
  }
}
