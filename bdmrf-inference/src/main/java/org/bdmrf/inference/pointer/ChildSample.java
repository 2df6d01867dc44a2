package org.bdmrf.inference.pointer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Family;
import org.bdmrf.inference.curve.SplineBasis;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Vectors;

/**
 * The rows in which a child is observed, with their predictors' standardized columns. An imputed
 * child would follow the additive regression that drew it. A missing predictor has its first
 * imputation. Not thread-safe.
 */
final class ChildSample {
  private final Design design;
  private final int child;
  private final int[] designRows;
  private final int[] sourceRows;
  private final double[] weights;
  private final int[] clusters;
  private final double[] caseCounts;
  private final Map<Integer, double[][]> columns = new HashMap<>();

  ChildSample(NodewiseProblem problem, int child) {
    this(problem, child, List.of(child));
  }

  /**
   * The rows in which a pointer's targets and context are observed too. Their imputations follow
   * the additive regression, and would pull the pointer toward it.
   */
  static ChildSample selectCompleteRows(
      NodewiseProblem problem, int child, MixtureStructure pointer) {
    return new ChildSample(
        problem,
        child,
        Stream.of(List.of(child), pointer.targets(), pointer.context())
            .flatMap(List::stream)
            .toList());
  }

  private ChildSample(NodewiseProblem problem, int child, List<Integer> observedVariables) {
    this.child = child;
    design = problem.design();
    Dataset observed = problem.imputedData().observed();
    List<double[]> values = observedVariables.stream().map(observed.values()::get).toList();
    designRows =
        IntStream.range(0, design.rows())
            .filter(row -> design.getSourceRow(row) < observed.rows())
            .filter(
                row -> values.stream().noneMatch(v -> Double.isNaN(v[design.getSourceRow(row)])))
            .toArray();
    sourceRows = Arrays.stream(designRows).map(design::getSourceRow).toArray();
    weights = selectRows(observed.weights().toRowCounts());
    ClusterIndex index = observed.clusters().select(sourceRows);
    clusters = index.isKnown() ? index.clusterOfRow() : new int[0];
    caseCounts = selectRows(observed.weights().caseCounts());
  }

  Design design() {
    return design;
  }

  int child() {
    return child;
  }

  int rowCount() {
    return weights.length;
  }

  /** They sum to the effective sample size. */
  double[] weights() {
    return weights;
  }

  double getSize() {
    return Arrays.stream(weights).sum();
  }

  /** The predictor that is the non-linear part of a spline in a variable. */
  int getSplineIndex(int variable) {
    return design.graph().size() + variable;
  }

  /** Those of a variable, a {@linkplain #getSplineIndex spline} or the constant. */
  double[][] getColumns(int predictor) {
    return columns.computeIfAbsent(predictor, this::computeColumns);
  }

  double[] getChildValues() {
    return selectRows(design.data().values().get(child));
  }

  /** One component of a variable's statistic, in the data's units. */
  double[] computeStatistics(int variable, int component) {
    Family family = design.family(variable);
    double[] statistics = selectRows(design.data().values().get(variable));
    Arrays.setAll(statistics, row -> family.statistic(statistics[row], component));
    return statistics;
  }

  /** The variance of the weighted sum of some values, over independent clusters or cases. */
  double estimateSumVariance(double[] values) {
    double mean = computeMean(values);
    double[] sums = new double[Arrays.stream(clusters).max().orElse(rowCount()) + 1];
    for (int row = 0; row < values.length; row++) {
      double deviation = weights[row] * (values[row] - mean);
      if (clusters.length == 0) {
        sums[row] = deviation / Math.sqrt(caseCounts[row]);
      } else {
        sums[clusters[row]] += deviation;
      }
    }
    return Vectors.dot(sums, sums);
  }

  double computeMean(double[] values) {
    return Vectors.dot(weights, values) / getSize();
  }

  private double[][] computeColumns(int predictor) {
    if (predictor == MixtureStructure.CONSTANT) {
      double[] ones = new double[rowCount()];
      Arrays.fill(ones, 1);
      return new double[][] {ones};
    }
    if (predictor >= design.graph().size()) {
      int[] variable = {predictor - design.graph().size()};
      return Arrays.stream(
              SplineBasis.listColumns(design, variable, SplineBasis.chooseKnots(design)).getFirst())
          .map(this::selectRows)
          .toArray(double[][]::new);
    }
    return Arrays.stream(design.columnsOf(predictor))
        .mapToObj(column ->
            Arrays.stream(designRows).mapToDouble(row -> design.value(row, column)).toArray())
        .toArray(double[][]::new);
  }

  private double[] selectRows(double[] column) {
    return Arrays.stream(sourceRows).mapToDouble(row -> column[row]).toArray();
  }

  /** The inner products of a predictor's columns with each of some scores by row. */
  double[] computeGradient(int predictor, double[][] scores) {
    return Arrays.stream(getColumns(predictor))
        .flatMapToDouble(column -> Arrays.stream(scores).mapToDouble(s -> Vectors.dot(column, s)))
        .toArray();
  }
}
