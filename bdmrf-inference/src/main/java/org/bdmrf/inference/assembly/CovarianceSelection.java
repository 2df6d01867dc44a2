package org.bdmrf.inference.assembly;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.numerics.CovarianceCompletion;
import org.bdmrf.numerics.Vectors;

/**
 * The joint maximum likelihood of a block's quadratic nodes given all their other neighbors, for a
 * known graph (Dempster's covariance selection). Unlike averaged regressions it is always positive
 * definite, and it reproduces the data's variances and the linked pairs' covariances.
 */
final class CovarianceSelection {
  /** The covariance is dense, so beyond this many columns the averaged regressions stand. */
  private static final int MAX_COLUMN_COUNT = 2500;

  private final Design design;
  private final List<NodeCouplings> nodes;

  /** The design's columns that take part, ascending. */
  private final int[] columns;

  private CovarianceSelection(Design design, List<NodeCouplings> nodes) {
    this.design = design;
    this.nodes = nodes;
    BitSet variables = new BitSet();
    for (NodeCouplings node : nodes) {
      variables.set(node.node());
      Arrays.stream(node.neighbors()).forEach(variables::set);
    }
    columns = design.columnsOf(variables.stream().toArray());
  }

  /** Overwrites the weights of the nodes' edges and their variances; returns false if too large. */
  static boolean refit(DesignOperator matrix, List<NodeCouplings> nodes, double[] variances) {
    CovarianceSelection selection = new CovarianceSelection(matrix.design(), nodes);
    if (selection.columns.length > MAX_COLUMN_COUNT) {
      return false;
    }
    selection.store(selection.slopes(matrix.correlations(selection.columns), variances), variances);
    return true;
  }

  private double[][] slopes(double[][] covariance, double[] variances) {
    int[] own = positions(nodes.stream().mapToInt(NodeCouplings::node).toArray());
    int[][] linked = nodes.stream().map(node -> positions(node.neighbors())).toArray(int[][]::new);
    double[][] targets = new double[own.length][];
    Arrays.setAll(targets, i -> CovarianceCompletion.gather(covariance[own[i]], linked[i]));
    for (int i = 0; i < covariance.length; i++) {
      covariance[i][i] = 1 + NodeLikelihood.MIN_VARIANCE;
    }
    double[][] slopes = CovarianceCompletion.complete(covariance, own, linked);
    for (int i = 0; i < own.length; i++) {
      double variance = covariance[own[i]][own[i]] - Vectors.dot(slopes[i], targets[i]);
      variances[nodes.get(i).node()] = Math.max(variance, NodeLikelihood.MIN_VARIANCE);
    }
    return slopes;
  }

  /** Both ends of an edge between two of the nodes give the same weight, so either may write it. */
  private void store(double[][] slopes, double[] variances) {
    for (int i = 0; i < slopes.length; i++) {
      int node = nodes.get(i).node();
      int next = 0;
      for (Coupling coupling : nodes.get(i).couplings()) {
        boolean first = coupling.pair().earlier() == node;
        for (int column = 0; column < design.width(coupling.getOtherEnd(node)); column++) {
          coupling.weights()[first ? 0 : column][first ? column : 0] =
              slopes[i][next++] / variances[node];
        }
      }
    }
  }

  private int[] positions(int[] variables) {
    return Arrays.stream(design.columnsOf(variables))
        .map(column -> Arrays.binarySearch(columns, column))
        .toArray();
  }
}
