package org.bdmrf.io.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.io.graph.Glossary;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.MarkSizes;
import org.bdmrf.io.layout.TextMetrics;

/** Explains the marks that the figure uses, and no others, in rows that wrap. */
final class Legend {
  private static final double FONT_SIZE = 10.5;
  private static final double ROW_HEIGHT = 19;
  private static final double MARGIN = 16;
  private static final double INDENT = 92;
  private static final double STROKE_LENGTH = 26;

  private final Svg svg;
  private final Layout layout;
  private final double width;
  private double x;
  private double y;

  Legend(Svg svg, Layout layout, double top, double width) {
    this.svg = svg;
    this.layout = layout;
    this.width = width;
    y = top;
  }

  /** Draws the legend, and returns where it ends. */
  double draw(List<NetworkView> views, int labeledCount, String note) {
    // That with most nodes has every group.
    NetworkView view =
        Collections.max(views, Comparator.comparingInt(each -> each.network().size()));
    svg.line(MARGIN, y, width - MARGIN, y).stroke("#CCCCCC", 0.6).close();
    y -= 4;
    drawGroups(view.colorGrouping(), true);
    view.findShapeGrouping().ifPresent(blocks -> drawGroups(blocks, false));
    if (!layout.union().edges().isEmpty()) {
      drawEdgeKinds(
          views.stream().flatMap(each -> EdgeStyle.listStyles(each, layout).stream()).toList());
      drawStrengths(layout.scale());
    }
    drawNodeMarks(
        views.stream().anyMatch(each -> NetworkPanel.findVisibleRings(each, layout).isPresent()),
        labeledCount);
    for (String line :
        note.isEmpty() ? List.<String>of() : TextMetrics.wrapLines(note, (int) (width / 5.5))) {
      y += ROW_HEIGHT;
      svg.text(line, MARGIN, y, FONT_SIZE, "start");
    }
    return y + ROW_HEIGHT;
  }

  private void drawGroups(Grouping grouping, boolean byColor) {
    drawHeading(Glossary.getEntry(grouping.kind()).heading());
    int shown =
        Math.min(grouping.labels().size(), byColor ? Palette.GROUPS.size() : Svg.SHAPE_COUNT);
    for (int group = 0; group < shown; group++) {
      double markX = addEntry(TextMetrics.truncate(grouping.labels().get(group), 48), 11);
      svg.shape(byColor ? 0 : group, markX + 5.5, y, 5.5).with("stroke", "#555555");
      svg.with("fill", byColor ? Palette.ofGroup(group) : "#FFFFFF").with("stroke-width", 0.6);
      svg.close();
    }
    if (shown < grouping.labels().size()) {
      addEntry("repeating for " + (grouping.labels().size() - shown) + " more", 0);
    }
  }

  private void drawEdgeKinds(List<EdgeStyle> styles) {
    drawHeading("Edge");
    Set<String> colors =
        layout.union().edges().stream().map(Palette::ofEdge).collect(Collectors.toSet());
    Set<EdgeStyle.Pattern> patterns =
        styles.stream().map(EdgeStyle::pattern).collect(Collectors.toSet());
    if (colors.contains(Palette.POSITIVE)) {
      drawStroke("positive", Palette.POSITIVE, 2.5).close();
    }
    if (colors.contains(Palette.NEGATIVE)) {
      boolean isDashed = patterns.contains(EdgeStyle.Pattern.DASHED);
      drawStroke("negative", Palette.NEGATIVE, 2.5)
          .pattern(isDashed ? EdgeStyle.Pattern.DASHED : EdgeStyle.Pattern.SOLID, 1.5)
          .close();
    }
    if (colors.contains(Palette.UNSIGNED)) {
      drawStroke("no sign", Palette.UNSIGNED, 2.5).close();
    }
    if (patterns.contains(EdgeStyle.Pattern.DOTTED)) {
      drawStroke("not tested", Svg.FOREGROUND, 2).pattern(EdgeStyle.Pattern.DOTTED, 2).close();
    }
    if (styles.stream().anyMatch(style -> style.note().equals(EdgeStyle.CURVE_NOTE))) {
      svg.text(EdgeStyle.CURVE_NOTE, addEntry("not linear", 10), y, 16, "start");
    }
    if (styles.stream().anyMatch(style -> style.note().endsWith("%"))) {
      svg.text("%", addEntry("transient, in this fraction of rows", 10), y, FONT_SIZE, "start");
    }
    if (layout.union().hasDirectedEdges()) {
      double markX = addEntry("directed", STROKE_LENGTH);
      svg.line(markX, y, markX + STROKE_LENGTH - 7, y).with("stroke", Svg.FOREGROUND).close();
      svg.arrowhead(markX + STROKE_LENGTH, y, 1, 0, 8).close();
    }
  }

  private void drawStrengths(MarkSizes scale) {
    drawHeading("Strength");
    for (double fraction : new double[] {0.2, 0.5, 1}) {
      BigDecimal rounded = new BigDecimal(fraction * scale.maxStrength(), new MathContext(2));
      double strength = rounded.doubleValue();
      drawStroke(
          rounded.stripTrailingZeros().toPlainString(), Svg.FOREGROUND, scale.width(strength));
      svg.with("stroke-opacity", scale.opacity(strength)).close();
    }
  }

  private void drawNodeMarks(boolean rings, int labeledCount) {
    int nodeCount = layout.union().size();
    if (rings || labeledCount < nodeCount) {
      drawHeading("Node");
    }
    if (rings) {
      svg.ring(addEntry("predictability (full ring = 1)", 13) + 6.5, y, 6.5, 0.35);
    }
    if (labeledCount < nodeCount) {
      String text = "labeled: " + labeledCount + " of " + nodeCount + ", chosen by strength";
      svg.circle(addEntry(text, 9) + 4.5, y, 4.5)
          .with("fill", "none")
          .with("stroke", Svg.FOREGROUND);
      svg.with("stroke-width", 0.6).close();
    }
  }

  private Svg drawStroke(String text, String color, double thickness) {
    double markX = addEntry(text, STROKE_LENGTH);
    return svg.line(markX, y, markX + STROKE_LENGTH, y)
        .with("stroke", color)
        .with("stroke-width", thickness);
  }

  private void drawHeading(String text) {
    y += ROW_HEIGHT;
    x = INDENT;
    svg.heading(text, MARGIN, y, FONT_SIZE, "start");
  }

  /** Writes an entry's text, and returns where its mark starts. */
  private double addEntry(String text, double markWidth) {
    double needed = markWidth + 5 + TextMetrics.estimateWidth(text, FONT_SIZE);
    if (x > INDENT && x + needed > width - MARGIN) {
      x = INDENT;
      y += ROW_HEIGHT;
    }
    double start = x;
    svg.text(text, x + markWidth + 5, y, FONT_SIZE, "start");
    x += needed + 14;
    return start;
  }
}
