package org.bdmrf.inference.network;

import java.io.Serializable;
import java.util.Arrays;

/**
 * Weighted neighbors in compressed rows: those of a node stand from {@code start[node]} up to
 * {@code start[node + 1]}.
 */
public record AdjacencyList(int[] start, int[] target, double[] weight) implements Serializable {
  public int nodeCount() {
    return start.length - 1;
  }

  /** The sum of the weights that leave a node. */
  public double degree(int node) {
    double sum = 0;
    for (int arc = start[node]; arc < start[node + 1]; arc++) {
      sum += weight[arc];
    }
    return sum;
  }

  /** The graph between clusters of nodes. Arcs inside a cluster become a loop. */
  public AdjacencyList mergeClusters(int[] clusterOf, int clusters) {
    Builder mergeClusters = new Builder(clusters, target.length);
    for (int node = 0; node < nodeCount(); node++) {
      for (int arc = start[node]; arc < start[node + 1]; arc++) {
        mergeClusters.add(clusterOf[node], clusterOf[target[arc]], weight[arc]);
      }
    }
    return mergeClusters.build();
  }

  /** The graph among some nodes, given in ascending order, which become 0, 1 and so on. */
  public AdjacencyList selectNodes(int[] nodes) {
    Builder selected = new Builder(nodes.length, target.length);
    for (int index = 0; index < nodes.length; index++) {
      for (int arc = start[nodes[index]]; arc < start[nodes[index] + 1]; arc++) {
        int other = Arrays.binarySearch(nodes, target[arc]);
        if (other >= 0) {
          selected.add(index, other, weight[arc]);
        }
      }
    }
    return selected.build();
  }

  /** Collects arcs in any order, and sums those that join the same nodes. */
  static final class Builder {
    private final int[] latest;
    private final int[] previous;
    private final int[] targets;
    private final double[] weights;
    private int count;

    Builder(int nodeCount, int capacity) {
      latest = new int[nodeCount];
      Arrays.fill(latest, -1);
      previous = new int[capacity];
      targets = new int[capacity];
      weights = new double[capacity];
    }

    void add(int from, int to, double weight) {
      previous[count] = latest[from];
      targets[count] = to;
      weights[count] = weight;
      latest[from] = count++;
    }

    AdjacencyList build() {
      int[] start = new int[latest.length + 1];
      int[] target = new int[count];
      double[] weight = new double[count];
      int[] indexOfTarget = new int[latest.length];
      Arrays.fill(indexOfTarget, -1);
      int used = 0;
      for (int node = 0; node < latest.length; node++) {
        for (int arc = latest[node]; arc >= 0; arc = previous[arc]) {
          int to = targets[arc];
          if (indexOfTarget[to] < start[node]) {
            indexOfTarget[to] = used;
            target[used++] = to;
          }
          weight[indexOfTarget[to]] += weights[arc];
        }
        start[node + 1] = used;
      }
      return new AdjacencyList(start, Arrays.copyOf(target, used), Arrays.copyOf(weight, used));
    }
  }
}
