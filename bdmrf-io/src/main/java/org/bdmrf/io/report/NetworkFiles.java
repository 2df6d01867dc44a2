package org.bdmrf.io.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.io.figure.CommunityOverview;
import org.bdmrf.io.figure.NetworkFigure;
import org.bdmrf.io.graph.AdjacencyMatrix;
import org.bdmrf.io.graph.DotWriter;
import org.bdmrf.io.graph.GraphMlWriter;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.io.output.Content;

/** The report, the figures and the graph exports, by file name, ready for an output directory. */
public final class NetworkFiles {
  /** The networks and their layout, from which a figure can be drawn again. */
  public static final String SAVED_NAME = "network.json";

  private static final String REPORT = "report.html";
  private static final String FIGURE = "network.svg";
  private static final String CENTRALITY = "centrality.svg";

  /**
   * The names that {@link #of} always writes for a fit. A large network adds {@code overview.svg}.
   */
  public static final List<String> NAMES = List.of(REPORT, FIGURE, CENTRALITY, SAVED_NAME);

  /** The names of {@link #createExports}. */
  public static final List<String> EXPORT_NAMES =
      List.of("network.graphml", "network.dot", "adjacency.csv");

  /** Beyond this many variables the matrix, nearly all zeros, is left out. */
  public static final int MAX_MATRIX_SIZE = 2000;

  private NetworkFiles() {}

  /** The report and its figures, which show every network of its series. */
  public static Map<String, Content> of(Report report) {
    List<NetworkView> views = report.series().views();
    Map<String, Content> files = new LinkedHashMap<>();
    files.put(REPORT, report::write);
    files.put(FIGURE, out -> NetworkFigure.draw(views, report.layout()).writeTo(out));
    files.put(
        SAVED_NAME,
        out -> new SavedNetworks(report.series(), report.layout()).write(new JsonWriter(out)));
    CentralityFigure.draw(views).ifPresent(figure -> files.put(CENTRALITY, figure));
    CommunityOverview.draw(views.getFirst()).ifPresent(figure -> files.put("overview.svg", figure));
    return files;
  }

  /** The files for other programs. */
  public static Map<String, Content> createExports(NetworkView view) {
    Map<String, Content> files = new LinkedHashMap<>();
    files.put("network.graphml", out -> GraphMlWriter.write(view, out));
    files.put("network.dot", out -> DotWriter.write(view, out));
    if (view.network().size() <= MAX_MATRIX_SIZE) {
      files.put("adjacency.csv", out -> AdjacencyMatrix.write(view.network(), out));
    }
    return files;
  }
}
