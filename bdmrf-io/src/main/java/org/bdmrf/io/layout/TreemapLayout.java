package org.bdmrf.io.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.AdjacencyList;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;

/**
 * Lays out a large network as groups in boxes. Each block is a band, a treemap divides the band
 * among its communities, and forces place the nodes of each box. Linked communities tend to adjoin.
 */
final class TreemapLayout {
  private static final double HEIGHT = 720;
  private static final double GAP = 2.5;

  /** Smaller communities share a box, since one of their own would not hold its caption. */
  private static final int MIN_COMMUNITY_SIZE = 5;

  private static final int MAX_BOX_COUNT = 70;

  /** The area that a box's caption and margins take, as a fraction of that of all nodes. */
  private static final double BOX_OVERHEAD = 0.012;

  private static final double BETWEEN_COMMUNITY_WEIGHT = 0.1;

  /** The nodes of one box. {@code community} is -1 for the block's small communities. */
  private record Group(int index, int block, int community, List<Integer> nodes) {}

  private final Network network;
  private final Grouping blocks;
  private final Grouping communities;
  private final MarkSizes scale;
  private final AdjacencyList adjacency;
  private final List<Group> groups = new ArrayList<>();
  private final int[] groupOfNode;
  private final Points centroids;
  private final Points points;
  private final Map<Integer, Region> boxes = new HashMap<>();
  private final List<Region> regions = new ArrayList<>();
  private final List<LayoutFitter.Cell> cells = new ArrayList<>();

  TreemapLayout(Network network, Grouping blocks, Grouping communities, MarkSizes scale) {
    this.network = network;
    this.blocks = blocks;
    this.communities = communities;
    this.scale = scale;
    adjacency = Layout.weightByCommunity(network, communities, BETWEEN_COMMUNITY_WEIGHT);
    points = new Points(network.size());
    groupOfNode = new int[network.size()];
    groupNodes();
    centroids =
        ForceDirectedLayout.arrange(
            ForceDirectedLayout.withoutLoops(adjacency.mergeClusters(groupOfNode, groups.size())));
  }

  Layout create() {
    double top = 0;
    for (int index = 0; index < blocks.labels().size(); index++) {
      int block = index;
      List<Group> members = groups.stream().filter(group -> group.block == block).toList();
      boolean hasBands = blocks.labels().size() > 1;
      String caption = hasBands ? TextMetrics.truncate(blocks.labels().get(block), 48) : "";
      double height =
          HEIGHT * computeArea(members) / computeArea(groups)
              + (hasBands ? 2 * Region.CAPTION_HEIGHT : 0);
      Region band = new Region(caption, 2 * GAP, top + 2 * GAP, Layout.WIDTH - 4 * GAP, height);
      if (hasBands) {
        regions.add(band);
      }
      if (members.size() == 1) {
        boxes.put(members.getFirst().index, band);
      } else {
        divide(band.inset(GAP, GAP), members);
      }
      top += height + 2 * GAP;
    }
    groups.forEach(this::fill);
    new LayoutFitter(points, adjacency, scale, Math.max(Layout.WIDTH, top)).fit(cells);
    return new Layout(network, points.x(), points.y(), Layout.WIDTH, top + 2 * GAP, scale, regions);
  }

  private void groupNodes() {
    IntFunction<List<Integer>> getKey =
        node -> List.of(blocks.parts()[node], communities.parts()[node]);
    Map<List<Integer>, Integer> sizes = new HashMap<>();
    IntStream.range(0, network.size())
        .forEach(node -> sizes.merge(getKey.apply(node), 1, Integer::sum));
    int minSize = Math.max(MIN_COMMUNITY_SIZE, network.size() / MAX_BOX_COUNT);
    Map<List<Integer>, Group> byKey = new LinkedHashMap<>();
    for (int node = 0; node < network.size(); node++) {
      int block = blocks.parts()[node];
      int community =
          sizes.getOrDefault(getKey.apply(node), 0) < minSize ? -1 : communities.parts()[node];
      Group group =
          byKey.computeIfAbsent(
              List.of(block, community),
              _ -> new Group(byKey.size(), block, community, new ArrayList<>()));
      group.nodes.add(node);
      groupOfNode[node] = group.index;
    }
    groups.addAll(byKey.values());
  }

  /**
   * Splits a rectangle across its longer side, between the halves of the groups along that side.
   */
  private void divide(Region area, List<Group> members) {
    if (members.size() == 1) {
      Group group = members.getFirst();
      Region bounds = area.inset(GAP, GAP);
      String caption =
          group.community < 0 ? "Others" : "Community " + communities.labels().get(group.community);
      Region box =
          new Region(caption, bounds.left(), bounds.top(), bounds.width(), bounds.height());
      regions.add(box);
      boxes.put(group.index, box);
      return;
    }
    boolean isWide = area.width() > 1.2 * area.height();
    double[] coordinates = isWide ? centroids.x() : centroids.y();
    List<Group> sorted =
        members.stream()
            .sorted(Comparator.comparingDouble(group -> coordinates[group.index]))
            .toList();
    IntToDoubleFunction getFraction =
        count -> computeArea(sorted.subList(0, count)) / computeArea(sorted);
    int split =
        IntStream.range(1, sorted.size())
            .boxed()
            .min(
                Comparator.comparingDouble(
                    count -> Math.abs(getFraction.applyAsDouble(count) - 0.5)))
            .orElseThrow();
    double fraction = getFraction.applyAsDouble(split);
    double width = isWide ? fraction * area.width() : area.width();
    double height = isWide ? area.height() : fraction * area.height();
    divide(new Region("", area.left(), area.top(), width, height), sorted.subList(0, split));
    divide(
        isWide
            ? new Region("", area.left() + width, area.top(), area.width() - width, height)
            : new Region("", area.left(), area.top() + height, width, area.height() - height),
        sorted.subList(split, sorted.size()));
  }

  private double computeArea(List<Group> members) {
    return members.stream()
        .mapToDouble(group -> group.nodes.size() + BOX_OVERHEAD * network.size())
        .sum();
  }

  private void fill(Group group) {
    int[] nodes = group.nodes.stream().mapToInt(Integer::intValue).toArray();
    AdjacencyList inner = adjacency.selectNodes(nodes);
    Region bounds = getBox(group.index).inset(scale.radius() + 5, scale.radius() + 4);
    if (inner.target().length < nodes.length) {
      fillInRows(bounds, nodes);
    } else {
      fillByForces(bounds, nodes, inner);
    }
  }

  private Region getBox(int group) {
    return Objects.requireNonNull(boxes.get(group));
  }

  /**
   * Nodes with few edges among them, such as mutations, have no shape of their own, so they stand
   * in rows. Linked ones come last, in the horizontal order of their neighbors.
   */
  private void fillInRows(Region bounds, int[] nodes) {
    int rowLength =
        (int) Math.ceil(Math.sqrt(nodes.length * (1 + bounds.width()) / (1 + bounds.height())));
    Map<Boolean, List<Integer>> byLinked =
        Arrays.stream(nodes)
            .boxed()
            .collect(Collectors.partitioningBy(node -> adjacency.degree(node) > 0));
    double y = 0;
    for (boolean isLinked : new boolean[] {false, true}) {
      List<Integer> members =
          byLinked.getOrDefault(isLinked, List.of()).stream()
              .sorted(Comparator.comparingDouble(this::computeBarycenter))
              .toList();
      int rowCount = Math.ceilDiv(members.size(), rowLength);
      for (int index = 0; index < members.size(); index++) {
        double along = (index + 0.5) / members.size();
        points.x()[members.get(index)] = along;
        // On an arc, no edge within a row runs through a third node.
        points.y()[members.get(index)] =
            y + index % rowCount + (isLinked ? 1 + 10 * along * (1 - along) : 0);
      }
      y += rowCount;
    }
    cells.add(new LayoutFitter.Cell(nodes, bounds.inset(0.04 * bounds.width(), 0)));
  }

  /** The mean horizontal position of the boxes of a node's neighbors. */
  private double computeBarycenter(int node) {
    return Arrays.stream(adjacency.target(), adjacency.start()[node], adjacency.start()[node + 1])
        .mapToObj(other -> getBox(groupOfNode[other]))
        .mapToDouble(box -> box.left() + box.width() / 2)
        .average()
        .orElse(0);
  }

  private void fillByForces(Region box, int[] nodes, AdjacencyList inner) {
    Points local = ForceDirectedLayout.arrange(inner);
    local.equalizeRadii(false);
    local.rotateToPrincipalAxis();
    boolean isWide = box.width() > box.height();
    for (int index = 0; index < nodes.length; index++) {
      points.x()[nodes[index]] = (isWide ? local.x() : local.y())[index];
      points.y()[nodes[index]] = (isWide ? local.y() : local.x())[index];
    }
    cells.add(new LayoutFitter.Cell(nodes, box));
  }
}
