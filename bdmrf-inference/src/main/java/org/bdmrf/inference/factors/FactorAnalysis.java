package org.bdmrf.inference.factors;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.bdmrf.inference.factors.ComponentSearch.Component;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;

/** Maximum likelihood factor analysis of the observed cells, by EM (Rubin and Thayer, 1982). */
final class FactorAnalysis {
  /** A hub's unique variance falls as 1 / iterations, so this takes its leverage above 0.9. */
  private static final int MAX_ITERATIONS = 25;

  /** Of the relative change of every unique variance. */
  private static final double TOLERANCE = 0.02;

  private static final double MIN_UNIQUE_VARIANCE = 1e-5;

  private final double[] weights;
  private final double[] observedWeights;

  /** Each row is multiplied by the root of its weight, and so are the posterior means. */
  private final FactorModel.Cells[] columns;

  private FactorAnalysis(List<Indicator> indicators, double[] roots) {
    weights = Arrays.stream(roots).map(root -> root * root).toArray();
    observedWeights = new double[indicators.size()];
    columns = new FactorModel.Cells[indicators.size()];
    for (int j = 0; j < columns.length; j++) {
      BitSet missingRows = indicators.get(j).missingRows();
      double[] values = indicators.get(j).residuals();
      observedWeights[j] = 1;
      if (!missingRows.isEmpty()) {
        observedWeights[j] -= missingRows.stream().mapToDouble(row -> weights[row]).sum();
        values = values.clone();
        BatchMath.scale(Math.sqrt(observedWeights[j]), values, values);
      }
      columns[j] = new FactorModel.Cells(values, missingRows);
    }
  }

  /** Starts from the components. Takes the roots of the normalized row weights. */
  static FactorModel fit(List<Indicator> indicators, List<Component> components, double[] roots) {
    double[][] scores = components.stream().map(Component::scores).toArray(double[][]::new);
    double[][] loadings = new double[indicators.size()][];
    Arrays.setAll(loadings, j -> ComponentSearch.correlate(scores, indicators.get(j).residuals()));
    double[] variances = new double[loadings.length];
    Arrays.setAll(
        variances, j -> Math.max(MIN_UNIQUE_VARIANCE, 1 - Vectors.dot(loadings[j], loadings[j])));
    FactorAnalysis analysis = new FactorAnalysis(indicators, roots);
    FactorModel model = new FactorModel(loadings, variances);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      double[] before = model.uniqueVariances();
      model = analysis.update(model);
      double[] after = model.uniqueVariances();
      if (IntStream.range(0, after.length)
          .allMatch(j -> Math.abs(after[j] - before[j]) < TOLERANCE * before[j])) {
        break;
      }
    }
    return model;
  }

  private FactorModel update(FactorModel model) {
    FactorModel.Posteriors posteriors = model.infer(weights.length, j -> columns[j]);
    double[][] means = posteriors.means();
    double[][] secondMoments = new double[means.length][means.length];
    for (int row = 0; row < weights.length; row++) {
      addSecondMoments(model, posteriors, row, 1, secondMoments);
    }
    RegularizedCholesky completeFactor = new RegularizedCholesky(FactorModel.copy(secondMoments));
    double[][] loadings = new double[columns.length][];
    double[] variances = new double[columns.length];
    for (int j = 0; j < loadings.length; j++) {
      RegularizedCholesky factor = completeFactor;
      if (!columns[j].missingRows().isEmpty()) {
        double[][] observed = FactorModel.copy(secondMoments);
        columns[j].missingRows().stream()
            .forEach(row -> addSecondMoments(model, posteriors, row, -1, observed));
        factor = new RegularizedCholesky(observed);
      }
      double[] crossMoments = ComponentSearch.correlate(means, columns[j].values());
      loadings[j] = factor.solve(crossMoments);
      double explained = Vectors.dot(loadings[j], crossMoments) / observedWeights[j];
      variances[j] = Math.max(MIN_UNIQUE_VARIANCE, 1 - explained);
    }
    // Parameter expansion (Liu, Rubin and Wu, 1998): rescales the factors to unit covariance.
    double[][] root = FactorModel.computeRoot(secondMoments);
    Arrays.setAll(loadings, j -> ComponentSearch.correlate(root, loadings[j]));
    return new FactorModel(loadings, variances);
  }

  private void addSecondMoments(
      FactorModel model, FactorModel.Posteriors posteriors, int row, int sign, double[][] target) {
    FactorModel.addOuterProduct(FactorModel.gatherRow(posteriors.means(), row), sign, target);
    double[][] covariance =
        Objects.requireNonNullElse(posteriors.covariances()[row], model.completeCovariance());
    for (int k = 0; k < target.length; k++) {
      Vectors.addScaled(covariance[k], sign * weights[row], target[k]);
    }
  }
}
