package org.bdmrf.io.layout;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.network.AdjacencyList;
import org.bdmrf.task.Seeds;

/**
 * Fruchterman and Reingold's forces, on ever finer versions of the graph. Laying out merged nodes
 * first untangles large graphs in few steps. Only exactly rounded arithmetic is used, so every
 * machine gives the same coordinates.
 */
final class ForceDirectedLayout {
  private static final int COARSEST_NODE_COUNT = 4;
  private static final double GRAVITY = 0.35;
  private static final int MAX_RESTART_NODE_COUNT = 40;
  private static final int RESTART_COUNT = 5;

  private final AdjacencyList adjacency;
  private final Points points;
  private final double[] stiffness;

  private ForceDirectedLayout(AdjacencyList adjacency, Points points) {
    this.adjacency = adjacency;
    this.points = points;
    double total = 0;
    for (double weight : adjacency.weight()) {
      total += weight;
    }
    // Dense graphs get softer springs, so that all graphs spread about as far.
    stiffness = new double[adjacency.target().length];
    for (int arc = 0; arc < stiffness.length; arc++) {
      stiffness[arc] =
          2.5 * adjacency.weight()[arc] * Math.min(adjacency.nodeCount(), stiffness.length) / total;
    }
  }

  /** A small, sparse graph can often do without crossings, so it gets several restarts. */
  static Points arrange(AdjacencyList adjacency) {
    Points best = arrange(adjacency, Seeds.DEFAULT);
    if (adjacency.nodeCount() > MAX_RESTART_NODE_COUNT
        || adjacency.target().length > 3 * adjacency.nodeCount()) {
      return best;
    }
    int minCrossings = best.countCrossings(adjacency);
    for (int restart = 1; restart <= RESTART_COUNT && minCrossings > 0; restart++) {
      Points points = arrange(adjacency, Seeds.DEFAULT + restart);
      int crossings = points.countCrossings(adjacency);
      best = crossings < minCrossings ? points : best;
      minCrossings = Math.min(minCrossings, crossings);
    }
    return best;
  }

  private static Points arrange(AdjacencyList adjacency, long seed) {
    int nodeCount = adjacency.nodeCount();
    Points points = new Points(nodeCount);
    if (nodeCount > COARSEST_NODE_COUNT) {
      int[] clusterOf = new int[nodeCount];
      int clusterCount = matchNodes(adjacency, clusterOf);
      Points coarse = arrange(withoutLoops(adjacency.mergeClusters(clusterOf, clusterCount)), seed);
      double growth = Math.sqrt((double) nodeCount / clusterCount);
      for (int node = 0; node < nodeCount; node++) {
        points.x()[node] = growth * coarse.x()[clusterOf[node]];
        points.y()[node] = growth * coarse.y()[clusterOf[node]];
      }
    }
    RandomGenerator random = Seeds.stream(seed, nodeCount);
    for (int node = 0; node < nodeCount; node++) {
      points.x()[node] += random.nextDouble() - 0.5;
      points.y()[node] += random.nextDouble() - 0.5;
    }
    new ForceDirectedLayout(adjacency, points)
        .anneal(Math.clamp(8_000 / Math.max(1, nodeCount), 30, 200));
    return points;
  }

  static AdjacencyList withoutLoops(AdjacencyList adjacency) {
    for (int node = 0; node < adjacency.nodeCount(); node++) {
      for (int arc = adjacency.start()[node]; arc < adjacency.start()[node + 1]; arc++) {
        adjacency.weight()[arc] *= adjacency.target()[arc] == node ? 1e-9 : 1;
      }
    }
    return adjacency;
  }

  /** Pairs each node with its strongest free neighbour; the rest join one, or each other. */
  private static int matchNodes(AdjacencyList adjacency, int[] clusterOf) {
    Arrays.fill(clusterOf, -1);
    int clusterCount = 0;
    int unmatched = -1;
    for (int node = 0; node < clusterOf.length; node++) {
      if (clusterOf[node] >= 0) {
        continue;
      }
      int partner = findStrongestNeighbor(adjacency, node, clusterOf);
      if (partner < 0) {
        partner = unmatched < 0 ? node : unmatched;
        unmatched = unmatched < 0 ? node : -1;
      }
      if (clusterOf[partner] < 0) {
        clusterOf[partner] = clusterCount++;
      }
      clusterOf[node] = clusterOf[partner];
    }
    return clusterCount;
  }

  private static int findStrongestNeighbor(AdjacencyList adjacency, int node, int[] clusterOf) {
    int best = -1;
    double bestWeight = 0;
    for (int arc = adjacency.start()[node]; arc < adjacency.start()[node + 1]; arc++) {
      int other = adjacency.target()[arc];
      double weight = adjacency.weight()[arc] * (clusterOf[other] < 0 ? 1 : 0.25);
      if (other != node && weight > bestWeight) {
        best = other;
        bestWeight = weight;
      }
    }
    return best;
  }

  private void anneal(int steps) {
    BarnesHutTree repulsion = new BarnesHutTree(points);
    double[] force = new double[2];
    double initialTemperature = 0.8 + 0.04 * Math.sqrt(points.count());
    for (int step = 0; step < steps; step++) {
      double remainingFraction = 1 - (double) step / steps;
      repulsion.rebuild();
      for (int node = 0; node < points.count(); node++) {
        repulsion.computeRepulsion(node, force);
        move(node, force[0], force[1], initialTemperature * remainingFraction * remainingFraction);
      }
    }
  }

  private void move(int node, double repulsionX, double repulsionY, double limit) {
    double[] x = points.x();
    double[] y = points.y();
    double forceX = repulsionX - GRAVITY * x[node];
    double forceY = repulsionY - GRAVITY * y[node];
    double damping = 1;
    for (int arc = adjacency.start()[node]; arc < adjacency.start()[node + 1]; arc++) {
      double dx = x[adjacency.target()[arc]] - x[node];
      double dy = y[adjacency.target()[arc]] - y[node];
      double attraction = stiffness[arc] * Math.sqrt(dx * dx + dy * dy);
      forceX += attraction * dx;
      forceY += attraction * dy;
      damping += attraction;
    }
    double magnitude = Math.sqrt(forceX * forceX + forceY * forceY);
    double stepSize = Math.min(1 / damping, limit / (magnitude + 1e-12));
    x[node] += stepSize * forceX;
    y[node] += stepSize * forceY;
  }
}
