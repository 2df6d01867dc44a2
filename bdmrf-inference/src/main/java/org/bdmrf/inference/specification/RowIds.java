package org.bdmrf.inference.specification;

import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;

/** Recognizes the columns that name rows. */
public final class RowIds {
  /** Below this many rows, a column may count up by chance. */
  private static final int MIN_SEQUENCE_LENGTH = 6;

  /** With more values than this, a repeating id names rows rather than sites or groups. */
  static final int MAX_GROUP_COUNT = 20;

  /** No rating scale has more points than one from 0 to 10. */
  private static final int MAX_RATING_COUNT = 11;

  /** What tools call a first column that had no name. */
  private static final Pattern UNNAMED = Pattern.compile("\\(row id\\)|Unnamed: 0|\\.\\.\\.1");

  private static final String PERSON = "subj|subject|participant|patient|person|respondent";
  private static final String UNIT = PERSON + "|resp|user|sample|case|record|row|obs";
  private static final String NUMBER = "no\\.?|nr\\.?|num|number|code";

  private static final String GROUP =
      "school|class|classroom|family|fam|household|hh|site|clinic|hospital|center|centre|cluster|psu"
          + "|team|dyad|couple|litter|cage|donor|animal|mouse|student|pupil|child";

  /** Names that mean an id even where it repeats: id, study_id, PatientID, subject no. */
  private static final Pattern ID =
      Pattern.compile(
          ".*[a-z]I[Dd]|(?i:(.*[ _.-])?id|([psu]|"
              + UNIT
              + "|usubj|study|"
              + GROUP
              + ")id"
              + ("|id[ _.-]?(" + UNIT + "|" + GROUP + "|" + NUMBER + ")")
              + ("|(" + GROUP + ")[ _.-]?(" + NUMBER + ")")
              + "|mrn|user[ _.-]?name|subjectkey"
              + ("|(" + PERSON + ")([ _.-]?(" + NUMBER + "))?)"));

  private static final Pattern EMAIL_ADDRESS = Pattern.compile("[^@\\s]+@[^@\\s]+\\.\\p{L}{2,}");

  /** Names of ids that a rating may have too: how patient someone is, or how close to family. */
  private static final Pattern AMBIGUOUS = Pattern.compile("(?i)patient|person|" + GROUP);

  /** Names that mean an id only where nothing repeats. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)#|no\\.?|nr\\.?|index|seqn|(" + UNIT + ")([ _.-]?(" + NUMBER + "|names?))?");

  /** Names that mean a person, and not a site, a family or an occasion. */
  private static final Pattern PERSON_ID =
      Pattern.compile(
          "(?i)[psu]?id|(id[ _.-])?(" + PERSON + "|resp|user)([ _.-]?(id|" + NUMBER + "))?");

  /** Other names of an individual's id. */
  private static final Pattern RECORD_ID =
      Pattern.compile(
          "(?i)mrn|user[ _.-]?name|subjectkey"
              + ("|(" + UNIT + "|usubj|student|pupil|child|donor)[ _.-]?(id|" + NUMBER + ")"));

  private RowIds() {}

  /**
   * Whether a column is text with no repeats, a consecutive sequence, or integers or text under a
   * name that says id.
   */
  public static boolean isId(Column column) {
    if (UNNAMED.matcher(column.name()).matches()
        || isDistinctText(column)
        || isConsecutive(column)) {
      return true;
    }
    if (!isIntegerOrText(column) || !isNamedAsId(column)) {
      return false;
    }
    int distinct = column.asLabels().levels().size();
    return distinct == observed(column)
        || (ID.matcher(column.name()).matches() && distinct > MAX_GROUP_COUNT);
  }

  /** Whether the name alone suggests ids. */
  public static boolean isNamedAsId(Column column) {
    String name = column.name();
    return UNNAMED.matcher(name).matches()
        || ID.matcher(name).matches()
        || COUNTER.matcher(name).matches();
  }

  /** Whether a column only numbers the rows, as R and pandas do, and so says nothing of them. */
  public static boolean isRowNumber(Column column) {
    return column instanceof NumberColumn numbers
        && UNNAMED.matcher(column.name()).matches()
        && isConsecutive(column)
        && numbers.values()[0] <= 1;
  }

  /** Whether a column is text in which nothing repeats. */
  public static boolean isDistinctText(Column column) {
    if (!(column instanceof LabelColumn labels)) {
      return false;
    }
    BitSet seen = new BitSet();
    for (int code : labels.codes()) {
      if (code != LabelColumn.MISSING) {
        if (seen.get(code)) {
          return false;
        }
        seen.set(code);
      }
    }
    return !seen.isEmpty();
  }

  /** Whether a column has a name, which says that its rows are cases. */
  public static boolean hasIdHeader(Column column) {
    return isNamedAsId(column) && !UNNAMED.matcher(column.name()).matches();
  }

  /** Whether a first column could list variables. */
  static boolean mayNameVariables(Column column) {
    return isDistinctText(column) && !hasIdHeader(column);
  }

  /**
   * Whether a column is an id that several rows share. E-mail addresses are ids under any name.
   * Under a name that a rating could have, the rows of each value must be adjacent, or a person's
   * id must have too many values for a rating.
   */
  static boolean isRepeatingId(Column column) {
    if (!isIntegerOrText(column)) {
      return false;
    }
    boolean isAmbiguous = AMBIGUOUS.matcher(column.name()).matches();
    boolean hasIdName = ID.matcher(column.name()).matches();
    if (!(hasIdName || isAmbiguous || holdsEmailAddresses(column))) {
      return false;
    }
    int[] codes = column.asLabels().codes();
    int distinct = column.asLabels().levels().size();
    long runCount =
        1 + IntStream.range(1, codes.length).filter(row -> codes[row] != codes[row - 1]).count();
    boolean isUnlikeRating = runCount == distinct || (hasIdName && distinct > MAX_RATING_COUNT);
    return distinct > 1 && distinct < observed(column) && (!isAmbiguous || isUnlikeRating);
  }

  /**
   * Whether a column's values may identify individuals, and so must not be saved. An id of up to
   * {@link #MAX_GROUP_COUNT} sites or batches does not.
   */
  static boolean identifiesIndividuals(Column column) {
    if (holdsEmailAddresses(column)) {
      return true;
    }
    if (!isIntegerOrText(column) || (!isNamedAsId(column) && !isDistinctText(column))) {
      return false;
    }
    boolean isPersonal = isNamedAsPerson(column) || RECORD_ID.matcher(column.name()).matches();
    int minValueCount = isPersonal ? ClusterIds.MIN_CLUSTER_COUNT : MAX_GROUP_COUNT + 1;
    return (isId(column) || isRepeatingId(column))
        && column.asLabels().levels().size() >= minValueCount;
  }

  private static boolean holdsEmailAddresses(Column column) {
    return column instanceof LabelColumn labels
        && labels.levels().stream().allMatch(EMAIL_ADDRESS.asMatchPredicate());
  }

  static boolean isNamedAsPerson(Column column) {
    return PERSON_ID.matcher(column.name()).matches();
  }

  static int observed(Column column) {
    int observed = 0;
    for (int row = 0; row < column.size(); row++) {
      observed += column.isMissing(row) ? 0 : 1;
    }
    return observed;
  }

  private static boolean isConsecutive(Column column) {
    if (!(column instanceof NumberColumn numbers) || numbers.size() < MIN_SEQUENCE_LENGTH) {
      return false;
    }
    double[] values = numbers.values();
    double step = values[1] > values[0] ? 1 : -1;
    for (int row = 0; row < values.length; row++) {
      if (values[row] != Math.rint(values[0]) + step * row) {
        return false;
      }
    }
    return true;
  }

  private static boolean isIntegerOrText(Column column) {
    if (column instanceof NumberColumn numbers) {
      for (double value : numbers.values()) {
        if (value != Math.rint(value) && !Double.isNaN(value)) {
          return false;
        }
      }
    }
    return true;
  }
}
