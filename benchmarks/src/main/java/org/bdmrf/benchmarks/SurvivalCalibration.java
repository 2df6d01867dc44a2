package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Seeds;

/**
 * A censored outcome among 10 markers. Binary x0 and Gaussian x1 have hazard ratios of 3 and 2.
 * Binary x2 cuts the follow-up to a fifth, and has no effect.
 */
final class SurvivalCalibration implements Comparison {
  private static final int MARKER_COUNT = 10;
  private static final int ROW_COUNT = 400;
  private static final int REPLICATE_COUNT = 100;
  private static final int CLUSTER_COUNT = 40;

  private enum Case {
    WEIBULL,
    LOG_NORMAL,
    MISSING_CELLS,
    WEIGHTS,
    CLUSTERS
  }

  @Override
  public String name() {
    return "survival";
  }

  @Override
  public void run(BenchmarkReport report) {
    report
        .out()
        .println(
            "  p < 0.05 for x2 | for x3 to x9 | edges from x0 and x1 | x0's mean ratio | its interval holds 3");
    Plugins plugins = Plugins.load();
    for (Case planted : Case.values()) {
      TableSpec spec = new TableSpec().survival("time", "status");
      spec = planted == Case.WEIGHTS ? spec.weights("weight") : spec;
      List<PairEvidence> pairs = new ArrayList<>();
      List<HazardRatio> ratios = new ArrayList<>();
      for (int replicate = 0; replicate < REPLICATE_COUNT; replicate++) {
        Table table = draw(planted, Seeds.stream(replicate, planted.name().hashCode()));
        Fit fit = new Learner().fit(spec.describe(table, plugins).dataset());
        fit.estimate().pairs().rows().stream()
            .filter(pair -> pair.to().equals("time"))
            .forEach(pairs::add);
        fit.hazardRatios().stream().filter(ratio -> ratio.from().equals("x0")).forEach(ratios::add);
      }
      report
          .out()
          .printf(
              Locale.ROOT,
              "| %s | %.0f%% | %.1f%% | %.0f%% | %.2f | %.0f%% |%n",
              planted,
              computePercentage(pairs, "x2", pair -> pair.pValue() < 0.05),
              computePercentage(pairs, "x[3-9]", pair -> pair.pValue() < 0.05),
              computePercentage(
                  pairs, "x[01]", pair -> pair.verdict() == PairEvidence.Status.PRESENT),
              Math.exp(
                  ratios.stream()
                      .mapToDouble(ratio -> Math.log(ratio.ratio()))
                      .average()
                      .orElse(0)),
              100.0
                  * ratios.stream().filter(ratio -> ratio.lower() < 3 && ratio.upper() > 3).count()
                  / ratios.size());
    }
  }

  private static double computePercentage(
      List<PairEvidence> pairs, String from, Predicate<PairEvidence> test) {
    return pairs.stream()
        .filter(pair -> pair.from().matches(from))
        .mapToDouble(pair -> test.test(pair) ? 100 : 0)
        .average()
        .orElseThrow();
  }

  /** A cluster shares its markers but x0 and x1, and half the variance of its times' errors. */
  private static Table draw(Case planted, RandomGenerator random) {
    int unitCount = planted == Case.CLUSTERS ? CLUSTER_COUNT : ROW_COUNT;
    double[][] markers = new double[MARKER_COUNT][ROW_COUNT];
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index < MARKER_COUNT; index++) {
      double[] values = markers[index];
      for (int row = 0; row < ROW_COUNT; row++) {
        double fresh = index % 2 == 0 ? random.nextInt(2) : random.nextGaussian();
        values[row] = index > 1 && row >= unitCount ? values[row % unitCount] : fresh;
      }
      columns.add(new NumberColumn("x" + index, values));
    }
    double[] shared =
        IntStream.range(0, unitCount).mapToDouble(_ -> random.nextGaussian()).toArray();
    double[] times = new double[ROW_COUNT];
    double[] statuses = new double[ROW_COUNT];
    for (int row = 0; row < ROW_COUNT; row++) {
      double error = (shared[row % unitCount] + random.nextGaussian()) / Math.sqrt(2);
      double logHazard = Math.log(3) * markers[0][row] + Math.log(2) * markers[1][row];
      double base =
          planted == Case.LOG_NORMAL
              ? Math.exp(error)
              : -Math.log(Erf.erfc(error / Math.sqrt(2)) / 2);
      double time = Math.pow(base * Math.exp(-logHazard), 1.5);
      double followUp = random.nextDouble() * (markers[2][row] == 1 ? 0.6 : 3);
      times[row] = Math.min(time, followUp);
      statuses[row] = time <= followUp ? 1 : 0;
    }
    columns.add(new NumberColumn("time", times));
    columns.add(new NumberColumn("status", statuses));
    switch (planted) {
      case MISSING_CELLS ->
          columns.replaceAll(column ->
              column.selectRows(
                  IntStream.range(0, ROW_COUNT)
                      .map(row -> random.nextDouble() < 0.15 ? -1 : row)
                      .toArray()));
      case WEIGHTS ->
          columns.add(
              new NumberColumn(
                  "weight",
                  Arrays.stream(times).map(_ -> Math.exp(0.6 * random.nextGaussian())).toArray()));
      case CLUSTERS ->
          columns.add(
              new NumberColumn(
                  "hospital_id",
                  IntStream.range(0, ROW_COUNT).mapToDouble(row -> row % unitCount).toArray()));
      case WEIBULL, LOG_NORMAL -> {}
    }
    return new Table("The cohort", columns);
  }
}
