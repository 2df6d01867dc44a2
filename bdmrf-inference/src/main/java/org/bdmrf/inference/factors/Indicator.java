package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;

/**
 * A variable's statistic, as evidence of factors.
 *
 * @param scale the standard deviation that the covariates leave; 0 if they leave none
 * @param residuals given the covariates, times the root of each row's weight, at norm 1; 0 in the
 *     missing rows
 */
record Indicator(String name, double mean, double scale, double[] residuals, BitSet missingRows) {
  /** A residual below this fraction of the statistic's norm is rounding error. */
  private static final double TOLERANCE = 1e-9;

  /** Those of the given variables that have one statistic, which varies given the covariates. */
  static List<Indicator> listOf(Dataset data, IntStream variables, OrthonormalBasis covariates) {
    double[] roots = computeRootWeights(data);
    return variables
        .filter(variable -> data.graph().variable(variable).family().dimension() == 1)
        .mapToObj(variable -> of(data, variable, 0, roots, covariates))
        .filter(indicator -> indicator.scale > 0)
        .toList();
  }

  /** The span of the centered statistics of the covariates that a variable is adjusted for. */
  static OrthonormalBasis spanCovariates(Dataset data, int variable) {
    BlockGraph graph = data.graph();
    double[] roots = computeRootWeights(data);
    OrthonormalBasis basis = new OrthonormalBasis();
    for (int parent = 0; parent < variable; parent++) {
      if (graph.isCovariate(parent) && graph.isParent(parent, variable)) {
        for (int i = 0; i < graph.variable(parent).family().dimension(); i++) {
          Indicator covariate = of(data, parent, i, roots, basis);
          if (covariate.scale > 0) {
            basis.add(covariate.residuals);
          }
        }
      }
    }
    return basis;
  }

  /** The roots of the row weights, at norm 1. */
  static double[] computeRootWeights(Dataset data) {
    double[] roots = Arrays.stream(data.weights().values()).map(Math::sqrt).toArray();
    OrthonormalBasis.normalize(roots);
    return roots;
  }

  private static Indicator of(
      Dataset data, int variable, int component, double[] roots, OrthonormalBasis covariates) {
    Family family = data.graph().variable(variable).family();
    double[] values = data.values().get(variable);
    double[] residuals = new double[values.length];
    BitSet missingRows = new BitSet();
    double observedWeight = 0;
    for (int row = 0; row < values.length; row++) {
      if (Double.isNaN(values[row])) {
        missingRows.set(row);
      } else {
        residuals[row] = roots[row] * family.statistic(values[row], component);
        observedWeight += roots[row] * roots[row];
      }
    }
    double minNorm = TOLERANCE * Vectors.norm(residuals);
    double mean = Vectors.dot(roots, residuals) / observedWeight;
    Vectors.addScaled(roots, -mean, residuals);
    missingRows.stream().forEach(row -> residuals[row] = 0);
    covariates.removeProjection(residuals);
    missingRows.stream().forEach(row -> residuals[row] = 0);
    double norm = OrthonormalBasis.normalize(residuals);
    double scale = norm > minNorm ? norm / Math.sqrt(observedWeight) : 0;
    return new Indicator(
        data.graph().variable(variable).name(), mean, scale, residuals, missingRows);
  }
}
