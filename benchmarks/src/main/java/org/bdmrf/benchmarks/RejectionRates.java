package org.bdmrf.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.comparison.GroupComparison;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.comparison.Groups;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.settings.FitSettings;

/** How often the comparison of groups rejects at 5%, where edges are the same and where not. */
final class RejectionRates implements Comparison {
  private static final int TABLES = 200;
  private static final int ROWS = 400;

  /** The fewest at which a test at 5% is exact. More would add power, and leave the size. */
  private static final int PERMUTATIONS = 19;

  private static final double LEVEL = 0.05;

  private record Case(String name, SmallMixedModel truth, boolean paired) {}

  @Override
  public String name() {
    return "rejections";
  }

  @Override
  public void run(BenchmarkReport report) {
    report.out().println("  | Groups | Largest edge | Total strength | Any edge | Any node |");
    for (Case scenario :
        List.of(
            new Case("Alike", SmallMixedModel.of(true, 0.5, 0, 0), false),
            new Case("One edge differs", SmallMixedModel.of(true, 0.5, 0, -0.35), false),
            new Case("Other means, sizes 3:1", SmallMixedModel.of(true, 0.25, 0.5, 0), false),
            new Case("Alike, paired", SmallMixedModel.of(true, 0.5, 0, 0), true),
            new Case("Alike, no edges", SmallMixedModel.of(false, 0.5, 0, 0), false))) {
      int[] rejections = new int[4];
      for (int seed = 0; seed < TABLES; seed++) {
        double[] pValues = pValues(compare(scenario, seed));
        Arrays.setAll(rejections, test -> rejections[test] + (pValues[test] <= LEVEL ? 1 : 0));
      }
      String rates =
          Arrays.stream(rejections)
              .mapToObj(count -> String.format(Locale.ROOT, " %.1f%% |", 100.0 * count / TABLES))
              .collect(Collectors.joining());
      report.out().println("  | " + scenario.name() + " |" + rates);
    }
  }

  private static GroupDifferences compare(Case scenario, int seed) {
    Table table = scenario.truth().draw(ROWS, seed);
    Groups groups = Groups.by(table.column(SmallMixedModel.GROUP));
    if (scenario.paired()) {
      // Every other subject gives the same answers twice.
      table =
          table.selectRows(
              IntStream.range(0, ROWS).map(row -> row % 4 == 1 ? row - 1 : row).toArray());
      groups = Groups.by(column(row -> row % 2)).pairedBy(column(row -> row / 2));
    }
    return new GroupComparison(new Learner(), PERMUTATIONS)
        .run(
            scenario.truth().describe(table), groups, FitSettings.DEFAULT.withSeed(seed), Map.of());
  }

  private static Column column(IntUnaryOperator cell) {
    return new NumberColumn("label", IntStream.range(0, ROWS).map(cell).asDoubleStream().toArray());
  }

  private static double[] pValues(GroupDifferences result) {
    return new double[] {
      result.structure().pValue(),
      result.totalStrength().pValue(),
      result.edges().stream().mapToDouble(edge -> edge.outcome().adjusted()).min().orElse(1),
      result.nodes().stream().mapToDouble(node -> node.outcome().adjusted()).min().orElse(1)
    };
  }
}
