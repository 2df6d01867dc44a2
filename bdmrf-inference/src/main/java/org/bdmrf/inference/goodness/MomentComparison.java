package org.bdmrf.inference.goodness;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.prediction.Prediction;
import org.bdmrf.inference.resampling.SamplingUnits;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.CovarianceCompletion;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Variates;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Seeds;

/**
 * Tests a node-conditional by comparing each cell with one draw from it, on {@link
 * MomentFunctions}. Under the model the differences are symmetric about 0, in any family.
 * Hotelling's test of the tested functions given the nuisance ones is Neyman's C(α) test, so the
 * estimation of the parameters does not change its size.
 */
public final class MomentComparison {
  /** Bounds the cost. So many cases give the effect size a standard error below 0.01. */
  private static final int MAX_CASE_COUNT = 20_000;

  private MomentComparison() {}

  /** Takes a prediction of all the dataset's rows. Rows that miss an input are left out. */
  public static VariableFit testVariable(Prediction prediction, Dataset data) {
    Variable variable = prediction.variable();
    double[] observed = prediction.observed();
    List<double[]> inputs = prediction.listInputStatistics();
    int[] rows = listCases(observed, inputs, data.weights());
    if (rows.length == 0 || variable.family() instanceof CensoredFamily) {
      return VariableFit.untested(variable.name());
    }
    MomentFunctions functions = new MomentFunctions(variable, prediction.moments(), inputs, rows);
    // Seeded by the cells: draws that all tables shared would bias the test's size.
    double[] drawn = prediction.draw(rows, Seeds.stream(Arrays.hashCode(observed)));
    double[] weights = new double[rows.length];
    double weightSum = 0;
    for (int i = 0; i < rows.length; i++) {
      drawn[i] = variable.transform().apply(drawn[i]);
      weights[i] = data.weights().values()[rows[i]] / data.weights().caseCounts()[rows[i]];
      weightSum += weights[i];
    }
    MomentFunctions.Differences differences =
        functions.subtract(
            CovarianceCompletion.gather(prediction.observedValues(), rows), drawn, weights);
    int unitCount = rows.length;
    if (data.clusters().isKnown()) {
      SamplingUnits units = SamplingUnits.of(data.clusters(), rows);
      differences.nuisance().replaceAll(column -> sumByUnit(column, units));
      differences.tested().replaceAll(column -> sumByUnit(column, units));
      unitCount = units.count();
    }
    return testMeans(
        variable.name(),
        differences,
        unitCount,
        weightSum * weightSum / Vectors.dot(weights, weights));
  }

  private static double[] sumByUnit(double[] column, SamplingUnits units) {
    double[] sums = new double[units.count()];
    for (int i = 0; i < column.length; i++) {
      sums[units.unitOfMember()[i]] += column[i];
    }
    return sums;
  }

  /** The F test of the tested columns in the regression of the constant on all columns. */
  private static VariableFit testMeans(
      String name, MomentFunctions.Differences columns, int unitCount, double effectiveSize) {
    double[] residuals = new double[unitCount];
    Arrays.fill(residuals, 1);
    OrthonormalBasis basis = new OrthonormalBasis();
    columns.nuisance().forEach(basis::add);
    basis.removeProjection(residuals);
    double nullSquares = Vectors.dot(residuals, residuals);
    int nuisanceRank = basis.vectors().size();
    columns.tested().forEach(basis::add);
    basis.removeProjection(residuals);
    double squares = Vectors.dot(residuals, residuals);
    int degrees = basis.vectors().size() - nuisanceRank;
    double residualDegrees = unitCount - basis.vectors().size();
    if (degrees == 0 || residualDegrees < 1 || !(squares > 0)) {
      return VariableFit.untested(name);
    }
    double fraction = Math.min(1, squares / nullSquares);
    double chiSquare = residualDegrees * (1 / fraction - 1);
    // The draw doubles the variance, and so halves the statistic.
    return new VariableFit(
        name,
        RegularizedBeta.value(fraction, residualDegrees / 2, degrees / 2.0),
        Math.sqrt(2 * Math.max(0, chiSquare - degrees) / effectiveSize));
  }

  /** The row of each case, by systematic sampling if there are too many. */
  private static int[] listCases(double[] observed, List<double[]> inputs, RowWeights weights) {
    double[] sums = observed.clone(); // NaN in a row that misses any term.
    inputs.forEach(input -> Vectors.addScaled(input, 1, sums));
    double[] caseCounts = new double[sums.length];
    double total = 0;
    for (int row = 0; row < sums.length; row++) {
      caseCounts[row] =
          weights.values()[row] > 0 && !Double.isNaN(sums[row]) ? weights.caseCounts()[row] : 0;
      total += caseCounts[row];
    }
    return Variates.sampleSystematically(caseCounts, Math.min(1, MAX_CASE_COUNT / total));
  }
}
