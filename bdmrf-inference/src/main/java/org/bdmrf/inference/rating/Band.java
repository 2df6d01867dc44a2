package org.bdmrf.inference.rating;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A label for a range of numbers, such as "18-24", "65+" or "Less than $10,000".
 *
 * @param unit what follows the numbers, in the singular; may be empty
 */
record Band(double low, double high, String unit) {
  private static final String NUMBER = "\\p{Sc}?(\\d{1,9}(?:\\.\\d+)?)[%\\p{Sc}]?";

  private static final Pattern PATTERN =
      Pattern.compile(
          "(?:(<=?|≤|under|below|up to|(?:less|fewer|younger) than)|(>=?|≥|over|above|(?:more|older) than))? ?"
              + (NUMBER + "(?: ?(?:-|–|to) ?" + NUMBER + ")?")
              + "(\\+)?(?: (?!or |and )(\\p{L}[\\p{L} /]*?))??"
              + "(?: (?:or|and) (?:(less|fewer|under|younger)|(more|older|over|above))(?: (.+))?)?");

  /** Each label's rank, if they are bands in one unit that do not overlap. */
  static Optional<double[]> rank(List<String> labels) {
    List<Band> bands = labels.stream().flatMap(label -> parse(label).stream()).toList();
    if (bands.size() < labels.size()
        || bands.stream().map(Band::unit).filter(unit -> !unit.isEmpty()).distinct().count() > 1) {
      return Optional.empty();
    }
    List<Band> sorted =
        bands.stream()
            .sorted(Comparator.comparingDouble(Band::low).thenComparingDouble(Band::high))
            .toList();
    for (int index = 1; index < sorted.size(); index++) {
      if (sorted.get(index).low() < sorted.get(index - 1).high()) {
        return Optional.empty();
      }
    }
    return Optional.of(bands.stream().mapToDouble(sorted::indexOf).toArray());
  }

  private static Optional<Band> parse(String label) {
    String text = label.toLowerCase(Locale.ROOT).replaceAll("(?<=\\d),(?=\\d{3})", "");
    Matcher parts = PATTERN.matcher(text.equals("none") || text.equals("never") ? "0" : text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    double number = Double.parseDouble(parts.group(3));
    String unit =
        (Objects.toString(parts.group(6), "") + Objects.toString(parts.group(9), ""))
            .replaceAll("s\\b", "");
    if (parts.group(1) != null || parts.group(7) != null) {
      return Optional.of(new Band(Double.NEGATIVE_INFINITY, number, unit));
    }
    if (parts.group(2) != null || parts.group(5) != null || parts.group(8) != null) {
      return Optional.of(new Band(number, Double.POSITIVE_INFINITY, unit));
    }
    double high = parts.group(4) == null ? number : Double.parseDouble(parts.group(4));
    return high < number ? Optional.empty() : Optional.of(new Band(number, high, unit));
  }
}
