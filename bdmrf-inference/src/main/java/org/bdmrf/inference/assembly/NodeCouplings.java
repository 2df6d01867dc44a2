package org.bdmrf.inference.assembly;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.selection.Pair;

/** A node with the edges in its conditional, by ascending neighbor. */
record NodeCouplings(int node, List<Coupling> couplings) implements Serializable {
  /** One for each variable, from edges in ascending order. */
  static List<NodeCouplings> groupByNode(Design design, List<Coupling> couplings) {
    List<NodeCouplings> nodes = new ArrayList<>();
    for (int node = 0; node < design.graph().size(); node++) {
      nodes.add(new NodeCouplings(node, new ArrayList<>()));
    }
    for (Coupling coupling : couplings) {
      Pair pair = coupling.pair();
      nodes.get(pair.later()).couplings.add(coupling);
      if (!design.candidates().isDirected(pair.later(), pair.earlier())) {
        nodes.get(pair.earlier()).couplings.add(coupling);
      }
    }
    return nodes;
  }

  int[] neighbors() {
    return couplings.stream().mapToInt(coupling -> coupling.getOtherEnd(node)).toArray();
  }

  /** The joint weights as the node's coefficients, with no intercept. */
  NodeFit toNodeFit(Design design) {
    int[] neighbors = neighbors();
    int width = design.width(node);
    double[] coefficients = new double[(1 + design.columnsOf(neighbors).length) * width];
    int next = width;
    for (Coupling coupling : couplings) {
      for (int column = 0; column < design.width(coupling.getOtherEnd(node)); column++) {
        for (int c = 0; c < width; c++) {
          coefficients[next++] = coupling.weight(node, c, column);
        }
      }
    }
    return new NodeFit(node, neighbors, coefficients, 0, true);
  }
}
