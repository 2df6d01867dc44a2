package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;

/**
 * Finds the rows that are copies of one another, as after a join or a table pasted twice. Equal
 * rows are copies only if chance does not explain the tie: their values are improbable, and no
 * other row is nearly equal to them, as many are to a pattern that is simply common.
 */
final class DuplicateRows {
  /** Rows are nearly equal if they differ in only one of this many interleaved sets of columns. */
  private static final int COLUMN_SET_COUNT = 4;

  /** The number of chance ties that a table of independent columns may be expected to pass. */
  private static final double MAX_CHANCE_TIE_COUNT = 0.1;

  /** A pattern this many times as frequent as the median one is a way of answering, not a copy. */
  private static final int MAX_RELATIVE_COPY_COUNT = 10;

  /** Copies that raise a variance by less than this factor change no decision. */
  private static final double MIN_DESIGN_EFFECT = 1.02;

  /** Knuth's multiplier for 64-bit linear congruential generators. */
  private static final long HASH_MULTIPLIER = 6364136223846793005L;

  private DuplicateRows() {}

  /** Each row's copies as its cluster, or no clusters. */
  static ClusterIndex findClusters(Dataset data) {
    long[][] hashes = hashColumnSets(data);
    int[] firstRows = findFirstEqualRows(hashes, -1);
    int[] copyCounts = countRows(firstRows);
    if (computeDesignEffect(copyCounts) < MIN_DESIGN_EFFECT) {
      return ClusterIndex.NONE;
    }
    boolean[] isCopied = findCopiedPatterns(data, hashes, copyCounts);
    int[] clusterOfRow = new int[data.rows()];
    Arrays.setAll(clusterOfRow, row -> isCopied[firstRows[row]] ? firstRows[row] : row);
    return computeDesignEffect(countRows(clusterOfRow)) < MIN_DESIGN_EFFECT
        ? ClusterIndex.NONE
        : ClusterIndex.ofDuplicates(clusterOfRow);
  }

  /** By the first row of each pattern. */
  private static boolean[] findCopiedPatterns(Dataset data, long[][] hashes, int[] copyCounts) {
    int[] sorted = Arrays.stream(copyCounts).filter(count -> count > 0).sorted().toArray();
    int maxCopyCount = MAX_RELATIVE_COPY_COUNT * sorted[sorted.length / 2];
    double[] probabilities = computeProbabilities(data);
    boolean[] isCopied = new boolean[data.rows()];
    for (int row = 0; row < isCopied.length; row++) {
      isCopied[row] =
          copyCounts[row] <= maxCopyCount
              && probabilities[row] * sorted.length * sorted.length < MAX_CHANCE_TIE_COUNT;
    }
    for (int omitted = 0; omitted < COLUMN_SET_COUNT; omitted++) {
      int[] nearlyEqualCounts = countRows(findFirstEqualRows(hashes, omitted));
      for (int row = 0; row < isCopied.length; row++) {
        isCopied[row] &= nearlyEqualCounts[row] == copyCounts[row];
      }
    }
    return isCopied;
  }

  /** The probability of each row's observed values, if the columns were independent. */
  private static double[] computeProbabilities(Dataset data) {
    double[] probabilities = new double[data.rows()];
    Arrays.fill(probabilities, 1);
    for (double[] column : data.values()) {
      Map<Double, Integer> counts = new HashMap<>();
      Arrays.stream(column).forEach(value -> counts.merge(value, 1, Integer::sum));
      for (int row = 0; row < column.length; row++) {
        probabilities[row] *=
            Double.isNaN(column[row])
                ? 1
                : counts.getOrDefault(column[row], 0) / (double) column.length;
      }
    }
    return probabilities;
  }

  /** By set and row. The sets follow the names, so that the order of columns does not matter. */
  private static long[][] hashColumnSets(Dataset data) {
    List<double[]> columns =
        IntStream.range(0, data.graph().size())
            .boxed()
            .sorted(Comparator.comparing(variable -> data.graph().variable(variable).name()))
            .map(data.values()::get)
            .toList();
    long[][] hashes = new long[COLUMN_SET_COUNT][data.rows()];
    for (int i = 0; i < columns.size(); i++) {
      double[] column = columns.get(i);
      long[] setHashes = hashes[i % COLUMN_SET_COUNT];
      for (int row = 0; row < column.length; row++) {
        setHashes[row] = mix(setHashes[row], Double.doubleToLongBits(column[row]));
      }
    }
    return hashes;
  }

  /** For each row, the first that equals it outside one set of columns; -1 omits none. */
  private static int[] findFirstEqualRows(long[][] hashes, int omitted) {
    Map<Long, Integer> firstRowByHash = new HashMap<>();
    int[] firstRows = new int[hashes[0].length];
    for (int row = 0; row < firstRows.length; row++) {
      long hash = 0;
      for (int set = 0; set < hashes.length; set++) {
        hash = set == omitted ? hash : mix(hash, hashes[set][row]);
      }
      Integer earlier = firstRowByHash.putIfAbsent(hash, row);
      firstRows[row] = earlier == null ? row : earlier;
    }
    return firstRows;
  }

  /** Small whole numbers differ only in a double's high bits, which the shifts bring down. */
  private static long mix(long hash, long bits) {
    long mixed = (hash ^ bits ^ (bits >>> Integer.SIZE)) * HASH_MULTIPLIER + 1;
    return mixed ^ (mixed >>> 29);
  }

  private static int[] countRows(int[] firstRows) {
    int[] counts = new int[firstRows.length];
    Arrays.stream(firstRows).forEach(row -> counts[row]++);
    return counts;
  }

  private static double computeDesignEffect(int[] copyCounts) {
    return Arrays.stream(copyCounts).mapToDouble(count -> (double) count * count).sum()
        / copyCounts.length;
  }
}
