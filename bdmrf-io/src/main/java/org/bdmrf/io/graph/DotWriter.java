package org.bdmrf.io.graph;

import java.io.IOException;
import java.io.Writer;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;

/** Graphviz's DOT language, with the figure's colours. Graphviz makes its own layout. */
public final class DotWriter {
  private DotWriter() {}

  /** Writes to a UTF-8 writer, which the caller closes. */
  public static void write(NetworkView view, Writer out) throws IOException {
    Network network = view.network();
    out.write("digraph network {\n  graph [overlap=false, outputorder=edgesfirst];\n");
    out.write("  node [style=filled, fontname=Helvetica];\n");
    for (int node = 0; node < network.size(); node++) {
      out.write("  n" + node + " [label=" + quote(network.names().get(node)));
      out.write(
          ", fillcolor=\"" + Palette.ofGroup(view.colorGrouping().parts()[node]) + "A0\"];\n");
    }
    for (int index = 0; index < network.edges().size(); index++) {
      Edge edge = network.edges().get(index);
      out.write("  n" + network.from(index) + " -> n" + network.to(index));
      out.write(edge.directed() ? " [" : " [dir=none, ");
      out.write("strength=\"" + Math.rint(1e6 * edge.strength()) / 1e6);
      out.write("\", color=\"" + Palette.ofEdge(edge));
      out.write("\", penwidth=" + Math.rint(30 + 700 * Math.abs(edge.strength())) / 100 + "];\n");
    }
    out.write("}\n");
  }

  /** Graphviz reads backslash codes and HTML entities inside a label. */
  private static String quote(String text) {
    String escaped = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
    return '"' + escaped.replace("\n", "\\n") + '"';
  }
}
