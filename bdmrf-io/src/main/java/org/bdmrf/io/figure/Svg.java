package org.bdmrf.io.figure;

import java.util.List;
import org.bdmrf.io.graph.Markup;

/** SVG text, with the few marks that the figure is made of. Each is plain SVG 1.1. */
final class Svg {
  static final String FOREGROUND = "#222222";
  static final String GRID = "#DDDDDD";

  /** The corners of the shapes that tell blocks apart. No corners make a circle. */
  private static final int[] CORNERS = {0, 4, 3, 5, 6};

  static final int SHAPE_COUNT = CORNERS.length;

  private final StringBuilder text = new StringBuilder();

  Svg raw(String markup) {
    text.append(markup);
    return this;
  }

  Svg with(String attribute, String value) {
    text.append(' ').append(attribute).append("=\"").append(value).append('"');
    return this;
  }

  Svg with(String attribute, double value) {
    return raw(" ").raw(attribute).raw("=\"").number(value).raw("\"");
  }

  /** Two decimals are finer than any printer. */
  Svg number(double value) {
    long hundredths = Math.round(Math.abs(value) * 100);
    text.append(value < 0 && hundredths > 0 ? "-" : "").append(hundredths / 100);
    if (hundredths % 100 != 0) {
      text.append('.').append(hundredths / 10 % 10).append(hundredths % 10);
    }
    return this;
  }

  Svg point(String command, double x, double y) {
    return raw(command).number(x).raw(" ").number(y);
  }

  void close() {
    text.append("/>\n");
  }

  Svg stroke(String color, double width) {
    return with("stroke", color).with("stroke-width", width);
  }

  /** Adds a pattern to an open line of this width. */
  Svg pattern(EdgeStyle.Pattern pattern, double width) {
    return switch (pattern) {
      case SOLID -> this;
      case DASHED -> point(" stroke-dasharray=\"", 5 + 1.5 * width, 2 + 0.3 * width).raw("\"");
      case DOTTED ->
          point(" stroke-dasharray=\"", 0.1, 2 + 1.6 * width)
              .raw("\"")
              .with("stroke-linecap", "round");
    };
  }

  /** Starts a group whose origin is at x and y. */
  void openGroup(double x, double y) {
    point("<g transform=\"translate(", x, y).raw(")\">\n");
  }

  void closeGroup() {
    raw("</g>\n");
  }

  Svg rectangle(double left, double top, double width, double height) {
    return raw("<rect").with("x", left).with("y", top).with("width", width).with("height", height);
  }

  /** Opens a line, for the caller to style and close. */
  Svg line(double x0, double y0, double x1, double y1) {
    return point("<path d=\"M", x0, y0).point("L", x1, y1).raw("\"");
  }

  /** Opens an arrowhead whose tip is at x and y, and which points along a unit vector. */
  Svg arrowhead(double x, double y, double alongX, double alongY, double length) {
    double backX = x - length * alongX;
    double backY = y - length * alongY;
    double half = 0.42 * length;
    point("<path d=\"M", x, y).point("L", backX - half * alongY, backY + half * alongX);
    return point("L", backX + half * alongY, backY - half * alongX).raw("Z\"");
  }

  Svg circle(double x, double y, double radius) {
    return raw("<circle").with("cx", x).with("cy", y).with("r", radius);
  }

  /** Opens the shape of the given number, inside a circle. */
  Svg shape(int number, double x, double y, double radius) {
    int corners = CORNERS[number % CORNERS.length];
    if (corners == 0) {
      return circle(x, y, radius);
    }
    for (int corner = 0; corner < corners; corner++) {
      double angle = Math.PI * (2 * corner + 1) / corners;
      String command = corner == 0 ? "<path d=\"M" : "L";
      point(command, x + radius * StrictMath.sin(angle), y + radius * StrictMath.cos(angle));
    }
    return raw("Z\"");
  }

  /**
   * A pale ring inside the radius, dark for the given fraction of a turn clockwise from the top.
   */
  void ring(double x, double y, double radius, double fraction) {
    double middle = 0.87 * radius;
    double width = 0.26 * radius;
    circle(x, y, middle).with("fill", "#FFFFFF").with("stroke", "#DCDCDC");
    with("stroke-width", width).close();
    if (fraction > 0) {
      double angle = 2 * Math.PI * Math.min(fraction, 0.995);
      point("<path d=\"M", x, y - middle).point("A", middle, middle);
      String flags = angle > Math.PI ? " 0 1 1 " : " 0 0 1 ";
      point(flags, x + middle * StrictMath.sin(angle), y - middle * StrictMath.cos(angle));
      raw("\"").with("fill", "none").with("stroke", FOREGROUND).with("stroke-width", width).close();
    }
  }

  /** Text whose middle is at the height y. */
  void text(String content, double x, double y, double size, String anchor) {
    raw("<text").with("x", x).with("y", y + 0.35 * size).with("font-size", size);
    with("text-anchor", anchor).raw(">").raw(Markup.escape(content)).raw("</text>\n");
  }

  /** Lines of text whose middle is at the height y. */
  void lines(List<String> lines, double x, double y, double size, String anchor) {
    for (int line = 0; line < lines.size(); line++) {
      text(lines.get(line), x, y + 1.15 * size * (line - (lines.size() - 1) / 2.0), size, anchor);
    }
  }

  void heading(String content, double x, double y, double size, String anchor) {
    raw("<g font-weight=\"bold\">").text(content, x, y, size, anchor);
    closeGroup();
  }

  /** Draws text twice. The white copy beneath is a halo that every editor understands. */
  void withHalo(double fontSize, Runnable drawText) {
    raw(
        "<g aria-hidden=\"true\" fill=\"#FFFFFF\" stroke-opacity=\"0.9\" stroke-linejoin=\"round\"");
    stroke("#FFFFFF", fontSize / 3.5).raw(">\n");
    drawText.run();
    closeGroup();
    drawText.run();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
