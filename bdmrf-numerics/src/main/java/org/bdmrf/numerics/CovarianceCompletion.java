package org.bdmrf.numerics;

import java.util.Arrays;

/**
 * The Gaussian maximum likelihood for a known graph (Dempster's covariance selection). Each node in
 * turn is regressed on its neighbors under the model's covariance, whose row for that node is then
 * rewritten to agree. The entries among the other columns stay, so those are conditioned on.
 */
public final class CovarianceCompletion {
  /**
   * Rewritten rows are mirrored this many at a time, since one column misses the cache throughout.
   */
  private static final int BLOCK_SIZE = 16;

  private static final int MAX_SWEEPS = 100;
  private static final double TOLERANCE = 1e-6;

  private CovarianceCompletion() {}

  /**
   * Overwrites a sample covariance with the model's, and returns each node's slopes.
   *
   * @param nodes the indexes of the modeled columns
   * @param neighbors for each node, the indexes of the columns that it is regressed on
   */
  public static double[][] complete(double[][] covariance, int[] nodes, int[][] neighbors) {
    double[][] targets = new double[nodes.length][];
    Arrays.setAll(targets, i -> gather(covariance[nodes[i]], neighbors[i]));
    double[][] slopes = new double[nodes.length][];
    double change = 1;
    for (int sweep = 0; sweep < MAX_SWEEPS && change > TOLERANCE; sweep++) {
      change = 0;
      for (int i = 0; i < nodes.length; i++) {
        int[] pending = Arrays.copyOfRange(nodes, i - i % BLOCK_SIZE, i);
        mirror(covariance, pending, nodes[i]);
        for (int neighbor : neighbors[i]) {
          mirror(covariance, pending, neighbor);
        }
        double[][] submatrix = new double[neighbors[i].length][];
        for (int j = 0; j < submatrix.length; j++) {
          submatrix[j] = gather(covariance[neighbors[i][j]], neighbors[i]);
        }
        slopes[i] = new RegularizedCholesky(submatrix).solve(targets[i]);
        change = Math.max(change, rewriteRow(covariance, nodes[i], neighbors[i], slopes[i]));
        for (int other : pending) {
          covariance[other][nodes[i]] = covariance[nodes[i]][other];
        }
        if ((i + 1) % BLOCK_SIZE == 0 || i + 1 == nodes.length) {
          int[] block = Arrays.copyOfRange(nodes, i - pending.length, i + 1);
          for (int row = 0; row < covariance.length; row++) {
            mirror(covariance, block, row);
          }
        }
      }
    }
    return slopes;
  }

  /** The entries of a row at some indexes. */
  public static double[] gather(double[] row, int[] indexes) {
    double[] gathered = new double[indexes.length];
    for (int i = 0; i < gathered.length; i++) {
      gathered[i] = row[indexes[i]];
    }
    return gathered;
  }

  /** Copies some rewritten rows into their columns, within one row. */
  private static void mirror(double[][] covariance, int[] rewritten, int row) {
    double[] target = covariance[row];
    for (int other : rewritten) {
      target[other] = covariance[other][row];
    }
  }

  private static double rewriteRow(double[][] covariance, int own, int[] linked, double[] slopes) {
    double[] row = new double[covariance.length];
    for (int j = 0; j < linked.length; j++) {
      Vectors.addScaled(covariance[linked[j]], slopes[j], row);
    }
    row[own] = covariance[own][own];
    double change = 0;
    for (int other = 0; other < row.length; other++) {
      double difference = Math.abs(row[other] - covariance[own][other]);
      change = difference > change ? difference : change;
    }
    covariance[own] = row;
    return change;
  }
}
