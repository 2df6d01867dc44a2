package org.bdmrf.inference.bootstrap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.replication.Degeneracy;
import org.bdmrf.inference.replication.Refitter;
import org.bdmrf.inference.replication.Replicate;
import org.bdmrf.inference.replication.Replicator;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.resampling.SamplingUnits;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Dataset;

/**
 * Repeats selection and estimation on resamples of the cases, or of the clusters that they belong
 * to.
 */
public record Bootstrap(Learner learner, BootstrapSettings settings, Checkpoint checkpoint) {
  public Bootstrap(Learner learner, int replicates) {
    this(learner, new BootstrapSettings(replicates), Checkpoint.NONE);
  }

  /** Learns a network in the default way, and resamples it. */
  public Uncertainty run(Dataset data) {
    Analysis analysis = Analysis.of(learner.fit(data), data, Map.of(), learner.engine());
    return run(analysis, data, FitSettings.DEFAULT);
  }

  /** Resamples a fit that was learned from these data under these settings. */
  public Uncertainty run(Analysis analysis, Dataset data, FitSettings fitSettings) {
    // Percentiles of shrunk strengths would be too close together to cover the truth.
    Refitter refitter =
        new Refitter(data, learner.estimator(), fitSettings.withPairs(PairSettings.EDGES_ONLY))
            .withAdjustmentsOf(analysis.fit().estimate());
    Replicator replicator =
        new Replicator(
            refitter,
            learner
                .linearize(data, analysis.fit().estimate().omitEmptySearches(fitSettings))
                .orElse(null),
            analysis.network().names(),
            analysis.measures(),
            analysis.groups());
    SamplingUnits units = refitter.cases().getSamplingUnits(data.clusters());
    List<NetworkEstimate> estimates = List.of(analysis.fit().estimate());

    List<Replicate> replicates = new ArrayList<>();
    Resamples resamples =
        units.expandToMembers(
            new Resamples.BootstrapSamples(
                units.count(), settings.replicates(), fitSettings.seed()));
    replicator.run(
        learner.engine(), "Resampling", resamples, estimates, checkpoint, replicates::add);

    CaseDropping dropping =
        new CaseDropping(
            Centrality.of(analysis.toUnshrunkNetwork(), analysis.groups(), learner.engine()),
            analysis.measures(),
            settings.caseDrops());
    Degeneracy subsampleDegeneracy = new Degeneracy();
    Resamples drops =
        units.expandToMembers(
            new Resamples.CaseDrops(
                units.count(), Stability.DROP_FRACTIONS, settings.caseDrops(), fitSettings.seed()));
    Consumer<Replicate> sink = dropping::add;
    replicator.run(
        learner.engine(),
        "Dropping cases",
        drops,
        estimates,
        checkpoint,
        sink.andThen(subsampleDegeneracy::add));
    return new Uncertainty(
        analysis,
        settings,
        replicator.oneStep() != null,
        data.clusters().countClusters(),
        replicates,
        dropping.getStabilities(),
        subsampleDegeneracy);
  }
}
