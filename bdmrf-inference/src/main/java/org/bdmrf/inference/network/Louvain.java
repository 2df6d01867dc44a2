package org.bdmrf.inference.network;

/** Greedy modularity in levels (Blondel and others, 2008), visiting nodes in their own order. */
final class Louvain {
  /** A move must gain this fraction of the node's degree, so that rounding cannot cycle. */
  private static final double MIN_GAIN = 1e-10;

  private final AdjacencyList graph;
  private final int[] community;
  private final double[] degree;
  private final double[] communityDegree;
  private final double[] weightTo;
  private double total;

  private Louvain(AdjacencyList graph) {
    this.graph = graph;
    community = new int[graph.nodeCount()];
    degree = new double[graph.nodeCount()];
    weightTo = new double[graph.nodeCount()];
    for (int node = 0; node < graph.nodeCount(); node++) {
      community[node] = node;
      degree[node] = graph.degree(node);
      total += degree[node];
    }
    communityDegree = degree.clone();
  }

  /** Each node's community, numbered consecutively from 0. */
  static int[] findCommunities(AdjacencyList graph) {
    Louvain level = new Louvain(graph);
    level.optimizeLocally();
    int[] community = level.community;
    int count = renumber(community);
    if (count < graph.nodeCount()) {
      int[] coarser = findCommunities(graph.mergeClusters(community, count));
      for (int node = 0; node < community.length; node++) {
        community[node] = coarser[community[node]];
      }
    }
    return community;
  }

  private void optimizeLocally() {
    boolean moved = total > 0;
    while (moved) {
      moved = false;
      for (int node = 0; node < community.length; node++) {
        moved |= move(node);
      }
    }
  }

  private boolean move(int node) {
    int first = graph.start()[node];
    int end = graph.start()[node + 1];
    int[] target = graph.target();
    for (int arc = first; arc < end; arc++) {
      weightTo[community[target[arc]]] += target[arc] == node ? 0 : graph.weight()[arc];
    }
    int current = community[node];
    communityDegree[current] -= degree[node];
    int best = current;
    double bestGain = gain(node, current);
    for (int arc = first; arc < end; arc++) {
      double gain = gain(node, community[target[arc]]);
      if (gain > bestGain + MIN_GAIN * degree[node]) {
        best = community[target[arc]];
        bestGain = gain;
      }
    }
    for (int arc = first; arc < end; arc++) {
      weightTo[community[target[arc]]] = 0;
    }
    communityDegree[best] += degree[node];
    community[node] = best;
    return best != current;
  }

  private double gain(int node, int joined) {
    return weightTo[joined] - degree[node] * communityDegree[joined] / total;
  }

  private static int renumber(int[] community) {
    int[] number = new int[community.length];
    int count = 0;
    for (int node = 0; node < community.length; node++) {
      if (number[community[node]] == 0) {
        number[community[node]] = ++count;
      }
      community[node] = number[community[node]] - 1;
    }
    return count;
  }
}
