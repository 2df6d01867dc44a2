package org.bdmrf.data;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the name that a user probably meant. */
public final class Spelling {
  private static final int MAX_COMPARED_LENGTH = 100;

  private Spelling() {}

  /** The name that is fewest edits away, ignoring case, if it is close enough to be a typo. */
  public static Optional<String> findNearest(String query, Collection<String> names) {
    String best = null;
    int minDistance = 2 + Math.min(query.length(), MAX_COMPARED_LENGTH) / 4;
    for (String name : names) {
      int distance = computeEditDistance(normalize(query), normalize(name));
      if (distance < minDistance) {
        minDistance = distance;
        best = name;
      }
    }
    return Optional.ofNullable(best);
  }

  /**
   * The index of the name that equals {@code query}, or else of the only one that differs from it
   * just in case or in how a number is written, as +1 and 1.0 do from 1. Otherwise -1.
   */
  public static int indexOf(String query, List<String> names) {
    int exact = names.indexOf(query);
    if (exact >= 0) {
      return exact;
    }
    int[] matches =
        IntStream.range(0, names.size()).filter(i -> areEquivalent(query, names.get(i))).toArray();
    return matches.length == 1 ? matches[0] : -1;
  }

  /** A sentence that offers the nearest name, or else shows the first few. */
  public static String formatSuggestion(String query, Collection<String> names) {
    return findNearest(query, names)
        .map(name -> "Did you mean '" + name + "'?")
        .orElseGet(
            () -> names.isEmpty() ? "There are none." : "Choose from " + formatNames(names) + ".");
  }

  /** The first few names in quotes, and how many follow. */
  public static String formatNames(Collection<String> names) {
    int maxShown = 6;
    String first = names.stream().limit(maxShown).collect(Collectors.joining("', '", "'", "'"));
    return names.size() > maxShown ? first + " and " + (names.size() - maxShown) + " more" : first;
  }

  private static boolean areEquivalent(String a, String b) {
    return a.equalsIgnoreCase(b)
        || (isShortNumber(a)
            && isShortNumber(b)
            && new BigDecimal(a).compareTo(new BigDecimal(b)) == 0);
  }

  private static boolean isShortNumber(String text) {
    return text.length() <= MAX_COMPARED_LENGTH && LabelColumn.isNumber(text);
  }

  private static String normalize(String name) {
    return name.substring(0, Math.min(name.length(), MAX_COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
  }

  /** Levenshtein's distance. */
  private static int computeEditDistance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
