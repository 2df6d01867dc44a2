package org.bdmrf.inference.conditional;

import java.io.Serializable;
import org.bdmrf.family.Family;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Some values of a node, with all that their log weights need apart from the other variables. A
 * row's log weights are then one linear combination of columns.
 *
 * @param recordedValues the values in the user's units
 * @param statistics the components of the family's statistic, at each value
 * @param tiltFunctions the tilt's basis functions, at each value
 */
public record ValueGrid(
    double[] values,
    double[] recordedValues,
    double[] logBaseMeasures,
    double[][] statistics,
    double[][] tiltFunctions)
    implements Serializable {

  static ValueGrid of(Variable variable, Family family, @Nullable Tilt tilt, double[] values) {
    int count = values.length;
    ValueGrid grid =
        new ValueGrid(
            values,
            new double[count],
            new double[count],
            new double[family.dimension()][count],
            new double[tilt == null ? 0 : tilt.countFunctions()][count]);
    for (int i = 0; i < count; i++) {
      grid.recordedValues[i] = variable.transform().undo(values[i]);
      grid.logBaseMeasures[i] = family.logBaseMeasure(values[i]);
      for (int component = 0; component < grid.statistics.length; component++) {
        grid.statistics[component][i] = family.statistic(values[i], component);
      }
      for (int k = 0; tilt != null && k < grid.tiltFunctions.length; k++) {
        grid.tiltFunctions[k][i] = tilt.evaluateFunction(k, values[i]);
      }
    }
    return grid;
  }

  /** Without tilt coefficients, the log weights are those of the untilted family. */
  double[] computeLogWeights(double[] eta, double... tiltCoefficients) {
    double[] logWeights = logBaseMeasures.clone();
    for (int component = 0; component < eta.length; component++) {
      Vectors.addScaled(statistics[component], eta[component], logWeights);
    }
    for (int k = 0; k < tiltCoefficients.length; k++) {
      Vectors.addScaled(tiltFunctions[k], tiltCoefficients[k], logWeights);
    }
    return logWeights;
  }
}
