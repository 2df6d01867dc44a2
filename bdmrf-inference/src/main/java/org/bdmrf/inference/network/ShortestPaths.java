package org.bdmrf.inference.network;

import java.util.Arrays;

/** Brandes' algorithm between the roots of pendant trees, each weighted by its tree's endpoints. */
final class ShortestPaths {
  /** Paths whose lengths differ by less than this fraction are equally short. */
  private static final double TIE_TOLERANCE = 1e-12;

  private final int[] start;
  private final int[] target;
  private final double[] length;
  private final PathSums sources;
  private final PathSums targets;
  private final PathSums bridged;
  private final BucketQueue queue;
  private final double[] distance;
  private final double[] pathCounts;
  private final double[] dependency;
  private final double[] bridgeDependency;
  private final int[] settled;

  // A node's predecessors form a list of the arcs that end its shortest paths.
  private final int[] lastArc;
  private final int[] earlierArc;
  private final int[] origin;

  /** The bridged targets are those outside the sources' group. */
  ShortestPaths(AdjacencyList adjacency, PathSums sources, PathSums targets, PathSums bridged) {
    this.sources = sources;
    this.targets = targets;
    this.bridged = bridged;
    start = adjacency.start();
    target = adjacency.target();
    length = new double[target.length];
    origin = new int[target.length];
    earlierArc = new int[target.length];
    int nodes = adjacency.nodeCount();
    for (int node = 0; node < nodes; node++) {
      for (int arc = start[node]; arc < start[node + 1]; arc++) {
        length[arc] = 1 / adjacency.weight()[arc];
        origin[arc] = node;
      }
    }
    queue = new BucketQueue(length);
    distance = new double[nodes];
    Arrays.fill(distance, Double.POSITIVE_INFINITY);
    pathCounts = new double[nodes];
    dependency = new double[nodes];
    bridgeDependency = new double[nodes];
    settled = new int[nodes];
    lastArc = new int[nodes];
  }

  /** Adds to the roots' outer sums, and to the betweenness of the roots that paths only cross. */
  void addFrom(int source, PathTotals totals) {
    int reached = search(source);

    for (int index = reached - 1; index > 0; index--) {
      accumulate(source, settled[index], totals);
    }
    clear(source);
  }

  private int search(int source) {
    distance[source] = 0;
    pathCounts[source] = 1;
    queue.restart(source);
    int reached = 0;
    for (int node = queue.poll(distance); node >= 0; node = queue.poll(distance)) {
      settled[reached++] = node;
      relax(node);
    }
    return reached;
  }

  private void relax(int node) {
    double nodeDistance = distance[node];
    for (int arc = start[node]; arc < start[node + 1]; arc++) {
      int next = target[arc];
      double candidateDistance = nodeDistance + length[arc];
      double known = distance[next];
      if (candidateDistance * (1 - TIE_TOLERANCE) > known) {
        continue;
      }
      if (candidateDistance * (1 + TIE_TOLERANCE) < known) {
        distance[next] = candidateDistance;
        pathCounts[next] = pathCounts[node];
        earlierArc[arc] = -1;
        lastArc[next] = arc;
        queue.add(next, candidateDistance);
      } else if (known > nodeDistance) {
        pathCounts[next] += pathCounts[node];
        earlierArc[arc] = lastArc[next];
        lastArc[next] = arc;
      }
    }
  }

  private void accumulate(int source, int node, PathTotals totals) {
    sources.outer.addExtended(node, sources.inner, source, distance[node], 1);
    targets.outer.addExtended(source, targets.inner, node, distance[node], 1);
    bridged.outer.addExtended(source, bridged.inner, node, distance[node], 1);
    double carried = targets.inner.count()[node] + dependency[node];
    double bridgeCarried = bridged.inner.count()[node] + bridgeDependency[node];
    for (int arc = lastArc[node]; arc >= 0; arc = earlierArc[arc]) {
      int before = origin[arc];
      double fraction = pathCounts[before] / pathCounts[node];
      dependency[before] += fraction * carried;
      bridgeDependency[before] += fraction * bridgeCarried;
    }
    double sourceCount = sources.inner.count()[source];
    totals.betweenness[node] += sourceCount * dependency[node];
    totals.bridgeBetweenness[node] += sourceCount * bridgeDependency[node];
    clear(node);
  }

  private void clear(int node) {
    distance[node] = Double.POSITIVE_INFINITY;
    dependency[node] = 0;
    bridgeDependency[node] = 0;
  }
}
