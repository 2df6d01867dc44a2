package org.bdmrf.inference.network;

import java.io.Serializable;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.task.Engine;

/** Every {@link Measure} of every node of a network. */
public final class Centrality implements Serializable {
  private final double[][] values;

  private Centrality(int nodes) {
    values = new double[Measure.values().length][nodes];
  }

  /** The exact measures, with bridges between the parts of the grouping. */
  public static Centrality of(Network network, Grouping groups, Engine engine) {
    Centrality centrality = new Centrality(network.size());
    for (int edge = 0; edge < network.edges().size(); edge++) {
      centrality.addEdge(network.edges().get(edge), network.from(edge), network.to(edge), groups);
    }
    centrality.addPaths(
        PathTotals.of(network.toDirectedAdjacency(), groups.parts(), engine), groups);
    return centrality;
  }

  /** The measure of each node, in the network's order. */
  public double[] values(Measure measure) {
    return row(measure).clone();
  }

  @SuppressWarnings("EnumOrdinal")
  private double[] row(Measure measure) {
    return values[measure.ordinal()];
  }

  private void addEdge(Edge edge, int from, int to, Grouping groups) {
    for (int node : new int[] {from, to}) {
      add(edge, node, Measure.STRENGTH, Measure.EXPECTED_INFLUENCE);
      if (groups.parts()[from] != groups.parts()[to]) {
        add(edge, node, Measure.BRIDGE_STRENGTH, Measure.BRIDGE_EXPECTED_INFLUENCE);
      }
    }
    if (edge.directed()) {
      add(edge, from, Measure.OUT_STRENGTH, Measure.OUT_EXPECTED_INFLUENCE);
      add(edge, to, Measure.IN_STRENGTH, Measure.IN_EXPECTED_INFLUENCE);
    }
  }

  private void add(Edge edge, int node, Measure strength, Measure influence) {
    double size = Math.abs(edge.strength());
    row(strength)[node] += size;
    row(influence)[node] += edge.signed() ? edge.strength() : size;
  }

  private void addPaths(PathTotals paths, Grouping groups) {
    int nodes = groups.parts().length;
    int[] sizes = groups.sizes();
    for (int node = 0; node < nodes; node++) {
      int others = Math.max(1, nodes - 1);
      int otherGroupCount = nodes - sizes[groups.parts()[node]];
      row(Measure.CLOSENESS)[node] = paths.outward.closeness(node, others) / others;
      row(Measure.IN_CLOSENESS)[node] = paths.inward.closeness(node, others) / others;
      row(Measure.BRIDGE_CLOSENESS)[node] = paths.bridging.closeness(node, otherGroupCount);
      row(Measure.BETWEENNESS)[node] = paths.betweenness[node] / 2;
      row(Measure.BRIDGE_BETWEENNESS)[node] = paths.bridgeBetweenness[node] / 2;
    }
  }
}
