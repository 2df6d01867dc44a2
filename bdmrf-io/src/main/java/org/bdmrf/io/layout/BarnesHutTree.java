package org.bdmrf.io.layout;

import java.util.stream.IntStream;

/**
 * The repulsion of all points on one, falling as 1 / distance. As in Barnes and Hut's method, a far
 * cell of a space-splitting tree acts as one heavy point.
 */
final class BarnesHutTree {
  private static final int MAX_LEAF_SIZE = 6;

  /** Added to a squared distance, so that coincident points exert a finite force. */
  private static final double SOFTENING = 1e-6;

  private final double[] x;
  private final double[] y;
  private final int[] order;

  // Cells in depth-first order; a cell holds order[first..end), and skip leads past its children.
  private final int[] first;
  private final int[] end;
  private final int[] skip;
  private final double[] centerX;
  private final double[] centerY;
  private final double[] squaredSize;
  private int cellCount;

  BarnesHutTree(Points points) {
    x = points.x();
    y = points.y();
    order = IntStream.range(0, x.length).toArray();
    int maxCellCount = 2 * x.length + 1;
    first = new int[maxCellCount];
    end = new int[maxCellCount];
    skip = new int[maxCellCount];
    centerX = new double[maxCellCount];
    centerY = new double[maxCellCount];
    squaredSize = new double[maxCellCount];
  }

  void rebuild() {
    cellCount = 0;
    split(0, order.length);
  }

  /** Writes the force on a point as x and y. */
  void computeRepulsion(int point, double[] force) {
    double pointX = x[point];
    double pointY = y[point];
    double forceX = 0;
    double forceY = 0;
    int cell = 0;
    while (cell < cellCount) {
      double dx = pointX - centerX[cell];
      double dy = pointY - centerY[cell];
      double squared = dx * dx + dy * dy;
      if (squared > squaredSize[cell]) {
        double factor = (end[cell] - first[cell]) / (squared + SOFTENING);
        forceX += factor * dx;
        forceY += factor * dy;
        cell = skip[cell];
        continue;
      }
      int leafEnd = skip[cell] == cell + 1 ? end[cell] : 0;
      for (int i = first[cell]; i < leafEnd; i++) {
        dx = pointX - x[order[i]];
        dy = pointY - y[order[i]];
        double factor = 1 / (dx * dx + dy * dy + SOFTENING);
        forceX += factor * dx;
        forceY += factor * dy;
      }
      cell++;
    }
    force[0] = forceX;
    force[1] = forceY;
  }

  private void split(int from, int to) {
    int cell = cellCount++;
    first[cell] = from;
    end[cell] = to;
    centerX[cell] = computeMean(x, from, to);
    centerY[cell] = computeMean(y, from, to);
    double extentX = computeExtent(x, from, to, centerX[cell]);
    double extentY = computeExtent(y, from, to, centerY[cell]);
    squaredSize[cell] = 2 * (extentX * extentX + extentY * extentY);
    if (to - from > MAX_LEAF_SIZE) {
      int middle =
          extentX > extentY
              ? partition(x, from, to, centerX[cell])
              : partition(y, from, to, centerY[cell]);
      if (middle > from && middle < to) {
        split(from, middle);
        split(middle, to);
      }
    }
    skip[cell] = cellCount;
  }

  private double computeMean(double[] values, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += values[order[i]];
    }
    return sum / (to - from);
  }

  private double computeExtent(double[] values, int from, int to, double center) {
    double extent = 0;
    for (int i = from; i < to; i++) {
      double distance = Math.abs(values[order[i]] - center);
      extent = distance > extent ? distance : extent;
    }
    return extent;
  }

  private int partition(double[] values, int from, int to, double pivot) {
    int middle = from;
    for (int i = from; i < to; i++) {
      int point = order[i];
      if (values[point] < pivot) {
        order[i] = order[middle];
        order[middle++] = point;
      }
    }
    return middle;
  }
}
