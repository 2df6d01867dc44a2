package org.bdmrf.inference.outliers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.OutlyingRow;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;

/** Planted rows, which come first in each table, are found; real extremes are not. */
class OutlierWeightingTest {
  private static final Plugins PLUGINS = Plugins.load();

  private final Random random = new Random(1);

  @Test
  void shiftedRowsAddNoEdgesUnlessTheyAreKept() {
    double[][] rows = drawRows(1000, 20, 0);
    transformRows(rows, 0, 15, x -> x + 4);
    transformRows(rows, 15, 30, x -> x - 4);
    Dataset data = toDataset(rows);

    NetworkEstimate estimate = new Learner().estimate(data, FitSettings.DEFAULT);
    NetworkEstimate kept =
        new Learner().estimate(data, FitSettings.DEFAULT.withOutliers(OutlierPolicy.KEEP));

    assertThat(estimate.outliers()).map(OutlyingRow::index).isEqualTo(listIndexes(30));
    assertThat(estimate.edges()).isEmpty();
    assertThat(estimate.diagnostics())
        .map(Diagnostic::kind)
        .contains(Diagnostic.Kind.OUTLIERS_DOWN_WEIGHTED);
    assertThat(kept.outliers()).isEmpty();
    assertThat(kept.edges()).hasSizeGreaterThan(5);
  }

  @Test
  void straightLinersAreFoundAtEveryAnswerDespiteMissingCells() {
    double[][] rows = toRatings(drawRows(600, 20, 0), 3);
    for (int row = 0; row < 30; row++) {
      Arrays.fill(rows[row], 1 + row % 5);
    }
    transformRows(rows, 0, rows.length, x -> random.nextDouble() < 0.1 ? Double.NaN : x);

    assertThat(findRows(toDataset(rows))).isEqualTo(listIndexes(30));
  }

  @Test
  void middleAnswersAreFoundOnAScaleWithOneTrait() {
    double[][] rows = toRatings(drawRows(1000, 20, 0.6), 3);
    transformRows(rows, 0, 40, _ -> 3);

    assertThat(findRows(toDataset(rows))).isEqualTo(listIndexes(40));
  }

  @Test
  void middleAnswersAreFoundOnTwoScales() {
    double[][] rows = drawRows(600, 24, 0);
    for (int row = 0; row < rows.length; row++) {
      for (int item = 0; item < 24; item++) {
        double middle = item < 12 ? 3 : 4;
        double deviation = row < 20 ? 0 : Math.rint(middle / 2.5 * rows[row][item]);
        rows[row][item] = Math.clamp(middle + deviation, 1, 2 * middle - 1);
      }
    }

    assertThat(findRows(toDataset(rows))).isEqualTo(listIndexes(20));
  }

  @Test
  void healthyAndSevereRespondentsAreKept() {
    double[][] rows = toRatings(drawRows(1000, 20, 0.7), 1.5);
    transformRows(rows, 0, 80, _ -> 1);
    transformRows(rows, 80, 100, _ -> 5);

    assertThat(findRows(toDataset(rows))).isEmpty();
  }

  @Test
  void aSubgroupIsKept() {
    double[][] rows = drawRows(1000, 20, 0);
    transformRows(rows, 0, 60, x -> x + 4);

    assertThat(findRows(toDataset(rows))).isEmpty();
  }

  @Test
  void carriersOfARareMutationAreKeptButOtherShiftedRowsAreNot() {
    double[][] rows = drawRows(1000, 30, 0);
    transformRows(rows, 0, 5, x -> x - 4);
    transformRows(rows, 5, 12, x -> x + 4);
    for (int row = 0; row < rows.length; row++) {
      rows[row][0] = row >= 5 && row < 12 ? 1 : 0;
    }

    assertThat(findRows(toDataset(rows))).isEqualTo(listIndexes(5));
  }

  @Test
  void noisyRowsAreFoundAmongMoreVariablesThanRows() {
    double[][] rows = drawRows(60, 300, 0.5);
    transformRows(rows, 0, 2, _ -> 4 * random.nextGaussian());

    assertThat(findRows(toDataset(rows))).isEqualTo(listIndexes(2));
  }

  @Test
  void heavyTailsAndSparseCountsLoseNextToNoRows() {
    double[][] rows = drawRows(1000, 30, 0);
    for (int row = 0; row < rows.length; row++) {
      double scale = Math.exp(0.3 * random.nextGaussian());
      transformRows(rows, row, row + 1, x -> scale * x);
    }
    double[][] counts = drawRows(1000, 40, 0.6);
    transformRows(counts, 0, counts.length, x -> Math.floor(Math.exp(1.5 * x - 1.5)));

    assertThat(findRows(toDataset(rows))).hasSizeLessThan(3);
    assertThat(findRows(toDataset(counts))).hasSizeLessThan(3);
  }

  @Test
  void frequenciesDecideWhetherShiftedRowsAreASubgroup() {
    double[][] rows = drawRows(1000, 20, 0);
    transformRows(rows, 0, 10, x -> x + 4);
    Dataset data = toDataset(rows);
    double[] frequencies = data.weights().values().clone();
    Arrays.fill(frequencies, 0, 10, 10);
    assertThat(findRows(data.withWeights(RowWeights.frequencies(frequencies)))).isEmpty();

    Arrays.fill(frequencies, 0, 5, 0);
    Arrays.fill(frequencies, 5, 10, 2);
    assertThat(findRows(data.withWeights(RowWeights.frequencies(frequencies))))
        .containsExactly(5, 6, 7, 8, 9);
  }

  /** Standard normal columns that load equally on one factor. */
  private double[][] drawRows(int rowCount, int columnCount, double loading) {
    double[][] rows = new double[rowCount][columnCount];
    for (double[] row : rows) {
      double mean = loading * random.nextGaussian();
      Arrays.setAll(row, _ -> random.nextGaussian(mean, Math.sqrt(1 - loading * loading)));
    }
    return rows;
  }

  private static double[][] toRatings(double[][] rows, double center) {
    transformRows(rows, 0, rows.length, x -> Math.clamp(Math.rint(center + 1.1 * x), 1, 5));
    return rows;
  }

  private static void transformRows(double[][] rows, int from, int to, DoubleUnaryOperator map) {
    for (int row = from; row < to; row++) {
      rows[row] = Arrays.stream(rows[row]).map(map).toArray();
    }
  }

  private static Dataset toDataset(double[][] rows) {
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < rows[0].length; index++) {
      int column = index;
      columns.add(
          new NumberColumn(
              "v" + index, Arrays.stream(rows).mapToDouble(row -> row[column]).toArray()));
    }
    return new TableSpec().describe(new Table("table", columns), PLUGINS).dataset();
  }

  private static List<Integer> findRows(Dataset data) {
    return OutlierWeighting.of(data, OutlierPolicy.AUTO).rows().stream()
        .map(OutlyingRow::index)
        .toList();
  }

  private static List<Integer> listIndexes(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
