package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.model.Block;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.CovarianceCompletion;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;

/**
 * Replaces the parts of a composition by their centered log-ratios (Aitchison, 1982). The reference
 * is subtracted, since as a covariate it would be a collider of the dominant parts.
 */
public final class LogRatios {
  /** With fewer parts, one linked pair would distort the reference. */
  public static final int MIN_PART_COUNT = 10;

  /** The logarithm of a part with more zeros would mostly reflect the pseudocount. */
  private static final double MAX_ZERO_FRACTION = 0.2;

  /** Totals of proportions, percentages and counts per million, and how far rounding moves them. */
  private static final List<Double> USUAL_TOTALS = List.of(1.0, 100.0, 1e6);

  private static final double ROUNDING_TOLERANCE = 0.005;
  private static final double EXACT_TOLERANCE = 1e-9;

  /** Parts that hold this fraction of an offset's reads constrain each other. */
  private static final double MIN_OFFSET_FRACTION = 0.8;

  /** A cubic follows the bend from mostly zeros to a slope of 1. */
  private static final int POLYNOMIAL_DEGREE = 3;

  /** These suffice for the medians that decide whether a block is a composition. */
  private static final int MAX_SAMPLED_ROWS = 101;

  private LogRatios() {}

  /** Empty unless the block's rows sum to a constant or to an offset. */
  static Optional<Dataset> apply(Dataset data, Block block, long seed) {
    if (block.variables().size() < MIN_PART_COUNT) {
      return Optional.empty();
    }
    Map<String, double[]> logs = new LinkedHashMap<>();
    List<String> names = listNames(block);
    int[] sample = sampleCompleteRows(data, names);
    double[] totals = sumParts(data, names, sample).orElse(null);
    if (totals == null
        || (!isConstant(totals)
            && data.offsets().stream()
                .noneMatch(offset -> matchesOffset(totals, sample, data, offset)))) {
      return Optional.empty();
    }
    Map<String, double[]> rareLogs = new LinkedHashMap<>();
    int[] allRows = IntStream.range(0, data.rows()).toArray();
    for (String name : names) {
      double[] part = decodePart(data, name, allRows).orElse(null);
      if (part == null) {
        return Optional.empty();
      }
      boolean rare =
          Arrays.stream(part).filter(x -> x == 0).count() > MAX_ZERO_FRACTION * part.length;
      computeCenteredLogs(part).ifPresent(x -> (rare ? rareLogs : logs).put(name, x));
    }
    if (logs.size() < MIN_PART_COUNT) {
      return Optional.empty();
    }
    double[] reference =
        drawReference(List.copyOf(logs.values()), RowStreams.create(data, seed, "reference"));
    logs.values().forEach(column -> Vectors.addScaled(reference, -1, column));
    rareLogs.values().forEach(column -> removePolynomial(reference, column));
    logs.putAll(rareLogs);
    return Optional.of(ComputedColumns.of(logs).replaceIn(data));
  }

  /** The same data, with a step for each block that is a composition with a constant sum. */
  public static Dataset addClosures(Dataset data) {
    List<DataStep> steps = new ArrayList<>(data.steps());
    for (Block block : data.graph().blocks()) {
      if (!block.covariates() && !block.given()) {
        findClosure(data, block).ifPresent(steps::add);
      }
    }
    return data.withSteps(steps);
  }

  private static Optional<Closure> findClosure(Dataset data, Block block) {
    List<String> names = listNames(block);
    int[] sample = sampleCompleteRows(data, names);
    return sumParts(data, names, sample)
        .filter(totals -> names.size() >= MIN_PART_COUNT && isConstant(totals))
        .map(totals -> {
          double median = computeMedian(Arrays.stream(totals));
          boolean whole =
              names.stream()
                  .flatMapToDouble(
                      name -> Arrays.stream(decodePart(data, name, sample).orElseThrow()))
                  .allMatch(part -> part == Math.rint(part));
          return new Closure(names, findUsualTotal(median).orElse(median), whole);
        });
  }

  private static List<String> listNames(Block block) {
    return block.variables().stream().map(Variable::name).sorted().toList();
  }

  private static Optional<double[]> sumParts(Dataset data, List<String> names, int[] rows) {
    double[] totals = new double[rows.length];
    for (String name : names) {
      Optional<double[]> part = decodePart(data, name, rows);
      if (part.isEmpty()) {
        return Optional.empty();
      }
      Vectors.addScaled(part.get(), 1, totals);
    }
    return Optional.of(totals);
  }

  private static Optional<Double> findUsualTotal(double median) {
    return USUAL_TOTALS.stream()
        .filter(total -> Math.abs(median / total - 1) < ROUNDING_TOLERANCE)
        .findFirst();
  }

  /** Evenly spaced rows among those that have all parts. */
  private static int[] sampleCompleteRows(Dataset data, List<String> names) {
    double[] sums = new double[data.rows()];
    names.forEach(
        name -> Vectors.addScaled(data.values().get(data.graph().indexOf(name)), 1, sums));
    int[] complete =
        IntStream.range(0, sums.length).filter(row -> !Double.isNaN(sums[row])).toArray();
    int count = Math.min(complete.length, MAX_SAMPLED_ROWS);
    return IntStream.range(0, count)
        .map(i -> complete[(int) ((long) i * complete.length / count)])
        .toArray();
  }

  /** Zeros make a rare part's log flatter than the reference, so its dependence is estimated. */
  private static void removePolynomial(double[] reference, double[] column) {
    int[] rows =
        IntStream.range(0, column.length)
            .filter(row -> Double.isFinite(column[row] + reference[row]))
            .toArray();
    OrthonormalBasis basis = new OrthonormalBasis();
    IntStream.rangeClosed(0, POLYNOMIAL_DEGREE)
        .forEach(power ->
            basis.add(
                Arrays.stream(rows).mapToDouble(row -> Math.pow(reference[row], power)).toArray()));
    double[] residuals = Arrays.stream(rows).mapToDouble(row -> column[row]).toArray();
    basis.removeProjection(residuals);
    for (int i = 0; i < rows.length; i++) {
      column[rows[i]] = residuals[i];
    }
  }

  /** The recorded numbers; empty if one is negative or text, or the family takes offsets itself. */
  private static Optional<double[]> decodePart(Dataset data, String name, int[] rows) {
    int index = data.graph().indexOf(name);
    Variable variable = data.graph().variable(index);
    List<String> levels = variable.family().levels();
    if (variable.family().hasLogRate() || !levels.stream().allMatch(LabelColumn::isNumber)) {
      return Optional.empty();
    }
    double[] levelValues = new double[levels.size()];
    Arrays.setAll(levelValues, level -> Double.parseDouble(levels.get(level)));
    double[] values = CovarianceCompletion.gather(data.values().get(index), rows);
    for (int row = 0; row < values.length; row++) {
      double value = values[row];
      if (!Double.isNaN(value)) {
        values[row] =
            levels.isEmpty() ? variable.transform().undo(value) : levelValues[(int) value];
      }
      if (values[row] < 0) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  /** Judged by the median row, since normal scores do not restore a column's extremes. */
  private static boolean isConstant(double[] totals) {
    double median = computeMedian(Arrays.stream(totals));
    double deviation = computeMedian(Arrays.stream(totals).map(x -> Math.abs(x / median - 1)));
    boolean usual = findUsualTotal(median).isPresent();
    return deviation < (usual ? ROUNDING_TOLERANCE : EXACT_TOLERANCE);
  }

  private static boolean matchesOffset(double[] totals, int[] rows, Dataset data, String offset) {
    double[] logs = data.values().get(data.graph().indexOf(offset));
    double fraction =
        computeMedian(
            IntStream.range(0, rows.length).mapToDouble(i -> totals[i] / Math.exp(logs[rows[i]])));
    return fraction >= MIN_OFFSET_FRACTION && fraction < 1 + ROUNDING_TOLERANCE;
  }

  private static double computeMedian(DoubleStream values) {
    return StatUtils.percentile(values.filter(Double::isFinite).toArray(), 50);
  }

  /** A zero counts as half the smallest positive value. Empty for a constant part. */
  private static Optional<double[]> computeCenteredLogs(double[] part) {
    double pseudocount = Arrays.stream(part).filter(x -> x > 0).min().orElse(0) / 2;

    double[] logs = Arrays.stream(part).map(x -> Math.log(Math.max(x, pseudocount))).toArray();
    double mean = Arrays.stream(logs).filter(Double::isFinite).average().orElse(0);
    Arrays.setAll(logs, row -> logs[row] - mean);
    return Arrays.stream(logs).anyMatch(x -> x > EXACT_TOLERANCE)
        ? Optional.of(logs)
        : Optional.empty();
  }

  /**
   * Each row's precision-weighted mean log, plus its sampling error. The error restores the degree
   * of freedom that centering takes, so that independent parts have independent ratios.
   */
  private static double[] drawReference(List<double[]> logs, RandomGenerator[] rowStreams) {
    double[] means = new double[rowStreams.length];
    Arrays.setAll(
        means,
        row -> logs.stream().mapToDouble(x -> x[row]).filter(Double::isFinite).average().orElse(0));
    List<Double> precisions = new ArrayList<>();
    for (double[] column : logs) {
      double[] deviations =
          Arrays.stream(Vectors.subtract(column, means)).filter(Double::isFinite).toArray();
      precisions.add(1 / Math.max(EXACT_TOLERANCE, StatUtils.variance(deviations)));
    }
    double[] reference = new double[means.length];
    for (int row = 0; row < reference.length; row++) {
      double sum = 0;
      double precision = 0;
      for (int j = 0; j < logs.size(); j++) {
        if (!Double.isNaN(logs.get(j)[row])) {
          sum += precisions.get(j) * logs.get(j)[row];
          precision += precisions.get(j);
        }
      }
      reference[row] = (sum + Math.sqrt(precision) * rowStreams[row].nextGaussian()) / precision;
    }
    return reference;
  }
}
