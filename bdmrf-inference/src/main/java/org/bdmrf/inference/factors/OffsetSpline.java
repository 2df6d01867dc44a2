package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;

/**
 * Adds a linear spline of an offset to the covariates. Normal scores and negative binomials are not
 * linear in the log of the depth, and what a line leaves is shared by all genes.
 */
final class OffsetSpline {
  /** Evenly spaced, so that some fall between two runs of different depth. */
  private static final int KNOT_COUNT = 6;

  /** A needless spline costs only a few degrees of freedom, and a second fit of the edges. */
  private static final double SIGNIFICANCE_LEVEL = 0.01;

  private OffsetSpline() {}

  /**
   * Empty if a line suffices for the variables that take the offset as a covariate. The sum of
   * their residuals is tested, since a curvature too slight to show in any one of them still links
   * all pairs.
   */
  static Optional<Dataset> apply(Dataset data, String offset) {
    BlockGraph graph = data.graph();
    OrthonormalBasis basis = Indicator.spanCovariates(data, graph.size() - 1);
    List<Indicator> variables =
        Indicator.listOf(
            data,
            IntStream.range(0, graph.size())
                .filter(v -> !graph.isCovariate(v) && !graph.variable(v).family().hasLogRate()),
            basis);
    double[] roots = Indicator.computeRootWeights(data);
    double[] sum = new double[roots.length];
    variables.forEach(variable -> Vectors.addScaled(variable.residuals(), 1, sum));
    OrthonormalBasis.normalize(sum);
    basis.add(roots);
    double[] logs = data.values().get(graph.indexOf(offset));
    double[] observed = Arrays.stream(logs).filter(Double::isFinite).toArray();
    double low = StatUtils.percentile(observed, 1);
    double spacing = (StatUtils.percentile(observed, 99) - low) / (KNOT_COUNT + 1);
    Map<String, double[]> hinges = new LinkedHashMap<>();
    double chiSquare = 0;
    for (int k = 1; k <= KNOT_COUNT; k++) {
      double knot = low + k * spacing;
      double[] hinge = Arrays.stream(logs).map(x -> x > knot ? x - knot : 0).toArray();
      double[] weighted = new double[hinge.length];
      Arrays.setAll(weighted, row -> roots[row] * hinge[row]);
      if (basis.add(weighted)) {
        hinges.put(ComputedColumns.createUniqueName(offset + "_spline_" + k, graph), hinge);
        double correlation = Vectors.dot(sum, basis.vectors().getLast());
        chiSquare += data.weights().sampleSize() * correlation * correlation;
      }
    }
    if (hinges.isEmpty()
        || ChiSquare.computeTailProbability(Math.sqrt(chiSquare), hinges.size())
            > SIGNIFICANCE_LEVEL) {
      return Optional.empty();
    }
    return Optional.of(
        ComputedColumns.of(hinges)
            .addAsCovariates(data, offset + " spline", block -> !block.covariates()));
  }
}
