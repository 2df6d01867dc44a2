package org.bdmrf.io.layout;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bdmrf.inference.network.AdjacencyList;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;

/**
 * Coordinates and sizes for the nodes of one or more networks, in units of a quarter millimeter at
 * print size. Networks drawn on one layout can be compared by eye. The same networks always give
 * the same layout.
 *
 * @param union every node and edge of the networks; its order indexes the coordinates
 * @param regions those of blocks, each before those of the communities inside it
 */
public record Layout(
    Network union,
    double[] x,
    double[] y,
    double width,
    double height,
    MarkSizes scale,
    List<Region> regions) {
  /** 180 mm: two columns of a journal. */
  public static final double WIDTH = 720;

  /** Up to this many nodes single edges can be followed. Beyond, each community gets a region. */
  public static final int MAX_SMALL_NODE_COUNT = 100;

  /** Several networks of up to this many nodes stand two in a row. */
  private static final int MAX_HALF_WIDTH_NODE_COUNT = 12;

  public Layout {
    regions = List.copyOf(regions);
  }

  public static Layout of(Network network) {
    return of(List.of(network));
  }

  /** One layout and one scale for networks whose nodes match by name. */
  public static Layout of(List<Network> networks) {
    Network union = merge(networks);
    return create(networks, union, Grouping.groups(union, Map.of()), Grouping.communities(union));
  }

  /** The same, with the views' blocks in their order and their own communities together. */
  public static Layout ofViews(List<NetworkView> views) {
    List<Network> networks = views.stream().map(NetworkView::network).toList();
    Network union = merge(networks);
    // A grouping that some view lacks would leave its nodes outside every region.
    Function<String, Optional<Grouping>> findShared =
        kind ->
            views.stream().allMatch(view -> view.findGrouping(kind).isPresent())
                ? Optional.of(mergeGroupings(union, views, kind))
                : Optional.empty();
    return create(
        networks,
        union,
        findShared.apply("block").orElseGet(() -> Grouping.groups(union, Map.of())),
        findShared.apply("community").orElseGet(() -> Grouping.communities(union)));
  }

  /**
   * These coordinates for other networks, whose strongest edge is drawn at the widest.
   *
   * @throws org.bdmrf.data.InputException if this layout lacks one of their nodes
   */
  public Layout transferTo(List<Network> networks) {
    Network other = merge(networks);
    int[] indexes = findIndexes(other);
    return new Layout(
        other,
        Arrays.stream(indexes).mapToDouble(index -> x[index]).toArray(),
        Arrays.stream(indexes).mapToDouble(index -> y[index]).toArray(),
        width,
        height,
        scale.withMaxStrength(findMaxStrength(other)),
        regions);
  }

  /** For each node of one of the networks, its index in this layout. */
  public int[] findIndexes(Network network) {
    return network.names().stream().mapToInt(union::indexOf).toArray();
  }

  /** The labels that fit without colliding, strongest node first. */
  public List<Label> placeLabels(NodeLabels labels) {
    return new LabelPlacer(this, union.names().stream().map(labels::formatShort).toList()).place();
  }

  /** For each node, the index of the innermost region around it, or -1. */
  public int[] findRegionIndexes() {
    int[] indexes = new int[x.length];
    for (int node = 0; node < x.length; node++) {
      indexes[node] = regions.size() - 1;
      while (indexes[node] >= 0 && !regions.get(indexes[node]).contains(x[node], y[node])) {
        indexes[node]--;
      }
    }
    return indexes;
  }

  private static Layout create(
      List<Network> networks, Network union, Grouping blocks, Grouping communities) {
    double width =
        networks.size() > 1 && union.size() <= MAX_HALF_WIDTH_NODE_COUNT ? WIDTH / 2 : WIDTH;
    MarkSizes scale =
        MarkSizes.of(
            union.size() * (WIDTH / width) * (WIDTH / width),
            networks.stream().mapToInt(network -> network.edges().size()).max().orElse(0),
            findMaxStrength(union));
    return union.size() <= MAX_SMALL_NODE_COUNT
        ? BandLayout.create(union, blocks, communities, scale, width)
        : new TreemapLayout(union, blocks, communities, scale).create();
  }

  /** The links of a network, with those between communities weakened by a factor. */
  static AdjacencyList weightByCommunity(Network network, Grouping communities, double factor) {
    AdjacencyList adjacency = network.links();
    int[] community = communities.parts();
    for (int node = 0; node < adjacency.nodeCount(); node++) {
      for (int arc = adjacency.start()[node]; arc < adjacency.start()[node + 1]; arc++) {
        adjacency.weight()[arc] *=
            community[adjacency.target()[arc]] == community[node] ? 1 : factor;
      }
    }
    return adjacency;
  }

  /** Every node and edge of the networks. */
  public static Network merge(List<Network> networks) {
    return new Network(
        networks.stream().flatMap(network -> network.names().stream()).distinct().toList(),
        networks.stream().flatMap(network -> network.edges().stream()).toList());
  }

  private static Grouping mergeGroupings(Network union, List<NetworkView> views, String kind) {
    Map<String, String> labelByName = new HashMap<>();
    for (NetworkView view : views) {
      Grouping grouping = view.findGrouping(kind).orElseThrow();
      for (int node = 0; node < view.network().size(); node++) {
        labelByName.putIfAbsent(view.network().names().get(node), grouping.labelOf(node));
      }
    }
    return Grouping.groups(union, labelByName);
  }

  private static double findMaxStrength(Network network) {
    return network.edges().stream().mapToDouble(edge -> Math.abs(edge.strength())).max().orElse(0);
  }
}
