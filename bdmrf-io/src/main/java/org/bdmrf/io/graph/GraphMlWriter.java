package org.bdmrf.io.graph;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;

/**
 * GraphML, with one element for each edge. Most readers have no mixed graphs, so a graph with any
 * directed edge is declared directed. Each edge states its direction twice: in an XML attribute for
 * Gephi, and in a data key for the others.
 */
public final class GraphMlWriter {
  /** Readers take this key for a nonnegative weight in layouts and paths. */
  private static final String WEIGHT = "weight";

  /** NetworkX rejects exactly "false" in a directed graph, whereas Gephi ignores letter case. */
  private static final String UNDIRECTED_ATTRIBUTE = " directed=\"False\"";

  private GraphMlWriter() {}

  /** Writes to a UTF-8 writer, which the caller closes. */
  public static void write(NetworkView view, Writer out) throws IOException {
    Network network = view.network();
    List<Column> nodeTable = view.nodeTable();
    List<Column> edgeTable = new ArrayList<>(view.edgeTable());
    edgeTable.replaceAll(
        column -> column.name().equals(WEIGHT) ? column.withName("coefficient") : column);
    edgeTable.add(
        new NumberColumn(
            WEIGHT,
            network.edges().stream().mapToDouble(edge -> Math.abs(edge.strength())).toArray()));
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write("<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    writeKey("name", "node", "name", "string", out);
    writeKey("label", "node", "label", "string", out);
    writeKeys("node", nodeTable, out);
    writeKey("directed", "edge", "directed", "boolean", out);
    writeKey("signed", "edge", "signed", "boolean", out);
    writeKeys("edge", edgeTable, out);
    String direction = network.hasDirectedEdges() ? "directed" : "undirected";
    out.write("<graph id=\"network\" edgedefault=\"" + direction + "\">\n");
    for (int node = 0; node < network.size(); node++) {
      String name = Markup.escape(network.names().get(node));
      out.write(
          "<node id=\"" + name + "\">" + formatData("name", name) + formatData("label", name));
      writeRow("node", nodeTable, node, out);
    }
    for (int index = 0; index < network.edges().size(); index++) {
      Edge edge = network.edges().get(index);
      out.write("<edge source=\"" + Markup.escape(edge.from()));
      out.write("\" target=\"" + Markup.escape(edge.to()) + "\"");
      out.write((network.hasDirectedEdges() && !edge.directed() ? UNDIRECTED_ATTRIBUTE : "") + ">");
      out.write(formatData("directed", Boolean.toString(edge.directed())));
      out.write(formatData("signed", Boolean.toString(edge.signed())));
      writeRow("edge", edgeTable, index, out);
    }
    out.write("</graph>\n</graphml>\n");
  }

  private static void writeKeys(String element, List<Column> columns, Writer out)
      throws IOException {
    for (int index = 0; index < columns.size(); index++) {
      Column column = columns.get(index);
      String type = column instanceof NumberColumn ? "double" : "string";
      writeKey(element + index, element, Markup.escape(column.name()), type, out);
    }
  }

  private static void writeKey(String id, String element, String name, String type, Writer out)
      throws IOException {
    out.write("<key id=\"" + id + "\" for=\"" + element + "\" attr.name=\"" + name);
    out.write("\" attr.type=\"" + type + "\"/>\n");
  }

  private static void writeRow(String element, List<Column> columns, int row, Writer out)
      throws IOException {
    for (int index = 0; index < columns.size(); index++) {
      Column column = columns.get(index);
      if (!column.isMissing(row)) {
        String text =
            column instanceof NumberColumn numbers
                ? Double.toString(numbers.values()[row])
                : Markup.escape(column.formatCell(row));
        out.write(formatData(element + index, text));
      }
    }
    out.write("</" + element + ">\n");
  }

  private static String formatData(String key, String escaped) {
    return "<data key=\"" + key + "\">" + escaped + "</data>";
  }
}
