package org.bdmrf.inference.rating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;

/** Decides which columns of labels in a table are scales, and in what order. */
public final class RatingColumns {
  /** A slider from 0 to 100. */
  private static final int MAX_LEVELS = 101;

  /** Two labels give the same model in either order. */
  private static final int MIN_SCALE_LEVELS = 3;

  /** This many columns with the same labels are probably the items of a questionnaire. */
  private static final int MIN_ITEM_COUNT = 3;

  private static final Set<String> BINARY_LABELS =
      Set.of("no", "yes", "false", "true", "female", "male");

  /** Labels that only unordered sets have. */
  private static final Pattern NOMINAL_LABEL =
      Pattern.compile("(?i)\\b(others?|(fe)?male|married|missense|nonsense|frame.?shift)(\\b|_)");

  /** Letters, alleles and genotypes, which many unordered columns share. */
  private static final Pattern SYMBOL =
      Pattern.compile("(?i)[^\\d\\s]|([a-z])\\1|[ABCGT]{2}|\\w+[/|:]\\w+(?<!\\w{4})|[-+.]/[-+.]");

  private final Map<String, List<String>> labelsByColumn = new LinkedHashMap<>();
  private final Map<String, List<String>> orderByColumn = new LinkedHashMap<>();
  private final Map<String, Integer> columnCountByLabel = new HashMap<>();
  private final Set<String> orderedByData = new HashSet<>();
  private final Map<String, Message> ambiguityByColumn = new HashMap<>();

  /** Considers the given columns together, since items share their labels. */
  public RatingColumns(List<Column> table) {
    for (Column column : table) {
      if (column instanceof LabelColumn labelColumn && labelColumn.levels().size() <= MAX_LEVELS) {
        List<String> labels = listObservedLabels(labelColumn);
        if (labels.size() > 1 && (labelColumn.ordered() || !isPlainlyUnordered(labels))) {
          labelsByColumn.put(column.name(), labels);
          labels.forEach(label -> columnCountByLabel.merge(label, 1, Integer::sum));
        }
      }
    }
    Map<List<String>, Optional<List<String>>> cache = new HashMap<>();
    for (Column column : table) {
      List<String> labels = labelsByColumn.get(column.name());
      if (labels != null && column instanceof LabelColumn labelColumn) {
        (labelColumn.ordered()
                ? Optional.of(labels)
                : cache.computeIfAbsent(labels, _ -> LabelOrder.find(labels, mayUseCodes(labels))))
            .or(() -> AnchoredScale.findOrder(labelColumn, labels, table))
            .ifPresent(order -> orderByColumn.put(column.name(), order));
      }
    }
    inheritOrders();
    orderSharedLabels(findUnorderedScales(), table);
  }

  /**
   * The column with its levels from low to high if it is a scale, with the reference first if it
   * has two labels, and otherwise as it is.
   */
  public Column applyOrder(Column column) {
    if (!(column instanceof LabelColumn labels)) {
      return column;
    }
    List<String> scale = orderByColumn.get(column.name());
    if (scale != null) {
      return reorder(labels, scale, true);
    }
    List<String> observed = listObservedLabels(labels);
    return observed.size() == 2
        ? reorder(
            labels, observed.stream().sorted(LabelOrder::compareReferenceFirst).toList(), false)
        : labels;
  }

  private static LabelColumn reorder(LabelColumn labels, List<String> order, boolean isScale) {
    int[] indexes = labels.levels().stream().mapToInt(order::indexOf).toArray();
    int[] codes =
        Arrays.stream(labels.codes()).map(code -> code < 0 ? code : indexes[code]).toArray();
    return new LabelColumn(labels.name(), order, codes, isScale);
  }

  /** Whether the order comes from associations, which do not tell which end is low. */
  public boolean isOrderedByData(String column) {
    return orderedByData.contains(column);
  }

  /** What the user must decide, if a column seems to be a scale but cannot be ordered. */
  public Optional<Message> findAmbiguity(String column) {
    return Optional.ofNullable(ambiguityByColumn.get(column));
  }

  /** An item that lacks some answers, such as a labeled end, takes the order of a complete one. */
  private void inheritOrders() {
    List<List<String>> scales =
        orderByColumn.values().stream()
            .distinct()
            .filter(order -> order.size() > MIN_SCALE_LEVELS)
            .toList();
    labelsByColumn.forEach((name, labels) -> {
      if (labels.size() >= MIN_SCALE_LEVELS && !orderByColumn.containsKey(name)) {
        scales.stream()
            .filter(scale -> scale.containsAll(labels))
            .findFirst()
            .ifPresent(
                scale -> orderByColumn.put(name, scale.stream().filter(labels::contains).toList()));
      }
    });
  }

  /**
   * Records the scales that have unranked labels, and groups the unordered columns by their labels.
   */
  private Map<List<String>, List<String>> findUnorderedScales() {
    Map<List<String>, List<String>> columnsByLabels = new LinkedHashMap<>();
    labelsByColumn.forEach((name, labels) -> {
      if (labels.size() >= MIN_SCALE_LEVELS
          && labels.size() <= LabelOrder.MAX_WORDED_LEVELS + 1
          && !labels.stream().allMatch(SYMBOL.asMatchPredicate())) {
        columnsByLabels.computeIfAbsent(labels, _ -> new ArrayList<>()).add(name);
      }
    });
    Map<List<String>, List<String>> unordered = new LinkedHashMap<>();
    columnsByLabels.forEach((labels, names) -> {
      for (String name : names) {
        List<String> unranked = findUnrankedLabels(name, labels);
        if (!unranked.isEmpty()) {
          ambiguityByColumn.put(name, describeUnranked(name, unranked));
        } else if (!orderByColumn.containsKey(name) && mayBeScale(labels)) {
          unordered.computeIfAbsent(labels, _ -> new ArrayList<>()).add(name);
        }
      }
    });
    return unordered;
  }

  /** Takes the largest sets of labels first, with the columns that use only some of them. */
  private void orderSharedLabels(Map<List<String>, List<String>> unordered, List<Column> table) {
    Set<String> decided = new HashSet<>();
    for (List<String> labels :
        unordered.keySet().stream().sorted(Comparator.comparingInt(set -> -set.size())).toList()) {
      List<String> names =
          unordered.entrySet().stream()
              .filter(entry -> labels.containsAll(entry.getKey()))
              .flatMap(entry -> entry.getValue().stream())
              .filter(name -> !decided.contains(name))
              .toList();
      if (names.size() < MIN_ITEM_COUNT) {
        continue;
      }
      decided.addAll(names);
      Set<String> members = Set.copyOf(names);
      OptimalScaling scaling =
          new OptimalScaling(
              labels,
              table.stream()
                  .filter(column -> members.contains(column.name()))
                  .map(Column::asLabels)
                  .toList());
      // A non-answer would get a rank among the answers.
      Optional<List<String>> order =
          scaling
              .findOrder()
              .filter(_ -> LabelOrder.findNonAnswers(labels).isEmpty())
              .map(LabelOrder::orient);
      if (order.isPresent()) {
        names.forEach(name -> orderByColumn.put(name, order.get()));
        orderedByData.addAll(names);
      } else if (scaling.hasAssociation()) {
        Message message = describeUnknownOrder(names, labels);
        names.forEach(name -> ambiguityByColumn.put(name, message));
      }
    }
  }

  /** The labels without which the others are a scale: non-answers, or one unknown wording. */
  private List<String> findUnrankedLabels(String name, List<String> labels) {
    List<String> nonAnswers = LabelOrder.findNonAnswers(labels);
    if (orderByColumn.containsKey(name)) {
      return labels.size() - nonAnswers.size() >= MIN_SCALE_LEVELS ? nonAnswers : List.of();
    }
    boolean mayUseCodes = mayUseCodes(labels);
    // A stray number is likelier than a stray labeled end.
    Stream<List<String>> candidates =
        nonAnswers.isEmpty()
            ? labels.stream()
                .sorted(Comparator.comparing(label -> !LabelColumn.isNumber(label)))
                .map(List::of)
            : Stream.of(nonAnswers);
    return candidates
        .filter(candidate -> labels.size() - candidate.size() >= MIN_SCALE_LEVELS)
        .filter(candidate ->
            LabelOrder.find(
                    labels.stream().filter(label -> !candidate.contains(label)).toList(),
                    mayUseCodes)
                .isPresent())
        .findFirst()
        .orElse(List.of());
  }

  /** Spares the most common columns all parsing: yes and no, sexes, and ids or dates. */
  private static boolean isPlainlyUnordered(List<String> labels) {
    int matchCount = 0;
    for (String label : labels) {
      boolean matches =
          labels.size() > LabelOrder.MAX_BANDS
              ? !LabelColumn.isNumber(label)
              : BINARY_LABELS.contains(label.toLowerCase(Locale.ROOT));
      matchCount += matches ? 1 : 0;
    }
    return matchCount > Math.min(labels.size() - 1, LabelOrder.MAX_BANDS);
  }

  /** Exports number unordered choices too, so codes need other evidence of a scale. */
  private boolean mayUseCodes(List<String> labels) {
    long sharedLabelCount =
        labels.stream()
            .filter(label -> columnCountByLabel.getOrDefault(label, 0) >= MIN_ITEM_COUNT)
            .count();
    return labels.stream().noneMatch(NOMINAL_LABEL.asPredicate())
        && (labels.size() < MIN_SCALE_LEVELS
            || 2 * sharedLabelCount > labels.size()
            || labels.stream().map(CodedLabel::parse).anyMatch(CodedLabel::indicatesScale));
  }

  private static boolean mayBeScale(List<String> labels) {
    return labels.size() - LabelOrder.findNonAnswers(labels).size() >= MIN_SCALE_LEVELS
        && labels.stream().noneMatch(NOMINAL_LABEL.asPredicate())
        && !labels.stream().allMatch(LabelColumn::isNumber);
  }

  private static List<String> listObservedLabels(LabelColumn column) {
    BitSet observed = new BitSet();
    for (int code : column.codes()) {
      if (code != LabelColumn.MISSING) {
        observed.set(code);
      }
    }
    return observed.stream().mapToObj(column.levels()::get).toList();
  }

  private static Message describeUnranked(String name, List<String> labels) {
    return Message.of(
        "Column '%s' is a rating scale, but has no known order for %s. If that means no answer, pass"
            + " %s \"%s\". Otherwise give the order with %s \"%s=ordinal:levels=LOW|...|HIGH\", or declare the column categorical.",
        name,
        Spelling.formatNames(labels),
        Setting.MISSING_MARKERS,
        String.join(",", labels),
        Setting.FAMILY,
        name);
  }

  private static Message describeUnknownOrder(List<String> names, List<String> labels) {
    return Message.of(
        "Columns %s share labels of no known order. If they are ratings, list them from low to high in"
            + " %s \"COLUMNS=ordinal:levels=%s\". If they are unordered, pass %s \"COLUMNS=categorical\".",
        Spelling.formatNames(names), Setting.FAMILY, String.join("|", labels), Setting.FAMILY);
  }
}
