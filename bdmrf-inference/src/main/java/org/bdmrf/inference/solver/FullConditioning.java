package org.bdmrf.inference.solver;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;

/**
 * A node's partial correlations given all its possible predictors, beside those given only its
 * neighbors. Their difference is the bias from setting weak edges to zero.
 *
 * <p>The response is its linear projection on the neighbors plus the residual of its own family's
 * regression, so a link that the family makes non-linear leaks into no other pair. For a quadratic
 * node that is the response itself. Correlations are on the scale ±√-ln(1 - ρ²).
 */
public final class FullConditioning {
  /** With this many rows for each column, standard errors grow by at most √1.5. */
  private static final int MIN_ROWS_PER_COLUMN = 3;

  /** The cost is the cube of this: about a tenth of a second. */
  private static final int MAX_COLUMN_COUNT = 500;

  /** A column that the others explain to 99% is computed from them, as a total is. */
  private static final double MAX_VARIANCE_INFLATION = 100;

  /** A smaller covariance is rounding error of the float columns. */
  private static final double MIN_COVARIANCE = 1e-5;

  /**
   * A node's results, by predictor. They are set where node and predictor have one column each.
   *
   * @param indirectSigns the sign of the covariance that the other variables explain, or 0
   * @param standardErrorRatio what conditioning on all variables does to a standard error
   */
  public record Estimates(
      float[] givenAll, float[] givenNeighbors, byte[] indirectSigns, double standardErrorRatio)
      implements Serializable {}

  /** The design's columns of a block and its parents, ascending. */
  private final int[] columns;

  private final double[][] correlations;
  private final double[][] precision;

  private FullConditioning(DesignOperator matrix, int[] columns) {
    this.columns = columns;
    correlations = matrix.correlations(columns);
    int[] all = IntStream.range(0, columns.length).toArray();
    precision = factor(all).computeInverseSubmatrix(all);
  }

  /** The estimates by node, for the nodes of the blocks whose rows allow them. */
  public static Map<Integer, Estimates> estimateAll(
      Workspace workspace, List<NodeFit> fits, Engine engine) {
    Design design = workspace.design();
    BlockGraph graph = design.graph();
    // Nodes with the same possible predictors share one factorization.
    Map<BitSet, List<Integer>> nodesByVariables =
        workspace.nodes().stream()
            .filter(
                node -> design.width(node) == 1 && !graph.isCovariate(node) && !graph.isGiven(node))
            .collect(Collectors.groupingBy(node -> listVariables(design, node)));
    Map<Integer, Estimates> estimates = new HashMap<>();
    nodesByVariables.forEach((variables, nodes) -> {
      int[] columns = design.columnsOf(variables.stream().toArray());
      if (columns.length > Math.min(MAX_COLUMN_COUNT, design.sampleSize() / MIN_ROWS_PER_COLUMN)) {
        return;
      }
      FullConditioning shared = new FullConditioning(workspace.matrix(), columns);
      if (shared.isWellConditioned()) {
        List<Estimates> results =
            workspace.inPanels(
                engine.localWithoutProgress(),
                "Estimating strengths",
                nodes.stream().map(fits::get).toList(),
                (own, panel) -> shared.estimatePanel(own.matrix(), panel));
        IntStream.range(0, nodes.size()).forEach(i -> estimates.put(nodes.get(i), results.get(i)));
      }
    });
    return estimates;
  }

  /** The node, and the variables that may enter its regression. */
  private static BitSet listVariables(Design design, int node) {
    BitSet variables = new BitSet();
    int columnCount = 0;
    // A set that is over the limit is not used, so it need not be complete.
    for (int other = 0; other < design.graph().size() && columnCount <= MAX_COLUMN_COUNT; other++) {
      if (other == node || design.candidates().isOpen(node, other)) {
        variables.set(other);
        columnCount += design.width(other);
      }
    }
    return variables;
  }

  private boolean isWellConditioned() {
    return IntStream.range(0, columns.length)
        .allMatch(i -> precision[i][i] < MAX_VARIANCE_INFLATION);
  }

  private List<Estimates> estimatePanel(DesignOperator matrix, List<NodeFit> fits) {
    List<RowLoss> losses = new ArrayList<>();
    for (NodeFit fit : fits) {
      Refit refit = new Refit(matrix, fit.node());
      refit.solve(fit.predictors(), fit, Refit.FINE_TOLERANCE);
      losses.add(refit.loss());
    }
    double[][][] scores = matrix.scan(losses);
    return IntStream.range(0, fits.size())
        .mapToObj(i ->
            estimateNode(
                matrix.design(),
                fits.get(i),
                gather(scores[i][0], columns),
                losses.get(i).residualVariance()))
        .toList();
  }

  /** Takes each column's covariance with the residuals, and the residuals' variance. */
  private Estimates estimateNode(Design design, NodeFit fit, double[] scores, double variance) {
    int own = Arrays.binarySearch(columns, design.firstColumn(fit.node()));
    int[] neighbors =
        Arrays.stream(design.columnsOf(fit.predictors()))
            .map(column -> Arrays.binarySearch(columns, column))
            .toArray();
    RegularizedCholesky neighborhood = factor(neighbors);
    double[] slopes = neighborhood.solve(gather(correlations[own], neighbors));

    // Without the node's own column, the inverse correlations are P - P[own] P[own]ᵀ / P[own][own].
    scores[own] = 0;
    double[] steps = new double[columns.length];
    Arrays.setAll(steps, i -> Vectors.dot(precision[i], scores));
    Vectors.addScaled(precision[own], -steps[own] / precision[own][own], steps);
    double fullVariance =
        Math.max(variance - Vectors.dot(scores, steps), NodeLikelihood.MIN_VARIANCE);

    int size = design.variableOf(columns[columns.length - 1]) + 1;
    double rowCount = design.sampleSize();
    Estimates estimates =
        new Estimates(
            new float[size],
            new float[size],
            new byte[size],
            Math.sqrt((rowCount - neighbors.length - 2) / (rowCount - columns.length)));
    for (int i = 0; i < columns.length; i++) {
      int other = design.variableOf(columns[i]);
      if (i == own || design.width(other) > 1) {
        continue;
      }
      int index = Arrays.binarySearch(neighbors, i);
      double inverseVariance =
          precision[i][i] - precision[i][own] * precision[i][own] / precision[own][own];
      estimates.givenAll[other] =
          standardize(steps[i] + (index < 0 ? 0 : slopes[index]), inverseVariance, fullVariance);
      if (index < 0) {
        double unexplained =
            1 - neighborhood.computeInverseQuadraticForm(gather(correlations[i], neighbors));
        double slope = scores[i] / unexplained;
        estimates.givenNeighbors[other] =
            standardize(slope, 1 / unexplained, variance - slope * scores[i]);
      } else {
        estimates.givenNeighbors[other] =
            standardize(
                slopes[index],
                neighborhood.computeInverseSubmatrix(new int[] {index})[0][0],
                variance);
      }
      double indirect =
          correlations[own][i] + precision[i][own] / (inverseVariance * precision[own][own]);
      estimates.indirectSigns[other] =
          (byte) (Math.abs(indirect) < MIN_COVARIANCE ? 0 : Math.signum(indirect));
    }
    return estimates;
  }

  /**
   * A slope as ±√-ln(1 - ρ²), given its predictor's inverse residual variance and the response's
   * residual variance.
   */
  private static float standardize(double slope, double inverseVariance, double residualVariance) {
    double ratio =
        slope * slope / inverseVariance / Math.max(residualVariance, NodeLikelihood.MIN_VARIANCE);
    return (float) Math.copySign(Math.sqrt(Math.log1p(ratio)), slope);
  }

  private RegularizedCholesky factor(int[] indexes) {
    return new RegularizedCholesky(
        Arrays.stream(indexes)
            .mapToObj(i -> gather(correlations[i], indexes))
            .toArray(double[][]::new));
  }

  private static double[] gather(double[] values, int[] indexes) {
    double[] gathered = new double[indexes.length];
    Arrays.setAll(gathered, i -> values[indexes[i]]);
    return gathered;
  }
}
