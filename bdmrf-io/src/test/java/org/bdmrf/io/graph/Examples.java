package org.bdmrf.io.graph;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.output.Content;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Networks for tests of the writers, and ways to read what they wrote. */
public final class Examples {
  public static final List<String> HOSTILE =
      List.of(
          "</script><img src=x onerror=a()>", "a\"b", "=1+1", "日本語", "<!-- {{d3}} &lt;", "x\\N,y");

  private Examples() {}

  public static Edge edge(String from, String to, boolean directed, double strength) {
    return new Edge(from, to, directed, 2 * strength, strength, true, 0.01);
  }

  /** A chain through the hostile names, whose second edge is directed and negative. */
  public static NetworkView createHostileView() {
    List<Edge> edges = new ArrayList<>();
    double[] strengths = {0.5, -0.4, 0.3, 0.2, 0.1};
    for (int i = 0; i < strengths.length; i++) {
      edges.add(edge(HOSTILE.get(i), HOSTILE.get(i + 1), i == 1, strengths[i]));
    }
    Grouping groups = new Grouping("group", List.of("<b>", "&"), new int[] {0, 0, 1, 1, 1, 1});
    double[] rings = {0.1, 0.9, 1, 0, -0.2, Double.NaN};
    return new NetworkView("", new Network(HOSTILE, edges), groups)
        .withNodeColumn(new NumberColumn("predictability", rings));
  }

  /** Node i belongs to cluster i mod the number of clusters, which most of its edges stay in. */
  public static Network clustered(int nodes, int clusters, String prefix, long seed) {
    Random random = new Random(seed);
    List<String> names = IntStream.range(0, nodes).mapToObj(i -> prefix + i).toList();
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < nodes; i++) {
      for (int j = 0; j < i; j++) {
        double degree = i % clusters == j % clusters ? 4.0 * clusters : 0.3;
        if (random.nextDouble() < degree / nodes) {
          edges.add(edge(names.get(j), names.get(i), false, 0.8 * random.nextDouble() - 0.3));
        }
      }
    }
    return new Network(names, edges);
  }

  public static String text(Content content) throws IOException {
    StringWriter out = new StringWriter();
    content.writeTo(out);
    return out.toString();
  }

  /** The elements with a tag, as the JDK's XML parser finds them. */
  public static List<Element> findElements(String xml, String tag) throws Exception {
    NodeList found =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)))
            .getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }
}
