package org.bdmrf.io.figure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.inference.network.AdjacencyList;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.layout.Layout;

/** A large network in outline: a node for each of its largest communities. */
public final class CommunityOverview {
  private static final int NAMED_MEMBER_COUNT = 3;

  /** Nearly all communities have some edge between them, which would hide the structure. */
  private static final int MAX_LINK_COUNT = 15;

  private CommunityOverview() {}

  /** The figure, if the view is too large to read node by node and has communities to show. */
  public static Optional<Figure> draw(NetworkView view) {
    return view.findGrouping("community")
        .filter(communities ->
            view.network().size() > Layout.MAX_SMALL_NODE_COUNT
                && communities.labels().size() > 1
                && communities.sizes()[1] > 1)
        .map(communities -> draw(view.network(), communities));
  }

  private static Figure draw(Network network, Grouping communities) {
    int[] sizes = communities.sizes();
    int count =
        (int) Arrays.stream(sizes).filter(size -> size > 1).limit(Palette.GROUPS.size()).count();
    AdjacencyList links = network.links();
    List<String> names = new ArrayList<>();
    List<String> captions = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      int community = index;
      String label = communities.labels().get(community);
      names.add(
          IntStream.range(0, network.size())
              .filter(node -> communities.parts()[node] == community)
              .boxed()
              .sorted(Comparator.comparingDouble(node -> -links.degree(node)))
              .limit(NAMED_MEMBER_COUNT)
              .map(network.names()::get)
              .collect(Collectors.joining(", ", label + ": ", "")));
      captions.add(label + " (" + sizes[community] + " variables)");
    }
    AdjacencyList merged = links.mergeClusters(communities.parts(), sizes.length);
    List<Edge> edges = new ArrayList<>();
    for (int from = 0; from < count; from++) {
      for (int arc = merged.start()[from]; arc < merged.start()[from + 1]; arc++) {
        if (merged.target()[arc] < from) {
          edges.add(
              new Edge(
                  names.get(from),
                  names.get(merged.target()[arc]),
                  false,
                  Double.NaN,
                  merged.weight()[arc],
                  false,
                  Double.NaN));
        }
      }
    }
    edges.sort(Comparator.comparingDouble(edge -> -edge.strength()));
    Network outline = new Network(names, edges.stream().limit(MAX_LINK_COUNT).toList());
    NetworkView view =
        new NetworkView(
            "", outline, new Grouping("community", captions, IntStream.range(0, count).toArray()));
    String note =
        "The "
            + count
            + " largest communities, each named by its strongest members. A line sums the absolute strengths between two"
            + (edges.size() > MAX_LINK_COUNT
                ? "; the " + MAX_LINK_COUNT + " largest sums are drawn."
                : ".");
    return NetworkFigure.draw(List.of(view), Layout.of(outline), false, note);
  }
}
