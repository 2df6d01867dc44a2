package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.specification.NameSelector;

/** The cells that mean a missing value in a column. */
final class MissingMarkers {
  /** In lower case. Not "none" or "-", which are answers. */
  private static final Set<String> STANDARD =
      Set.of("", ".", "na", "n/a", "nan", "null", "<na>", "#n/a", "#na", "#null!");

  /** Those of TCGA and cBioPortal, the GDC, MySQL and INSDC sample metadata. */
  private static final Set<String> DATABASE_MARKERS =
      Set.of(
          "[not available]",
          "[not applicable]",
          "[not evaluated]",
          "[not reported]",
          "[unknown]",
          "[discrepancy]",
          "[pending]",
          "'--",
          "\\n",
          "missing: not collected",
          "missing: not provided",
          "missing: restricted access");

  /** Markers among numbers only: beside labels, each may be a label too. */
  private static final Set<String> NUMERIC_MARKERS =
      Set.of(
          "?",
          "*",
          "--",
          "n.a.",
          "#div/0!",
          "missing",
          "not applicable",
          "not available",
          "not collected",
          "not provided",
          "restricted access");

  /** What a deleted gene, the genotype "null", is contrasted with. */
  private static final String GENOTYPE =
      "(?i)present|positive|active|functional|non.?null|wild(.?type)?|wt"
          + "|het(ero(zygo(us|te))?)?|\\+(/[-+])?";

  private final Set<String> texts = new HashSet<>();
  private final Set<String> disabled = new HashSet<>();
  private final double[] numbers;

  private MissingMarkers(List<String> declared, List<String> notMissing) {
    numbers = new double[declared.size()];
    for (int i = 0; i < numbers.length; i++) {
      String marker = CellText.clean(declared.get(i));
      texts.add(toKey(marker));
      numbers[i] = new NumberSyntax('.', false).parseLeniently(marker);
    }
    notMissing.forEach(marker -> disabled.add(toKey(CellText.clean(marker))));
    disabled.remove("");
  }

  /** The markers of each named column. */
  static List<MissingMarkers> of(String source, List<String> names, ReaderSettings settings) {
    Function<String, List<String>> declared = resolveScopes(source, names, settings.missingMarkers);
    Function<String, List<String>> disabled = resolveScopes(source, names, settings.notMissing);
    Map<List<List<String>>, MissingMarkers> shared = new HashMap<>();
    List<MissingMarkers> byColumn = new ArrayList<>();
    for (String name : names) {
      byColumn.add(
          shared.computeIfAbsent(
              List.of(declared.apply(name), disabled.apply(name)),
              lists -> new MissingMarkers(lists.getFirst(), lists.getLast())));
    }
    return byColumn;
  }

  /** Maps a column to its markers. One applies to all columns, unless it is COLUMNS=MARKER. */
  private static Function<String, List<String>> resolveScopes(
      String source, List<String> names, List<String> markers) {
    List<String> global = new ArrayList<>();
    Map<String, List<String>> markersByColumn = new HashMap<>();
    for (String marker : markers) {
      int separatorIndex = marker.lastIndexOf('=');
      if (separatorIndex <= 0) {
        global.add(marker);
        continue;
      }
      for (String name :
          NameSelector.select(marker.substring(0, separatorIndex), source, "column", names)) {
        markersByColumn
            .computeIfAbsent(name, _ -> new ArrayList<>())
            .add(marker.substring(separatorIndex + 1));
      }
    }
    markersByColumn.values().forEach(list -> list.addAll(global));
    return name -> markersByColumn.getOrDefault(name, global);
  }

  /** Whether text is a marker by default, in a column of any type. */
  static boolean isDefault(String text) {
    return STANDARD.contains(toKey(text)) || DATABASE_MARKERS.contains(toKey(text));
  }

  boolean matches(String text) {
    return isDeclared(text) || (isDefault(text) && !disabled.contains(toKey(text)));
  }

  /** Whether text is a marker where all other cells are numbers. */
  boolean matchesAmongNumbers(String text) {
    return NUMERIC_MARKERS.contains(toKey(text)) && !disabled.contains(toKey(text));
  }

  /** Whether text is a marker in a column whose distinct cells are {@code labels}. */
  boolean matchesAmongLabels(String text, List<String> labels) {
    if (!isUndeclaredNull(text)) {
      return matches(text);
    }
    List<String> others = labels.stream().filter(label -> !matches(label)).toList();
    return matches(text)
        && (others.isEmpty() || !others.stream().allMatch(label -> label.matches(GENOTYPE)));
  }

  /** Whether a marker is common enough, or the user's own, to need no diagnostic. */
  boolean isExpected(String text) {
    return isDeclared(text) || STANDARD.contains(toKey(text));
  }

  /** Whether text is "null", which is a marker in some columns of labels and a level in others. */
  boolean isUndeclaredNull(String text) {
    return text.equalsIgnoreCase("null") && !isDeclared(text) && matches(text);
  }

  /** Applies only the user's markers, since a typed column declares its own missing cells. */
  Column mask(Column column) {
    if (texts.isEmpty()) {
      return column;
    }
    return switch (column) {
      case NumberColumn numberColumn ->
          numberColumn.withValues(
              Arrays.stream(numberColumn.values()).map(x -> matches(x) ? Double.NaN : x).toArray());
      case LabelColumn(String name, List<String> levels, int[] codes, boolean ordered) -> {
        List<String> kept = new ArrayList<>();
        int[] newCodes = new int[levels.size()];
        for (int code = 0; code < newCodes.length; code++) {
          boolean missing = isDeclared(levels.get(code));
          newCodes[code] = missing ? LabelColumn.MISSING : kept.size();
          if (!missing) {
            kept.add(levels.get(code));
          }
        }
        yield new LabelColumn(
            name, kept, Arrays.stream(codes).map(c -> c < 0 ? c : newCodes[c]).toArray(), ordered);
      }
    };
  }

  private boolean isDeclared(String text) {
    return texts.contains(toKey(text));
  }

  private static String toKey(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  boolean matches(double value) {
    for (double number : numbers) {
      if (value == number) {
        return true;
      }
    }
    return false;
  }
}
