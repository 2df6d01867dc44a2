package org.bdmrf.io.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;

/** Lays out a small network by forces, with each block in a band below that of the one before. */
final class BandLayout {
  /** Weakening the edges between communities this much keeps each community together. */
  private static final double BETWEEN_COMMUNITY_WEIGHT = 0.3;

  /** What the nodes' centers may span vertically, so that a figure and its legend fit a page. */
  private static final double MAX_CONTENT_HEIGHT = 600;

  private static final double BAND_GAP = 6;

  private BandLayout() {}

  static Layout create(
      Network network, Grouping blocks, Grouping communities, MarkSizes scale, double width) {
    boolean hasBands = blocks.labels().size() > 1;
    Points points =
        ForceDirectedLayout.arrange(
            Layout.weightByCommunity(network, communities, BETWEEN_COMMUNITY_WEIGHT));
    points.equalizeRadii(true);
    if (hasBands) {
      points.rotateToRanks(blocks.parts());
    } else {
      points.rotateToPrincipalAxis();
    }
    double marginX = scale.radius() + 4 * scale.fontSize();
    double marginY = scale.radius() + (hasBands ? 1.6 : 2.8) * scale.fontSize();
    int[] sizes = blocks.sizes();
    // One or two nodes stand in a row.
    double[] spans =
        Arrays.stream(sizes)
            .mapToDouble(size -> size <= 2 ? 0 : 40 + 75 * Math.sqrt(size))
            .toArray();
    double shrinkage =
        Math.min(Math.sqrt(width / Layout.WIDTH), MAX_CONTENT_HEIGHT / Arrays.stream(spans).sum());
    List<Region> bands = new ArrayList<>();
    List<LayoutFitter.Cell> cells = new ArrayList<>();
    double top = 0;
    for (int index = 0; index < sizes.length; index++) {
      int block = index;
      String caption = hasBands ? TextMetrics.truncate(blocks.labels().get(block), 48) : "";
      double height =
          shrinkage * spans[block] + 2 * marginY + (hasBands ? Region.CAPTION_HEIGHT : 0);
      Region band = new Region(caption, BAND_GAP, top + BAND_GAP, width - 2 * BAND_GAP, height);
      double spanX = sizes[block] <= 2 ? 240 : 1.8 * spans[block];
      int[] nodes =
          IntStream.range(0, network.size())
              .filter(node -> blocks.parts()[node] == block)
              .toArray();
      bands.add(band);
      cells.add(
          new LayoutFitter.Cell(
              nodes, band.inset(Math.max(marginX, (band.width() - spanX) / 2), marginY)));
      top += BAND_GAP + height;
    }
    new LayoutFitter(points, network.links(), scale, Math.max(width, top)).fit(cells);
    return new Layout(
        network,
        points.x(),
        points.y(),
        width,
        top + BAND_GAP,
        scale,
        hasBands ? bands : List.of());
  }
}
