package org.bdmrf.inference.prediction;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.numerics.RoundNumbers;

/** The predictions of a censored time, as columns. */
final class SurvivalColumns {
  private static final int MAX_TIME_COUNT = 10;

  private SurvivalColumns() {}

  /**
   * The hazard ratio, the median, the mean, and the survival at round times within the follow-up.
   */
  static List<Column> create(Prediction prediction, CensoredFamily family) {
    String name = prediction.variable().name();
    double[] etas = prediction.moments().eta(0);
    List<Column> columns = new ArrayList<>();
    columns.add(
        new NumberColumn(name + ":hazard_ratio", Arrays.stream(etas).map(Math::exp).toArray()));
    columns.add(
        new NumberColumn(
            name + ":median", Arrays.stream(etas).map(family::computeMedian).toArray()));
    columns.add(new NumberColumn(name + ":restricted_mean", prediction.means()));
    double step = RoundNumbers.ceilStep(family.followUp() / MAX_TIME_COUNT);
    for (int index = 1; index * step <= family.followUp() * (1 + 1e-12); index++) {
      double time = RoundNumbers.round(index * step, step, RoundingMode.HALF_EVEN);
      columns.add(
          new NumberColumn(
              name + ">" + NumberColumn.format(time),
              Arrays.stream(etas).map(eta -> family.computeSurvival(time, eta)).toArray()));
    }
    return columns;
  }
}
