package org.bdmrf.estimation;

import org.bdmrf.family.Family;

/**
 * A variable's statistics over the rows of a design. A variable with levels has one point for each
 * level, so that nothing costs rows × levels; any other has one for each row.
 *
 * @param statistics for each component, its value at each point
 * @param weights each point's fraction of the weight
 * @param points each row's point
 */
record StatisticTable(double[][] statistics, double[] weights, int[] points) {
  static StatisticTable of(Family family, double[] values, int[] rows, double[] rowWeights) {
    int levels = family.levels().size();
    int[] points = new int[rows.length];
    double[] weights = levels > 0 ? new double[levels] : rowWeights;
    for (int i = 0; i < rows.length; i++) {
      points[i] = levels > 0 ? (int) values[rows[i]] : i;
      if (levels > 0) {
        weights[points[i]] += rowWeights[i];
      }
    }
    double[][] statistics = new double[family.dimension()][weights.length];
    for (int k = 0; k < statistics.length; k++) {
      for (int point = 0; point < weights.length; point++) {
        statistics[k][point] = family.statistic(levels > 0 ? point : values[rows[point]], k);
      }
    }
    return new StatisticTable(statistics, weights, points);
  }

  static StatisticTable of(double[][] columns, int[] rows, double[] rowWeights) {
    double[][] statistics = new double[columns.length][rows.length];
    for (int k = 0; k < columns.length; k++) {
      for (int i = 0; i < rows.length; i++) {
        statistics[k][i] = columns[k][rows[i]];
      }
    }
    int[] points = new int[rows.length];
    for (int i = 0; i < points.length; i++) {
      points[i] = i;
    }
    return new StatisticTable(statistics, rowWeights, points);
  }

  /** One standardized column's entry at each point. */
  double[] column(Standardization scale, int column) {
    double[] entries = new double[weights.length];
    for (int k = 0; k < statistics.length; k++) {
      double weight = scale.basis()[column][k];
      double mean = scale.mean()[k];
      double[] statistic = statistics[k];
      for (int point = 0; point < entries.length; point++) {
        entries[point] += weight * (statistic[point] - mean);
      }
    }
    return entries;
  }
}
