package org.bdmrf.io.report;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.figure.DotPlot;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.graph.Glossary;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;

/** The customary centralities of each node, in one or more networks on the same nodes. */
final class CentralityFigure {
  private static final List<Measure> UNDIRECTED =
      List.of(Measure.STRENGTH, Measure.EXPECTED_INFLUENCE, Measure.CLOSENESS, Measure.BETWEENNESS);
  private static final List<Measure> DIRECTED =
      List.of(
          Measure.STRENGTH, Measure.EXPECTED_INFLUENCE, Measure.IN_STRENGTH, Measure.OUT_STRENGTH);

  /** More networks than this cannot be told apart on one row. */
  private static final int MAX_VIEW_COUNT = 5;

  private CentralityFigure() {}

  /**
   * The figure, if the views have the centralities. Of many views, it shows the first, middle and
   * last.
   */
  static Optional<Figure> draw(List<NetworkView> all) {
    List<NetworkView> views =
        all.size() <= MAX_VIEW_COUNT
            ? all
            : List.of(all.getFirst(), all.get(all.size() / 2), all.getLast());
    if (!haveMeasures(views, UNDIRECTED)) {
      return Optional.empty();
    }
    NodeLabels labels = NodeLabels.of(views);
    Function<String, double[]> strengths = createLookup(views, Measure.STRENGTH);
    Map<String, Double> totals = new LinkedHashMap<>();
    views
        .getFirst()
        .network()
        .names()
        .forEach(name -> totals.put(name, Arrays.stream(strengths.apply(name)).sum()));
    List<String> names =
        totals.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    DotPlot<String> plot = new DotPlot<>(names, labels::formatShort, "nodes of greatest strength");
    // In- and out-strength say little where few edges are directed.
    List<Edge> edges = views.getFirst().network().edges();
    boolean isDirected =
        4 * edges.stream().filter(Edge::directed).count() > edges.size()
            && haveMeasures(views, DIRECTED);
    for (Measure measure : isDirected ? DIRECTED : UNDIRECTED) {
      String heading = Glossary.getNodeEntry(measure.column()).heading();
      Function<String, double[]> values = createLookup(views, measure);
      if (views.size() == 1) {
        plot.addPanel(heading, name -> DotPlot.Dot.of(values.apply(name)[0]));
      } else {
        plot.addSeriesPanel(heading, views.stream().map(NetworkView::title).toList(), values);
      }
    }
    return Optional.of(plot.draw("Centralities"));
  }

  private static boolean haveMeasures(List<NetworkView> views, List<Measure> measures) {
    List<String> names = views.getFirst().network().names();
    return views.stream()
        .allMatch(view ->
            Set.copyOf(view.network().names()).containsAll(names)
                && measures.stream()
                    .allMatch(measure -> view.findNodeValues(measure.column()).isPresent()));
  }

  /** A node's measure in each view. */
  private static Function<String, double[]> createLookup(List<NetworkView> views, Measure measure) {
    List<double[]> columns =
        views.stream().map(view -> view.findNodeValues(measure.column()).orElseThrow()).toList();
    return name -> {
      double[] values = new double[views.size()];
      Arrays.setAll(values, view -> columns.get(view)[views.get(view).network().indexOf(name)]);
      return values;
    };
  }
}
