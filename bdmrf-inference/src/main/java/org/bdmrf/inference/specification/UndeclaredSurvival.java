package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.bdmrf.data.Column;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;

/**
 * Recognizes a censored time that would be fitted as a plain number. Its name and its status
 * column's must both say so, and about the same thing: reaction_time and marital_status do not.
 */
final class UndeclaredSurvival {
  private static final Pattern WORD_BOUNDARY =
      Pattern.compile(
          "[^\\p{L}\\d]+|(?<=\\p{Ll})(?=\\p{Lu})|(?i)(?<=fu|surv|os|[pdr]fs|^d)(?=time|stat)");
  private static final Set<String> TIME_WORDS =
      split("time times days weeks months years yrs duration tte survival surv followup follow");

  /** Words for an outcome, which suffice for any subject: stroke_event beside stroke_time. */
  private static final Set<String> EVENT_WORDS =
      split(
          "event dead death died deceased vital alive censor censored cens cnsr relapse recurrence progression os pfs dfs rfs efs dss pfi dfi dmfs");

  /** Words that also describe a present state, as smoking_status does beside smoking_years. */
  private static final Set<String> STATUS_WORDS = split("status stat delta");

  private static final Set<String> FILLER_WORDS =
      split("to in of last contact up fu d overall free disease specific indicator flag is");

  /** Fewer distinct times are waves or a rating. */
  private static final int MIN_TIME_COUNT = 6;

  private UndeclaredSurvival() {}

  /** Whether a column's name and values could be those of a status. */
  static boolean isStatus(Column column) {
    return (hasAnyWord(column, EVENT_WORDS) || hasAnyWord(column, STATUS_WORDS))
        && EventLabels.mayBeStatus(column);
  }

  /** Throws if the column is a time, and one of the statuses its own. */
  static void requireNone(NumberColumn time, List<Column> statuses) {
    if (!hasAnyWord(time, TIME_WORDS)) {
      return;
    }
    Set<String> words = split(time.name());
    double[] values = FrequencyTable.of(time.values()).values();
    if (values.length < MIN_TIME_COUNT) {
      return;
    }
    // Of several statuses, the one that shares most of the time's name: os_status for os_months.
    Optional<Column> status =
        statuses.stream()
            .filter(other -> isStatusOf(words, other))
            .max(
                Comparator.comparingLong(
                    other -> split(other.name()).stream().filter(words::contains).count()));
    if (status.isPresent()) {
      throw new InputException(
          "Columns '%s' and '%s' look like a censored time and its event, which give false edges as plain numbers. Pass %s \"%1$s,%2$s\" or, if the time is not censored, %s \"%1$s=continuous\".",
          time.name(), status.get().name(), Setting.SURVIVAL, Setting.FAMILY);
    }
  }

  private static boolean isStatusOf(Set<String> timeWords, Column column) {
    Set<String> words = split(column.name());
    Set<String> subject = findSubject(timeWords);
    return findSubject(words).equals(subject)
        && (subject.isEmpty()
            || hasAnyWord(column, EVENT_WORDS)
            || EventLabels.hasEventWord(column));
  }

  /** The words that say what a name is about. */
  private static Set<String> findSubject(Set<String> words) {
    Set<String> subject = new HashSet<>(words);
    List.of(TIME_WORDS, EVENT_WORDS, STATUS_WORDS, FILLER_WORDS).forEach(subject::removeAll);
    return subject;
  }

  /** The substring search spares nearly all names of a wide table the slower regular expression. */
  private static boolean hasAnyWord(Column column, Set<String> words) {
    String name = column.name().toLowerCase(Locale.ROOT);
    for (String word : words) {
      if (name.contains(word) && split(column.name()).contains(word)) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> split(String name) {
    return Arrays.stream(WORD_BOUNDARY.split(name))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .collect(Collectors.toUnmodifiableSet());
  }
}
