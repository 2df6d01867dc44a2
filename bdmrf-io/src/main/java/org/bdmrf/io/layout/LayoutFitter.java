package org.bdmrf.io.layout;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.bdmrf.inference.network.AdjacencyList;

/** Scales groups of points into their rectangles, then moves them off each other and off edges. */
final class LayoutFitter {
  /** Some nodes, and the rectangle that their centers fill. */
  record Cell(int[] nodes, Region bounds) {}

  private final Points points;
  private final double[] x;
  private final double[] y;
  private final AdjacencyList adjacency;
  private final MarkSizes scale;
  private final double extent;

  /** No coordinate will exceed {@code extent}. */
  LayoutFitter(Points points, AdjacencyList adjacency, MarkSizes scale, double extent) {
    this.points = points;
    this.adjacency = adjacency;
    this.scale = scale;
    this.extent = extent;
    x = points.x();
    y = points.y();
  }

  void fit(List<Cell> cells) {
    boolean small = x.length <= Layout.MAX_SMALL_NODE_COUNT;
    double area =
        cells.stream().mapToDouble(cell -> cell.bounds.width() * cell.bounds.height()).sum();
    double meanSpacing = Math.sqrt(area / Math.max(1, x.length));
    double minDistance = Math.max((small ? 0.8 : 0.55) * meanSpacing, 2.2 * scale.radius());
    int iterationCount = small ? 50 : 15;
    for (int iteration = 0; iteration < iterationCount; iteration++) {
      cells.forEach(this::stretch);
      if (small && iteration < iterationCount - 5) {
        clearEdges();
      }
      separate(minDistance);
    }
    cells.forEach(this::stretch);
  }

  private void stretch(Cell cell) {
    stretch(x, cell.nodes, cell.bounds.left(), cell.bounds.width());
    stretch(y, cell.nodes, cell.bounds.top(), cell.bounds.height());
  }

  private static void stretch(double[] values, int[] nodes, double start, double length) {
    DoubleSummaryStatistics range =
        Arrays.stream(nodes).mapToDouble(node -> values[node]).summaryStatistics();
    double span = range.getMax() - range.getMin();
    for (int node : nodes) {
      values[node] = start + length * (span > 0 ? (values[node] - range.getMin()) / span : 0.5);
    }
  }

  /**
   * Pushes apart the points nearer than {@code minDistance}, which lie in neighbouring cells of a
   * grid.
   */
  private void separate(double minDistance) {
    int side = (int) (extent / minDistance) + 5;
    int[] head = new int[side * side];
    int[] next = new int[x.length];
    Arrays.fill(head, -1);
    for (int node = 0; node < x.length; node++) {
      int cell = ((int) (y[node] / minDistance) + 2) * side + (int) (x[node] / minDistance) + 2;
      for (int near = 0; near < 9; near++) {
        int other = head[cell + (near / 3 - 1) * side + near % 3 - 1];
        for (; other >= 0; other = next[other]) {
          double dx = x[node] - x[other];
          double dy = y[node] - y[other];
          double factor = computeOverlap(dx, dy, minDistance) / 2;
          shift(node, dx, dy, factor);
          shift(other, dx, dy, -factor);
        }
      }
      next[node] = head[cell];
      head[cell] = node;
    }
  }

  private void clearEdges() {
    for (int from = 0; from < x.length; from++) {
      for (int arc = adjacency.start()[from]; arc < adjacency.start()[from + 1]; arc++) {
        if (from < adjacency.target()[arc]) {
          clearEdge(
              from,
              adjacency.target()[arc],
              Math.min(1, adjacency.weight()[arc] / scale.maxStrength()));
        }
      }
    }
  }

  private void clearEdge(int from, int to, double importance) {
    for (int node = 0; node < x.length; node++) {
      double along = points.projectOntoSegment(from, to, x[node], y[node]);
      if (node != from && node != to && along > 0 && along < 1) {
        double dx = x[node] - (x[from] + along * (x[to] - x[from]));
        double dy = y[node] - (y[from] + along * (y[to] - y[from]));
        double factor = (0.15 + 0.35 * importance) * computeOverlap(dx, dy, 1.7 * scale.radius());
        shift(node, dx, dy, factor);
        shift(from, dx, dy, -factor * (1 - along));
        shift(to, dx, dy, -factor * along);
      }
    }
  }

  /** The multiple of an offset that would lengthen it to the target distance. */
  private static double computeOverlap(double dx, double dy, double target) {
    double squared = dx * dx + dy * dy;
    return squared < target * target ? target / Math.sqrt(squared + 1e-12) - 1 : 0;
  }

  private void shift(int node, double dx, double dy, double factor) {
    x[node] = Math.clamp(x[node] + factor * dx, 0, extent);
    y[node] = Math.clamp(y[node] + factor * dy, 0, extent);
  }
}
