package org.bdmrf.io.figure;

import java.util.List;
import org.bdmrf.io.layout.Label;
import org.bdmrf.io.layout.Layout;

/** An edge from a node to itself: an open circle beside the node, that ends in an arrowhead. */
record SelfLoop(double x, double y, double radius, double direction) {
  /** The loop's radius, and the distance of its centre, in node radii; as in painter.js. */
  private static final double SIZE = 0.95;

  private static final double DISTANCE = Math.sqrt(1 + SIZE * SIZE);

  /** The angle at the loop's centre from its far side to where it meets the node. */
  private static final double SWEEP = Math.PI - Math.atan2(1, SIZE);

  /** The loop of a node, in the direction that its label reserves. */
  static SelfLoop of(Layout layout, List<Label> labels, int node) {
    double direction =
        labels.stream()
            .filter(label -> label.node() == node)
            .map(Label::loopDirection)
            .findFirst()
            .orElse(-Math.PI / 2);
    double radius = layout.scale().radius();
    return new SelfLoop(
        layout.x()[node] + DISTANCE * radius * Math.cos(direction),
        layout.y()[node] + DISTANCE * radius * Math.sin(direction),
        SIZE * radius,
        direction);
  }

  /** The point of the loop that is farthest from its node. */
  double[] findApex() {
    return new double[] {xAt(0), yAt(0)};
  }

  /** Opens the line, which leaves room for an arrowhead of some length. */
  Svg arc(Svg svg, double head) {
    double end = SWEEP - computeHeadAngle(head);
    svg.point("<path fill=\"none\" d=\"M", xAt(-SWEEP), yAt(-SWEEP)).point("A", radius, radius);
    return svg.point(" 0 1 1 ", xAt(end), yAt(end)).raw("\"");
  }

  Svg arrowhead(Svg svg, double head) {
    double tangent = direction + SWEEP - computeHeadAngle(head) / 2 + Math.PI / 2;
    return svg.arrowhead(
        xAt(SWEEP),
        yAt(SWEEP),
        Math.cos(tangent),
        Math.sin(tangent),
        computeHeadAngle(head) * radius);
  }

  private double computeHeadAngle(double head) {
    return Math.min(1.2, head / radius);
  }

  private double xAt(double angle) {
    return x + radius * Math.cos(direction + angle);
  }

  private double yAt(double angle) {
    return y + radius * Math.sin(direction + angle);
  }
}
