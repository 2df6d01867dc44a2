package org.bdmrf.inference.resampling;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Variates;
import org.bdmrf.task.Seeds;

/**
 * Numbered ways to split a table's {@link Cases} in two, for any total frequency. Where the cases
 * are too many to list, a binomial draw says how many of a row's cases go to a part.
 *
 * @param description how the cases are split, for the methods text
 * @param cases about how many cases are fitted to
 */
public record Splits(int count, String description, double cases, Source source)
    implements Serializable {
  /** The rows' weights among the cases to fit to, and among the others. */
  public record Split(RowWeights fitted, RowWeights heldOut) {}

  /** Gives a split from its number alone. */
  @FunctionalInterface
  public interface Source extends Serializable {
    Split get(int index);
  }

  /** Each split leaves out one fold. */
  public static Splits folds(Dataset data, int count, long seed) {
    Cases cases = Cases.aggregateIfLarge(data.weights());
    double fitted = cases.total() * (count - 1) / count;
    if (needsBinomialDraws(cases, data.clusters())) {
      double[] counts = data.weights().values();
      return new Splits(count, "at random", fitted, index -> fold(counts, count, index, seed));
    }
    Resamples folds = Resamples.Folds.stratified(data, cases.rows(), count, seed);
    String description = folds instanceof Resamples.Clustered ? "by cluster" : "stratified";
    return new Splits(folds.count(), description, fitted, toSource(cases, folds));
  }

  /**
   * Each split fits to a subsample without replacement.
   *
   * @param size how many {@link SamplingUnits} to draw, given their total
   */
  public static Splits subsamples(Dataset data, DoubleUnaryOperator size, int count, long seed) {
    Cases cases = Cases.aggregateIfLarge(data.weights());
    if (needsBinomialDraws(cases, data.clusters())) {
      double[] counts = data.weights().values();
      double subsampleSize = Math.floor(size.applyAsDouble(cases.total()));
      double fraction = subsampleSize / cases.total();
      return new Splits(
          count,
          String.format(Locale.ROOT, "of about %.0f rows", subsampleSize),
          subsampleSize,
          index -> split(counts, thin(counts, fraction, Seeds.stream(seed, index))));
    }
    SamplingUnits units = cases.getSamplingUnits(data.clusters());
    int subsampleSize = (int) size.applyAsDouble(units.count());
    return new Splits(
        count,
        "of " + subsampleSize + (units.isClustered() ? " clusters" : " rows"),
        Math.floor(subsampleSize * cases.total() / units.count()),
        toSource(
            cases,
            units.expandToMembers(
                new Resamples.Subsamples(units.count(), subsampleSize, count, seed))));
  }

  /** Clusters are never split, however many cases those stand for. */
  private static boolean needsBinomialDraws(Cases cases, ClusterIndex clusters) {
    return cases.isAggregated()
        && clusters.select(cases.rows()).countClusters() < SamplingUnits.MIN_CLUSTER_COUNT;
  }

  private static Source toSource(Cases cases, Resamples resamples) {
    return index -> {
      int[] copies = resamples.copies(index);
      return new Split(cases.weights(copies), cases.getHeldOutWeights(copies));
    };
  }

  /** Each fold in turn draws its fraction of what the earlier ones left. */
  private static Split fold(double[] counts, int folds, int index, long seed) {
    double[] remaining = counts;
    double[] drawn = new double[counts.length];
    for (int fold = 0; fold <= index; fold++) {
      remaining = subtract(remaining, drawn);
      drawn = thin(remaining, 1.0 / (folds - fold), Seeds.stream(seed, fold));
    }
    return split(counts, subtract(counts, drawn));
  }

  private static Split split(double[] counts, double[] fitted) {
    return new Split(
        RowWeights.frequencies(fitted), RowWeights.frequencies(subtract(counts, fitted)));
  }

  private static double[] thin(double[] counts, double fraction, RandomGenerator random) {
    return Arrays.stream(counts)
        .map(count -> Variates.drawBinomial(count, fraction, random))
        .toArray();
  }

  private static double[] subtract(double[] counts, double[] part) {
    double[] difference = new double[counts.length];
    Arrays.setAll(difference, row -> counts[row] - part[row]);
    return difference;
  }
}
