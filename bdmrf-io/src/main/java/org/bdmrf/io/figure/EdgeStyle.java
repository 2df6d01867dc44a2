package org.bdmrf.io.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.EdgeStatus;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.MarkSizes;

/**
 * How an edge is drawn, in the figure and in the report alike.
 *
 * @param arrowhead its length, or 0
 * @param parallel whether the edge moves aside, because another has the same ends
 * @param note text at the edge's middle, or ""
 */
public record EdgeStyle(
    double width,
    double opacity,
    double arrowhead,
    Pattern pattern,
    boolean parallel,
    String note) {
  /** The pattern of a line. */
  public enum Pattern {
    SOLID,
    /** A negative edge, so that the sign survives grayscale. */
    DASHED,
    /** An untested edge. */
    DOTTED
  }

  static final String CURVE_NOTE = "~";

  /** In a denser network, dashes and notes are noise. */
  private static final int MAX_ANNOTATED_EDGE_COUNT = 300;

  /** Directed edges are few and matter most, so they never fade further than this. */
  private static final double MIN_DIRECTED_OPACITY = 0.7;

  /** In a large network, edges between two boxes recede by this factor. */
  private static final double BETWEEN_REGION_OPACITY = 0.2;

  /** The style of each edge of a view. */
  public static List<EdgeStyle> listStyles(NetworkView view, Layout layout) {
    Network network = view.network();
    MarkSizes scale = layout.scale();
    boolean annotates = network.edges().size() <= MAX_ANNOTATED_EDGE_COUNT;
    boolean isLarge = network.size() > Layout.MAX_SMALL_NODE_COUNT;
    int[] layoutRegions = layout.findRegionIndexes();
    int[] regions =
        Arrays.stream(layout.findIndexes(network)).map(node -> layoutRegions[node]).toArray();
    BitSet parallel = network.findParallelEdges();
    List<EdgeStatus> statuses = view.listStatuses();
    List<EdgeStyle> styles = new ArrayList<>();
    for (int index = 0; index < statuses.size(); index++) {
      Edge edge = network.edges().get(index);
      boolean recedes = isLarge && regions[network.from(index)] != regions[network.to(index)];
      double opacity = scale.opacity(edge.strength()) * (recedes ? BETWEEN_REGION_OPACITY : 1);
      boolean isDashed = annotates && edge.signed() && edge.strength() < 0;
      String note = annotates && edge.curved() ? CURVE_NOTE : "";
      styles.add(
          new EdgeStyle(
              scale.width(edge.strength()),
              edge.directed() ? Math.max(MIN_DIRECTED_OPACITY, opacity) : opacity,
              edge.directed() ? scale.arrowhead(edge.strength()) : 0,
              statuses.get(index) == EdgeStatus.UNTESTED
                  ? Pattern.DOTTED
                  : isDashed ? Pattern.DASHED : Pattern.SOLID,
              parallel.get(index),
              annotates && statuses.get(index) == EdgeStatus.TRANSIENT
                  ? formatProbability(view, index)
                  : note));
    }
    return styles;
  }

  private static String formatProbability(NetworkView view, int edge) {
    return view.findEdgeColumn(NetworkView.PROBABILITY).orElse(null) instanceof NumberColumn column
        ? Math.round(100 * column.getValue(edge)) + "%"
        : "";
  }
}
