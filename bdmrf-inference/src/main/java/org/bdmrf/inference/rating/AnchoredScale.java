package org.bdmrf.inference.rating;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;

/**
 * Orders a scale whose ends are words with no code: "Not at all", 2, 3, 4, "Very much". Either word
 * may be the low end, so the other columns decide, and the wordings only where those cannot.
 */
final class AnchoredScale {
  /** The data decide beyond this z-score. */
  private static final double MIN_Z_SCORE = 3;

  /** Short of that, the wordings decide, unless the z-score contradicts them by this much. */
  private static final double MAX_CONTRARY_Z_SCORE = 1.5;

  private static final int MAX_COMPARED_COLUMNS = 100;

  private AnchoredScale() {}

  /** The labels from low to high, if the column is such a scale and its direction is known. */
  static Optional<List<String>> findOrder(
      LabelColumn column, List<String> labels, List<Column> table) {
    List<String> words = labels.stream().filter(label -> !LabelColumn.isNumber(label)).toList();
    List<String> numbers =
        labels.stream()
            .filter(LabelColumn::isNumber)
            .sorted(Comparator.comparingDouble(Double::parseDouble))
            .toList();
    if (numbers.size() < 2
        || words.size() < 2
        || words.size() > 3
        || !LabelOrder.findNonAnswers(words).isEmpty()) {
      return Optional.empty();
    }
    // A third word is the midpoint, and fills the one gap between the numbers.
    Optional<List<String>> byWording = LabelOrder.find(words, false);
    List<String> anchors = byWording.orElse(words);
    List<String> interior = new ArrayList<>(numbers);
    if (words.size() == 3 && byWording.isPresent()) {
      interior.add(numbers.size() / 2, anchors.get(1));
    }
    double first = Double.parseDouble(numbers.getFirst());
    boolean isConsecutive =
        IntStream.range(0, interior.size())
            .allMatch(index ->
                !numbers.contains(interior.get(index))
                    || Double.parseDouble(interior.get(index)) == first + index);
    if (!isConsecutive || first > 2 || interior.size() + 2 != labels.size()) {
      return Optional.empty();
    }
    double zScore = computeAgreement(column, anchors, table);
    if (Math.abs(zScore) < MIN_Z_SCORE && (byWording.isEmpty() || zScore < -MAX_CONTRARY_Z_SCORE)) {
      return Optional.empty();
    }
    List<String> ends = zScore <= -MIN_Z_SCORE ? anchors.reversed() : anchors;
    interior.addFirst(ends.getFirst());
    interior.addLast(ends.getLast());
    return Optional.of(interior);
  }

  /**
   * Positive if other columns rise from the first anchor to the last as they do with the numbers: Σ
   * a b / √max(Σ a², Σ b²), over columns with z-scores a for the numbers and b for the anchors. It
   * is at most standard normal if either shows no trend.
   */
  private static double computeAgreement(
      LabelColumn column, List<String> anchors, List<Column> table) {
    double[] numbers = toNumbers(column);
    double[] ends =
        mapLevels(
            column,
            label ->
                label.equals(anchors.getFirst())
                    ? 0
                    : label.equals(anchors.getLast()) ? 1 : Double.NaN);
    double product = 0;
    double interiorSquares = 0;
    double endSquares = 0;
    for (Column other : table.subList(0, Math.min(table.size(), MAX_COMPARED_COLUMNS))) {
      if (!other.name().equals(column.name())) {
        double[] values = toNumbers(other);
        double interiorScore = computeZScore(numbers, values);
        double endScore = computeZScore(ends, values);
        product += interiorScore * endScore;
        interiorSquares += interiorScore * interiorScore;
        endSquares += endScore * endScore;
      }
    }
    return product == 0 ? 0 : product / Math.sqrt(Math.max(interiorSquares, endSquares));
  }

  /** The correlation times √n, over the rows that have both values; 0 if it is undefined. */
  private static double computeZScore(double[] x, double[] y) {
    SimpleRegression regression = new SimpleRegression();
    for (int row = 0; row < x.length; row++) {
      if (!Double.isNaN(x[row] + y[row])) {
        regression.addData(x[row], y[row]);
      }
    }
    double zScore = regression.getR() * Math.sqrt((double) regression.getN());
    return Double.isFinite(zScore) ? zScore : 0;
  }

  private static double[] toNumbers(Column column) {
    return column instanceof NumberColumn numbers
        ? numbers.values()
        : mapLevels(
            column.asLabels(),
            label -> LabelColumn.isNumber(label) ? Double.parseDouble(label) : Double.NaN);
  }

  private static double[] mapLevels(LabelColumn column, ToDoubleFunction<String> valueOfLabel) {
    double[] values = column.levels().stream().mapToDouble(valueOfLabel).toArray();
    return Arrays.stream(column.codes())
        .mapToDouble(code -> code < 0 ? Double.NaN : values[code])
        .toArray();
  }
}
