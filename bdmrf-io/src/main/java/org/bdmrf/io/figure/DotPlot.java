package org.bdmrf.io.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.TextMetrics;

/** Cleveland's dot plot: a labeled row for each item, and a panel for each quantity. */
public final class DotPlot<T> {
  /** More rows would not fit a page. */
  public static final int MAX_ROW_COUNT = 60;

  private static final double FONT_SIZE = 9.5;
  private static final int MAX_LINE_LENGTH = 56;
  private static final double PANEL_GAP = 16;

  /** An estimate, with an interval unless the limits are NaN. One without a sign is gray. */
  public record Dot(double estimate, double lower, double upper, boolean signed) {
    public static Dot of(double estimate) {
      return new Dot(estimate, Double.NaN, Double.NaN, true);
    }
  }

  /** Each row's dots, one for each series. */
  private record Quantity(String title, boolean isRatio, List<List<Dot>> rows) {}

  private final List<T> items;
  private final List<List<String>> labels;
  private final List<Quantity> quantities = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private List<String> seriesNames = List.of();
  private String remarkTitle = "";
  private List<String> remarks = List.of();

  /**
   * A plot of the first {@link #MAX_ROW_COUNT} items.
   *
   * @param selection what those items are if there are more, such as "strongest edges"
   */
  public DotPlot(List<T> items, Function<T, String> label, String selection) {
    this.items = items.stream().limit(MAX_ROW_COUNT).toList();
    labels =
        this.items.stream()
            .map(item -> TextMetrics.wrapLines(label.apply(item), MAX_LINE_LENGTH))
            .toList();
    if (items.size() > MAX_ROW_COUNT) {
      notes.add(
          String.format(Locale.ROOT, "The %d %s, of %,d.", MAX_ROW_COUNT, selection, items.size()));
    }
  }

  /** Adds a panel whose reference is 0. */
  public DotPlot<T> addPanel(String title, Function<T, Dot> dot) {
    return add(title, false, dot.andThen(List::of));
  }

  /** Adds a logarithmic panel whose reference is 1. */
  public DotPlot<T> addRatioPanel(String title, Function<T, Dot> dot) {
    return add(title, true, dot.andThen(List::of));
  }

  /** Adds a panel with a value for each of several series, such as groups. */
  public DotPlot<T> addSeriesPanel(String title, List<String> names, Function<T, double[]> values) {
    seriesNames = List.copyOf(names);
    return add(title, false, item -> Arrays.stream(values.apply(item)).mapToObj(Dot::of).toList());
  }

  /** Sets a column of text on the right. */
  public DotPlot<T> setRemarks(String title, Function<T, String> remark) {
    remarkTitle = title;
    remarks = items.stream().map(remark).toList();
    return this;
  }

  public Figure draw(String description) {
    double left = 16 + computeWidth(labels.stream().flatMap(List::stream));
    double remarkWidth =
        remarks.isEmpty()
            ? 0
            : 8 + computeWidth(Stream.concat(Stream.of(remarkTitle), remarks.stream()));
    double panelWidth =
        Math.clamp((Layout.WIDTH - left - remarkWidth) / quantities.size(), 90, 340);
    double width = left + quantities.size() * panelWidth + remarkWidth;
    double rowHeight =
        (items.size() > 30 ? 2.5 : 6) + 11 * labels.stream().mapToInt(List::size).max().orElse(1);
    double top = 32;
    double bottom = top + rowHeight * items.size();
    Svg svg = new Svg();
    for (int row = 0; row < items.size(); row++) {
      double y = top + (row + 0.5) * rowHeight;
      if (row % 2 == 0) {
        svg.rectangle(4, y - rowHeight / 2, width - 8, rowHeight).with("fill", "#F5F5F5").close();
      }
      svg.lines(labels.get(row), left - 8, y, FONT_SIZE, "end");
      if (!remarks.isEmpty()) {
        svg.text(remarks.get(row), width - 8, y, FONT_SIZE, "end");
      }
    }
    if (!remarks.isEmpty()) {
      svg.heading(remarkTitle, width - 8, top - 14, FONT_SIZE, "end");
    }
    for (int index = 0; index < quantities.size(); index++) {
      double start = left + index * panelWidth;
      drawPanel(svg, quantities.get(index), start, start + panelWidth - PANEL_GAP, top, rowHeight);
    }
    double y = bottom + 16;
    for (int series = 0; series < seriesNames.size(); series++) {
      y += 14;
      svg.shape(series, left + 4, y, 3.8).with("fill", Palette.ofSeries(series)).close();
      svg.text(seriesNames.get(series), left + 13, y, FONT_SIZE, "start");
    }
    for (String note : notes) {
      y += 14;
      svg.text(note, left, y, FONT_SIZE, "start");
    }
    return new Figure(description, width, y + 10, svg.toString());
  }

  private DotPlot<T> add(String title, boolean isRatio, Function<T, List<Dot>> dots) {
    quantities.add(new Quantity(title, isRatio, items.stream().map(dots).toList()));
    return this;
  }

  private static double computeWidth(Stream<String> texts) {
    return texts.mapToDouble(text -> TextMetrics.estimateWidth(text, FONT_SIZE)).max().orElse(0);
  }

  private static void drawPanel(
      Svg svg, Quantity quantity, double left, double right, double top, double rowHeight) {
    double reference = quantity.isRatio ? 1 : 0;
    DoubleStream values =
        quantity.rows.stream()
            .flatMap(List::stream)
            .flatMapToDouble(dot -> DoubleStream.of(dot.estimate, dot.lower, dot.upper, reference));
    Axis axis = Axis.covering(values, quantity.isRatio, left, right);
    double bottom = top + rowHeight * quantity.rows.size();
    double origin = axis.locate(reference);
    svg.raw("<g font-weight=\"bold\">");
    svg.lines(
        TextMetrics.wrapLines(quantity.title, (int) ((right - left) / 5.5)),
        (left + right) / 2,
        top - 14,
        FONT_SIZE,
        "middle");
    svg.closeGroup();
    axis.drawBelow(svg, top, bottom);
    svg.line(origin, top, origin, bottom).stroke(Svg.FOREGROUND, 0.6).close();
    for (int row = 0; row < quantity.rows.size(); row++) {
      List<Dot> dots = quantity.rows.get(row);
      double y = top + (row + 0.5) * rowHeight;
      if (dots.size() > 1) {
        drawSeries(svg, dots.stream().mapToDouble(dot -> axis.locate(dot.estimate)).toArray(), y);
      } else if (Double.isFinite(axis.locate(dots.getFirst().estimate))) {
        drawDot(svg, dots.getFirst(), axis, reference, y);
      }
    }
  }

  /** A dot on its interval, or else on a stem from the reference. */
  private static void drawDot(Svg svg, Dot dot, Axis axis, double reference, double y) {
    String color = Palette.ofSign(dot.signed, dot.estimate - reference);
    double x = axis.locate(dot.estimate);
    if (Double.isFinite(axis.locate(dot.lower) + axis.locate(dot.upper))) {
      svg.line(axis.locate(dot.lower), y, axis.locate(dot.upper), y).stroke(color, 1.6).close();
    } else {
      svg.line(axis.locate(reference), y, x, y).stroke(color, 0.6).close();
    }
    svg.circle(x, y, 2.9).with("fill", color).close();
  }

  private static void drawSeries(Svg svg, double[] xs, double y) {
    DoubleSummaryStatistics range = Arrays.stream(xs).summaryStatistics();
    svg.line(range.getMin(), y, range.getMax(), y).stroke(Palette.UNSIGNED, 0.8).close();
    for (int series = 0; series < xs.length; series++) {
      svg.shape(series, xs[series], y, 3.8)
          .with("fill", Palette.ofSeries(series))
          .with("fill-opacity", 0.85)
          .close();
    }
  }
}
