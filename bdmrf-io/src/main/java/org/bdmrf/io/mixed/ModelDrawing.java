package org.bdmrf.io.mixed;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.Markup;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.TextMetrics;
import org.bdmrf.io.output.Content;
import org.bdmrf.mixedmarkov.graph.MixedGraph;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A model's graph as SVG. Permanent edges are solid. A pointer's transient edge is a dashed arrow:
 * bold where the pointer is observed, and otherwise faint, to each of its targets.
 */
public final class ModelDrawing {
  private static final int MAX_VARIABLES = 150;
  private static final int MAX_LABEL_LENGTH = 18;
  private static final String HEADER =
      """
      <svg xmlns="http://www.w3.org/2000/svg" width="%1$.0f" height="%2$.0f" viewBox="0 0 %1$.0f %2$.0f" \
      font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
      <title>The graph of a mixed Markov model</title>
      <rect width="100%%" height="100%%" fill="white"/>
      <text x="%3$.0f" y="%4$.0f" font-size="12" fill="#555">Round: regular variable. Square: pointer. \
      Grey: observed. Solid: permanent edge. Dashed: transient edge.</text>
      """;

  private final Posterior posterior;
  private final MixedMarkovModel model;
  private final MixedGraph graph;
  private final Layout layout;
  private final double fontSize;
  private final StringBuilder svg = new StringBuilder();

  private ModelDrawing(Posterior posterior) {
    this.posterior = posterior;
    model = posterior.model();
    graph = new MixedGraph(model);
    layout = Layout.of(createNetwork());
    fontSize = Math.clamp(70 / Math.sqrt(model.variables().size()), 7, 15);
  }

  public static Content of(Posterior posterior) {
    int count = posterior.model().variables().size();
    if (count < 1 || count > MAX_VARIABLES) {
      throw new InputException(
          "A drawing shows 1 to %d variables, and the model has %,d. Draw a smaller one.",
          MAX_VARIABLES, count);
    }
    return out -> out.write(new ModelDrawing(posterior).draw());
  }

  /**
   * Includes every possible edge, so that drawings under different evidence have the same layout.
   */
  private Network createNetwork() {
    List<Edge> edges = new ArrayList<>();
    for (int from = 0; from < model.variables().size(); from++) {
      for (int to : graph.neighbors(from).headSet(from)) {
        edges.add(new Edge(model.name(from), model.name(to), false, 1, 1, false, Double.NaN));
      }
      for (int state = 0; state < model.targetCount(from); state++) {
        String target = model.name(model.target(from, state));
        edges.add(new Edge(model.name(from), target, true, 0.5, 0.5, false, Double.NaN));
      }
    }
    return new Network(model.variables().stream().map(Node::name).toList(), edges);
  }

  private String draw() {
    int count = model.variables().size();
    appendFormatted(
        HEADER, Layout.WIDTH, layout.height() + 20, Layout.WIDTH / 2, layout.height() + 8);
    for (int from = 0; from < count; from++) {
      for (int to : graph.neighbors(from).headSet(from)) {
        appendFormatted(
            "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"#333\" stroke-width=\"2\"/>\n",
            layout.x()[from], layout.y()[from], layout.x()[to], layout.y()[to]);
      }
      for (int state = 0; state < model.targetCount(from); state++) {
        if (posterior.isFree(from) || posterior.state(from) == state) {
          drawArrow(from, model.target(from, state));
        }
      }
    }
    IntStream.range(0, count).forEach(this::drawNode);
    return svg.append("</svg>\n").toString();
  }

  /** Curves, so that it never overlaps a permanent edge between the same two variables. */
  private void drawArrow(int from, int to) {
    double fromX = layout.x()[from];
    double fromY = layout.y()[from];
    double toX = layout.x()[to];
    double toY = layout.y()[to];
    double controlX = (fromX + toX) / 2 + 0.12 * (toY - fromY);
    double controlY = (fromY + toY) / 2 - 0.12 * (toX - fromX);
    double angle = Math.atan2(toY - controlY, toX - controlX);
    double margin =
        2
            + Math.min(
                computeHalfWidth(to) / Math.abs(Math.cos(angle)),
                fontSize / Math.abs(Math.sin(angle)));
    double tipX = toX - margin * Math.cos(angle);
    double tipY = toY - margin * Math.sin(angle);
    boolean observed = !posterior.isFree(from);
    String color = observed ? "#d55e00" : "#e8b48c";
    appendFormatted(
        "<path class=\"transient\" d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\" stroke-dasharray=\"6 4\"/>\n",
        fromX, fromY, controlX, controlY, tipX, tipY, color, observed ? "2.5" : "1.2");
    appendFormatted(
        "<path d=\"M2 0L-10 5V-5Z\" fill=\"%s\" transform=\"translate(%.1f %.1f) rotate(%.0f)\"/>\n",
        color, tipX, tipY, Math.toDegrees(angle));
  }

  private void drawNode(int variable) {
    double x = layout.x()[variable];
    double y = layout.y()[variable];
    double half = computeHalfWidth(variable);
    boolean pointer = model.isAddress(variable);
    appendFormatted(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\" fill=\"%s\" stroke=\"%s\" stroke-width=\"1.5\"/>\n",
        x - half,
        y - fontSize,
        2 * half,
        2 * fontSize,
        pointer ? 0 : fontSize,
        posterior.isFree(variable) ? "white" : "#ddd",
        pointer ? "#d55e00" : "#333");
    appendFormatted(
        "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\">%s</text>\n",
        x, y + 0.35 * fontSize, fontSize, Markup.escape(formatLabel(variable)));
  }

  private double computeHalfWidth(int variable) {
    return Math.max(
        fontSize, (TextMetrics.estimateWidth(formatLabel(variable), fontSize) + fontSize) / 2);
  }

  private String formatLabel(int variable) {
    String state =
        posterior.isFree(variable)
            ? ""
            : " = " + model.stateName(variable, posterior.state(variable));
    return TextMetrics.truncate(model.name(variable) + state, MAX_LABEL_LENGTH);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void appendFormatted(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments));
  }
}
