package org.bdmrf.inference.rating;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.bdmrf.data.LabelColumn;

/**
 * Finds the order of labels that several columns share, by correspondence analysis. The labels'
 * scores s maximize Σ Var E[s(X) | Y] / Σ E[s(X)²] over the associated pairs of columns X and Y, so
 * reverse-keyed items count like any other.
 */
final class OptimalScaling {
  private static final int MAX_COLUMNS = 40;
  private static final int MAX_ROWS = 5_000;

  /** The probability that any pair of independent columns counts as associated. */
  private static final double SIGNIFICANCE_LEVEL = 1e-4;

  /**
   * Of the two largest eigenvalues. It is about 1 / ρ² for cuts of normal variables with
   * correlation ρ, and 1 for unordered labels that tend to agree.
   */
  private static final double MIN_EIGENVALUE_RATIO = 1.5;

  /** Beyond this ratio, the second eigenvector is mostly noise. */
  private static final double NEGLIGIBLE_EIGENVALUE_RATIO = 4;

  /** Adjacent scores must differ by this many standard errors. */
  private static final double MIN_Z_SCORE = 2;

  /** For Pearson's statistic summed over all pairs, which finds many weak associations. */
  private static final double MIN_POOLED_Z_SCORE = 5;

  private final List<String> labels;
  private final double[][] betweenCovariance;
  private final double[] pooledCounts;
  private double pooledStatistic;
  private double pooledDegreesOfFreedom;

  OptimalScaling(List<String> labels, List<LabelColumn> columns) {
    this.labels = labels;
    betweenCovariance = new double[labels.size()][labels.size()];
    pooledCounts = new double[labels.size()];
    List<int[]> codes = columns.stream().limit(MAX_COLUMNS).map(this::sampleCodes).toList();
    double threshold = SIGNIFICANCE_LEVEL / (codes.size() * (codes.size() - 1) / 2.0);
    for (int first = 0; first < codes.size(); first++) {
      for (int second = 0; second < codes.size(); second++) {
        if (first != second) {
          addIfAssociated(codes.get(first), codes.get(second), threshold);
        }
      }
    }
  }

  /** Whether the columns are associated. If not, nothing suggests a scale. */
  boolean hasAssociation() {
    // Each pair was added twice, so the variance is 4 times the degrees of freedom.
    return Arrays.stream(pooledCounts).sum() > 0
        || pooledStatistic - pooledDegreesOfFreedom
            > MIN_POOLED_Z_SCORE * Math.sqrt(4 * pooledDegreesOfFreedom);
  }

  /** The labels in order, in either direction, if one dimension clearly separates them all. */
  Optional<List<String>> findOrder() {
    if (Arrays.stream(pooledCounts).anyMatch(count -> count == 0)) {
      return Optional.empty();
    }
    int size = labels.size();
    double[][] scaled = new double[size][size];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= i; j++) {
        scaled[i][j] = betweenCovariance[i][j] / Math.sqrt(pooledCounts[i] * pooledCounts[j]);
        scaled[j][i] = scaled[i][j];
      }
    }
    // The eigenvalues of a symmetric matrix come in descending order.
    EigenDecomposition eigen = new EigenDecomposition(new Array2DRowRealMatrix(scaled, false));
    double[] scores = new double[size];
    Arrays.setAll(scores, i -> eigen.getEigenvector(0).getEntry(i) / Math.sqrt(pooledCounts[i]));
    List<Integer> order =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> scores[i]))
            .toList();
    double largest = eigen.getRealEigenvalue(0);
    double total = Arrays.stream(pooledCounts).sum();
    int signChangeCount = 0;
    for (int rank = 1; rank < size; rank++) {
      int low = order.get(rank - 1);
      int high = order.get(rank);
      // A label shifts the other column's standardized score by √eigenvalue times its own.
      double shift = Math.sqrt(largest * total) * (scores[high] - scores[low]);
      if (shift < MIN_Z_SCORE * Math.sqrt(1 / pooledCounts[low] + 1 / pooledCounts[high])) {
        return Optional.empty();
      }
      signChangeCount +=
          eigen.getEigenvector(1).getEntry(low) * eigen.getEigenvector(1).getEntry(high) < 0
              ? 1
              : 0;
    }
    // On a scale, the second dimension is quadratic in the first (Guttman's effect).
    double second = eigen.getRealEigenvalue(1);
    boolean isScale =
        largest > NEGLIGIBLE_EIGENVALUE_RATIO * second
            || (largest > MIN_EIGENVALUE_RATIO * second && signChangeCount <= 2);
    return isScale ? Optional.of(order.stream().map(labels::get).toList()) : Optional.empty();
  }

  private int[] sampleCodes(LabelColumn column) {
    int[] indexes = column.levels().stream().mapToInt(labels::indexOf).toArray();
    int stride = Math.ceilDiv(column.size(), MAX_ROWS);
    return IntStream.range(0, column.size() / stride)
        .map(row -> column.isMissing(row * stride) ? -1 : indexes[column.codes()[row * stride]])
        .toArray();
  }

  /** Adds a pair's table if the likelihood-ratio test of independence rejects. */
  private void addIfAssociated(int[] x, int[] y, double threshold) {
    int size = labels.size();
    double[][] table = new double[size][size];
    double[] xCounts = new double[size];
    double[] yCounts = new double[size];
    for (int row = 0; row < x.length; row++) {
      if (x[row] >= 0 && y[row] >= 0) {
        table[y[row]][x[row]]++;
        xCounts[x[row]]++;
        yCounts[y[row]]++;
      }
    }
    double total = Arrays.stream(xCounts).sum();
    double halfStatistic = 0;
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < size; i++) {
        double expected = xCounts[i] * yCounts[j] / total;
        halfStatistic += table[j][i] == 0 ? 0 : table[j][i] * Math.log(table[j][i] / expected);
        table[j][i] -= expected;
        if (expected >= 1) {
          pooledStatistic += table[j][i] * table[j][i] / expected;
          pooledDegreesOfFreedom +=
              (total - xCounts[i]) * (total - yCounts[j]) / (total * (total - 1));
        }
      }
    }
    if (halfStatistic <= 0
        || RegularizedGamma.Q.value((size - 1) * (size - 1) / 2.0, halfStatistic) > threshold) {
      return;
    }
    for (int i = 0; i < size; i++) {
      pooledCounts[i] += xCounts[i];
      for (int k = 0; k <= i; k++) {
        for (int j = 0; j < size; j++) {
          betweenCovariance[i][k] += yCounts[j] == 0 ? 0 : table[j][i] * table[j][k] / yCounts[j];
        }
      }
    }
  }
}
