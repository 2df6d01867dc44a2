package org.bdmrf.io.layout;

/**
 * The sizes of marks, which shrink as a network grows.
 *
 * @param radius that of a node with its ring
 * @param minOpacity the opacity of the weakest edges, which must not drown the rest
 * @param maxStrength the strength that is drawn at the widest
 */
public record MarkSizes(
    double radius, double fontSize, double maxEdgeWidth, double minOpacity, double maxStrength) {
  /** About 0.3 points in the printed figure, near the thinnest line that journals take. */
  private static final double HAIRLINE = 0.4;

  /** The sizes for networks of up to {@code edgeCount} edges, at a density in nodes per page. */
  static MarkSizes of(double nodeDensity, int edgeCount, double maxStrength) {
    double root = Math.sqrt(nodeDensity);
    double radius = Math.min(24, Math.max(72 / root, Math.min(4, 80 / root)));
    double fontSize = Math.clamp(6.5 + 24 / root, 8.5, 15);
    double maxEdgeWidth = Math.clamp(Math.max(0.5 * radius, Math.min(3.4, 0.85 * radius)), 0.9, 8);
    double minOpacity = Math.clamp(500.0 / edgeCount, 0.2, 0.45);
    return new MarkSizes(
        radius, fontSize, maxEdgeWidth, minOpacity, maxStrength > 0 ? maxStrength : 1);
  }

  MarkSizes withMaxStrength(double strength) {
    return strength > 0
        ? new MarkSizes(radius, fontSize, maxEdgeWidth, minOpacity, strength)
        : this;
  }

  /** The width of an edge, in proportion to its strength down to a hairline. */
  public double width(double strength) {
    return Math.max(
        Math.min(HAIRLINE, maxEdgeWidth / 4), maxEdgeWidth * Math.abs(strength) / maxStrength);
  }

  /** The length of a directed edge's arrowhead. */
  public double arrowhead(double strength) {
    return Math.min(7, 0.9 * radius) + 1.7 * width(strength);
  }

  public double opacity(double strength) {
    double fraction = Math.abs(strength) / maxStrength;
    return minOpacity + (0.95 - minOpacity) * fraction;
  }
}
