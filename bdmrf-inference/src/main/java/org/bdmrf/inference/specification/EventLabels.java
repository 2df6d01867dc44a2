package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.family.EventCoding;

/** Decides which labels of a status column mark an event. */
final class EventLabels {
  private static final Pattern EVENT =
      Pattern.compile(
          "dead|death|died|deceased|expired|event|fail(ed|ure)|relapsed?|recurr(ed|ence)|progress(ed|ion)|recurred progressed");
  private static final Pattern CENSORED =
      Pattern.compile(
          "alive|living|censored|surviv(ed|or)|lost to follow ?up|(disease|event|progression|recurrence|relapse) ?free|(no|not) ("
              + EVENT
              + ")");
  private static final Pattern TRUE = Pattern.compile("1|true|t|yes|y");
  private static final Pattern FALSE = Pattern.compile("0|false|f|no|n");

  /** cBioPortal writes "1:DECEASED", and SPSS users "1 = dead". */
  private static final Pattern CODED = Pattern.compile("(\\d) (.+)");

  /** Under such a name, 1 marks a censoring in some tables and an event in others. */
  private static final Pattern NEGATED_NAME =
      Pattern.compile("(?i).*(cens|cnsr|alive|living|survived|survivor).*");

  private EventLabels() {}

  /**
   * Takes the labels that the user gave, or else infers them.
   *
   * @throws InputException if a given label does not occur, or the coding is ambiguous
   */
  static EventCoding createCoding(String timeName, Column column, List<String> givenLabels) {
    List<String> labels = listLabels(column);
    List<String> events = new ArrayList<>();
    for (String given : givenLabels) {
      List<String> matches =
          labels.stream().filter(label -> Spelling.indexOf(given, List.of(label)) == 0).toList();
      if (matches.isEmpty()) {
        throw new InputException(
            "Column '%s' has no value '%s'. %s",
            column.name(), given, Spelling.formatSuggestion(given, labels));
      }
      events.addAll(matches);
    }
    if (givenLabels.isEmpty()) {
      events.addAll(
          inferEventLabels(labels, !NEGATED_NAME.matcher(column.name()).matches())
              .orElseThrow(() ->
                  new InputException(
                      "Column '%s' holds %s, and it is ambiguous which of them mark an event. Name those, as in %s \"%s,%1$s=%s\"; every other value then marks a censoring.",
                      column.name(),
                      Spelling.formatNames(labels),
                      Setting.SURVIVAL,
                      timeName,
                      labels.getLast())));
    }
    if (events.isEmpty()) {
      throw new InputException(
          "Column '%s' marks no event, so there is no hazard to estimate.", column.name());
    }
    List<String> censored = labels.stream().filter(label -> !events.contains(label)).toList();
    // Simulated rows can be censored even if no real row is.
    String unusedLabel = events.contains("0") ? "1" : events.contains("1") ? "0" : "censored";
    return new EventCoding(
        column.name(),
        events.stream().distinct().toList(),
        censored.isEmpty() ? List.of(unusedLabel) : censored);
  }

  /** Whether the column has two or three values, which are codes or words for a status. */
  static boolean mayBeStatus(Column column) {
    List<String> labels = listLabels(column);
    return labels.size() > 1
        && (List.of("0", "1", "2").containsAll(labels)
            || inferEventLabels(labels, true).isPresent());
  }

  /** Whether a label is a word for an event, such as "dead". */
  static boolean hasEventWord(Column column) {
    return listLabels(column).stream().anyMatch(label -> readWord(label).orElse(false));
  }

  private static List<String> listLabels(Column column) {
    LabelColumn labels = column.asLabels();
    return Arrays.stream(labels.codes())
        .filter(code -> code != LabelColumn.MISSING)
        .distinct()
        .sorted()
        .mapToObj(labels.levels()::get)
        .toList();
  }

  /** Empty if a label has no known meaning. */
  private static Optional<List<String>> inferEventLabels(List<String> labels, boolean trustsCodes) {
    // The convention of R's survival package.
    if (trustsCodes && labels.equals(List.of("1", "2"))) {
      return Optional.of(List.of("2"));
    }
    List<String> events = new ArrayList<>();
    for (String label : labels) {
      Optional<Boolean> isEvent =
          readWord(label).or(() -> trustsCodes ? readCode(label) : Optional.empty());
      if (isEvent.isEmpty()) {
        return Optional.empty();
      }
      if (isEvent.get()) {
        events.add(label);
      }
    }
    return Optional.of(events);
  }

  private static Optional<Boolean> readWord(String label) {
    return classify(getPart(label, 2), EVENT, CENSORED);
  }

  /** In "1 = Yes, 2 = No" the word decides, and in "1:DEAD WITH TUMOR" the digit. */
  private static Optional<Boolean> readCode(String label) {
    return classify(getPart(label, 2), TRUE, FALSE)
        .or(() -> classify(getPart(label, 1), TRUE, FALSE));
  }

  /** The digit (group 1) or the words (group 2) of a label that has both; otherwise all of it. */
  private static String getPart(String label, int group) {
    String text = label.toLowerCase(Locale.ROOT).replaceAll("(?<=.)[\\s:=/_-]+", " ").strip();
    Matcher coded = CODED.matcher(text);
    return coded.matches() ? coded.group(group) : text;
  }

  private static Optional<Boolean> classify(String text, Pattern event, Pattern censored) {
    boolean isEvent = event.matcher(text).matches();
    return isEvent || censored.matcher(text).matches() ? Optional.of(isEvent) : Optional.empty();
  }
}
