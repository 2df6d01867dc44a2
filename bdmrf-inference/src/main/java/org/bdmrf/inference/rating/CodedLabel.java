package org.bdmrf.inference.rating;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A label and the code that an export put in it, as in "Agree (4)" or "3 - Often".
 *
 * @param code NaN if there is none
 * @param wording the rest, which is empty for a bare number
 */
record CodedLabel(double code, String wording) {
  private static final String CODE = "(?<code>[-+]?\\d{1,3})";

  private static final List<Pattern> PATTERNS =
      List.of(
          Pattern.compile(CODE + "(?<wording>)"),
          Pattern.compile(
              "[(\\[]?" + CODE + "(?:[)\\]]|\\s*[-–=:.,]|\\s|(?=\\())\\s*\\(?(?<wording>\\p{L}.*?)",
              Pattern.DOTALL),
          Pattern.compile(
              "(?<wording>.*\\p{L}.*?)\\s*(?:[(\\[=]\\s*| [-–] )" + CODE + "[)\\]]?",
              Pattern.DOTALL),
          // Such as "2 = 1-2 times".
          Pattern.compile("[(\\[]?" + CODE + "(?:[)\\]]| ?=|[:.,] )\\s*(?<wording>\\d.*)"));

  /** After a number, these make a duration or a dose, not a code. */
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)\\d+[ -](sec|second|min|minute|h|hr|hour|day|wk|week|mo|month|yr|year|[mk]?g|lb|m?l|[cmk]?m)s?");

  static CodedLabel parse(String label) {
    for (Pattern pattern : PATTERNS) {
      Matcher parts = pattern.matcher(label);
      if (parts.matches() && !UNIT.matcher(label).matches()) {
        String wording = parts.group("wording");
        boolean hasUnmatchedParenthesis = wording.endsWith(")") && !wording.contains("(");
        return new CodedLabel(
            Double.parseDouble(parts.group("code")),
            hasUnmatchedParenthesis ? wording.substring(0, wording.length() - 1) : wording);
      }
    }
    return new CodedLabel(Double.NaN, label);
  }

  boolean hasCode() {
    return !Double.isNaN(code);
  }

  /** Whether this is an unlabeled point of a scale, or a code with a known scale wording. */
  boolean indicatesScale() {
    return hasCode() && (isBareNumber() || ScaleWordings.isScaleWording(wording));
  }

  boolean isBareNumber() {
    return wording.isEmpty();
  }
}
