package org.bdmrf.inference.order;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * The standardized statistics of the variables to be ordered, less their regression on the
 * covariates. A variable has one column, or several if its family has several statistics.
 */
final class StatisticSample implements Serializable {
  /** Bounds the memory. Independent units that share a sum leave its expected square unchanged. */
  static final int MAX_UNIT_COUNT = 4093;

  /** The design effect is a mean over pairs of columns that are at most this far apart. */
  private static final int MAX_PAIR_DISTANCE = 4;

  /** By column and row, each row multiplied by the root of its normalized weight. */
  private final double[][] columns;

  private final double[][] covariance;
  private final List<String> names = new ArrayList<>();
  private final List<int[]> columnsByVariable = new ArrayList<>();
  private final double[] weights;
  private final int[] unitOfRow;

  /** A row of frequency k is k equal units, so its sum's variance is 1 / k of its square. */
  private final double[] unitScales;

  private final int unitCount;
  private final double missingDataInflation;
  private final double effectiveSize;

  StatisticSample(ImputedDataset imputed) {
    Dataset data = imputed.completed();
    BlockGraph graph = data.graph();
    Design design = Design.of(data, new Candidates(graph, EdgeConstraints.NONE, false));
    weights = IntStream.range(0, design.rows()).mapToDouble(design::share).toArray();
    int[] variables = IntStream.range(0, graph.size()).filter(v -> !graph.isCovariate(v)).toArray();
    int[] designColumns = design.columnsOf(variables);
    for (int variable : variables) {
      names.add(graph.variable(variable).name());
      columnsByVariable.add(
          Arrays.stream(design.columnsOf(variable))
              .map(column -> Arrays.binarySearch(designColumns, column))
              .toArray());
    }
    columns = readColumns(design, designColumns);
    double[][] covariates =
        readColumns(
            design,
            design.columnsOf(
                IntStream.range(0, graph.size()).filter(graph::isCovariate).toArray()));
    for (double[] axis :
        new RegularizedCholesky(computeCovariance(covariates)).whitenColumns(covariates)) {
      for (double[] column : columns) {
        Vectors.addScaled(axis, -Vectors.dot(axis, column), column);
      }
    }
    covariance = computeCovariance(columns);

    ClusterIndex clusters = data.clusters();
    boolean isClustered = clusters.countClusters() > 1;
    unitOfRow = new int[weights.length];
    unitScales = new double[weights.length];
    for (int row = 0; row < weights.length; row++) {
      int source = design.getSourceRow(row);
      unitOfRow[row] = (isClustered ? clusters.clusterOfRow()[source] : row) % MAX_UNIT_COUNT;
      unitScales[row] = isClustered ? 1 : 1 / Math.sqrt(data.weights().caseCounts()[source]);
    }
    unitCount = (int) Arrays.stream(unitOfRow).distinct().count();
    missingDataInflation =
        averageOverPairs(
            variables.length, (i, j) -> imputed.varianceInflation(variables[i], variables[j]));
    double designEffect =
        averageOverPairs(columns.length, this::estimateCorrelationVariance) * design.sampleSize();
    effectiveSize =
        Math.max(
            1,
            (design.sampleSize() - covariates.length)
                / Math.max(1, designEffect)
                / missingDataInflation);
  }

  List<String> getNames() {
    return names;
  }

  int[] getColumnIndexes(int variable) {
    return columnsByVariable.get(variable);
  }

  int[] listColumnIndexes(BitSet variables) {
    return variables.stream().flatMap(v -> Arrays.stream(getColumnIndexes(v))).toArray();
  }

  double[] getColumn(int index) {
    return columns[index];
  }

  /** Callers must not modify it. */
  double[][] getCovariance() {
    return covariance;
  }

  double[][] copyCovariance(int[] indexes) {
    double[][] copy = new double[indexes.length][indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      for (int j = 0; j < indexes.length; j++) {
        copy[i][j] = covariance[indexes[i]][indexes[j]];
      }
    }
    return copy;
  }

  /** The number of independent, complete rows that would estimate a correlation as precisely. */
  double getEffectiveSize() {
    return effectiveSize;
  }

  int getRowCount() {
    return weights.length;
  }

  int getUnitCount() {
    return unitCount;
  }

  /**
   * Centers the rows' contributions to a weighted mean, and sums them by sampling unit. The
   * result's squared norm estimates the mean's variance.
   */
  double[] sumByUnit(double[] contributions) {
    double mean = Arrays.stream(contributions).sum();
    double[] sums = new double[MAX_UNIT_COUNT];
    for (int row = 0; row < weights.length; row++) {
      sums[unitOfRow[row]] += (contributions[row] - weights[row] * mean) * unitScales[row];
    }
    return sums;
  }

  /** How far imputation raises a variance above what {@link #sumByUnit} estimates. */
  double getMissingDataInflation() {
    return missingDataInflation;
  }

  /** The sampling variance of two columns' covariance, over that of one normal row's product. */
  private double estimateCorrelationVariance(int first, int second) {
    double[] products = new double[weights.length];
    Arrays.setAll(products, row -> columns[first][row] * columns[second][row]);
    double[] sums = sumByUnit(products);
    return Vectors.dot(sums, sums)
        / (covariance[first][first] * covariance[second][second]
            + covariance[first][second] * covariance[first][second]);
  }

  private static double averageOverPairs(int count, ToDoubleBiFunction<Integer, Integer> value) {
    return IntStream.range(0, count)
        .boxed()
        .flatMapToDouble(i ->
            IntStream.range(Math.max(0, i - MAX_PAIR_DISTANCE), i)
                .mapToDouble(j -> value.applyAsDouble(j, i)))
        .average()
        .orElse(1);
  }

  private double[][] readColumns(Design design, int[] indexes) {
    double[][] values = new double[indexes.length][weights.length];
    for (int i = 0; i < indexes.length; i++) {
      for (int row = 0; row < weights.length; row++) {
        values[i][row] = design.value(row, indexes[i]) * Math.sqrt(weights[row]);
      }
    }
    return values;
  }

  /** The ridge keeps the determinants of collinear columns positive. */
  private static double[][] computeCovariance(double[][] values) {
    double[][] matrix = new double[values.length][values.length];
    for (int i = 0; i < values.length; i++) {
      for (int j = 0; j <= i; j++) {
        matrix[i][j] = Vectors.dot(values[i], values[j]);
        matrix[j][i] = matrix[i][j];
      }
      matrix[i][i] += NodeLikelihood.MIN_VARIANCE;
    }
    return matrix;
  }
}
