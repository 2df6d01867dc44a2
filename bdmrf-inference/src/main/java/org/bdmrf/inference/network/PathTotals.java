package org.bdmrf.inference.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.numerics.UnionFind;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** Sums over shortest paths, for each node. */
final class PathTotals implements Serializable {
  /** Fixed, so that sums are taken in the same order at any number of threads. */
  private static final int ROOTS_PER_TASK = 128;

  final Distances outward;
  final Distances inward;
  final Distances bridging;
  final double[] betweenness;
  final double[] bridgeBetweenness;

  PathTotals(int nodes) {
    outward = new Distances(nodes);
    inward = new Distances(nodes);
    bridging = new Distances(nodes);
    betweenness = new double[nodes];
    bridgeBetweenness = new double[nodes];
  }

  static PathTotals of(AdjacencyList adjacency, int[] groups, Engine engine) {
    PendantTrees trees = PendantTrees.of(adjacency);
    Graph graph = new Graph(trees, trees.findRoots(), renumberByComponent(adjacency, groups));
    List<BitSet> rootsByGroup = new ArrayList<>();
    for (int node = 0; node < groups.length; node++) {
      if (graph.groups[node] == rootsByGroup.size()) {
        rootsByGroup.add(new BitSet());
      }
      rootsByGroup.get(graph.groups[node]).set(graph.roots[node]);
    }
    List<Sources> tasks = new ArrayList<>();
    for (int group = 0; group < rootsByGroup.size(); group++) {
      int[] roots = rootsByGroup.get(group).stream().toArray();
      for (int first = 0; first < roots.length; first += ROOTS_PER_TASK) {
        tasks.add(
            new Sources(
                group, roots[first], roots[Math.min(roots.length, first + ROOTS_PER_TASK) - 1]));
      }
    }
    PathTotals totals = new PathTotals(groups.length);
    engine.run("Centrality", graph, tasks, totals::add);
    return totals;
  }

  /**
   * Numbers the groups of each connected component from 0, in order of first occurrence. No path
   * compares the groups of two components, and each number costs a pass over all nodes.
   */
  private static int[] renumberByComponent(AdjacencyList adjacency, int[] groups) {
    UnionFind components = new UnionFind();
    for (int node = 0; node < groups.length; node++) {
      for (int arc = adjacency.start()[node]; arc < adjacency.start()[node + 1]; arc++) {
        components.union(node, adjacency.target()[arc]);
      }
    }
    int[] numbers = new int[groups.length];
    for (List<Integer> nodes :
        components.partition(IntStream.range(0, groups.length).boxed().toList(), node -> node)) {
      Map<Integer, Integer> numberByGroup = new HashMap<>();
      nodes.forEach(node ->
          numbers[node] = numberByGroup.computeIfAbsent(groups[node], _ -> numberByGroup.size()));
    }
    return numbers;
  }

  private void add(PathTotals part) {
    outward.add(part.outward);
    inward.add(part.inward);
    bridging.add(part.bridging);
    Vectors.addScaled(part.betweenness, 1, betweenness);
    Vectors.addScaled(part.bridgeBetweenness, 1, bridgeBetweenness);
  }

  /** How many paths of one kind each node has, and their total length. */
  record Distances(double[] count, double[] length) implements Serializable {
    Distances(int nodeCount) {
      this(new double[nodeCount], new double[nodeCount]);
    }

    /**
     * Adds a multiple of another node's paths, each longer by a distance, unless that is infinite.
     */
    void addExtended(int node, Distances paths, int otherNode, double distance, int multiple) {
      if (distance < Double.POSITIVE_INFINITY) {
        count[node] += multiple * paths.count[otherNode];
        length[node] += multiple * (paths.length[otherNode] + paths.count[otherNode] * distance);
      }
    }

    void add(Distances part) {
      Vectors.addScaled(part.count, 1, count);
      Vectors.addScaled(part.length, 1, length);
    }

    /**
     * The inverse mean distance, times the fraction reached, so that small components score low.
     */
    double closeness(int node, int possible) {
      return count[node] == 0 ? 0 : count[node] / possible * count[node] / length[node];
    }
  }

  private record Graph(PendantTrees trees, int[] roots, int[] groups) implements Serializable {}

  /** The paths that start at one group's nodes in the trees of a range of roots. */
  private record Sources(int group, int firstRoot, int lastRoot)
      implements Task<Graph, PathTotals> {
    @Override
    public PathTotals run(Graph graph) {
      PathSums sources = new PathSums(graph.trees, false, node -> contains(graph, node));
      PathSums targets = new PathSums(graph.trees, true, _ -> true);
      PathSums bridged = new PathSums(graph.trees, true, node -> graph.groups[node] != group);
      PathTotals totals = new PathTotals(graph.groups.length);
      ShortestPaths paths = new ShortestPaths(graph.trees.core(), sources, targets, bridged);
      for (int root = firstRoot; root <= lastRoot; root++) {
        if (graph.roots[root] == root && sources.inner.count[root] > 0) {
          paths.addFrom(root, totals);
        }
      }
      List.of(sources, targets, bridged).forEach(PathSums::propagateOuterSums);
      targets.addTreeBetweenness(sources, totals.betweenness);
      bridged.addTreeBetweenness(sources, totals.bridgeBetweenness);
      for (int node = 0; node < graph.groups.length; node++) {
        sources.addTo(node, totals.inward);
        if (contains(graph, node)) {
          targets.addTo(node, totals.outward);
          bridged.addTo(node, totals.bridging);
        }
      }
      return totals;
    }

    private boolean contains(Graph graph, int node) {
      return graph.groups[node] == group
          && graph.roots[node] >= firstRoot
          && graph.roots[node] <= lastRoot;
    }
  }
}
