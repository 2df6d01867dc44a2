package org.bdmrf.inference.network;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The trees that hang from the rest of a graph, found by removing leaves until none is left. Only
 * one path joins two nodes of a tree, so searches are needed between the roots alone.
 *
 * @param nodes the removed nodes, each after its parent
 * @param parents by node, its last neighbor; -1 for a root, which is any node that remains
 * @param downLengths by node, of the arc from its parent; infinite if there is none
 * @param upLengths the same of the arc to its parent
 * @param core the arcs between roots
 */
record PendantTrees(
    int[] nodes, int[] parents, double[] downLengths, double[] upLengths, AdjacencyList core)
    implements Serializable {
  static PendantTrees of(AdjacencyList graph) {
    int nodeCount = graph.nodeCount();
    AdjacencyList links = symmetrize(graph);
    int[] degrees = new int[nodeCount];
    Arrays.setAll(degrees, node -> links.start()[node + 1] - links.start()[node]);
    int[] parentOf = new int[nodeCount];
    Arrays.fill(parentOf, -1);
    int[] removed = new int[nodeCount];
    int first = nodeCount;
    for (int start = 0; start < nodeCount; start++) {
      for (int leaf = start; degrees[leaf] == 1; leaf = parentOf[leaf]) {
        int arc = links.start()[leaf];
        while (degrees[links.target()[arc]] == 0) {
          arc++;
        }
        parentOf[leaf] = links.target()[arc];
        degrees[leaf] = 0;
        degrees[parentOf[leaf]]--;
        removed[--first] = leaf;
      }
    }
    double[] downLengths = new double[nodeCount];
    Arrays.fill(downLengths, Double.POSITIVE_INFINITY);
    double[] upLengths = downLengths.clone();
    AdjacencyList.Builder core = new AdjacencyList.Builder(nodeCount, graph.target().length);
    for (int node = 0; node < nodeCount; node++) {
      for (int arc = graph.start()[node]; arc < graph.start()[node + 1]; arc++) {
        int target = graph.target()[arc];
        if (parentOf[target] == node) {
          downLengths[target] = 1 / graph.weight()[arc];
        } else if (parentOf[node] == target) {
          upLengths[node] = 1 / graph.weight()[arc];
        } else {
          core.add(node, target, graph.weight()[arc]);
        }
      }
    }
    return new PendantTrees(
        Arrays.copyOfRange(removed, first, nodeCount),
        parentOf,
        downLengths,
        upLengths,
        core.build());
  }

  /** By node, the root of its tree. */
  int[] findRoots() {
    int[] roots = IntStream.range(0, parents.length).toArray();
    for (int node : nodes) {
      roots[node] = roots[parents[node]];
    }
    return roots;
  }

  private static AdjacencyList symmetrize(AdjacencyList graph) {
    AdjacencyList.Builder links =
        new AdjacencyList.Builder(graph.nodeCount(), 2 * graph.target().length);
    for (int node = 0; node < graph.nodeCount(); node++) {
      for (int arc = graph.start()[node]; arc < graph.start()[node + 1]; arc++) {
        links.add(node, graph.target()[arc], 1);
        links.add(graph.target()[arc], node, 1);
      }
    }
    return links.build();
  }
}
