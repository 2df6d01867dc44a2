package org.bdmrf.inference.comparison;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.onestep.OneStepEstimator;
import org.bdmrf.inference.replication.Degeneracy;
import org.bdmrf.inference.replication.Refitter;
import org.bdmrf.inference.replication.Replicate;
import org.bdmrf.inference.replication.Replicator;
import org.bdmrf.inference.resampling.GroupLabeling;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Dataset;
import org.jspecify.annotations.Nullable;

/**
 * Learns each group's network, and again under shuffled labels. Selection is part of the statistic,
 * so the tests allow for an edge that one group misses by chance or for want of rows.
 */
public record GroupComparison(Learner learner, int permutations, Checkpoint checkpoint) {
  public static final int DEFAULT_PERMUTATIONS = 1000;

  private static final int MAX_PERMUTATIONS = 1_000_000;
  private static final int MIN_PERMUTATIONS_TO_REJECT = 19;

  public GroupComparison {
    if (permutations < 1 || permutations > MAX_PERMUTATIONS) {
      throw new InputException(
          "%s must be from 1 to %d, not %d.", Setting.PERMUTATIONS, MAX_PERMUTATIONS, permutations);
    }
  }

  public GroupComparison(Learner learner, int permutations) {
    this(learner, permutations, Checkpoint.NONE);
  }

  /** Compares networks that are learned in the default way. */
  public GroupDifferences run(Dataset data, Groups groups) {
    return run(data, groups, FitSettings.DEFAULT, Map.of());
  }

  /**
   * Compares groups of the rows of one dataset, so that all share its families and transforms.
   *
   * @param variableGroups the user's group for each variable that has one
   */
  public GroupDifferences run(
      Dataset data, Groups given, FitSettings settings, Map<String, String> variableGroups) {
    Groups groups = given.withClusters(data.clusters());
    Refitter refitter =
        new Refitter(
            groups.excludeUnlabeled(data),
            learner.estimator(),
            settings.withPairs(PairSettings.EDGES_ONLY));
    GroupLabeling labeling = groups.buildLabeling(refitter.cases());
    List<Diagnostic> diagnostics = new ArrayList<>(groups.diagnose(labeling));
    List<Analysis> analyses = new ArrayList<>();
    List<Dataset> subsets = new ArrayList<>();
    for (String name : groups.names()) {
      Dataset subset = refitter.resample(labeling.getMembership(analyses.size()));
      Analysis analysis =
          Analysis.of(learner.fit(subset, settings), subset, variableGroups, learner.engine());
      analyses.add(analysis);
      analysis
          .fit()
          .diagnostics()
          .forEach(diagnostic ->
              diagnostics.add(
                  new Diagnostic(
                      diagnostic.kind(),
                      diagnostic.variables(),
                      Message.of("Group '%s': %s", name, diagnostic.message()))));
      subsets.add(subset);
    }
    OneStepEstimator oneStep = linearize(refitter, analyses);
    List<Network> networks = analyses.stream().map(Analysis::toUnshrunkNetwork).toList();
    List<Network> approximations = new ArrayList<>(networks);
    for (int group = 0; oneStep != null && group < networks.size(); group++) {
      int[] copies = labeling.getMembership(group);
      if (oneStep.supports(copies)) {
        approximations.set(
            group,
            new Network(
                networks.get(group).names(), oneStep.estimate(refitter.cases().weights(copies))));
      }
    }
    UntestedNodes untested = new UntestedNodes(subsets, networks.getFirst().names());
    PermutationTests tests = new PermutationTests(networks, approximations, untested.toBitSet());
    Degeneracy degeneracy = new Degeneracy();
    Consumer<Replicate> sink = tests::add;
    new Replicator(
            refitter,
            oneStep,
            analyses.getFirst().network().names(),
            List.of(),
            analyses.getFirst().blocks())
        .run(
            learner.engine(),
            "Permuting",
            new Resamples.Permutations(labeling, permutations, settings.seed()),
            analyses.stream().map(analysis -> analysis.fit().estimate()).toList(),
            checkpoint,
            sink.andThen(degeneracy::add));
    diagnostics.addAll(untested.diagnose());
    if (permutations < MIN_PERMUTATIONS_TO_REJECT) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.RESAMPLING_LIMITATION,
              "With %d permutations no p-value can reach 0.05; report from 1000.",
              permutations));
    }
    diagnostics.addAll(degeneracy.diagnose("permuted groups"));
    return new GroupDifferences(
        groups,
        analyses,
        permutations,
        tests.getStructureTest(),
        tests.getTotalStrengthTest(),
        tests.getEdgeTests(),
        tests.getNodeTests(),
        diagnostics);
  }

  /**
   * One step holds curves and factors fixed. A group's own would add noise to the observed
   * statistics that the permuted ones lack.
   */
  private @Nullable OneStepEstimator linearize(Refitter refitter, List<Analysis> groups) {
    boolean isAdjusted =
        groups.stream()
            .map(Analysis::fit)
            .anyMatch(fit ->
                fit.edges().stream().anyMatch(Edge::curved)
                    || fit.factors().stream().anyMatch(HiddenFactor::adjusted));
    return isAdjusted
        ? null
        : learner
            .linearize(refitter.data(), refitter.settings().withCurves(CurvePolicy.NONE))
            .orElse(null);
  }
}
