package org.bdmrf.mixedmarkov.examples;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.model.Interaction;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A chain of parts with Gaussian displacements, to be found in an image of four gray levels. Each
 * part is a pointer to a pixel, and makes that pixel likelier to be bright.
 */
public record FlexibleTemplate(int width, int height, List<Point> shape) {
  /** The probability of each gray level in the background. */
  public static final List<Double> BACKGROUND = List.of(0.45, 0.3, 0.19, 0.06);

  /** The probability of each gray level under a part. */
  public static final List<Double> PART = List.of(0.01, 0.02, 0.07, 0.9);

  /** The standard deviation, in pixels, of a part's displacement along each axis. */
  private static final double DISPLACEMENT_STANDARD_DEVIATION = 0.6;

  /** A position in pixels, from the top left. */
  public record Point(int x, int y) {}

  /** The model, given each pixel's gray level, row by row. Its pointers are part0, part1, ... */
  public Posterior in(int[] image) {
    List<String> pixels =
        IntStream.range(0, width * height).mapToObj(i -> i % width + "," + i / width).toList();
    MixedMarkovModelBuilder model = MixedMarkovModel.builder().regular(pixels, "0", "1", "2", "3");
    pixels.forEach(pixel -> model.clique(pixel).interaction(levels -> BACKGROUND.get(levels[0])));
    for (int part = 0; part < shape.size(); part++) {
      String name = "part" + part;
      model.address(name, pixels);
      model
          .clique("*" + name)
          .interaction(levels -> PART.get(levels[0]) / BACKGROUND.get(levels[0]));
      if (part > 0) {
        model
            .clique("part" + (part - 1), name)
            .interaction(createDisplacementPrior(shape.get(part - 1), shape.get(part), width));
      }
    }
    int[] observed =
        IntStream.range(0, image.length + shape.size())
            .map(i -> i < image.length ? image[i] : Posterior.FREE)
            .toArray();
    return new Posterior(model.build(), observed);
  }

  private static Interaction createDisplacementPrior(Point from, Point to, int width) {
    int expectedX = to.x - from.x;
    int expectedY = to.y - from.y;
    return positions -> {
      int errorX = positions[1] % width - positions[0] % width - expectedX;
      int errorY = positions[1] / width - positions[0] / width - expectedY;
      return Math.exp(
          -(errorX * errorX + errorY * errorY)
              / (2 * DISPLACEMENT_STANDARD_DEVIATION * DISPLACEMENT_STANDARD_DEVIATION));
    };
  }
}
