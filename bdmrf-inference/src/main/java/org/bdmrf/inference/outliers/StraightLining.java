package org.bdmrf.inference.outliers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;

/**
 * Finds respondents who give one answer to nearly all rating items of a block or of a scale.
 *
 * <p>Among attentive respondents, a pattern without deviations from one answer is rarer than the
 * patterns with a few. Straight-liners reverse that order: they are a spike at zero deviations.
 */
final class StraightLining {
  /** The usual rating scales. Three values are as often a genotype, whose runs are real. */
  private static final int MIN_POINTS = 4;

  private static final int MAX_POINTS = 11;

  /** With fewer answered items, equal answers are common among attentive respondents. */
  private static final int MIN_ITEM_COUNT = 8;

  /** Allows for slips, and for a few other columns of small integers, such as education. */
  private static final double MAX_DEVIATING_FRACTION = 0.2;

  /** A spike outweighs the next range of deviations by this factor, so most of it is careless. */
  private static final double SPIKE_RATIO = 2;

  /** A pattern that more of the rows share is a property of the population. */
  private static final double MAX_ROW_FRACTION = 0.15;

  /** The mean correlation of items that measure one trait (Clark and Watson, 1995). */
  private static final double MIN_TRAIT_CORRELATION = 0.15;

  private final List<Item> items;
  private final int itemCount;
  private final double[] weights;

  /** By answer and row, the number of items with that answer. */
  private final double[][] answerCounts;

  private final double[] answeredCounts;

  /** A column, with its distinct values and the integer that was recorded for each. */
  private record Item(double[] column, double[] values, double[] answers) {
    double getAnswer(int row) {
      return answers[Arrays.binarySearch(values, column[row] + 0.0)];
    }
  }

  private StraightLining(List<Item> items, double[] weights) {
    this.weights = weights;
    this.items = items;
    itemCount = items.size();
    double[] answers =
        items.stream()
            .flatMapToDouble(item -> Arrays.stream(item.answers()))
            .sorted()
            .distinct()
            .toArray();
    answerCounts = new double[answers.length][weights.length];
    answeredCounts = new double[weights.length];
    for (Item item : items) {
      double[] values = item.values();
      double[][] countsByValue = new double[values.length][];
      Arrays.setAll(
          countsByValue, k -> answerCounts[Arrays.binarySearch(answers, item.answers()[k])]);
      double[] column = item.column();
      for (int row = 0; row < column.length; row++) {
        int k = 0;
        while (values[k] < column[row]) {
          k++;
        }
        countsByValue[k][row] += Double.isNaN(column[row]) ? 0 : 1;
      }
    }
    for (double[] counts : answerCounts) {
      Vectors.addScaled(counts, 1, answeredCounts);
    }
  }

  /** Takes data whose weights are positive. */
  static BitSet findRows(Dataset data) {
    BitSet rows = new BitSet();
    for (Block block : data.graph().blocks()) {
      for (List<Item> items : groupIntoBatteries(findItems(block, data))) {
        StraightLining scale = new StraightLining(items, data.weights().values());
        for (int answer = 0; answer < scale.answerCounts.length; answer++) {
          BitSet spike = scale.findSpike(answer);
          if (!spike.isEmpty() && !scale.isGenuine(answer, spike)) {
            rows.or(spike);
          }
        }
      }
    }
    return rows;
  }

  /** All items, and those of each range, since the middle of two scales is not one answer. */
  private static List<List<Item>> groupIntoBatteries(List<Item> items) {
    Map<List<Double>, List<Item>> byRange =
        items.stream()
            .collect(
                Collectors.groupingBy(
                    item -> List.of(item.answers()[0], item.answers()[item.answers().length - 1])));
    return Stream.concat(
            Stream.of(items),
            byRange.values().stream()
                .filter(
                    battery -> battery.size() < (1 - MAX_DEVIATING_FRACTION / 2) * items.size()))
        .filter(battery -> battery.size() >= MIN_ITEM_COUNT)
        .toList();
  }

  private static List<Item> findItems(Block block, Dataset data) {
    List<Item> items = new ArrayList<>();
    for (Variable variable : block.variables()) {
      double[] column = data.values().get(data.graph().indexOf(variable.name()));
      double[] values = DistinctValues.find(column, MAX_POINTS);
      if (values.length >= MIN_POINTS && values.length <= MAX_POINTS) {
        double[] answers =
            Arrays.stream(values).map(value -> variable.transform().undo(value) + 0.0).toArray();
        if (Arrays.stream(answers).allMatch(x -> x == Math.rint(x) && Math.abs(x) <= MAX_POINTS)) {
          items.add(new Item(column, values, answers));
        }
      }
    }
    return items;
  }

  /** The rows with at most d deviations, for the d at which they most outweigh the next range. */
  private BitSet findSpike(int answer) {
    int[] deviations = new int[weights.length];
    double[] histogram = new double[itemCount + 1];
    for (int row = 0; row < weights.length; row++) {
      double answered = answeredCounts[row];
      deviations[row] =
          answered < Math.max(MIN_ITEM_COUNT, itemCount / 2.0)
              ? itemCount
              : (int) Math.round(itemCount * (1 - answerCounts[answer][row] / answered));
      histogram[deviations[row]] += weights[row];
    }
    Arrays.parallelPrefix(histogram, Double::sum);
    int limit = -1;
    double maxExcess = 0;
    for (int d = 0; d <= MAX_DEVIATING_FRACTION * itemCount; d++) {
      double excess = histogram[d] - SPIKE_RATIO * (histogram[2 * d + 1] - histogram[d]);
      if (excess > maxExcess && histogram[d] <= MAX_ROW_FRACTION * histogram[itemCount]) {
        maxExcess = excess;
        limit = d;
      }
    }
    BitSet spike = new BitSet();
    for (int row = 0; row < weights.length; row++) {
      spike.set(row, deviations[row] <= limit);
    }
    return spike;
  }

  /**
   * Whether attentive respondents give this pattern: the answer is the majority's anyway, or it is
   * an end of the scale that is either the mode or an extreme of the trait that the items share.
   */
  private boolean isGenuine(int answer, BitSet spike) {
    double[] totals =
        Arrays.stream(answerCounts).mapToDouble(counts -> Vectors.dot(counts, weights)).toArray();
    double total = Arrays.stream(totals).sum();
    double spikeTotal = spike.stream().mapToDouble(row -> weights[row] * answeredCounts[row]).sum();
    if (totals[answer] - spikeTotal > (total - spikeTotal) / 2) {
      return true;
    }
    // An answer that is rarer than half of one item's cells may belong to another column's scale.
    int[] points =
        IntStream.range(0, totals.length)
            .filter(k -> k == answer || totals[k] > total / itemCount / 2)
            .toArray();
    boolean isEnd = answer == points[0] || answer == points[points.length - 1];
    return isEnd
        && (Arrays.stream(totals).allMatch(other -> other <= totals[answer])
            || computeInterItemCorrelation(spike) >= MIN_TRAIT_CORRELATION);
  }

  /** The items' mean covariance over their mean variance, among the rows outside a spike. */
  private double computeInterItemCorrelation(BitSet spike) {
    double[] rowSums = new double[weights.length];
    double[] rowSquares = new double[weights.length];
    int[] others = IntStream.range(0, weights.length).filter(row -> !spike.get(row)).toArray();
    for (Item item : items) {
      int[] rows = Arrays.stream(others).filter(row -> !Double.isNaN(item.column()[row])).toArray();
      double[] answers = Arrays.stream(rows).mapToDouble(item::getAnswer).toArray();
      double[] rowWeights = Arrays.stream(rows).mapToDouble(row -> weights[row]).toArray();
      double mean = Vectors.dot(answers, rowWeights) / Arrays.stream(rowWeights).sum();
      for (int i = 0; i < rows.length; i++) {
        rowSums[rows[i]] += answers[i] - mean;
        rowSquares[rows[i]] += (answers[i] - mean) * (answers[i] - mean);
      }
    }
    double products = 0;
    double squares = 0;
    for (int row : others) {
      products += weights[row] * (rowSums[row] * rowSums[row] - rowSquares[row]);
      squares += weights[row] * (answeredCounts[row] - 1) * rowSquares[row];
    }
    return products / squares;
  }
}
