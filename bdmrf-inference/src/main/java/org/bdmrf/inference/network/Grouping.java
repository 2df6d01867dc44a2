package org.bdmrf.inference.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.bdmrf.model.BlockGraph;

/**
 * A partition of a network's nodes.
 *
 * @param kind what the parts are: "group", "block" or "community"
 * @param parts for each node, the index of its label
 */
public record Grouping(String kind, List<String> labels, int[] parts) implements Serializable {
  private static final String UNGROUPED = "(no group)";

  public Grouping {
    labels = List.copyOf(labels);
  }

  /** The user's groups, by variable name. Nodes that have none form one more group. */
  public static Grouping groups(Network network, Map<String, String> groups) {
    return byLabel("group", network, name -> groups.getOrDefault(name, UNGROUPED));
  }

  public static Grouping blocks(Network network, BlockGraph graph) {
    return byLabel(
        "block", network, name -> graph.blocks().get(graph.blockOf(graph.indexOf(name))).name());
  }

  /**
   * Louvain communities on the sizes of the strengths, numbered from 1 by decreasing size. The same
   * network always gives the same communities.
   */
  public static Grouping communities(Network network) {
    int[] found = Louvain.findCommunities(network.links());
    int[] sizes = new int[network.size()];
    List<Integer> order = new ArrayList<>();
    for (int community : found) {
      if (sizes[community]++ == 0) {
        order.add(community);
      }
    }
    order.sort((a, b) -> sizes[b] - sizes[a]);
    int[] rank = new int[network.size()];
    List<String> labels = new ArrayList<>();
    for (int community : order) {
      rank[community] = labels.size();
      labels.add(Integer.toString(labels.size() + 1));
    }
    for (int node = 0; node < found.length; node++) {
      found[node] = rank[found[node]];
    }
    return new Grouping("community", labels, found);
  }

  /** The partition that bridges cross: the user's groups, else the blocks, else communities. */
  public static Grouping preferred(Network network, BlockGraph graph, Map<String, String> groups) {
    Grouping given = groups(network, groups);
    if (given.labels.size() > 1) {
      return given;
    }
    Grouping blocks = blocks(network, graph);
    return blocks.labels.size() > 1 ? blocks : communities(network);
  }

  public String labelOf(int node) {
    return labels.get(parts[node]);
  }

  /** The number of nodes in each part. */
  public int[] sizes() {
    int[] sizes = new int[labels.size()];
    for (int part : parts) {
      sizes[part]++;
    }
    return sizes;
  }

  private static Grouping byLabel(String kind, Network network, UnaryOperator<String> labelOf) {
    Map<String, Integer> indexes = new LinkedHashMap<>();
    int[] parts = new int[network.size()];
    for (int node = 0; node < parts.length; node++) {
      String label = labelOf.apply(network.names().get(node));
      Integer known = indexes.putIfAbsent(label, indexes.size());
      parts[node] = known == null ? indexes.size() - 1 : known;
    }
    return new Grouping(kind, List.copyOf(indexes.keySet()), parts);
  }
}
