package org.bdmrf.inference.replication;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.onestep.OneStepEstimator;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Learns a network on each of many resamples.
 *
 * @param oneStep replaces the refits of the resamples that it supports
 * @param names of the network's nodes
 * @param measures the centralities to keep, perhaps none
 * @param bridges what bridge measures cross: the same in every replicate, so that they compare
 */
public record Replicator(
    Refitter refitter,
    @Nullable OneStepEstimator oneStep,
    List<String> names,
    List<Measure> measures,
    Grouping bridges)
    implements Serializable {
  /**
   * Passes the sink the replicates in order: those that the checkpoint has, then the rest.
   *
   * @param estimates what the same learning gave on the real data, which ties the checkpoint to the
   *     program's behavior
   */
  public void run(
      Engine engine,
      String label,
      Resamples resamples,
      List<NetworkEstimate> estimates,
      Checkpoint checkpoint,
      Consumer<Replicate> sink) {
    if (resamples.count() == 0) {
      return;
    }
    try (Checkpoint.Journal journal = checkpoint.open(Fingerprint.of(this, resamples, estimates))) {
      int replayedCount = journal.replay(entry -> sink.accept(ReplicateBytes.decode(entry)));
      Consumer<Replicate> save = replicate -> journal.append(ReplicateBytes.encode(replicate));
      resamples.run(engine, label, this, replayedCount, Replicator::replicate, save.andThen(sink));
    }
  }

  private Replicate replicate(int index, int[] copies) {
    if (oneStep != null && oneStep.supports(copies)) {
      return summarize(oneStep.estimate(refitter.cases().weights(copies)), List.of());
    }
    Dataset resample = refitter.resample(copies);
    NetworkEstimate estimate;
    try {
      estimate = refitter.estimate(resample, index);
    } catch (RuntimeException e) {
      // The real data could be fitted, so the cause lies in this resample.
      return Replicate.failure("the fit failed (" + e.getMessage() + ")");
    }
    return summarize(estimate.edges(), Variation.describeLosses(refitter.data(), resample));
  }

  private Replicate summarize(List<Edge> edges, List<String> defects) {
    Network network = new Network(names, edges);
    List<double[]> centralities =
        measures.isEmpty()
            ? List.of()
            : measures.stream()
                .map(Centrality.of(network, bridges, Engine.sequential())::values)
                .toList();
    return Replicate.of(network, centralities, defects);
  }
}
