package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Vectors;

/** The data of one component, and the moments that its model should have. */
final class ComponentData {
  /** The rows whose features are held at one time. */
  private static final int ROWS_PER_CHUNK = 512;

  /** Multiples of this cover the unit interval evenly, so that no row is drawn too often. */
  private static final double GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

  private final BlockGraph graph;
  private final List<double[]> columns;
  private final int[] rowIndexes;
  private final double[] rowWeights;
  private final double[] cumulative;
  private final double[][] means;
  private final double[][] variances;
  private final Map<Member, Summary> summaries = new HashMap<>();

  /** Where the last systematic sample began, as a fraction of its step. */
  private double offset;

  ComponentData(BlockGraph graph, List<double[]> columns, RowWeights allWeights, int parentCount) {
    this.graph = graph;
    double[] weights = allWeights.values();
    this.columns = columns;
    rowIndexes = sortRows(weights, parentCount);
    double total = Arrays.stream(weights).sum();
    rowWeights = new double[rowIndexes.length];
    cumulative = new double[rowIndexes.length];
    for (int i = 0; i < rowIndexes.length; i++) {
      rowWeights[i] = weights[rowIndexes[i]] / total;
      cumulative[i] = rowWeights[i] + (i == 0 ? 0 : cumulative[i - 1]);
    }
    variances = new double[graph.size()][0];
    means = new double[graph.size()][];
    for (int variable = 0; variable < means.length; variable++) {
      means[variable] = new double[family(variable).dimension()];
      for (int component = 0; component < means[variable].length; component++) {
        means[variable][component] = mean(statistics(variable, component));
      }
    }
  }

  /** The rows of positive weight. */
  int countRows() {
    return rowIndexes.length;
  }

  /** The mean statistics, by variable and component. */
  double[][] means() {
    return means;
  }

  /** A state in which every statistic stands at its mean. */
  ModelState atMeans(Factorization model) {
    ModelState state = new ModelState(model);
    for (int variable = 0; variable < means.length; variable++) {
      for (int component = 0; component < means[variable].length; component++) {
        state.setStatistic(variable, component, means[variable][component]);
      }
    }
    return state;
  }

  /** One of a variable's values, from which the others can be measured without losing digits. */
  double origin(int variable) {
    return columns.get(variable)[rowIndexes[0]];
  }

  /** A statistic's variance in the data or, if that is more, in its family at the data's mean. */
  double[] getReferenceVariances(int variable) {
    if (variances[variable].length == 0) {
      variances[variable] = computeReferenceVariances(variable);
    }
    return variances[variable];
  }

  private double[] computeReferenceVariances(int variable) {
    Family family = family(variable);
    Moments marginal = Moments.at(family, family.naturalParameter(means[variable]));
    double[] reference = new double[family.dimension()];
    for (int component = 0; component < reference.length; component++) {
      reference[component] =
          Math.max(variance(statistics(variable, component)), marginal.variance(component)[0]);
    }
    return reference;
  }

  /**
   * The variance of a scalar variable's values, widened as far as its {@link
   * #getReferenceVariances} is.
   */
  double computeWidenedVariance(int variable) {
    return computeValueVariance(variable)
        * getReferenceVariances(variable)[0]
        / variance(statistics(variable, 0));
  }

  double computeValueVariance(int variable) {
    double[] values = new double[rowIndexes.length];
    Arrays.setAll(values, i -> columns.get(variable)[rowIndexes[i]]);
    return variance(values);
  }

  /** A term member's mean over the rows, and its largest distance from that mean. */
  record Summary(double mean, double maxDeviation) {}

  Summary summarize(int variable, Member member) {
    return summaries.computeIfAbsent(
        member,
        _ -> {
          double[] numbers = statistics(variable, member.component());
          CovariateFunction function = member.function();
          for (int i = 0; function != null && i < numbers.length; i++) {
            numbers[i] = function.apply(numbers[i]);
          }
          double mean = mean(numbers);
          return new Summary(
              mean, Math.max(StatUtils.max(numbers) - mean, mean - StatUtils.min(numbers)));
        });
  }

  double[] computeMeans(MatchedStatistics statistics) {
    double[] sums = new double[statistics.size()];
    for (int from = 0; from < rowIndexes.length; from += ROWS_PER_CHUNK) {
      int to = Math.min(rowIndexes.length, from + ROWS_PER_CHUNK);
      double[][] rows = selectRows(Arrays.copyOfRange(rowIndexes, from, to));
      statistics.accumulate(
          new StateColumns(statistics.layout(), rows),
          Arrays.copyOfRange(rowWeights, from, to),
          0,
          to - from,
          sums);
    }
    return sums;
  }

  /**
   * By variable, its values in the next systematic sample of the rows by weight, each of them
   * repeated.
   */
  double[][] drawRows(int rowCount, int repeatCount) {
    offset = (offset + GOLDEN_RATIO) % 1;
    int[] rows = new int[rowCount * repeatCount];
    Arrays.setAll(rows, i -> findRow((Math.floorDiv(i, repeatCount) + offset) / rowCount));
    return selectRows(rows);
  }

  /**
   * The fraction of rows in which a combination of scalar variables' statistics reaches a level.
   */
  double computeTailFraction(int[] variables, double[] coefficients, double level) {
    double[] sums = new double[rowIndexes.length];
    for (int variable : variables) {
      Vectors.addScaled(statistics(variable, 0), coefficients[variable], sums);
    }
    double fraction = 0;
    for (int i = 0; i < sums.length; i++) {
      fraction += sums[i] >= level ? rowWeights[i] : 0;
    }
    return fraction;
  }

  /**
   * The rows of positive weight, by their parents' distance from the center. A systematic sample
   * then has the parents' spread and their fraction of extreme rows.
   */
  private int[] sortRows(double[] weights, int parentCount) {
    int[] rows = IntStream.range(0, weights.length).filter(row -> weights[row] > 0).toArray();
    double[] distances = new double[weights.length];
    for (int parent = 0; parent < parentCount; parent++) {
      double[] values = Vectors.select(columns.get(parent), rows);
      double mean = StatUtils.mean(values);
      double variance = StatUtils.populationVariance(values, mean);
      for (int i = 0; variance > 0 && i < rows.length; i++) {
        distances[rows[i]] += (values[i] - mean) * (values[i] - mean) / variance;
      }
    }
    return Arrays.stream(rows)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> distances[row]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** The row at a fraction of the cumulative weight. */
  private int findRow(double quantile) {
    int found = Arrays.binarySearch(cumulative, quantile);
    return rowIndexes[Math.min(found < 0 ? -found - 1 : found, rowIndexes.length - 1)];
  }

  private double[][] selectRows(int[] rows) {
    double[][] values = new double[columns.size()][];
    Arrays.setAll(values, variable -> Vectors.select(columns.get(variable), rows));
    return values;
  }

  private Family family(int variable) {
    return graph.variable(variable).family();
  }

  private double[] statistics(int variable, int component) {
    Family family = family(variable);
    double[] column = columns.get(variable);
    double[] statistics = new double[rowIndexes.length];
    for (int i = 0; i < rowIndexes.length; i++) {
      statistics[i] = family.statistic(column[rowIndexes[i]], component);
    }
    return statistics;
  }

  private double mean(double[] numbers) {
    return Vectors.dot(numbers, rowWeights);
  }

  private double variance(double[] numbers) {
    double mean = mean(numbers);
    double sum = 0;
    for (int i = 0; i < numbers.length; i++) {
      sum += rowWeights[i] * (numbers[i] - mean) * (numbers[i] - mean);
    }
    return sum;
  }
}
