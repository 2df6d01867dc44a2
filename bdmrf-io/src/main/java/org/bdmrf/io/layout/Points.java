package org.bdmrf.io.layout;

import java.util.Arrays;
import org.bdmrf.inference.network.AdjacencyList;

/** Coordinates that the steps of a layout move in place. */
record Points(double[] x, double[] y) {
  Points(int count) {
    this(new double[count], new double[count]);
  }

  int count() {
    return x.length;
  }

  /**
   * Centers the points, and evens their radial density so that a few outliers do not set the scale.
   */
  void equalizeRadii(boolean partly) {
    subtractMean(x);
    subtractMean(y);
    double[] radii = new double[x.length];
    Arrays.setAll(radii, node -> Math.sqrt(x[node] * x[node] + y[node] * y[node]) + 1e-9);
    double[] sorted = radii.clone();
    Arrays.sort(sorted);
    for (int node = 0; node < x.length; node++) {
      double even = Math.sqrt((Arrays.binarySearch(sorted, radii[node]) + 1.0) / x.length);
      double target = partly ? Math.sqrt(even * radii[node]) : even;
      x[node] *= target / radii[node];
      y[node] *= target / radii[node];
    }
  }

  private static void subtractMean(double[] values) {
    double mean = Arrays.stream(values).average().orElse(0);
    Arrays.setAll(values, node -> values[node] - mean);
  }

  /** Rotates centered points so that their principal axis is horizontal. */
  void rotateToPrincipalAxis() {
    double varianceDifference = 0;
    double covariance = 0;
    for (int node = 0; node < x.length; node++) {
      varianceDifference += x[node] * x[node] - y[node] * y[node];
      covariance += x[node] * y[node];
    }
    rotate(StrictMath.atan2(2 * covariance, varianceDifference) / 2);
  }

  /** Rotates centered points so that y rises with the rank as far as possible. */
  void rotateToRanks(int[] ranks) {
    double covarianceX = 0;
    double covarianceY = 0;
    for (int node = 0; node < x.length; node++) {
      covarianceX += x[node] * ranks[node];
      covarianceY += y[node] * ranks[node];
    }
    rotate(StrictMath.atan2(-covarianceX, covarianceY));
  }

  private void rotate(double angle) {
    double cos = StrictMath.cos(angle);
    double sin = StrictMath.sin(angle);
    for (int node = 0; node < x.length; node++) {
      double along = cos * x[node] + sin * y[node];
      y[node] = cos * y[node] - sin * x[node];
      x[node] = along;
    }
  }

  /** How often two links cross, counted from each end of each. */
  int countCrossings(AdjacencyList links) {
    int crossings = 0;
    for (int from = 0; from < count(); from++) {
      for (int arc = links.start()[from]; arc < links.start()[from + 1]; arc++) {
        crossings += countCrossings(links, from, links.target()[arc]);
      }
    }
    return crossings;
  }

  private int countCrossings(AdjacencyList links, int from, int to) {
    int crossings = 0;
    for (int node = 0; node < count(); node++) {
      for (int arc = links.start()[node]; arc < links.start()[node + 1]; arc++) {
        int other = links.target()[arc];
        boolean cross =
            computeCrossProduct(from, to, node) * computeCrossProduct(from, to, other) < 0
                && computeCrossProduct(node, other, from) * computeCrossProduct(node, other, to)
                    < 0;
        crossings += cross ? 1 : 0;
      }
    }
    return crossings;
  }

  /** Positive on one side of the line through two points, negative on the other, 0 at either. */
  private double computeCrossProduct(int from, int to, int point) {
    return (x[to] - x[from]) * (y[point] - y[from]) - (y[to] - y[from]) * (x[point] - x[from]);
  }

  /** Where along the segment from one point to another, from 0 to 1, a position is nearest. */
  double projectOntoSegment(int from, int to, double atX, double atY) {
    double dx = x[to] - x[from];
    double dy = y[to] - y[from];
    double along = ((atX - x[from]) * dx + (atY - y[from]) * dy) / (dx * dx + dy * dy + 1e-9);
    return Math.clamp(along, 0, 1);
  }
}
