package org.bdmrf.inference.rating;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bdmrf.data.LabelColumn;

/** Orders one set of labels by what they say: their ranges, their codes or their wordings. */
final class LabelOrder {
  /** A 0 to 10 scale, and one more label. */
  static final int MAX_WORDED_LEVELS = 12;

  /** With more, single numbers beside a "<5" are measurements. */
  static final int MAX_BANDS = 20;

  /** Answers that have no rank, in normalized spelling. */
  private static final Pattern NON_ANSWER =
      Pattern.compile(
          "(i )?((do not|don'?t) know|(prefer|(would )?rather) not( to)? .*|(can'?t|cannot) (say|choose))"
              + "|not (sure|applicable|answered|asked|stated)|does not apply|unsure|unknown|refus(ed|al)"
              + "|declined?( to .*)?|no (answer|opinion|response)|skipped|missing"
              + "|weiß nicht|keine angabe|weet (ik )?niet|(je )?ne sai[st] pas|no sabe");

  /** Negations, and words for the condition that another is compared with. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\b(no|not|none|never|nie|nicht|nein|kein\\w*|nee|niet|nooit|pas|jamais|non|nao|nada|nunca|mai"
              + "|inte|ikke|aldrig|false|absent|negative|nonsmoker|controls?|ctrl|placebo|sham|vehicle"
              + "|untreated|unexposed|wait(ing)? ?list|tau|as usual|usual care|baseline|healthy|normal"
              + "|wild ?type|wt)\\b");

  private LabelOrder() {}

  /** A negation or a control condition before any other label, and then alphabetically. */
  static int compareReferenceFirst(String first, String second) {
    return Comparator.<String, Boolean>comparing(
            label -> !REFERENCE.matcher(ScaleWordings.normalize(label)).find())
        .thenComparing(String.CASE_INSENSITIVE_ORDER)
        .compare(first, second);
  }

  /** The labels from low to high, if they are a scale. */
  static Optional<List<String>> find(List<String> labels, boolean mayUseCodes) {
    if (labels.stream().allMatch(LabelColumn::isNumber) || !findNonAnswers(labels).isEmpty()) {
      return Optional.empty();
    }
    List<CodedLabel> parsed = labels.stream().map(CodedLabel::parse).toList();
    Optional<List<String>> byWording =
        labels.size() > MAX_WORDED_LEVELS
            ? Optional.empty()
            : ScaleWordings.rank(labels)
                .or(() -> ScaleWordings.rank(parsed.stream().map(CodedLabel::wording).toList()))
                .filter(_ -> parsed.stream().noneMatch(CodedLabel::isBareNumber))
                .flatMap(ranks -> sortByRank(labels, ranks));
    Optional<List<String>> byCode =
        rankByCode(parsed)
            .flatMap(ranks -> sortByRank(labels, ranks))
            // Survey tools number the choices in the order in which they were added.
            .filter(order ->
                byWording
                    .map(known -> known.equals(order) || known.equals(order.reversed()))
                    .orElse(mayUseCodes));
    return (labels.size() > MAX_BANDS ? Optional.<double[]>empty() : Band.rank(labels))
        .flatMap(ranks -> sortByRank(labels, ranks))
        .or(() -> byCode)
        .or(() -> byWording);
  }

  /**
   * An order or its reverse: as any two known wordings have it, or else with a negation first, or
   * else with the alphabetically earlier end first.
   */
  static List<String> orient(List<String> order) {
    for (int high = order.size() - 1; high > 0; high--) {
      for (int low = 0; low < high; low++) {
        List<String> pair = List.of(order.get(low), order.get(high));
        Optional<List<String>> known = find(pair, true);
        if (known.isPresent()) {
          return known.get().equals(pair) ? order : order.reversed();
        }
      }
    }
    return compareReferenceFirst(order.getFirst(), order.getLast()) <= 0 ? order : order.reversed();
  }

  /** Labels such as "Don't know", or with a code such as 99 or -9 beside those of a short scale. */
  static List<String> findNonAnswers(List<String> labels) {
    List<CodedLabel> parsed = labels.stream().map(CodedLabel::parse).toList();
    boolean isShortScale =
        parsed.stream()
                .filter(label -> !hasMissingCode(label))
                .allMatch(label -> Math.abs(label.code()) <= MAX_WORDED_LEVELS)
            && parsed.stream().noneMatch(label -> label.code() == -6);
    return IntStream.range(0, labels.size())
        .filter(index ->
            (isShortScale && hasMissingCode(parsed.get(index)))
                || NON_ANSWER
                    .matcher(ScaleWordings.normalize(parsed.get(index).wording()))
                    .matches())
        .mapToObj(labels::get)
        .toList();
  }

  private static boolean hasMissingCode(CodedLabel label) {
    return label.code() >= 77 || label.code() <= -7;
  }

  /**
   * Among bare numbers a scale labels an end, unlike "45 (estimated)". "Site (1)" and "Site (2)"
   * are names.
   */
  private static Optional<double[]> rankByCode(List<CodedLabel> labels) {
    List<CodedLabel> sorted =
        labels.stream().sorted(Comparator.comparingDouble(CodedLabel::code)).toList();
    List<String> wordings =
        labels.stream().filter(label -> !label.isBareNumber()).map(CodedLabel::wording).toList();
    return labels.stream().allMatch(CodedLabel::hasCode)
            && Set.copyOf(wordings).size() == wordings.size()
            && !(sorted.getFirst().isBareNumber() && sorted.getLast().isBareNumber())
            && !isOutsideScale(sorted)
            && !isOutsideScale(sorted.reversed())
        ? Optional.of(labels.stream().mapToDouble(CodedLabel::code).toArray())
        : Optional.empty();
  }

  /** Whether the first label is a number such as -1 or 9, beyond a labeled end. */
  private static boolean isOutsideScale(List<CodedLabel> sorted) {
    CodedLabel outer = sorted.getFirst();
    CodedLabel inner = sorted.get(1);
    return outer.isBareNumber()
        && !inner.isBareNumber()
        && (Math.abs(outer.code() - inner.code()) > 1 || (outer.code() < 0 && inner.code() >= 0));
  }

  /** Empty if two labels tie. */
  private static Optional<List<String>> sortByRank(List<String> labels, double[] ranks) {
    SortedMap<Double, String> sorted = new TreeMap<>();
    for (int index = 0; index < ranks.length; index++) {
      sorted.put(ranks[index] + 0.0, labels.get(index));
    }
    return sorted.size() == labels.size()
        ? Optional.of(List.copyOf(sorted.values()))
        : Optional.empty();
  }
}
