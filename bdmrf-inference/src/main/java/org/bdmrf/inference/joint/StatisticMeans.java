package org.bdmrf.inference.joint;

import java.util.HashMap;
import java.util.Map;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/** The weighted means of variables' statistics over their observed rows, computed on demand. */
final class StatisticMeans {
  private final Dataset data;
  private final Map<String, double[]> cache = new HashMap<>();

  StatisticMeans(Dataset data) {
    this.data = data;
  }

  /** The mean of each component. */
  double[] get(Variable variable) {
    return cache.computeIfAbsent(variable.name(), _ -> compute(variable));
  }

  private double[] compute(Variable variable) {
    double[] values = data.values().get(data.graph().indexOf(variable.name()));
    double[] weights = data.weights().values();
    double[] sums = new double[variable.family().dimension()];
    double totalWeight = 0;
    for (int row = 0; row < values.length; row++) {
      if (weights[row] > 0 && !Double.isNaN(values[row])) {
        totalWeight += weights[row];
        for (int k = 0; k < sums.length; k++) {
          sums[k] += weights[row] * variable.family().statistic(values[row], k);
        }
      }
    }
    for (int k = 0; k < sums.length; k++) {
      sums[k] /= totalWeight;
    }
    return sums;
  }
}
