package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * Separates the dimensions of a factor model that are observed hubs from those that are hidden.
 *
 * @param axes orthonormal, and orthogonal to the hubs' loadings
 * @param combinations for each hidden factor, its axis plus the multiples of the hubs that leave
 *     the fewest variables dependent on a hub
 */
record HubRotation(double[][] axes, double[][] combinations) {
  /** From this leverage, a column measures its factor four times as well as all others together. */
  private static final double MIN_HUB_LEVERAGE = 0.8;

  private static final int REWEIGHTING_COUNT = 30;

  /** The rotation that finds hubs only if asked to. */
  static HubRotation of(FactorModel model, boolean findsHubs, double sampleSize) {
    double[][] loadings = model.loadings();
    OrthonormalBasis basis = new OrthonormalBasis();
    IntStream.range(0, findsHubs ? loadings.length : 0)
        .filter(j -> model.computeLeverage(j) > MIN_HUB_LEVERAGE)
        .boxed()
        .sorted(Comparator.comparingDouble(j -> -model.computeLeverage(j)))
        .forEach(j -> basis.add(loadings[j]));
    List<double[]> hubs = List.copyOf(basis.vectors());
    int dimension = loadings[0].length;
    for (int k = 0; k < dimension && basis.vectors().size() < dimension; k++) {
      double[] unit = new double[dimension];
      unit[k] = 1;
      basis.add(unit);
    }
    double[][] axes =
        basis.vectors().stream()
            .skip(hubs.size())
            .map(axis -> orient(axis, loadings))
            .toArray(double[][]::new);
    double[][] combinations = FactorModel.copy(axes);
    double[][] hidden = new double[loadings.length][];
    Arrays.setAll(hidden, j -> ComponentSearch.correlate(axes, loadings[j]));
    for (double[] hub : axes.length == 0 ? List.<double[]>of() : hubs) {
      double[] slopes =
          regressSparsely(ComponentSearch.correlate(loadings, hub), hidden, sampleSize);
      for (int k = 0; k < axes.length; k++) {
        Vectors.addScaled(hub, slopes[k], combinations[k]);
      }
    }
    return new HubRotation(axes, combinations);
  }

  /** The direction in which the loadings have a positive sum. */
  private static double[] orient(double[] axis, double[][] loadings) {
    double sum = Arrays.stream(ComponentSearch.correlate(loadings, axis)).sum();
    return Arrays.stream(axis).map(x -> sum < 0 ? -x : x).toArray();
  }

  /**
   * Minimizes Σ log(r² + 1/n) by reweighting, which takes many residuals r to within noise of 0.
   */
  private static double[] regressSparsely(double[] response, double[][] rows, double sampleSize) {
    double[] slopes = new double[rows[0].length];
    for (int iteration = 0; iteration < REWEIGHTING_COUNT; iteration++) {
      double[][] gram = new double[slopes.length][slopes.length];
      double[] moments = new double[slopes.length];
      for (int j = 0; j < rows.length; j++) {
        double residual = response[j] - Vectors.dot(slopes, rows[j]);
        double weight = 1 / (residual * residual + 1 / sampleSize);
        FactorModel.addOuterProduct(rows[j], weight, gram);
        Vectors.addScaled(rows[j], weight * response[j], moments);
      }
      slopes = new RegularizedCholesky(gram).solve(moments);
    }
    return slopes;
  }
}
