package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.task.Seeds;

/** Default fits of 2,000 rows whose columns are strongly correlated, gappy or of many levels. */
final class AwkwardTables implements Comparison {
  private static final int ROWS = 2000;

  /**
   * Each column is a function of a normal variable that has the given correlation with the last.
   */
  private record Case(
      String name,
      int columns,
      double correlation,
      double missing,
      DoubleUnaryOperator cell,
      List<String> options) {}

  private static final List<Case> CASES =
      List.of(
          new Case("200 binary, mildly linked", 200, 0.3, 0, z -> z > 0 ? 1 : 0, List.of()),
          new Case("200 binary, correlated 0.97", 200, 0.97, 0, z -> z > 0 ? 1 : 0, List.of()),
          new Case("200 normal, correlated 0.97", 200, 0.97, 0, z -> z, List.of()),
          new Case("200 ratings with a floor", 200, 0.7, 0, z -> grade(2 * z + 1, 5), List.of()),
          new Case("200 binary, none missing", 200, 0.5, 0, z -> z > 0 ? 1 : 0, List.of()),
          new Case("200 binary, 10% missing", 200, 0.5, 0.1, z -> z > 0 ? 1 : 0, List.of()),
          new Case(
              "40 of 12 levels",
              40,
              0.6,
              0,
              z -> grade(3 * z + 6, 12),
              List.of("--family", "*=categorical")));

  @Override
  public String name() {
    return "awkward";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    for (Case kind : CASES) {
      report.figure(kind.name(), Launcher.time("fit", draw(kind), kind.options()), "s");
    }
    report.figure(
        "4 normal, and one of 200 levels",
        Launcher.time("fit", drawManyLevels(), List.of("--family", "site=categorical")),
        "s");
  }

  private static Table drawManyLevels() {
    List<Column> columns =
        new ArrayList<>(draw(new Case("levels", 4, 0.5, 0, z -> z, List.of())).columns());
    NumberColumn first = (NumberColumn) columns.getFirst();
    RandomGenerator random = Seeds.stream(2);
    double[] sites =
        Arrays.stream(first.values())
            .map(z -> Math.floorMod(Math.round(random.nextGaussian(30 * z, 50)), 200))
            .toArray();
    columns.add(new NumberColumn("site", sites));
    return new Table("levels", columns);
  }

  private static Table draw(Case kind) {
    RandomGenerator random = Seeds.stream(1);
    double fresh = Math.sqrt(1 - kind.correlation() * kind.correlation());
    double[] latent = new double[ROWS];
    Arrays.setAll(latent, row -> random.nextGaussian());
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < kind.columns(); column++) {
      Arrays.setAll(
          latent, row -> kind.correlation() * latent[row] + fresh * random.nextGaussian());
      double[] cells = new double[ROWS];
      Arrays.setAll(
          cells,
          row ->
              random.nextDouble() < kind.missing()
                  ? Double.NaN
                  : kind.cell().applyAsDouble(latent[row]));
      columns.add(new NumberColumn("v" + column, cells));
    }
    return new Table(kind.name(), columns);
  }

  private static double grade(double value, int grades) {
    return Math.max(0, Math.min(grades - 1, Math.floor(value)));
  }
}
