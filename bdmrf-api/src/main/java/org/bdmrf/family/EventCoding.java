package org.bdmrf.family;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;

/**
 * The column that says whether each time of a {@link CensoredFamily} is an event or a censoring.
 * Neither list of labels is empty, and draws are written with the first of each.
 */
public record EventCoding(String column, List<String> eventLabels, List<String> censoredLabels)
    implements Serializable {
  private static final String COLUMN = "event";
  private static final String EVENT_LABELS = "event_labels";
  private static final String CENSORED_LABELS = "censored_labels";
  public static final List<String> OPTION_NAMES = List.of(COLUMN, EVENT_LABELS, CENSORED_LABELS);

  public EventCoding {
    eventLabels = List.copyOf(eventLabels);
    censoredLabels = List.copyOf(censoredLabels);
  }

  /** Reads a family's options. The labels default to 1 for an event and 0 for a censoring. */
  public static EventCoding of(FamilyOptions options) {
    if (!(options.values().get(COLUMN) instanceof String column)) {
      throw new InputException(
          "A censored time needs its event column. Name both columns with %s or, in a model file, give the option '%s'.",
          Setting.SURVIVAL, COLUMN);
    }
    return new EventCoding(
        column, readLabels(options, EVENT_LABELS, "1"), readLabels(options, CENSORED_LABELS, "0"));
  }

  public FamilyOptions toOptions() {
    return new FamilyOptions(
        Map.of(COLUMN, column, EVENT_LABELS, eventLabels, CENSORED_LABELS, censoredLabels));
  }

  /**
   * The values of a {@link CensoredFamily}. A row that lacks either cell is unobserved.
   *
   * @throws InputException naming the first time that is negative or text, or unknown label
   */
  public double[] encode(Column times, Column events) {
    LabelColumn labels = events.asLabels();
    List<String> known = listLabels();
    int[] indexes = labels.levels().stream().mapToInt(l -> Spelling.indexOf(l, known)).toArray();
    if (!(times instanceof NumberColumn numbers)) {
      throw createCellException(times, times.asLabels().findFirstNonNumericRow(), "a number");
    }
    double[] values = numbers.values().clone();
    for (int row = 0; row < values.length; row++) {
      if (values[row] < 0 || Double.isInfinite(values[row])) {
        throw createCellException(times, row, "a time of 0 or more");
      }
      if (!labels.isMissing(row) && indexes[labels.codes()[row]] < 0) {
        throw createCellException(labels, row, "one of " + Spelling.formatNames(known));
      }
      values[row] =
          times.isMissing(row) || labels.isMissing(row)
              ? CensoredFamily.UNOBSERVED
              : CensoredFamily.toValue(
                  values[row], indexes[labels.codes()[row]] < eventLabels.size());
    }
    return values;
  }

  /**
   * Whether a label marks an event.
   *
   * @throws InputException if it marks no censoring either
   */
  public boolean isEventLabel(String label) {
    int index = Spelling.indexOf(label, listLabels());
    if (index < 0) {
      throw new InputException(
          "'%s' cannot be '%s'; it must be one of %s.",
          column, label, Spelling.formatNames(listLabels()));
    }
    return index < eventLabels.size();
  }

  /** The column of times under the given name, and the event column, for observed values. */
  public List<Column> decode(String timeName, double[] values) {
    return List.of(
        new NumberColumn(timeName, Arrays.stream(values).map(CensoredFamily::getTime).toArray()),
        new LabelColumn(
            column,
            List.of(censoredLabels.getFirst(), eventLabels.getFirst()),
            Arrays.stream(values)
                .mapToInt(value -> CensoredFamily.isEvent(value) ? 1 : 0)
                .toArray()));
  }

  private List<String> listLabels() {
    return Stream.concat(eventLabels.stream(), censoredLabels.stream()).toList();
  }

  private static List<String> readLabels(FamilyOptions options, String name, String defaultLabel) {
    List<String> labels = new ArrayList<>();
    for (Object label : options.has(name) ? options.list(name) : List.of()) {
      labels.add(label instanceof Double number ? NumberColumn.format(number) : label.toString());
    }
    return labels.isEmpty() ? List.of(defaultLabel) : labels;
  }

  private static InputException createCellException(Column column, int row, String expected) {
    return new InputException(
        "Column '%s', data row %d: '%s' must be %s. Correct the cell, or mark it as missing with %s.",
        column.name(), row + 1, column.formatCell(row), expected, Setting.MISSING_MARKERS);
  }
}
