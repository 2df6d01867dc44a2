package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.numerics.Variates;
import org.bdmrf.task.Seeds;

/**
 * Default fits of a very tall, a very wide and a sparse table through the command line, report
 * included.
 */
final class LargeFits implements Comparison {
  @Override
  public String name() {
    return "large";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    List<Kind> mixed =
        List.of(Kind.CATEGORICAL, Kind.BINARY, Kind.GAUSSIAN, Kind.TRUNCATED, Kind.POISSON);
    PlantedNetwork tall = PlantedNetwork.of(mixed, 10, Shape.RANDOM, 0.1, 1);
    report.figure(
        "50 mixed variables, 1,000,000 rows, 2 GB",
        Launcher.time(2, "fit", tall.draw(1_000_000, 1), tall.options()),
        "s");
    PlantedNetwork wide = PlantedNetwork.of(List.of(Kind.SUBLINEAR), 20_000, Shape.RANDOM, 0.15, 1);
    report.figure(
        "20,000 counts, 500 rows, 4 GB",
        Launcher.time(4, "fit", wide.draw(500, 1), List.of()),
        "s");
    report.figure(
        "2,000 sparse counts, 20,000 rows, 4 GB",
        Launcher.time(4, "fit", drawSingleCells(20_000, 2000), List.of()),
        "s");
  }

  /** Poisson counts of which about 80% are 0, with unequal depths and genes in chains of ten. */
  private static Table drawSingleCells(int cellCount, int geneCount) {
    RandomGenerator random = Seeds.stream(1);
    double[] logDepths = new double[cellCount];
    Arrays.setAll(logDepths, _ -> random.nextGaussian(0, 0.4));
    double[] latent = new double[cellCount];
    List<Column> columns = new ArrayList<>();
    for (int gene = 0; gene < geneCount; gene++) {
      double correlation = gene % 10 == 0 ? 0 : 0.6;
      double deviation = Math.sqrt(1 - correlation * correlation);
      Arrays.setAll(latent, cell -> random.nextGaussian(correlation * latent[cell], deviation));
      double logMean = random.nextGaussian(-2, 1);
      double[] counts = new double[cellCount];
      Arrays.setAll(
          counts,
          cell ->
              Variates.drawPoisson(
                  Math.exp(logMean + logDepths[cell] + 0.8 * latent[cell]), random));
      columns.add(new NumberColumn("gene" + gene, counts));
    }
    return new Table("cells", columns);
  }
}
