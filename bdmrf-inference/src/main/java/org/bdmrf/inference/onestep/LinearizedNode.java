package org.bdmrf.inference.onestep;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.selection.CurveAdjustment;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeExpansion;
import org.bdmrf.numerics.Vectors;

/**
 * A node's loss with the Hessian of the whole table, so that a resample changes only its gradient.
 * The parameters form one group for each predictor, which includes that predictor's spline basis.
 */
final class LinearizedNode implements Serializable {
  /** A column that the others explain to 99% has no stable estimate given all of them. */
  private static final double MAX_VARIANCE_INFLATION = 100;

  private final int node;
  private final int[] predictors;

  /** Each group's first parameter, after the intercept's, and last the number of parameters. */
  private final int[] starts;

  private final int[] columns;
  private final int width;
  private final double[] scores;
  private final double[] noiseScales;
  private final float[][][] residuals;
  private final double residualVariance;

  /**
   * By chunk and row, the squared residuals, and by group those without each neighbor whose
   * strength depends on them.
   */
  private final float[][] squares;

  private final Map<Integer, float[][]> squaresWithout = new HashMap<>();
  private final double dispersion;
  private final boolean isWellConditioned;

  /** The groups of the table's own fit, and the Hessian swept on them and on all groups. */
  private final BitSet neighborGroups = new BitSet();

  private final double[][] sweptOnNeighbors;
  private final double[][] sweptOnAll;
  private final double[] estimatesGivenAll;

  /** Takes the operator of the design that {@code curves} extends, and the table's fit. */
  LinearizedNode(
      DesignOperator matrix, NodeFit fit, CurveAdjustment curves, ImputedDataset imputedData) {
    Design design = matrix.design();
    node = fit.node();
    width = design.width(node);
    predictors = listPredictors(design, node);
    int[][] groups = new int[predictors.length][];
    starts = new int[predictors.length + 1];
    starts[0] = width;
    for (int group = 0; group < groups.length; group++) {
      groups[group] = curves.listPredictors(design, node, predictors[group]);
      starts[group + 1] = starts[group] + width * design.columnsOf(groups[group]).length;
      neighborGroups.set(group, Arrays.binarySearch(fit.predictors(), predictors[group]) >= 0);
    }
    NodeExpansion expansion =
        NodeExpansion.of(
            matrix, fit, flatten(groups, neighborGroups::get), flatten(groups, _ -> true));
    columns = expansion.columns();
    scores = expansion.scores();
    residuals = expansion.residuals();
    residualVariance = expansion.residualVariance();
    dispersion = expansion.dispersion();
    squares = expansion.computeSquaredResiduals();
    for (int group : neighborGroups.stream().toArray()) {
      if (groups[group].length > 1 || isUndirectedNonGaussian(design, node, predictors[group])) {
        int[] others = flatten(groups, other -> other != group && neighborGroups.get(other));
        squaresWithout.put(
            group, NodeExpansion.of(matrix, fit, others, others).computeSquaredResiduals());
      }
    }

    // Fixed imputations shrink a step by the observed fraction of the information.
    noiseScales = new double[scores.length];
    Arrays.fill(noiseScales, 1);
    double[][] hessian = expansion.hessian();
    SweepTableau onNeighbors = new SweepTableau(hessian, new double[scores.length]);
    onNeighbors.sweep(0, width, true);
    for (int group = 0; group < groups.length; group++) {
      double inflation = imputedData.varianceInflation(node, predictors[group]);
      Arrays.fill(noiseScales, starts[group], starts[group + 1], inflation);
      if (neighborGroups.get(group)) {
        onNeighbors.sweep(starts[group], starts[group + 1], true);
      }
    }
    sweptOnNeighbors = onNeighbors.getMatrix();

    double[] gradient = new double[scores.length];
    Arrays.setAll(gradient, i -> scores[i] - expansion.ridges()[i] * expansion.coefficients()[i]);
    SweepTableau onAll = new SweepTableau(hessian, gradient);
    onAll.sweep(0, scores.length, true);
    sweptOnAll = onAll.getMatrix();
    estimatesGivenAll = onAll.getValues();
    Vectors.addScaled(expansion.coefficients(), 1, estimatesGivenAll);
    // The size of a spline does not depend on collinearity within its basis.
    isWellConditioned =
        IntStream.range(0, groups.length)
            .filter(group -> groups[group].length == 1)
            .flatMap(group -> IntStream.range(starts[group], starts[group + 1]))
            .mapToDouble(i -> -sweptOnAll[i][i] * hessian[i][i])
            .allMatch(inflation -> inflation > 0 && inflation < MAX_VARIANCE_INFLATION);
  }

  /** The variables that may enter a node's regression, ascending. */
  static int[] listPredictors(Design design, int node) {
    return IntStream.range(0, design.graph().size())
        .filter(predictor -> design.signs(node, predictor) != Signs.NEITHER)
        .toArray();
  }

  int getNode() {
    return node;
  }

  boolean isWellConditioned() {
    return isWellConditioned;
  }

  float[][] getResiduals(int chunk) {
    return residuals[chunk];
  }

  int findGroup(int predictor) {
    return Arrays.binarySearch(predictors, predictor);
  }

  boolean hasVarianceWithout(int group) {
    return squaresWithout.containsKey(group);
  }

  int countParameters(int group) {
    return starts[group + 1] - starts[group];
  }

  /** The regression on the whole table. */
  Regression regress(Reweighting unit) {
    return new Regression(estimatesGivenAll, unit);
  }

  /**
   * The regression on a resample.
   *
   * @param products for each component, its reweighted residuals' products with all design columns
   */
  Regression regress(double[][] products, Reweighting reweighting) {
    double sampleSize = reweighting.sampleSize();
    double[] change = new double[scores.length];
    for (int i = 0; i < change.length; i++) {
      change[i] = products[i % width][columns[i / width]] - scores[i];
    }
    // The variation of the Hessian would multiply an estimate's variance by n / (n - columns).
    double correction = Math.sqrt(sampleSize / (sampleSize - columns.length));
    double[] estimates = estimatesGivenAll.clone();
    for (int i = 0; i < estimates.length; i++) {
      estimates[i] -= correction * noiseScales[i] * Vectors.dot(sweptOnAll[i], change);
    }
    return new Regression(estimates, reweighting);
  }

  private static boolean isUndirectedNonGaussian(Design design, int node, int predictor) {
    return !design.candidates().isDirected(node, predictor)
        && !(design.family(node) instanceof QuadraticFamily
            && design.family(predictor) instanceof QuadraticFamily);
  }

  private static int[] flatten(int[][] groups, IntPredicate isIncluded) {
    return IntStream.range(0, groups.length)
        .filter(isIncluded)
        .flatMap(group -> IntStream.of(groups[group]))
        .toArray();
  }

  /**
   * The node's regression on one sample, on a set of groups that starts as the table's. Each of its
   * statistics is the root of a χ² per sampling unit, and is signed for a group of one parameter.
   */
  final class Regression {
    private final double[] estimates;
    private final Reweighting reweighting;
    private final double variance;
    private final SweepTableau tableau;

    private Regression(double[] estimates, Reweighting reweighting) {
      this.estimates = estimates;
      this.reweighting = reweighting;
      variance = reweighting.sum(squares);
      double[] omitted = new double[estimates.length];
      for (int group = neighborGroups.nextClearBit(0);
          group < predictors.length;
          group = neighborGroups.nextClearBit(group + 1)) {
        System.arraycopy(estimates, starts[group], omitted, starts[group], countParameters(group));
      }
      double[] values = Vectors.subtract(estimates, omitted);
      for (int i = 0; i < values.length; i++) {
        values[i] += Vectors.dot(sweptOnNeighbors[i], omitted);
      }
      tableau = new SweepTableau(sweptOnNeighbors, values);
    }

    double getResidualVariance() {
      return variance;
    }

    /** The standard deviation of the residuals, over that in the whole table. */
    double getDeviationRatio() {
      return Math.sqrt(variance / residualVariance);
    }

    /** Adds a group that is absent, or removes one that is present. */
    void toggle(int group, boolean isEntering) {
      tableau.sweep(starts[group], starts[group + 1], isEntering);
    }

    /** The test of a group, given the other present groups. */
    double test(int group) {
      return computeRoot(tableau.getMatrix(), tableau.getValues(), group);
    }

    /** The size of a group's estimate given all groups. */
    double measureGivenAll(int group) {
      return computeRoot(sweptOnAll, estimates, group);
    }

    /** The size of a present group's estimate given the other present groups, on the same scale. */
    double measureGivenPresent(int group) {
      return computeRoot(sweptOnAll, tableau.getValues(), group);
    }

    /** ρ / √(1 - ρ²), where ρ² is the fraction of the variance that a neighbor's curve explains. */
    double measureCurve(int group) {
      return Math.sqrt(Math.max(0, computeVarianceRatio(group) - 1));
    }

    /** The residual variance without a neighbor, over that with it. */
    double computeVarianceRatio(int group) {
      return reweighting.sum(Objects.requireNonNull(squaresWithout.get(group))) / variance;
    }

    private double computeRoot(double[][] matrix, double[] vector, int group) {
      return SweepTableau.computeRoot(matrix, vector, starts[group], starts[group + 1])
          / Math.sqrt(dispersion);
    }
  }
}
