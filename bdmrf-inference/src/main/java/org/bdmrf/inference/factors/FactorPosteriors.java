package org.bdmrf.inference.factors;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.numerics.Vectors;

/** What each row's observed cells say about one block's factors. Thread-safe. */
public final class FactorPosteriors implements Serializable {
  private final FactorScores step;
  private final BlockGraph graph;
  private final List<double[]> values;
  private final FactorModel model;
  private final int[] variables;
  private final Map<Integer, Integer> indicatorIndexes = new HashMap<>();
  private final FactorModel.Posteriors posteriors;

  /** The posterior means, by factor and row. */
  private final double[][] scores;

  /** Takes the values of the graph's variables. Those of the factors are not read. */
  public FactorPosteriors(FactorScores step, BlockGraph graph, List<double[]> values) {
    this.step = step;
    this.graph = graph;
    this.values = List.copyOf(values);
    model = new FactorModel(step.loadings(), step.uniqueVariances());
    variables = step.indicators().stream().mapToInt(graph::indexOf).toArray();
    for (int j = 0; j < variables.length; j++) {
      indicatorIndexes.put(variables[j], j);
    }
    int rowCount = values.getFirst().length;
    posteriors = model.infer(rowCount, j -> standardize(j, 0, rowCount));
    scores = combineDimensions(posteriors.means());
  }

  /**
   * The posterior means in a range of rows, by the index of the factor's variable.
   *
   * @param excludedVariable the variable whose cells count as missing, or -1
   */
  public Map<Integer, double[]> computeMeans(int excludedVariable, int from, int to) {
    double[][] columns = new double[scores.length][];
    Map<Integer, double[]> byVariable = new HashMap<>();
    for (int k = 0; k < columns.length; k++) {
      columns[k] = Arrays.copyOfRange(scores[k], from, to);
      byVariable.put(graph.indexOf(step.factors().get(k)), columns[k]);
    }
    Integer indicator = indicatorIndexes.get(excludedVariable);
    if (indicator != null) {
      removeIndicator(indicator, from, to, columns);
    }
    return byVariable;
  }

  /**
   * One draw for each row, by factor. Given a draw, the indicators are independent if they are
   * given the true factors. Given the mean, any two of p have a partial correlation near -1/p.
   */
  double[][] draw(GraphCorrection correction, RandomGenerator[] rowStreams) {
    double[][] draws =
        correction.correctMeans(
            model, posteriors.means(), j -> standardize(j, 0, rowStreams.length));
    double[][] completeRoot = correction.computeRoot(model.completeCovariance());
    for (int row = 0; row < rowStreams.length; row++) {
      double[][] covariance = posteriors.covariances()[row];
      for (double[] direction :
          covariance == null ? completeRoot : correction.computeRoot(covariance)) {
        double zScore = rowStreams[row].nextGaussian();
        for (int k = 0; k < draws.length; k++) {
          draws[k][row] += zScore * direction[k];
        }
      }
    }
    return combineDimensions(draws);
  }

  /** Changes a range of rows' scores to those that ignore one indicator. */
  private void removeIndicator(int indicator, int from, int to, double[][] columns) {
    FactorModel.Cells cells = standardize(indicator, from, to);
    double[] residuals = cells.values();
    for (int k = 0; k < posteriors.means().length; k++) {
      Vectors.addScaled(
          Arrays.copyOfRange(posteriors.means()[k], from, to),
          -model.loadings()[indicator][k],
          residuals);
    }
    cells.missingRows().stream().forEach(i -> residuals[i] = 0);
    for (int i = 0; i < residuals.length; i++) {
      double[][] covariance = posteriors.covariances()[from + i];
      if (covariance != null && residuals[i] != 0) {
        double[] slopes = computeSlopes(covariance, indicator);
        for (int k = 0; k < columns.length; k++) {
          columns[k][i] += slopes[k] * residuals[i];
        }
        residuals[i] = 0;
      }
    }
    double[] slopes = computeSlopes(model.completeCovariance(), indicator);
    for (int k = 0; k < columns.length; k++) {
      Vectors.addScaled(residuals, slopes[k], columns[k]);
    }
  }

  private double[] computeSlopes(double[][] covariance, int indicator) {
    return ComponentSearch.correlate(
        step.combinations(), model.computeDeletionSlopes(covariance, indicator));
  }

  /** Takes columns by dimension, and returns them by factor. */
  private double[][] combineDimensions(double[][] columns) {
    return Arrays.stream(step.combinations())
        .map(weights -> ComponentSearch.combine(columns, weights))
        .toArray(double[][]::new);
  }

  /** Rows are indexed from {@code from}. */
  private FactorModel.Cells standardize(int indicator, int from, int to) {
    Family family = graph.variable(variables[indicator]).family();
    double mean = step.means()[indicator];
    double inverseScale = 1 / step.scales()[indicator];
    double[] cells = Arrays.copyOfRange(values.get(variables[indicator]), from, to);
    BitSet missingRows = new BitSet();
    for (int i = 0; i < cells.length; i++) {
      if (Double.isNaN(cells[i])) {
        missingRows.set(i);
        cells[i] = 0;
      } else {
        cells[i] = (family.statistic(cells[i], 0) - mean) * inverseScale;
      }
    }
    return new FactorModel.Cells(cells, missingRows);
  }
}
