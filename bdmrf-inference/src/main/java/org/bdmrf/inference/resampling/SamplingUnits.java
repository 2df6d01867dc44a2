package org.bdmrf.inference.resampling;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.model.ClusterIndex;

/**
 * What is independent in a table, and so what a resample draws: whole clusters where rows are
 * repeated measures, and otherwise single members, which are rows or {@link Cases}.
 *
 * @param unitOfMember each member's unit, from 0
 */
public record SamplingUnits(int count, int[] unitOfMember) {
  /**
   * Fewer clusters than this give too few different resamples to estimate the variation between
   * them.
   */
  public static final int MIN_CLUSTER_COUNT = 10;

  /** The units of members that are the given rows. */
  public static SamplingUnits of(ClusterIndex clusters, int[] rows) {
    double[] clusterIds =
        Arrays.stream(clusters.select(rows).clusterOfRow()).asDoubleStream().toArray();
    FrequencyTable frequencies = FrequencyTable.of(clusterIds);
    return frequencies.values().length < MIN_CLUSTER_COUNT
        ? new SamplingUnits(rows.length, IntStream.range(0, rows.length).toArray())
        : new SamplingUnits(
            frequencies.values().length,
            Arrays.stream(clusterIds).mapToInt(frequencies::indexOf).toArray());
  }

  public boolean isClustered() {
    return count < unitOfMember.length;
  }

  /** Turns resamples of the units into those of their members. */
  public Resamples expandToMembers(Resamples unitResamples) {
    return isClustered() ? new Resamples.Clustered(unitResamples, unitOfMember) : unitResamples;
  }

  /** Assigns the units to folds at random; to fewer folds, if there are too few of them. */
  public Resamples folds(int folds, long seed) {
    return expandToMembers(Resamples.Folds.random(count, Math.min(folds, count), seed));
  }
}
