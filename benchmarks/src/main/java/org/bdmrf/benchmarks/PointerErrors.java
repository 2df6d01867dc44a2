package org.bdmrf.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.bdmrf.benchmarks.RegulatedGenes.Mechanism;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Pointer;

/** How many genes get a pointer under each mechanism, and how many targets and edges are false. */
final class PointerErrors implements Comparison {
  private static final int TABLE_COUNT = Integer.getInteger("tables", 10);
  private static final int GENE_COUNT = 20;

  @Override
  public String name() {
    return "pointer-errors";
  }

  @Override
  public void run(BenchmarkReport report) {
    report
        .out()
        .println(
            "  | Mechanism | Has a pointer | Pointers found | False targets | False edges | The same, additive fit |");
    Learner learner = new Learner();
    for (Mechanism mechanism : Mechanism.values()) {
      double[] sums = new double[4];
      for (int seed = 0; seed < TABLE_COUNT; seed++) {
        RegulatedGenes genes = RegulatedGenes.draw(List.of(mechanism), GENE_COUNT, 20, 1000, seed);
        Fit fit = learner.fit(genes.data(), genes.candidates(), FitSettings.DEFAULT);
        sums[0] += (double) fit.model().pointers().size() / GENE_COUNT;
        sums[1] += computeFalseFraction(genes, listTargetPairs(fit));
        sums[2] += computeFalseFraction(genes, listEdgePairs(fit.estimate()));
        sums[3] +=
            computeFalseFraction(
                genes, listEdgePairs(learner.estimate(genes.data(), FitSettings.DEFAULT)));
      }
      report.out().printf("  | %s | %s |", mechanism, mechanism.hasPointer() ? "yes" : "no");
      for (double sum : sums) {
        report.out().printf(Locale.ROOT, " %.1f%% |", 100 * sum / TABLE_COUNT);
      }
      report.out().println();
    }
  }

  static List<Set<String>> listTargetPairs(Fit fit) {
    return fit.transientEdges().stream()
        .filter(edge -> !edge.target().equals(Pointer.NIL))
        .map(edge -> Set.of(edge.target(), edge.child()))
        .toList();
  }

  static double computeFalseFraction(RegulatedGenes genes, List<Set<String>> pairs) {
    long falseCount = pairs.stream().filter(pair -> !genes.trueEdges().contains(pair)).count();
    return (double) falseCount / Math.max(1, pairs.size());
  }

  private static List<Set<String>> listEdgePairs(NetworkEstimate estimate) {
    return estimate.edges().stream().map(edge -> Set.of(edge.from(), edge.to())).toList();
  }
}
