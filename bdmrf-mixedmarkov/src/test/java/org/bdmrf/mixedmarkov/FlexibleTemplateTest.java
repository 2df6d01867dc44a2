package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.examples.FlexibleTemplate;
import org.bdmrf.mixedmarkov.examples.FlexibleTemplate.Point;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

/** The last example of docs/mixed-markov-examples.md. It draws that page's picture in target/. */
class FlexibleTemplateTest {
  private static final int WIDTH = 30;
  private static final int HEIGHT = 22;
  private static final int CELL = 9;
  private static final List<Point> SHAPE =
      toPoints(9, 0, 6, 0, 3, 1, 1, 3, 2, 6, 5, 7, 8, 8, 9, 11, 7, 13, 4, 14, 1, 14);
  private static final List<Point> PLANTED =
      toPoints(21, 3, 18, 3, 15, 4, 13, 7, 14, 10, 17, 11, 19, 12, 20, 15, 18, 17, 15, 18, 12, 17);

  @Test
  void findsADeformedTemplateInNoise() throws IOException {
    int[] image = createImage(new Random(1));
    Inference inference =
        new Inference(
            new FlexibleTemplate(WIDTH, HEIGHT, SHAPE).in(image),
            Method.EXACT,
            SamplingSettings.DEFAULT,
            Engine.sequential());
    Configuration mode = inference.map();
    List<Point> found =
        IntStream.range(0, SHAPE.size())
            .map(part -> mode.state(image.length + part))
            .mapToObj(pixel -> new Point(pixel % WIDTH, pixel / WIDTH))
            .toList();
    Files.writeString(Path.of("target/flexible-template.svg"), drawFigure(image, found));

    assertThat(IntStream.range(0, SHAPE.size()).filter(i -> found.get(i).equals(PLANTED.get(i))))
        .hasSizeGreaterThanOrEqualTo(9);
  }

  private static int[] createImage(Random random) {
    int[] image = new int[WIDTH * HEIGHT];
    for (int pixel = 0; pixel < image.length; pixel++) {
      boolean covered = PLANTED.contains(new Point(pixel % WIDTH, pixel / WIDTH));
      List<Double> levels = covered ? FlexibleTemplate.PART : FlexibleTemplate.BACKGROUND;
      for (double remaining = random.nextDouble() - levels.get(0); remaining > 0; ) {
        remaining -= levels.get(++image[pixel]);
      }
    }
    return image;
  }

  private static String drawFigure(int[] image, List<Point> found) {
    StringBuilder svg =
        new StringBuilder(
            "<svg xmlns='http://www.w3.org/2000/svg' width='850' height='236' font-family='sans-serif' font-size='13'>\n<rect width='850' height='236' fill='white'/>\n");
    List<String> titles =
        List.of("The image", "Where the template was planted", "The most probable placement");
    List<List<Point>> overlays = List.of(List.of(), PLANTED, found);
    for (int panel = 0; panel < 3; panel++) {
      svg.append(
          "<g transform='translate("
              + (10 + 280 * panel)
              + " 28)'><text y='-9'>"
              + titles.get(panel)
              + "</text>\n");
      svg.append(drawPixels(image))
          .append(drawOverlay(overlays.get(panel), panel == 1 ? "#56b4e9" : "#e69f00"))
          .append("</g>\n");
    }
    return svg + "</svg>\n";
  }

  private static String drawPixels(int[] image) {
    StringBuilder svg = new StringBuilder();
    for (int level = 0; level < 4; level++) {
      svg.append(
          "<path shape-rendering='crispEdges' fill='"
              + List.of("#111", "#444", "#888", "#fff").get(level)
              + "' d='");
      for (int pixel = 0; pixel < image.length; pixel++) {
        if (image[pixel] == level) {
          svg.append("M" + pixel % WIDTH * CELL + " " + pixel / WIDTH * CELL + "h9v9h-9z");
        }
      }
      svg.append("'/>\n");
    }
    return svg.toString();
  }

  private static String drawOverlay(List<Point> parts, String color) {
    StringBuilder line = new StringBuilder();
    StringBuilder rings = new StringBuilder();
    for (Point part : parts) {
      double x = (part.x() + 0.5) * CELL;
      double y = (part.y() + 0.5) * CELL;
      line.append(x + "," + y + " ");
      rings.append("<circle cx='" + x + "' cy='" + y + "' r='7'/>");
    }
    return "<g fill='none' stroke-width='2' stroke='"
        + color
        + "'><polyline points='"
        + line
        + "'/>"
        + rings
        + "</g>\n";
  }

  private static List<Point> toPoints(int... xy) {
    return IntStream.range(0, xy.length / 2)
        .mapToObj(i -> new Point(xy[2 * i], xy[2 * i + 1]))
        .toList();
  }
}
