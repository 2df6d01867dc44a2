package org.bdmrf.families.finite;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.FamilyOptions;

/** A provider of families whose values are the indexes of named levels. */
abstract class LevelsProvider extends BuiltInProvider {
  static final String LEVELS = "levels";

  /** The share given to a level that never occurs, so that its eta is finite. */
  static final double MIN_PROPORTION = 1e-10;

  private static final List<List<String>> OPPOSITES =
      List.of(
          List.of("0", "1"), List.of("-1", "1"), List.of("no", "yes"), List.of("false", "true"));

  LevelsProvider(String name, String description) {
    super(name, description, LEVELS);
  }

  /** The option names include {@link #LEVELS}. */
  LevelsProvider(String name, String description, String... optionNames) {
    super(name, description, optionNames);
  }

  /** The names in the option, which are distinct and at least two. */
  final List<String> getGivenLevels(FamilyOptions options) {
    if (options.values().get(LEVELS) instanceof List<?> items) {
      List<String> names = items.stream().map(BuiltInProvider::formatValue).toList();
      if (names.size() >= 2 && !names.contains("") && Set.copyOf(names).size() == names.size()) {
        return names;
      }
    }
    throw createOptionError(options, LEVELS, "a list of two or more different names");
  }

  /** Whether a column holds labels that are listed from low to high. */
  static boolean isOrdered(ColumnProfile profile) {
    return profile.column() instanceof LabelColumn labels && labels.ordered();
  }

  /** The levels that occur in a column, in its order. */
  static List<String> findObservedLevels(ColumnProfile profile) {
    List<String> names = new ArrayList<>();
    for (double value : profile.getFrequencies().values()) {
      names.add(
          profile.column() instanceof LabelColumn labels
              ? labels.levels().get((int) value)
              : NumberColumn.format(value));
    }
    return names;
  }

  /** Completes the levels of a constant or empty column to two: the usual ones, if they fit. */
  static List<String> requireTwoLevels(List<String> observed, List<String> defaults) {
    if (observed.size() >= 2) {
      return observed;
    }
    if (defaults.containsAll(observed)) {
      return defaults;
    }
    String only = observed.get(0);
    for (List<String> pair : OPPOSITES) {
      int index = pair.indexOf(only.toLowerCase(Locale.ROOT));
      if (index >= 0) {
        return index == 0 ? List.of(only, pair.get(1)) : List.of(pair.get(0), only);
      }
    }
    return List.of("not " + only, only);
  }
}
