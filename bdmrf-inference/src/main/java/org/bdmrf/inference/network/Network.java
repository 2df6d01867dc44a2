package org.bdmrf.inference.network;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.model.BlockGraph;

/** Numbered nodes and the edges between them. */
public final class Network implements Serializable {
  private final List<String> names;
  private final List<Edge> edges;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final int[] from;
  private final int[] to;
  private final boolean hasDirectedEdges;

  public Network(List<String> names, List<Edge> edges) {
    this.names = List.copyOf(names);
    this.edges = List.copyOf(edges);
    for (String name : names) {
      indexes.put(name, indexes.size());
    }
    from = new int[edges.size()];
    to = new int[edges.size()];
    hasDirectedEdges = edges.stream().anyMatch(Edge::directed);
    for (int edge = 0; edge < from.length; edge++) {
      from[edge] = indexOf(this.edges.get(edge).from());
      to[edge] = indexOf(this.edges.get(edge).to());
    }
  }

  /** The fit's variables in the model's order, without the covariates. */
  public static Network of(Fit fit) {
    return of(fit.estimate());
  }

  public static Network of(NetworkEstimate estimate) {
    BlockGraph graph = estimate.conditionals().graph();
    List<String> names = new ArrayList<>();
    for (int variable = 0; variable < graph.size(); variable++) {
      if (!graph.isCovariate(variable)) {
        names.add(graph.variable(variable).name());
      }
    }
    return new Network(names, estimate.edges());
  }

  public List<String> names() {
    return names;
  }

  public List<Edge> edges() {
    return edges;
  }

  public int size() {
    return names.size();
  }

  public int indexOf(String name) {
    Integer index = indexes.get(name);
    if (index == null) {
      throw new InputException("The network has no node '%s'; check its spelling.", name);
    }
    return index;
  }

  /** The node at which the edge of this index starts. */
  public int from(int edge) {
    return from[edge];
  }

  /** The node at which the edge of this index ends. */
  public int to(int edge) {
    return to[edge];
  }

  /** The directed edges between whose ends another edge runs, so that they are drawn aside. */
  public BitSet findParallelEdges() {
    Map<Long, Integer> firstOfPair = new HashMap<>();
    BitSet parallel = new BitSet();
    for (int edge = 0; edge < from.length; edge++) {
      long pair = (long) Math.min(from[edge], to[edge]) * size() + Math.max(from[edge], to[edge]);
      Integer first = firstOfPair.putIfAbsent(pair, edge);
      if (first != null) {
        parallel.set(first, edges.get(first).directed());
        parallel.set(edge, edges.get(edge).directed());
      }
    }
    return parallel;
  }

  public boolean hasDirectedEdges() {
    return hasDirectedEdges;
  }

  /** Every edge in both directions, weighted by the size of its strength. */
  public AdjacencyList links() {
    return arcs(false);
  }

  /** As {@link #links}, but a directed edge leads only from parent to child. */
  AdjacencyList toDirectedAdjacency() {
    return arcs(true);
  }

  private AdjacencyList arcs(boolean oneWay) {
    AdjacencyList.Builder arcs = new AdjacencyList.Builder(size(), 2 * from.length);
    for (int index = 0; index < from.length; index++) {
      Edge edge = edges.get(index);
      double size = Math.abs(edge.strength());
      if (size > 0 && from[index] != to[index]) {
        arcs.add(from[index], to[index], size);
        if (!(oneWay && edge.directed())) {
          arcs.add(to[index], from[index], size);
        }
      }
    }
    return arcs.build();
  }
}
