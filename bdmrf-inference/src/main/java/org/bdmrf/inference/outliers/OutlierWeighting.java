package org.bdmrf.inference.outliers;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.result.OutlyingRow;
import org.bdmrf.inference.result.OutlyingRow.Reason;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;

/**
 * Down-weights the rows that the rest of a table makes implausible. A few such rows correlate all
 * variables, and so add false edges.
 *
 * @param data with the reduced weights
 * @param rows in ascending order
 */
public record OutlierWeighting(Dataset data, List<OutlyingRow> rows) {
  /** Offsets a squared distance of 100 times the median, which normal scores seldom exceed. */
  private static final double OUTLIER_WEIGHT = 0.01;

  /** Fewer rows do not determine the median and the quartile of the distances. */
  private static final int MIN_ROW_COUNT = 20;

  private static OutlierWeighting keepAll(Dataset data) {
    return new OutlierWeighting(data, List.of());
  }

  /** Takes data that may have missing cells. The result depends on no seed. */
  public static OutlierWeighting of(Dataset data, OutlierPolicy policy) {
    double[] weights = data.weights().values();
    int[] used = IntStream.range(0, data.rows()).filter(row -> weights[row] > 0).toArray();
    if (policy == OutlierPolicy.KEEP || used.length < MIN_ROW_COUNT) {
      return keepAll(data);
    }
    Dataset sample = used.length == data.rows() ? data : data.select(used);
    BitSet straightLining = StraightLining.findRows(sample);
    BitSet flagged = DistantRows.findRows(sample, straightLining);
    flagged.or(straightLining);
    if (flagged.isEmpty()) {
      return keepAll(data);
    }
    List<OutlyingRow> rows =
        flagged.stream()
            .mapToObj(i ->
                new OutlyingRow(
                    used[i],
                    OUTLIER_WEIGHT,
                    straightLining.get(i) ? Reason.STRAIGHT_LINING : Reason.DISTANCE))
            .toList();
    return new OutlierWeighting(data.withWeights(apply(rows, data.weights())), rows);
  }

  /** The weights, with those of the outlying rows reduced. */
  public static RowWeights apply(List<OutlyingRow> rows, RowWeights weights) {
    double[] factors = new double[weights.values().length];
    Arrays.fill(factors, 1);
    rows.forEach(row -> factors[row.index()] = row.weight());
    return rows.isEmpty() ? weights : weights.scaleBy(factors);
  }

  /** Empty if no row was down-weighted. */
  public List<Diagnostic> diagnose() {
    return rows.isEmpty()
        ? List.of()
        : List.of(
            Diagnostic.of(
                Diagnostic.Kind.OUTLIERS_DOWN_WEIGHTED,
                "%s To give them their full weight, set %s to keep.",
                OutlyingRow.describe(rows),
                Setting.OUTLIERS));
  }
}
