package org.bdmrf.io.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Label;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.MarkSizes;
import org.bdmrf.io.layout.Region;

/** Draws one network on a layout. */
final class NetworkPanel {
  /** Below this radius a ring cannot be read in print. */
  private static final double MIN_RING_RADIUS = 4.5;

  /** How far an arrow that shares its ends moves to its right, in node radii; as in painter.js. */
  private static final double PARALLEL_EDGE_OFFSET = 0.5;

  private final NetworkView view;
  private final Network network;
  private final Layout layout;
  private final MarkSizes scale;
  private final int[] layoutIndexes;
  private final List<Label> labels;
  private final Svg svg;

  /** Takes the labels of the whole layout. */
  NetworkPanel(NetworkView view, Layout layout, List<Label> labels, Svg svg) {
    this.view = view;
    this.layout = layout;
    this.svg = svg;
    network = view.network();
    scale = layout.scale();
    layoutIndexes = layout.findIndexes(network);
    BitSet present = new BitSet();
    Arrays.stream(layoutIndexes).forEach(present::set);
    this.labels = labels.stream().filter(label -> present.get(label.node())).toList();
  }

  static Optional<double[]> findVisibleRings(NetworkView view, Layout layout) {
    return view.findNodeValues(NetworkView.PREDICTABILITY)
        .filter(_ -> layout.scale().radius() >= MIN_RING_RADIUS);
  }

  void draw(boolean labelsEdges) {
    for (Region region : layout.regions()) {
      svg.rectangle(region.left(), region.top(), region.width(), region.height())
          .with("fill", "#FBFBFB")
          .stroke(Svg.GRID, 0.6)
          .close();
    }
    List<EdgeStyle> styles = EdgeStyle.listStyles(view, layout);
    List<Runnable> notes = new ArrayList<>();
    // Edges stand strongest first, and the strongest belong on top.
    for (int index = styles.size() - 1; index >= 0; index--) {
      Edge edge = network.edges().get(index);
      EdgeStyle style = styles.get(index);
      int from = layoutIndexes[network.from(index)];
      int to = layoutIndexes[network.to(index)];
      double[] middle =
          from == to
              ? drawLoop(edge, style, SelfLoop.of(layout, labels, from))
              : drawLine(edge, style, from, to);
      String text =
          ((labelsEdges
                      ? String.format(Locale.ROOT, "%.2f ", edge.strength()).replace('-', '−')
                      : "")
                  + style.note())
              .strip();
      if (!text.isEmpty()) {
        double size = (text.equals(EdgeStyle.CURVE_NOTE) ? 1.3 : 0.8) * scale.fontSize();
        notes.add(() -> svg.text(text, middle[0], middle[1], size, "middle"));
      }
    }
    drawNodes();
    labels.forEach(label -> drawLeader(label, labels.size() < network.size()));
    svg.withHalo(
        scale.fontSize(),
        () -> {
          layout
              .regions()
              .forEach(region ->
                  svg.heading(
                      region.caption(),
                      region.captionX(),
                      region.captionY(),
                      Region.FONT_SIZE,
                      "start"));
          notes.forEach(Runnable::run);
          labels.forEach(this::drawLabel);
        });
  }

  /** Returns the position for the edge's text. That of an arrow is nearer its head. */
  private double[] drawLine(Edge edge, EdgeStyle style, int from, int to) {
    double dx = layout.x()[to] - layout.x()[from];
    double dy = layout.y()[to] - layout.y()[from];
    double length = Math.sqrt(dx * dx + dy * dy) + 1e-9;
    double tip = (length - scale.radius()) / length;
    double end = edge.directed() ? tip - style.arrowhead() / length : 1;
    double offset = style.parallel() ? PARALLEL_EDGE_OFFSET * scale.radius() : 0;
    double x = layout.x()[from] - offset * dy / length;
    double y = layout.y()[from] + offset * dx / length;
    applyStroke(svg.line(x, y, x + end * dx, y + end * dy), edge, style);
    if (edge.directed()) {
      applyFill(
          svg.arrowhead(x + tip * dx, y + tip * dy, dx / length, dy / length, style.arrowhead()),
          edge,
          style);
    }
    double along = edge.directed() ? 0.6 : 0.5;
    return new double[] {x + along * dx, y + along * dy};
  }

  private double[] drawLoop(Edge edge, EdgeStyle style, SelfLoop loop) {
    applyStroke(loop.arc(svg, style.arrowhead()), edge, style);
    applyFill(loop.arrowhead(svg, style.arrowhead()), edge, style);
    return loop.findApex();
  }

  private static void applyStroke(Svg line, Edge edge, EdgeStyle style) {
    line.stroke(Palette.ofEdge(edge), style.width()).pattern(style.pattern(), style.width());
    line.with("stroke-opacity", style.opacity()).close();
  }

  private static void applyFill(Svg arrowhead, Edge edge, EdgeStyle style) {
    arrowhead.with("fill", Palette.ofEdge(edge)).with("fill-opacity", style.opacity()).close();
  }

  private void drawNodes() {
    Optional<double[]> predictability = findVisibleRings(view, layout);
    int[] shapes = view.findShapeGrouping().map(Grouping::parts).orElse(new int[network.size()]);
    double radius = scale.radius() * (predictability.isPresent() ? 0.74 : 1);
    for (int node = 0; node < network.size(); node++) {
      double x = layout.x()[layoutIndexes[node]];
      double y = layout.y()[layoutIndexes[node]];
      if (predictability.isPresent()) {
        svg.ring(x, y, scale.radius(), predictability.get()[node]);
      }
      svg.shape(shapes[node], x, y, radius);
      svg.with("fill", Palette.ofGroup(view.colorGrouping().parts()[node]))
          .with("stroke", "#555555");
      svg.with("stroke-width", Math.min(0.6, radius / 12)).close();
    }
  }

  private void drawLabel(Label label) {
    double x = layout.x()[label.node()] + label.dx() - label.side() * label.width() / 2;
    String anchor = label.side() == 0 ? "middle" : label.side() > 0 ? "start" : "end";
    svg.lines(label.lines(), x, layout.y()[label.node()] + label.dy(), scale.fontSize(), anchor);
  }

  /** Shows whose label it is: by a line if it stands off, by an outline if few nodes have one. */
  private void drawLeader(Label label, boolean outlined) {
    double x = layout.x()[label.node()];
    double y = layout.y()[label.node()];
    if (outlined) {
      svg.circle(x, y, scale.radius() + 0.7).with("fill", "none").with("stroke", Svg.FOREGROUND);
      svg.with("stroke-width", 0.6).close();
    }
    if (label.leader()) {
      double dx = Math.copySign(Math.max(0, Math.abs(label.dx()) - label.width() / 2), label.dx());
      double dy = Math.copySign(Math.max(0, Math.abs(label.dy()) - label.height() / 2), label.dy());
      double start = scale.radius() / Math.sqrt(dx * dx + dy * dy);
      svg.line(x + start * dx, y + start * dy, x + dx, y + dy).with("stroke", Svg.FOREGROUND);
      svg.with("stroke-width", 0.6).close();
    }
  }
}
