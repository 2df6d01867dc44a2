package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;

/**
 * The statistics of a lagged dataset as each person's sequence of rows, without trends, covariates,
 * hidden factors or missing values. Matrices are by column, and both have the variables in the
 * order of their names: the past has those of lag 1, then those of lag 2, and so on.
 */
final class Panel {
  /**
   * Turns the ratio of between-person to within-person variance into that of intercepts to
   * innovations: about (1 - a)² at an autoregression a of 0.45. It affects only power.
   */
  private static final double VARIANCE_RATIO_SCALE = 0.3;

  private final Dataset data;
  private final List<StatisticColumn> columns = new ArrayList<>();
  private final int presentCount;
  private final int[][] sequences;
  private final double[][] values;
  private final double varianceRatio;

  private final List<HiddenFactor> factors;

  Panel(Dataset data, FitSettings settings, Engine engine) {
    this.data = data;
    for (int lag = 0; lag <= data.clusters().lagIndex().order(); lag++) {
      columns.addAll(StatisticColumn.of(data, data.clusters().lagIndex().names().get(lag)));
    }
    presentCount = columns.size() / (data.clusters().lagIndex().order() + 1);
    int[] people = FixedEffects.getPeople(data);
    sequences = sortRows(people);
    FixedEffects effects = new FixedEffects(data);
    List<FixedEffects.Decomposition> parts =
        columns.stream().map(column -> effects.decompose(column.values())).toList();
    values = impute(parts, engine, settings.seed());
    factors = removeFactors(0, settings);
    for (int lag = 1; lag <= data.clusters().lagIndex().order() && !factors.isEmpty(); lag++) {
      // Another seed keeps the draws of a row's occasions independent.
      removeFactors(lag, settings.withSeed(settings.seed() + lag));
    }
    double[] weights = data.weights().values();
    DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
    for (int k = 0; k < values.length; k++) {
      double[] means = centerMeans(parts.get(k).personMeans(), people);
      double within = LeastSquares.sumProducts(values[k], values[k], weights);
      if (within > 0) {
        ratios.accept(LeastSquares.sumProducts(means, means, weights) / within);
        Vectors.addScaled(means, 1, values[k]);
      }
    }
    varianceRatio = VARIANCE_RATIO_SCALE * ratios.getAverage();
  }

  Dataset getData() {
    return data;
  }

  /** The people as the sampling units of a dataset without lags. */
  ClusterIndex getClusters() {
    return data.clusters().withLagIndex(LagIndex.NONE);
  }

  Variable toVariable(StatisticColumn column) {
    return new Variable(column.name(), data.clusters().lagIndex().getDeviationFamily());
  }

  List<HiddenFactor> getFactors() {
    return factors;
  }

  List<StatisticColumn> getPresentColumns() {
    return columns.subList(0, presentCount);
  }

  List<StatisticColumn> getPastColumns() {
    return columns.subList(presentCount, columns.size());
  }

  /** For each person, their rows of positive weight in the order of time. */
  int[][] getSequences() {
    return sequences;
  }

  /** Rows from which each person's mean is removed exactly. Their last row has no weight. */
  Deviations computeWithinDeviations() {
    double[] factors = new double[data.rows()];
    Arrays.fill(factors, 1);
    for (int[] rows : sequences) {
      if (data.clusters().hasBaselines() && rows.length > 0) {
        factors[rows[rows.length - 1]] = 0;
      }
    }
    return computeDeviations(0, data.weights().scaleBy(factors));
  }

  /** Rows from which each person's mean is removed as far as their later rows reveal it. */
  Deviations computePartialDeviations() {
    return computeDeviations(1 / varianceRatio, data.weights());
  }

  /** The past less its mean over the person's rows so far, which no later innovation affects. */
  double[][] computeInstruments() {
    double[][] past = Arrays.copyOfRange(values, presentCount, values.length);
    return data.clusters().hasBaselines()
        ? LeastSquares.mapColumns(past, this::subtractRunningMeans)
        : past;
  }

  /** Transformed rows, whose innovations are uncorrelated and keep their variance. */
  record Deviations(double[][] present, double[][] past, RowWeights weights) {}

  private Deviations computeDeviations(double priorRowCount, RowWeights weights) {
    double[][] all =
        data.clusters().hasBaselines()
            ? LeastSquares.mapColumns(values, column -> subtractLaterMeans(column, priorRowCount))
            : values;
    return new Deviations(
        Arrays.copyOf(all, presentCount),
        Arrays.copyOfRange(all, presentCount, all.length),
        weights);
  }

  /**
   * Forward orthogonal deviations (Arellano and Bover, 1995), in which the mean of the later rows
   * is shrunk as if it included {@code priorRowCount} more rows of zero.
   */
  private double[] subtractLaterMeans(double[] column, double priorRowCount) {
    double[] deviations = new double[column.length];
    for (int[] rows : sequences) {
      double sum = 0;
      double count = priorRowCount;
      for (int i = rows.length - 1; i >= 0; i--) {
        deviations[rows[i]] =
            count == 0 ? 0 : (column[rows[i]] - sum / count) / Math.sqrt(1 + 1 / count);
        sum += column[rows[i]];
        count++;
      }
    }
    return deviations;
  }

  private double[] subtractRunningMeans(double[] column) {
    double[] deviations = new double[column.length];
    for (int[] rows : sequences) {
      double sum = 0;
      for (int i = 0; i < rows.length; i++) {
        sum += column[rows[i]];
        deviations[rows[i]] = column[rows[i]] - sum / (i + 1);
      }
    }
    return deviations;
  }

  private int[][] sortRows(int[] people) {
    double[] times = data.clusters().lagIndex().times();
    Map<Integer, List<Integer>> rowsByPerson =
        IntStream.range(0, people.length)
            .filter(row -> data.weights().values()[row] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(row -> times[row]))
            .collect(Collectors.groupingBy(row -> people[row]));
    return IntStream.range(0, Math.max(1, data.clusters().lagIndex().personIds().size()))
        .mapToObj(person -> rowsByPerson.getOrDefault(person, List.of()))
        .map(rows -> rows.stream().mapToInt(Integer::intValue).toArray())
        .toArray(int[][]::new);
  }

  /** Each row's person mean, less the mean of all rows. */
  private double[] centerMeans(double[] personMeans, int[] people) {
    double[] means = Arrays.stream(people).mapToDouble(person -> personMeans[person]).toArray();
    double center = Arrays.stream(means).filter(Double::isFinite).average().orElse(0);
    return FixedEffects.replaceMissing(Arrays.stream(means).map(mean -> mean - center).toArray());
  }

  /** Replaces the deviations at one lag by their residuals, and returns the factors. */
  private List<HiddenFactor> removeFactors(int lag, FitSettings settings) {
    List<StatisticColumn> deviations =
        IntStream.range(0, presentCount)
            .mapToObj(k -> columns.get(k).withValues(values[lag * presentCount + k]))
            .toList();
    List<Block> blocks = AuxiliaryNetwork.createBlocks(data.graph(), deviations, this::toVariable);
    FactorRemoval removal =
        FactorRemoval.of(
            AuxiliaryNetwork.createDataset(blocks, deviations, data.weights(), ClusterIndex.NONE),
            settings);
    for (int k = 0; k < presentCount; k++) {
      int index = removal.residuals().graph().indexOf(columns.get(k).name());
      values[lag * presentCount + k] = removal.residuals().values().get(index);
    }
    return removal.factors();
  }

  /** One draw for each missing deviation. It serves only to transform the observed cells. */
  private double[][] impute(List<FixedEffects.Decomposition> parts, Engine engine, long seed) {
    List<Variable> variables = columns.stream().map(this::toVariable).toList();
    Dataset deviations =
        new Dataset(
            new BlockGraph(List.of(new Block("deviations", List.of(), variables))),
            parts.stream().map(FixedEffects.Decomposition::deviations).toList(),
            data.weights(),
            Set.of());
    return ImputedDataset.of(deviations, engine, seed).completed().values().stream()
        .map(column -> FixedEffects.replaceMissing(Arrays.copyOf(column, data.rows())))
        .toArray(double[][]::new);
  }
}
