package org.bdmrf.io.layout;

import java.util.List;

/**
 * A node's name in a box beside it.
 *
 * @param dx from the node's centre to the box's
 * @param leader whether the box stands so far off that a line must join the two
 * @param loopDirection the angle around the node that is most free for a self-loop
 */
public record Label(
    int node,
    List<String> lines,
    double dx,
    double dy,
    double width,
    double height,
    boolean leader,
    double loopDirection) {
  public Label {
    lines = List.copyOf(lines);
  }

  /**
   * Where the text is anchored, so that it hugs its node in any font: -1 end, 0 middle, 1 start.
   */
  public int side() {
    return Math.abs(dx) < width / 2 ? 0 : (int) Math.signum(dx);
  }
}
