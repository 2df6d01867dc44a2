package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Seeds;

/** Finds the leading principal components, and decides which of them are factors. */
final class ComponentSearch {
  /** Fewer variables are a module, whose members keep their edges. */
  private static final int MIN_LOADED_COUNT = 20;

  /** A variable counts as loaded from this fraction of the largest loading. */
  private static final double MIN_RELATIVE_LOADING = 0.25;

  /** A module may precede a weaker factor, so one rejection does not end the search. */
  private static final int MAX_REJECTION_COUNT = 3;

  private static final int MAX_ITERATIONS = 20;
  private static final double TOLERANCE = 2e-3;

  /**
   * A principal component.
   *
   * @param scores by row, at norm 1
   * @param loadings each column's correlation with the scores
   */
  record Component(double[] scores, double[] loadings) {
    double eigenvalue() {
      return Vectors.dot(loadings, loadings);
    }
  }

  private final double[][] columns;
  private final double sampleSize;
  private final OrthonormalBasis extracted = new OrthonormalBasis();
  private final RandomGenerator random = Seeds.stream(Seeds.DEFAULT);

  ComponentSearch(List<Indicator> indicators, double sampleSize) {
    columns = indicators.stream().map(Indicator::residuals).toArray(double[][]::new);
    this.sampleSize = sampleSize;
  }

  /** The leading components, whether or not they stand above the noise. */
  List<Component> findLeading(int count) {
    List<Component> components = new ArrayList<>();
    while (components.size() < count) {
      components.add(extractNext());
    }
    return components;
  }

  /**
   * The components that exceed the Marchenko-Pastur edge, load on many variables, and describe the
   * data more briefly than edges do. The last condition is needed because a sparse graph has
   * eigenvalues of several times that edge.
   */
  List<Component> findFactors(int maxCount) {
    List<Component> factors = new ArrayList<>();
    DescriptionLength length = new DescriptionLength(columns, sampleSize);
    double edge = Math.pow(1 + Math.sqrt(columns.length / sampleSize), 2);
    double remainingVariance = columns.length;
    int rejectionCount = 0;
    while (factors.size() < maxCount && rejectionCount < MAX_REJECTION_COUNT) {
      Component component = extractNext();
      remainingVariance -= component.eigenvalue();
      double noiseVariance = remainingVariance / (columns.length - extracted.vectors().size());
      if (!(component.eigenvalue() > edge * noiseVariance && noiseVariance > TOLERANCE)) {
        break;
      }
      if (isPervasive(component.loadings()) && length.addIfShorter(component.loadings())) {
        factors.add(component);
      } else {
        rejectionCount++;
      }
    }
    return factors;
  }

  private static boolean isPervasive(double[] loadings) {
    double threshold =
        MIN_RELATIVE_LOADING * Arrays.stream(loadings).map(Math::abs).max().orElseThrow();
    return Arrays.stream(loadings).filter(x -> Math.abs(x) >= threshold).count()
        >= Math.min(MIN_LOADED_COUNT, loadings.length / 2);
  }

  /** Power iteration, orthogonal to the earlier components. */
  private Component extractNext() {
    double[] loadings = new double[columns.length];
    Arrays.setAll(loadings, _ -> random.nextGaussian());
    double[] product = combine(columns, loadings);
    double[] scores = {};
    double eigenvalue = 0;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      scores = product;
      extracted.removeProjection(scores);
      OrthonormalBasis.normalize(scores);
      product = new double[scores.length];
      // One pass serves both products, since a large table is read from memory, not the cache.
      for (int j = 0; j < columns.length; j++) {
        loadings[j] = Vectors.dot(columns[j], scores);
        Vectors.addScaled(columns[j], loadings[j], product);
      }
      double previous = eigenvalue;
      eigenvalue = Vectors.dot(loadings, loadings);
      if (eigenvalue - previous < TOLERANCE * eigenvalue) {
        break;
      }
    }
    extracted.add(scores);
    return new Component(scores, loadings);
  }

  /** The sum of the vectors, each times its weight. */
  static double[] combine(double[][] vectors, double[] weights) {
    double[] sum = new double[vectors[0].length];
    for (int i = 0; i < vectors.length; i++) {
      Vectors.addScaled(vectors[i], weights[i], sum);
    }
    return sum;
  }

  /** Each vector's dot product with the target. */
  static double[] correlate(double[][] vectors, double[] target) {
    double[] products = new double[vectors.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = Vectors.dot(vectors[i], target);
    }
    return products;
  }
}
