package org.bdmrf.inference.resampling;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.RowWeights;

/**
 * The observations in a table. A row is one case, or as many as its frequency, or none if it has no
 * weight. A case that a resample drew several times is still one, so that no fold is tested on
 * copies of what it was fitted to.
 */
public final class Cases implements Serializable {
  private static final int MAX_CASE_COUNT = 20_000_000;

  /** More cases than this beyond a table's rows are quicker to count than to list. */
  private static final int MAX_EXTRA_CASES = 100_000;

  private final RowWeights weights;
  private final boolean expanded;
  private final boolean aggregated;
  private final int[] rows;

  public Cases(RowWeights weights) {
    this(weights, false);
  }

  private Cases(RowWeights weights, boolean mayAggregate) {
    this.weights = weights;
    double[] values = weights.values();
    double total = Arrays.stream(values).sum();
    boolean frequencies =
        Math.abs(weights.sampleSize() - total) <= 1e-9 * total
            && Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    aggregated =
        mayAggregate
            && frequencies
            && weights.multiplicities().length == 0
            && total > values.length + MAX_EXTRA_CASES;
    expanded = frequencies && !aggregated;
    if (expanded && total > Math.max(MAX_CASE_COUNT, values.length + MAX_EXTRA_CASES)) {
      throw new InputException(
          "The table stands for %.0f cases, and at most %d can be resampled. Use a random part of it.",
          total, MAX_CASE_COUNT);
    }
    IntStream.Builder cases = IntStream.builder();
    int index = 0;
    for (int row = 0; row < values.length; row++) {
      double remaining = expanded ? values[row] : Math.signum(values[row]);
      while (remaining > 0) {
        cases.add(row);
        remaining -= repeats(index++);
      }
    }
    rows = cases.build().toArray();
  }

  /** Where frequencies are large, all the cases of a row are listed as one. */
  static Cases aggregateIfLarge(RowWeights weights) {
    return new Cases(weights, true);
  }

  boolean isAggregated() {
    return aggregated;
  }

  /** The number of cases, those in aggregated rows included. */
  double total() {
    return aggregated ? weights.sampleSize() : rows.length;
  }

  public int size() {
    return rows.length;
  }

  public int getRow(int index) {
    return rows[index];
  }

  /** Each case's row. */
  public int[] rows() {
    return rows.clone();
  }

  /** The cases, grouped by cluster where there are clusters. */
  public SamplingUnits getSamplingUnits(ClusterIndex clusters) {
    return SamplingUnits.of(clusters, rows);
  }

  /** The clusters of a resample, in which one that is drawn k times counts as k clusters. */
  public ClusterIndex resampleClusters(ClusterIndex clusters, int[] copies) {
    if (!clusters.isKnown()) {
      return clusters;
    }
    int[] draws = new int[Arrays.stream(clusters.clusterOfRow()).max().orElse(0) + 1];
    for (int index = 0; index < rows.length; index++) {
      int cluster = clusters.clusterOfRow()[rows[index]];
      int times = Math.max(1, copies[index]);
      draws[cluster] = draws[cluster] == 0 ? times : Math.min(draws[cluster], times);
    }
    return clusters.withMultiplicities(draws);
  }

  /** The rows' weights in a resample that takes each case {@code copies} times. */
  public RowWeights weights(int[] copies) {
    int[] counts = sumByRow(copies);
    if (aggregated) {
      return weights.times(counts);
    }
    if (expanded) {
      double[] frequencies = new double[counts.length];
      long total = 0;
      for (int row = 0; row < counts.length; row++) {
        frequencies[row] = counts[row];
        total += counts[row];
      }
      return new RowWeights(
          frequencies, (double) total, frequencies, computeMultiplicities(copies));
    }
    // Kish's sample size, with each copy as a row of its own.
    RowWeights drawn = weights.times(counts);
    return new RowWeights(
        drawn.values(),
        RowWeights.computeEffectiveSize(drawn.values(), drawn.caseCounts()),
        drawn.caseCounts());
  }

  /**
   * The weights of the cases that a fold leaves out. The folds' sample sizes sum to the table's.
   */
  RowWeights getHeldOutWeights(int[] kept) {
    int[] others = Arrays.stream(kept).map(counts -> 1 - counts).toArray();
    return expanded ? weights(others) : weights.times(sumByRow(others));
  }

  private int[] sumByRow(int[] copies) {
    int[] counts = new int[weights.values().length];
    for (int index = 0; index < rows.length; index++) {
      counts[rows[index]] += copies[index] * repeats(index);
    }
    return counts;
  }

  private int[] computeMultiplicities(int[] copies) {
    int[] multiplicities = new int[rows.length];
    int drawnCount = 0;
    int maxMultiplicity = 0;
    for (int index = 0; index < rows.length; index++) {
      int multiplicity = copies[index] * repeats(index);
      multiplicities[drawnCount] = multiplicity;
      drawnCount += Integer.signum(multiplicity);
      maxMultiplicity = Math.max(maxMultiplicity, multiplicity);
    }
    return Arrays.copyOf(multiplicities, maxMultiplicity > 1 ? drawnCount : 0);
  }

  private int repeats(int index) {
    return weights.multiplicities().length == 0 ? 1 : weights.multiplicities()[index];
  }
}
