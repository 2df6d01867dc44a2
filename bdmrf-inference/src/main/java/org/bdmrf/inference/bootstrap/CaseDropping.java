package org.bdmrf.inference.bootstrap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.replication.Replicate;

/**
 * Gathers the correlations of subsamples' centralities, which arrive by increasing fraction
 * dropped.
 */
final class CaseDropping {
  private final List<Stability> stabilities = new ArrayList<>();
  private final Centrality fullSample;
  private final int subsamplesPerFraction;
  private int addedCount;

  CaseDropping(Centrality fullSample, List<Measure> measures, int subsamplesPerFraction) {
    this.fullSample = fullSample;
    this.subsamplesPerFraction = subsamplesPerFraction;
    for (Measure measure : measures) {
      stabilities.add(
          new Stability(
              measure,
              Stability.DROP_FRACTIONS.stream()
                  .map(_ -> new double[subsamplesPerFraction])
                  .toList()));
    }
  }

  /** A subsample that could not be fitted counts as uncorrelated. */
  void add(Replicate subsample) {
    for (int index = 0; !subsample.failed() && index < stabilities.size(); index++) {
      Stability stability = stabilities.get(index);
      double[] values = subsample.centralities().get(index);
      if (hasVariation(values) && hasVariation(fullSample.values(stability.measure()))) {
        stability.correlations()
                .get(addedCount / subsamplesPerFraction)[addedCount % subsamplesPerFraction] =
            new PearsonsCorrelation().correlation(values, fullSample.values(stability.measure()));
      }
    }
    addedCount++;
  }

  /** Leaves out any measure on which all nodes are equal, since it has no order to keep. */
  List<Stability> getStabilities() {
    return stabilities.stream()
        .filter(stability ->
            subsamplesPerFraction > 0 && hasVariation(fullSample.values(stability.measure())))
        .toList();
  }

  private static boolean hasVariation(double[] values) {
    return Arrays.stream(values).anyMatch(value -> value != values[0]);
  }
}
