package org.bdmrf.io.graph;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.output.Csv;

/**
 * The strengths as a square CSV table with names on both sides. A directed edge stands in its
 * parent's row only; an undirected one stands on both sides of the diagonal.
 */
public final class AdjacencyMatrix {
  private AdjacencyMatrix() {}

  /** Writes to a UTF-8 writer, which the caller closes. */
  public static void write(Network network, Writer out) throws IOException {
    List<String> header = new ArrayList<>(List.of(""));
    header.addAll(network.names());
    Csv.of(header, csv -> writeRows(network, csv)).writeTo(out);
  }

  private static void writeRows(Network network, Csv csv) {
    double[][] matrix = new double[network.size()][network.size()];
    for (int index = 0; index < network.edges().size(); index++) {
      Edge edge = network.edges().get(index);
      matrix[network.from(index)][network.to(index)] = edge.strength();
      if (!edge.directed()) {
        matrix[network.to(index)][network.from(index)] = edge.strength();
      }
    }
    for (int node = 0; node < matrix.length; node++) {
      csv.text(network.names().get(node));
      for (double strength : matrix[node]) {
        csv.number(strength);
      }
      csv.endRow();
    }
  }
}
