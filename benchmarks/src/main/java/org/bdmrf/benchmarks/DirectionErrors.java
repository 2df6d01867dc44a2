package org.bdmrf.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.LongFunction;
import org.bdmrf.benchmarks.OrderedBlocks.Trait;
import org.bdmrf.inference.order.BlockDirection;
import org.bdmrf.inference.order.BlockOrdering;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/** How often {@code order} claims the true direction of a pair of blocks, and how often another. */
final class DirectionErrors implements Comparison {
  private static final int TABLE_COUNT = Integer.getInteger("tables", 100);

  /**
   * @param isDirected whether the blocks' order by name is true; otherwise every claim is wrong
   */
  private record Scenario(String name, boolean isDirected, LongFunction<Dataset> source) {}

  private final Plugins plugins = Plugins.load();

  @Override
  public String name() {
    return "orders";
  }

  @Override
  public void run(BenchmarkReport report) {
    report.out().println("  | Tables | Right | Wrong |");
    for (Scenario scenario : listScenarios()) {
      int pairCount = 0;
      int claimCount = 0;
      int rightCount = 0;
      for (int seed = 0; seed < TABLE_COUNT; seed++) {
        BlockOrdering ordering = new BlockOrdering(scenario.source().apply(seed), List.of());
        for (BlockDirection pair :
            ordering.rank(FitSettings.DEFAULT, Engine.sequential()).directions()) {
          pairCount++;
          if (pair.verdict() == BlockDirection.Conclusion.DIRECTED) {
            claimCount++;
            rightCount += scenario.isDirected() && pair.from().compareTo(pair.to()) < 0 ? 1 : 0;
          }
        }
      }
      report
          .out()
          .printf(
              Locale.ROOT,
              "  | %s | %.0f%% | %.1f%% |%n",
              scenario.name(),
              100.0 * rightCount / pairCount,
              100.0 * (claimCount - rightCount) / pairCount);
    }
  }

  private List<Scenario> listScenarios() {
    return List.of(
        createScenario("Gaussian", 3, 10, 2000, 0.4, 0.5),
        createScenario("Gaussian, 300 rows", 3, 10, 300, 0.4, 0.5),
        createScenario("Two blocks of 3", 2, 3, 2000, 0.4, 0.5),
        createScenario("Equivalent orders: no edge within a block", 2, 15, 2000, 0, 0.5),
        createScenario("Weak edges", 2, 15, 2000, 0.08, 0.08),
        createScenario("Weak edges within blocks", 2, 15, 2000, 0.08, 1),
        createScenario("The same, all positive", 2, 15, 2000, 0.08, 1, Trait.POSITIVE),
        createScenario("Weak edges between blocks", 2, 15, 2000, 0.5, 0.1),
        createScenario(
            "The same, strong within, all positive", 2, 15, 1000, 0.7, 0.1, Trait.POSITIVE),
        createScenario("Mixed types", 3, 10, 2000, 0.4, 0.5, Trait.MIXED_TYPES),
        createScenario("Curved links, heavy tails", 3, 10, 2000, 0.4, 0.5, Trait.NONLINEAR),
        createScenario("Gaps", 2, 10, 1000, 0.4, 0.5, Trait.GAPS),
        createScenario("Clusters", 3, 10, 2000, 0.4, 0.5, Trait.CLUSTERS),
        createScenario("Measurement error", 2, 15, 2000, 0.4, 0.8, Trait.MEASUREMENT_ERROR),
        createScenario("Two hidden factors", 3, 10, 2000, 0.4, 0.5, Trait.GLOBAL_FACTORS),
        createScenario("The same, 60 variables", 2, 30, 1000, 0.4, 0.5, Trait.GLOBAL_FACTORS),
        createScenario("Local hidden causes", 3, 10, 2000, 0.4, 0.5, Trait.LOCAL_FACTORS),
        createScenario("Two hidden factors, no effect", 2, 15, 2000, 0.4, 0, Trait.GLOBAL_FACTORS),
        createScenario("Local hidden causes, no effect", 2, 15, 2000, 0.4, 0, Trait.LOCAL_FACTORS),
        createScenario("The same, 20,000 rows", 2, 15, 20_000, 0.4, 0, Trait.LOCAL_FACTORS));
  }

  private Scenario createScenario(
      String name,
      int blockCount,
      int blockSize,
      int rowCount,
      double within,
      double between,
      Trait... traits) {
    OrderedBlocks truth =
        new OrderedBlocks(blockCount, blockSize, rowCount, within, between, Set.of(traits));
    return new Scenario(name, between > 0, seed -> truth.draw(seed, plugins));
  }
}
