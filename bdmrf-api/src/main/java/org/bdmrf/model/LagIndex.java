package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.bdmrf.family.Family;
import org.jspecify.annotations.Nullable;

/**
 * What makes the rows of a lagged dataset a time series, and so lets a fit report the networks of a
 * vector autoregression.
 *
 * @param names the lagged variables, and then their copies at each lag, all in one order
 * @param times orders each person's rows
 * @param occasions each row's occasion, whose mean is adjusted for; empty if none is
 * @param trends columns that are adjusted for, such as a polynomial in time
 * @param baselineBlock the covariates that serve prediction only; empty if there are none
 * @param personIds by cluster index
 * @param personLevelData one row for each person, if they support a between-person network
 * @param rowsPerPerson the harmonic mean of the rows in a person's means
 * @param deviationFamily the family of residuals and of means
 */
public record LagIndex(
    List<List<String>> names,
    double[] times,
    int[] occasions,
    List<double[]> trends,
    String baselineBlock,
    List<String> personIds,
    @Nullable Dataset personLevelData,
    int rowsPerPerson,
    @Nullable Family deviationFamily)
    implements Serializable {
  /** That of a table without lags. */
  public static final LagIndex NONE =
      new LagIndex(
          List.of(List.of()), new double[0], new int[0], List.of(), "", List.of(), null, 0, null);

  /** The number of lags, which is 0 for {@link #NONE}. */
  public int order() {
    return names.size() - 1;
  }

  /** The names of the lagged copies, at every lag. */
  public List<String> listCopyNames() {
    return names.stream().skip(1).flatMap(List::stream).toList();
  }

  public Family getDeviationFamily() {
    return Objects.requireNonNull(deviationFamily, "The dataset has no lags.");
  }

  public LagIndex withPersonLevelData(Dataset data, int rowCount) {
    return new LagIndex(
        names, times, occasions, trends, baselineBlock, personIds, data, rowCount, deviationFamily);
  }

  /** The index of some of the rows, in the given order. */
  public LagIndex select(int[] rows) {
    return order() == 0
        ? this
        : new LagIndex(
            names,
            Dataset.selectValues(times, rows),
            occasions.length == 0
                ? occasions
                : Arrays.stream(rows).map(row -> occasions[row]).toArray(),
            trends.stream().map(trend -> Dataset.selectValues(trend, rows)).toList(),
            baselineBlock,
            personIds,
            personLevelData,
            rowsPerPerson,
            deviationFamily);
  }
}
