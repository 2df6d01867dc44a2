package org.bdmrf.inference.preparation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.family.Support;
import org.bdmrf.inference.specification.RowIds;

/**
 * Makes sequencing counts roughly Poisson. It scales the samples to a common depth, drops low
 * genes, keeps the most variable, raises them to a power and rounds.
 *
 * @param minimumMean the least mean scaled count of a gene that is kept; NaN for the default, which
 *     is 10, and in a sparse table reads in three samples
 * @param maxGeneCount how many genes are kept, by the variance of log(1 + count)
 * @param power by default, the largest at which the median gene's variance is at most its mean
 */
public record CountPreparation(double minimumMean, int maxGeneCount, OptionalDouble power) {
  public static final double DEFAULT_MINIMUM_MEAN = Double.NaN;
  public static final int DEFAULT_MAX_GENE_COUNT = 1000;
  public static final CountPreparation DEFAULT =
      new CountPreparation(DEFAULT_MINIMUM_MEAN, DEFAULT_MAX_GENE_COUNT, OptionalDouble.empty());

  private static final int DENSE_MINIMUM_MEAN = 10;

  /** Seurat's usual filter: a gene of a sparse table needs reads in this many samples. */
  private static final int SPARSE_MIN_SAMPLE_COUNT = 3;

  /** Mostly zeros and nothing above this would be mutations or genotypes. */
  private static final int MAX_MUTATION_COUNT = 9;

  private static final int MIN_GENE_COUNT = 20;
  private static final int MIN_LARGEST_COUNT = 1000;

  public CountPreparation {
    if (minimumMean < 0 || maxGeneCount < 1) {
      throw new InputException(
          "%s must be 0 or more, and %s must be 1 or more.", Setting.MIN_COUNT, Setting.TOP);
    }
    if (!(power.orElse(1) > 0 && power.orElse(1) <= 1)) {
      throw new InputException(
          "%s must be above 0 and at most 1, not %s.", Setting.POWER, power.orElse(1));
    }
  }

  /**
   * Whether, besides ids, a table has only integer counts: in many columns, and some of them high
   * or most of them 0.
   */
  public static boolean resemblesCounts(Table table) {
    Support counts = new Support.Counts(Double.POSITIVE_INFINITY);
    double largest = 0;
    long zeroExcess = 0;
    for (Column column : table.columns()) {
      if (column instanceof NumberColumn numbers) {
        double[] nonzeros = numbers.getNonzeroValues();
        for (double value : nonzeros) {
          if (!counts.contains(value)) {
            return false;
          }
          largest = Math.max(largest, value);
        }
        zeroExcess += numbers.size() - 2L * nonzeros.length;
      } else if (!RowIds.isId(column)) {
        return false;
      }
    }
    return table.columns().size() > MIN_GENE_COUNT
        && (largest >= MIN_LARGEST_COUNT || (zeroExcess > 0 && largest > MAX_MUTATION_COUNT));
  }

  /** Chooses the depth, the genes and the power. Adds a sentence to the summary. */
  CountScale estimateScale(
      Part part, List<Column> columns, List<String> ids, List<String> summary) {
    String source = part.table().source();
    List<NumberColumn> detected =
        columns.stream()
            .map(CountScale::requireCounts)
            .filter(gene -> countPositive(gene) > 0)
            .toList();
    DepthMeasure measure = SampleDepths.chooseMeasure(detected, ids.size());
    SampleDepths depths = SampleDepths.of(measure, source, detected, ids);
    double targetDepth = depths.computeMean();
    // Scaled counts are recomputed, since a copy of all genes would double the memory.
    UnaryOperator<NumberColumn> scale = gene -> depths.scale(gene, targetDepth);
    boolean keepsRare = Double.isNaN(minimumMean) && measure == DepthMeasure.TOTAL;
    double minMean = !Double.isNaN(minimumMean) ? minimumMean : keepsRare ? 0 : DENSE_MINIMUM_MEAN;
    List<NumberColumn> expressed =
        detected.stream()
            .filter(gene -> !keepsRare || countPositive(gene) >= SPARSE_MIN_SAMPLE_COUNT)
            .filter(gene -> MeanAndVariance.of(scale.apply(gene), x -> x).mean() >= minMean)
            .toList();
    if (expressed.isEmpty()) {
      throw new InputException(
          "%s has no gene with %s or more. Lower %s.",
          source,
          keepsRare
              ? "reads in " + SPARSE_MIN_SAMPLE_COUNT + " samples"
              : "a mean count of " + NumberColumn.format(minMean),
          Setting.MIN_COUNT);
    }
    List<NumberColumn> kept = selectMostVariable(expressed, scale);
    summary.add(
        String.format(
            Locale.ROOT,
            "%s: dropped %d low and %d less variable genes.",
            source,
            columns.size() - expressed.size(),
            expressed.size() - kept.size()));
    return new CountScale(
        part.name(),
        part.prefixesAll(),
        detected.stream().map(Column::name).toList(),
        measure,
        targetDepth,
        kept.stream().map(Column::name).toList(),
        power.orElseGet(() -> findPoissonPower(kept, measure)));
  }

  private static long countPositive(NumberColumn gene) {
    return Arrays.stream(gene.getNonzeroValues()).filter(x -> x > 0).count();
  }

  private List<NumberColumn> selectMostVariable(
      List<NumberColumn> genes, UnaryOperator<NumberColumn> scale) {
    double[] variances =
        genes.stream()
            .mapToDouble(gene -> MeanAndVariance.of(scale.apply(gene), Math::log1p).variance())
            .toArray();
    return IntStream.range(0, genes.size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingDouble(g -> -variances[g])
                .thenComparing(g -> genes.get(g).name()))
        .limit(maxGeneCount)
        .sorted()
        .map(genes::get)
        .map(scale)
        .toList();
  }

  /** Bisects the hundredths, since the variance grows faster with the power than the mean does. */
  private static double findPoissonPower(List<NumberColumn> genes, DepthMeasure measure) {
    int lower = 1;
    int upper = 101;
    while (upper - lower > 1) {
      int middle = (lower + upper) / 2;
      if (computeMedianDispersion(genes, measure, middle / 100.0) <= 1) {
        lower = middle;
      } else {
        upper = middle;
      }
    }
    return lower / 100.0;
  }

  private static double computeMedianDispersion(
      List<NumberColumn> genes, DepthMeasure measure, double exponent) {
    double[] ratios =
        genes.stream()
            .map(gene -> MeanAndVariance.of(gene, x -> measure.applyPower(x, exponent)))
            .mapToDouble(moments -> moments.mean() > 0 ? moments.variance() / moments.mean() : 0)
            .sorted()
            .toArray();
    return ratios[ratios.length / 2];
  }

  /** The mean and variance of a function of the observed values, which maps 0 to 0. */
  private record MeanAndVariance(double mean, double variance) {
    static MeanAndVariance of(NumberColumn gene, DoubleUnaryOperator function) {
      double[] values = gene.getNonzeroValues();
      double sum = 0;
      double squares = 0;
      int observed = gene.size() - values.length;
      for (double value : values) {
        if (!Double.isNaN(value)) {
          double x = function.applyAsDouble(value);
          sum += x;
          squares += x * x;
          observed++;
        }
      }
      double mean = sum / observed;
      return new MeanAndVariance(mean, squares / observed - mean * mean);
    }
  }
}
