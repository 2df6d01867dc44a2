package org.bdmrf.benchmarks;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;

/** How often the bootstrap's 95% intervals hold the true weight. */
final class IntervalCoverage implements Comparison {
  private static final int TABLES = 100;
  private static final int ROWS = 600;
  private static final int REPLICATES = 200;

  @Override
  public String name() {
    return "coverage";
  }

  @Override
  public void run(BenchmarkReport report) {
    SmallMixedModel truth = SmallMixedModel.of(true, 0.5, 0, 0);
    Map<Set<String>, Double> weights = truth.weights();
    Map<String, IntSummaryStatistics> covered = new TreeMap<>();
    Learner learner = new Learner();
    Bootstrap bootstrap =
        new Bootstrap(learner, new BootstrapSettings(REPLICATES, 0), Checkpoint.NONE);
    for (int seed = 0; seed < TABLES; seed++) {
      Uncertainty uncertainty = bootstrap.run(truth.describe(truth.draw(ROWS, seed)));
      for (Edge edge : uncertainty.analysis().fit().edges()) {
        Double weight = weights.get(Set.of(edge.from(), edge.to()));
        int hit = uncertainty.weight(edge).contains(weight == null ? 0 : weight) ? 100 : 0;
        List<String> kinds =
            weight == null
                ? List.of("false edges")
                : List.of("all true edges", edge.from() + " with " + edge.to());
        kinds.forEach(
            kind -> covered.computeIfAbsent(kind, key -> new IntSummaryStatistics()).accept(hit));
      }
    }
    covered.forEach(
        (kind, hits) -> report.figure(kind, hits.getAverage(), "% of " + hits.getCount()));
  }
}
