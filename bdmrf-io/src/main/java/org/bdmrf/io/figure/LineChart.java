package org.bdmrf.io.figure;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.TextMetrics;
import org.bdmrf.selection.SelectionCurve;

/**
 * Lines on shared axes.
 *
 * @param marker where on the x axis to draw a rule, or NaN
 */
public record LineChart(
    String xTitle, String yTitle, boolean logX, List<Line> lines, double marker) {
  /** Points with a coordinate that is not finite are left out. */
  public record Line(String name, double[] x, double[] y) {}

  private static final int GRID_COLUMN_COUNT = 3;
  private static final double FONT_SIZE = 10;
  private static final double CELL_WIDTH = Layout.WIDTH / GRID_COLUMN_COUNT;
  private static final double SINGLE_WIDTH = 460;
  private static final double HEIGHT = 260;
  private static final List<String> DASHES = List.of("none", "7 3", "2 2", "8 2 2 2");

  /** A panel marks the points of a line that has at most this many. */
  private static final int MAX_MARKED_POINT_COUNT = 10;

  public static LineChart of(SelectionCurve curve) {
    List<Line> lines = List.of(new Line(curve.criterion(), curve.values(), curve.scores()));
    return new LineChart(curve.tuning(), curve.criterion(), true, lines, curve.chosen());
  }

  /** Several charts, drawn small and side by side. */
  public static Figure drawGrid(String description, List<LineChart> charts) {
    Svg svg = new Svg();
    double height =
        drawCells(
            svg, charts.size(), 200, index -> charts.get(index).drawPlot(svg, CELL_WIDTH, 200, 0));
    return new Figure(
        description,
        CELL_WIDTH * Math.min(GRID_COLUMN_COUNT, charts.size()),
        height,
        svg.toString());
  }

  /**
   * Charts of fractions by title, side by side above the legend of the first. Their axes include
   * the origin and the fraction 1.
   *
   * @param colorCount how many lines are solid; later ones repeat their colors, with dashes
   */
  public static Figure drawPanels(
      String description, List<Map.Entry<String, LineChart>> panels, int colorCount) {
    Svg svg = new Svg();
    double cellWidth = panels.size() == 1 ? SINGLE_WIDTH : CELL_WIDTH;
    double height =
        drawCells(
            svg,
            panels.size(),
            HEIGHT,
            index -> {
              svg.heading(panels.get(index).getKey(), cellWidth / 2 + 22, 10, FONT_SIZE, "middle");
              panels.get(index).getValue().drawPlot(svg, cellWidth, HEIGHT, colorCount);
            });
    double width = cellWidth * Math.min(GRID_COLUMN_COUNT, panels.size());
    return panels.getFirst().getValue().addLegend(svg, description, width, height, colorCount);
  }

  /** The chart, above a legend if it has several lines. */
  public Figure draw() {
    Svg svg = new Svg();
    drawPlot(svg, SINGLE_WIDTH, HEIGHT, 0);
    return addLegend(svg, yTitle + " against " + xTitle, SINGLE_WIDTH, HEIGHT, 0);
  }

  /** Returns the height of the grid. */
  private static double drawCells(Svg svg, int count, double height, IntConsumer drawCell) {
    for (int index = 0; index < count; index++) {
      svg.openGroup(
          index % GRID_COLUMN_COUNT * CELL_WIDTH, Math.floorDiv(index, GRID_COLUMN_COUNT) * height);
      drawCell.accept(index);
      svg.closeGroup();
    }
    return height * Math.ceilDiv(count, GRID_COLUMN_COUNT);
  }

  private Figure addLegend(
      Svg svg, String description, double width, double height, int colorCount) {
    for (int index = 0; lines.size() > 1 && index < lines.size(); index++) {
      applyStroke(svg.line(60, height + 6, 86, height + 6), index, colorCount);
      svg.text(lines.get(index).name(), 92, height + 6, FONT_SIZE, "start");
      width = Math.max(width, 100 + TextMetrics.estimateWidth(lines.get(index).name(), FONT_SIZE));
      height += 15;
    }
    return new Figure(description, width, height + 4, svg.toString());
  }

  /** The {@code colorCount} is that of {@link #drawPanels}, and 0 outside a panel. */
  private void drawPlot(Svg svg, double width, double height, int colorCount) {
    boolean isPanel = colorCount > 0;
    double left = 60;
    double right = width - 16;
    double top = 20;
    double bottom = height - 44;
    Axis xAxis =
        Axis.covering(concatenate(Line::x, marker, isPanel ? 0 : marker), logX, left, right);
    Axis yAxis =
        Axis.covering(
            isPanel ? concatenate(Line::y, 0, 1) : concatenate(Line::y), false, bottom, top);
    yAxis.drawLeft(svg, left, right);
    xAxis.drawBelow(svg, top, bottom);
    svg.lines(
        TextMetrics.wrapLines(xTitle, (int) (width / 6.5)),
        (left + right) / 2,
        bottom + 28,
        FONT_SIZE,
        "middle");
    svg.point("<g transform=\"translate(", 15, (top + bottom) / 2).raw(") rotate(-90)\">\n");
    svg.lines(TextMetrics.wrapLines(yTitle, (int) (height / 6.5)), 0, 0, FONT_SIZE, "middle");
    svg.closeGroup();
    for (int index = 0; index < lines.size(); index++) {
      Line line = lines.get(index);
      svg.raw("<polyline fill=\"none\" points=\"");
      for (int point = 0; point < line.x.length; point++) {
        if (Double.isFinite(xAxis.locate(line.x[point]) + line.y[point])) {
          svg.point(" ", xAxis.locate(line.x[point]), yAxis.locate(line.y[point]));
        }
      }
      applyStroke(svg.raw("\""), index, colorCount);
      int markedCount = isPanel && line.x.length <= MAX_MARKED_POINT_COUNT ? line.x.length : 0;
      for (int point = 0; point < markedCount; point++) {
        svg.circle(xAxis.locate(line.x[point]), yAxis.locate(line.y[point]), 2.2);
        svg.with("fill", Palette.ofSeries(index % colorCount)).close();
      }
    }
    double markerX = xAxis.locate(marker);
    if (Double.isFinite(markerX)) {
      svg.line(markerX, top, markerX, bottom)
          .stroke(Svg.FOREGROUND, 0.8)
          .with("stroke-dasharray", "4 3")
          .close();
      String text =
          "chosen: "
              + new BigDecimal(marker, new MathContext(3)).stripTrailingZeros().toPlainString();
      svg.text(text, Math.min(markerX, width - 44), top - 8, FONT_SIZE, "middle");
    }
  }

  /** All lines' coordinates on one axis, and the given values. */
  private DoubleStream concatenate(Function<Line, double[]> coordinates, double... values) {
    return DoubleStream.concat(
        lines.stream().map(coordinates).flatMapToDouble(Arrays::stream), Arrays.stream(values));
  }

  /** Outside a panel all lines differ in their dashes too, so that they survive grayscale. */
  private static void applyStroke(Svg line, int index, int colorCount) {
    int color = colorCount > 0 ? index % colorCount : index;
    int dash = colorCount > 0 ? index / colorCount : index;
    line.stroke(Palette.ofSeries(color), 1.8)
        .with("stroke-dasharray", DASHES.get(dash % DASHES.size()))
        .close();
  }
}
