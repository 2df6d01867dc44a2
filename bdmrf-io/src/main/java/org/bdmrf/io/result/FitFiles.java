package org.bdmrf.io.result;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.model.ModelWriter;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.OutputDirectory;
import org.bdmrf.io.report.NetworkFiles;
import org.bdmrf.io.report.Report;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.Series;
import org.bdmrf.io.report.Topic;

/** The files of a fit: its model, tables, report, figure and graph exports. Immutable. */
public final class FitFiles {
  private static final String MODEL = "model.json";
  private static final String EDGES = "edges.csv";
  private static final String PAIRS = "pairs.csv";
  private static final String NODES = "nodes.csv";

  /** Every name that may be written, but for those added with {@link #withFile}. */
  public static final List<String> NAMES =
      Stream.concat(
              Stream.of(MODEL, EDGES, PAIRS, NODES, OutlierTable.NAME, FactorTable.NAME),
              Stream.concat(NetworkFiles.NAMES.stream(), NetworkFiles.EXPORT_NAMES.stream()))
          .toList();

  private final Analysis analysis;
  private final Report report;
  private final Map<String, ToDoubleFunction<Edge>> edgeColumns;
  private final Map<String, Content> otherFiles;

  private FitFiles(
      Analysis analysis,
      Report report,
      Map<String, ToDoubleFunction<Edge>> edgeColumns,
      Map<String, Content> otherFiles) {
    this.analysis = analysis;
    this.report = report;
    this.edgeColumns = edgeColumns;
    this.otherFiles = otherFiles;
  }

  /** The files of an analysed fit, under a title such as the data file's name. */
  public static FitFiles of(String title, Analysis analysis) {
    NetworkView view = NetworkView.of(analysis);
    Report report = Report.of(title, analysis, view, Layout.ofViews(List.of(view)));
    OutlierTable outliers = OutlierTable.of(List.of(analysis));
    FactorTable factors = new FactorTable(analysis.fit());
    return SurvivalFiles.add(
        EffectFiles.add(
            new FitFiles(
                analysis,
                factors.addTo(outliers.addTo(report)),
                evidenceColumn(analysis),
                withEntry(
                    Map.of(OutlierTable.NAME, outliers.tabulate().toCsv()),
                    FactorTable.NAME,
                    factors.toCsv()))));
  }

  /** Adds a column to edges.csv, in which NaN is an empty cell. */
  public FitFiles withEdgeColumn(String name, ToDoubleFunction<Edge> column) {
    return new FitFiles(analysis, report, withEntry(edgeColumns, name, column), otherFiles);
  }

  public FitFiles withFile(String name, Content content) {
    return new FitFiles(analysis, report, edgeColumns, withEntry(otherFiles, name, content));
  }

  /** Changes the report, as by adding a section. The figure and the exports follow it. */
  public FitFiles withReport(UnaryOperator<Report> change) {
    return new FitFiles(analysis, change.apply(report), edgeColumns, otherFiles);
  }

  /** Adds a section to the report, and a sentence to its methods. */
  FitFiles withSection(Section section, String method) {
    return withReport(old -> old.withSection(section).withMethods(old.methods().plus(method)));
  }

  FitFiles withFinding(Topic topic, String text) {
    return withReport(old -> old.withFinding(topic, text));
  }

  /** The labels of the fit's variables. */
  NodeLabels createLabels() {
    return NodeLabels.of(analysis.fit().model().graph());
  }

  /** The first network that the report shows. */
  NetworkView getView() {
    return report.series().views().getFirst();
  }

  /** Shows other networks in the report and the figure. The exports keep to the fit's own. */
  FitFiles withSeries(Series series) {
    Map<String, Content> files = new LinkedHashMap<>(NetworkFiles.createExports(getView()));
    files.putAll(otherFiles);
    Layout layout = Layout.ofViews(series.views());
    return new FitFiles(analysis, report.withSeries(series, layout), edgeColumns, files);
  }

  /** The selection's column of an edge table, if it has one. */
  Map<String, ToDoubleFunction<Edge>> evidenceColumn() {
    return evidenceColumn(analysis);
  }

  Analysis analysis() {
    return analysis;
  }

  /** The files by name, ready for an output directory. */
  public Map<String, Content> byName() {
    Map<String, Content> files = new LinkedHashMap<>();
    files.put(MODEL, out -> ModelWriter.write(analysis.fit().model(), out));
    files.put(EDGES, NetworkTables.formatEdges(analysis.fit().edges(), edgeColumns));
    files.put(PAIRS, NetworkTables.formatPairs(analysis.fit().estimate().pairs()));
    files.put(NODES, NetworkTables.formatNodes(analysis));
    files.putAll(NetworkFiles.of(report));
    files.putAll(NetworkFiles.createExports(getView()));
    files.putAll(otherFiles);
    return files;
  }

  /** Writes all the files, or none. */
  public void writeTo(Path directory) {
    OutputDirectory.at(directory, List.of()).write(byName());
  }

  private static Map<String, ToDoubleFunction<Edge>> evidenceColumn(Analysis analysis) {
    String name = analysis.fit().selection().evidence();
    return name.isEmpty() ? Map.of() : Map.of(name, Edge::evidence);
  }

  private static <V> Map<String, V> withEntry(Map<String, V> entries, String name, V value) {
    Map<String, V> extended = new LinkedHashMap<>(entries);
    extended.put(name, value);
    return extended;
  }
}
