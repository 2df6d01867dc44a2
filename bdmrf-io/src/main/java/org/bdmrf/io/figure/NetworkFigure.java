package org.bdmrf.io.figure;

import java.util.List;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.layout.Label;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.TextMetrics;

/** Networks of one layout, each under its title, above one legend. */
public final class NetworkFigure {
  private static final double TITLE_HEIGHT = 26;

  private NetworkFigure() {}

  public static Figure draw(List<NetworkView> views, Layout layout) {
    return draw(views, layout, false, "");
  }

  /**
   * Draws with options.
   *
   * @param labelsEdges whether each edge's strength is written on it
   * @param note a line for the legend, such as what was left out; may be empty
   */
  public static Figure draw(
      List<NetworkView> views, Layout layout, boolean labelsEdges, String note) {
    NodeLabels names = NodeLabels.of(views);
    List<Label> labels = layout.placeLabels(names);
    int columnCount = Math.min(views.size(), (int) (Layout.WIDTH / layout.width()));
    double titleHeight = views.getFirst().title().isEmpty() ? 0 : TITLE_HEIGHT;
    double rowHeight = titleHeight + layout.height();
    Svg svg = new Svg();
    for (int index = 0; index < views.size(); index++) {
      svg.openGroup(
          index % columnCount * layout.width(),
          Math.floorDiv(index, columnCount) * rowHeight + titleHeight);
      if (titleHeight > 0) {
        svg.heading(
            TextMetrics.truncate(views.get(index).title(), (int) (layout.width() / 8)),
            16,
            -9,
            13,
            "start");
      }
      new NetworkPanel(views.get(index), layout, labels, svg).draw(labelsEdges);
      svg.closeGroup();
    }
    double width = columnCount * layout.width();
    double top = Math.ceilDiv(views.size(), columnCount) * rowHeight + 4;
    double height = new Legend(svg, layout, top, width).draw(views, labels.size(), note);
    return new Figure(
        "Network of " + layout.union().size() + " variables", width, height, svg.toString());
  }
}
