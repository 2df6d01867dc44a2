package org.bdmrf.io.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.AdjacencyList;
import org.bdmrf.inference.network.Network;

/** Gives each node in turn, strongest first, the least occluding free position around it. */
final class LabelPlacer {
  private static final int DIRECTIONS = 16;
  private static final int LINE_LENGTH = 19;
  private static final int FAVORED_PARENT_COUNT = 15;
  private static final double LINE_HEIGHT = 1.15;

  private final Network network;
  private final AdjacencyList adjacency;
  private final Points points;
  private final MarkSizes scale;
  private final Layout layout;
  private final List<String> texts;
  private final boolean small;
  private final List<Label> placed = new ArrayList<>();
  private final List<Box> captions = new ArrayList<>();

  LabelPlacer(Layout layout, List<String> texts) {
    this.layout = layout;
    this.texts = texts;
    network = layout.union();
    adjacency = network.links();
    points = new Points(layout.x(), layout.y());
    scale = layout.scale();
    small = network.size() <= Layout.MAX_SMALL_NODE_COUNT;
    for (Region region : layout.regions()) {
      double halfWidth = TextMetrics.estimateWidth(region.caption(), Region.FONT_SIZE) / 2;
      captions.add(
          new Box(
              region.captionX() + halfWidth, region.captionY(), halfWidth, Region.FONT_SIZE / 2));
    }
  }

  List<Label> place() {
    double[] strength = computePriorities();
    int labelCount = small ? network.size() : network.size() <= 1000 ? 50 : 30;
    for (int rank = 0; rank < labelCount; rank++) {
      int strongest = 0;
      for (int node = 1; node < strength.length; node++) {
        strongest = strength[node] > strength[strongest] ? node : strongest;
      }
      strength[strongest] = -1;
      place(strongest);
    }
    return placed;
  }

  /** The strongest parents come first, or their few edges would go unnamed. */
  private double[] computePriorities() {
    int[] role = new int[network.size()];
    for (int edge = 0; edge < network.edges().size(); edge++) {
      role[network.from(edge)] |= network.edges().get(edge).directed() ? 1 : 0;
    }
    double[] strength = IntStream.range(0, network.size()).mapToDouble(adjacency::degree).toArray();
    double bonus = Arrays.stream(strength).max().orElse(0);
    IntStream.range(0, strength.length)
        .filter(node -> role[node] == 1)
        .boxed()
        .sorted(Comparator.comparingDouble(node -> -strength[node]))
        .limit(FAVORED_PARENT_COUNT)
        .forEach(node -> strength[node] += bonus);
    return strength;
  }

  private void place(int node) {
    List<String> lines = TextMetrics.wrapLines(texts.get(node), LINE_LENGTH);
    double width = 0;
    for (String line : lines) {
      width = Math.max(width, TextMetrics.estimateWidth(line, scale.fontSize()));
    }
    Label best = null;
    double minCost = Double.POSITIVE_INFINITY;
    for (int ring = 0; ring < (small ? 6 : 2) && minCost > 3 * ring; ring++) {
      int[] nearbyNodes = findNearbyNodes(createCandidate(node, lines, width, ring, 0));
      for (int direction = 0; direction < DIRECTIONS; direction++) {
        Label label = createCandidate(node, lines, width, ring, direction);
        // Positions directly above, below or beside a node are the easiest to read.
        double cost =
            3 * ring + (direction % 4 == 0 ? 0 : 0.15) + computeOcclusionCost(label, nearbyNodes);
        if (cost < minCost) {
          best = label;
          minCost = cost;
        }
      }
    }
    if (best != null) {
      placed.add(
          new Label(
              node,
              lines,
              best.dx(),
              best.dy(),
              width,
              best.height(),
              best.leader(),
              findFreeDirection(best)));
    }
  }

  /** The middle of the widest angle between a node's label and its edges. */
  private double findFreeDirection(Label label) {
    int node = label.node();
    DoubleStream edgeAngles =
        Arrays.stream(adjacency.target(), adjacency.start()[node], adjacency.start()[node + 1])
            .mapToDouble(other ->
                StrictMath.atan2(
                    points.y()[other] - points.y()[node], points.x()[other] - points.x()[node]));
    double[] angles =
        DoubleStream.concat(edgeAngles, DoubleStream.of(StrictMath.atan2(label.dy(), label.dx())))
            .sorted()
            .toArray();
    double start = angles[angles.length - 1];
    double widest = angles[0] + 2 * Math.PI - start;
    for (int index = 1; index < angles.length; index++) {
      if (angles[index] - angles[index - 1] > widest) {
        start = angles[index - 1];
        widest = angles[index] - start;
      }
    }
    return start + widest / 2;
  }

  private Label createCandidate(
      int node, List<String> lines, double width, int ring, int direction) {
    double boxHeight = LINE_HEIGHT * scale.fontSize() * lines.size();
    double distance = scale.radius() + scale.fontSize() * (0.2 + 1.1 * ring);
    double angle = 2 * Math.PI * direction / DIRECTIONS;
    double right = StrictMath.sin(angle);
    double down = StrictMath.cos(angle);
    double dx = distance * right + width / 2 * Math.clamp(1.5 * right, -1, 1);
    double dy = distance * down + boxHeight / 2 * Math.clamp(1.5 * down, -1, 1);
    return new Label(node, lines, dx, dy, width, boxHeight, ring > 0, 0);
  }

  /** What the label would hide; infinite where it leaves the page or meets another. */
  private double computeOcclusionCost(Label label, int[] nearbyNodes) {
    Box box = boxOf(label);
    if (box.x < box.halfWidth
        || box.x + box.halfWidth > layout.width()
        || box.y < box.halfHeight
        || box.y + box.halfHeight > layout.height()
        || captions.stream().anyMatch(caption -> box.intersects(caption, 1))) {
      return Double.POSITIVE_INFINITY;
    }
    for (Label other : placed) {
      if (box.intersects(boxOf(other), scale.fontSize() / 4) || hides(box, other.node())) {
        return Double.POSITIVE_INFINITY;
      }
    }
    return computeNodeCost(box, nearbyNodes) + (small ? computeEdgeCost(box) : 0);
  }

  /** The other nodes that a label may touch in any direction, given the one below its node. */
  private int[] findNearbyNodes(Label below) {
    int own = below.node();
    double reach = below.dy() + 2 * scale.radius();
    Box area =
        new Box(points.x()[own], points.y()[own], reach + below.width(), reach + below.height());
    return IntStream.range(0, points.count())
        .filter(node -> node != own && area.isNear(points.x()[node], points.y()[node], 1))
        .toArray();
  }

  private boolean hides(Box box, int node) {
    return box.isNear(points.x()[node], points.y()[node], scale.radius());
  }

  private double computeNodeCost(Box box, int[] nearbyNodes) {
    double cost = 0;
    for (int node : nearbyNodes) {
      // A label that almost touches another node could be taken for that node's.
      if (box.isNear(points.x()[node], points.y()[node], 1.8 * scale.radius())) {
        cost += hides(box, node) ? (small ? 20 : 1) : (small ? 1.2 : 0.2);
      }
    }
    return cost;
  }

  private double computeEdgeCost(Box box) {
    double cost = 0;
    for (int edge = 0; edge < network.edges().size(); edge++) {
      int from = network.from(edge);
      int to = network.to(edge);
      if (box.isCrossed(points.x()[from], points.y()[from], points.x()[to], points.y()[to])) {
        cost += 0.1 + 2 * Math.abs(network.edges().get(edge).strength()) / scale.maxStrength();
      }
    }
    return Math.min(cost, 2.5 + cost / 20);
  }

  private Box boxOf(Label label) {
    double x = points.x()[label.node()] + label.dx();
    double y = points.y()[label.node()] + label.dy();
    return new Box(x, y, label.width() / 2, label.height() / 2);
  }

  private record Box(double x, double y, double halfWidth, double halfHeight) {
    boolean intersects(Box other, double padding) {
      return Math.abs(x - other.x) < halfWidth + other.halfWidth + 2 * padding
          && Math.abs(y - other.y) < halfHeight + other.halfHeight + padding;
    }

    boolean isNear(double atX, double atY, double distance) {
      double dx = Math.max(0, Math.abs(atX - x) - halfWidth);
      double dy = Math.max(0, Math.abs(atY - y) - halfHeight);
      return dx * dx + dy * dy < distance * distance;
    }

    /** By separating axes: the two of the box, and the segment's normal. */
    boolean isCrossed(double x0, double y0, double x1, double y1) {
      double halfX = (x1 - x0) / 2;
      double halfY = (y1 - y0) / 2;
      double dx = x0 + halfX - x;
      double dy = y0 + halfY - y;
      return Math.abs(dx) < halfWidth + Math.abs(halfX)
          && Math.abs(dy) < halfHeight + Math.abs(halfY)
          && Math.abs(dx * halfY - dy * halfX)
              < halfWidth * Math.abs(halfY) + halfHeight * Math.abs(halfX);
    }
  }
}
