package org.bdmrf.io.report;

import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bdmrf.inference.analysis.FitCheck;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.figure.CommunityOverview;
import org.bdmrf.io.figure.EdgeStyle;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.graph.EdgeStatus;
import org.bdmrf.io.graph.Glossary;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NetworkViews;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.graph.Palette;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.io.layout.Label;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.plugin.Reference;

/** The report as the JSON that the page's scripts read. */
final class PageData {
  private static final String CENTRALITY_EXPLANATION =
      "Centralities describe each node's position in the network, and are defined under the table of nodes."
          + " Differences between nodes are often within sampling error; a bootstrap tests them.";

  private static final String OVERVIEW_EXPLANATION =
      "A community is a set of variables that are linked more strongly to each other than to the rest.";

  private final JsonWriter json;

  PageData(JsonWriter json) {
    this.json = json;
  }

  void write(Report report) throws IOException {
    json.object(LINES).key("title").text(report.title()).key("summary").text(report.summary());
    json.key("findings").list(LINES);
    for (Map.Entry<Topic, String> finding : report.findings().entrySet()) {
      json.texts(List.of(finding.getKey().heading(), finding.getValue()));
    }
    json.end().key("notes").texts(report.diagnostics().stream().map(Prose::render).toList());
    json.key("palette").object(INLINE).key("groups").texts(Palette.GROUPS);
    json.key("positive").text(Palette.POSITIVE).key("negative").text(Palette.NEGATIVE);
    json.key("unsigned").text(Palette.UNSIGNED).end();
    new SavedNetworks(report.series(), report.layout()).write(json.key("series"));
    writeLabels(report.layout(), NodeLabels.of(report.series().views()));
    json.key("maxUnlinkedCount").number(NetworkViews.MAX_UNLINKED_COUNT).key("marks").list(LINES);
    for (NetworkView view : report.series().views()) {
      writeMarks(view, report.layout());
    }
    json.end().key("sections").list(LINES);
    for (Section section : listSections(report)) {
      json.object(LINES).key("title").text(section.title()).key("contents").list(LINES);
      for (SectionContent content : section.contents()) {
        writeContent(content);
      }
      json.end().end();
    }
    json.end().key("methods").text(report.methods().text()).key("references");
    json.texts(report.methods().references().stream().map(Reference::entry).toList()).end();
  }

  /** The figures that follow from the series, and then the report's own sections. */
  private static List<Section> listSections(Report report) {
    List<NetworkView> views = report.series().views();
    return Stream.of(
            CommunityOverview.draw(views.getFirst())
                .map(figure -> Section.illustrate("Communities", OVERVIEW_EXPLANATION, figure))
                .stream(),
            CentralityFigure.draw(views)
                .map(figure -> Section.illustrate("Centrality", CENTRALITY_EXPLANATION, figure))
                .stream(),
            report.sections().stream())
        .flatMap(Function.identity())
        .toList();
  }

  private void writeLabels(Layout layout, NodeLabels labels) throws IOException {
    List<String> names = layout.union().names();
    json.key("fullLabels").texts(names.stream().map(labels::format).toList());
    json.key("shortLabels").texts(names.stream().map(labels::formatShort).toList());
    json.key("placements").list(LINES);
    for (Label label : layout.placeLabels(labels)) {
      json.object(INLINE).key("node").number(label.node()).key("lines").texts(label.lines());
      ColumnJson.writeNumbers(
          json.key("box"), label.dx(), label.dy(), label.width(), label.height());
      ColumnJson.writeNumber(json.key("loopDirection"), label.loopDirection());
      json.key("side").number(label.side()).key("leader").flag(label.leader()).end();
    }
    json.end();
  }

  /** What the page draws of a view beyond its saved form. */
  private void writeMarks(NetworkView view, Layout layout) throws IOException {
    json.object(LINES).key("styles").list(INLINE);
    for (EdgeStyle style : EdgeStyle.listStyles(view, layout)) {
      json.list(INLINE)
          .number(roundToHundredths(style.width()))
          .number(roundToHundredths(style.opacity()));
      json.number(roundToHundredths(style.arrowhead()))
          .text(style.pattern().name().toLowerCase(Locale.ROOT));
      json.number(style.parallel() ? 1 : 0).text(style.note()).end();
    }
    json.end().key("unlinked").list(LINES);
    for (Map.Entry<EdgeStatus, List<Edge>> pairs : view.unlinked().entrySet()) {
      json.object(LINES).key("verdict").text(pairs.getKey().label());
      SavedNetworks.writeEdges(json.key("edges"), pairs.getValue(), view.network());
      ColumnJson.writeNumbers(
          json.key("strengths"), pairs.getValue().stream().mapToDouble(Edge::strength).toArray());
      ColumnJson.writeNumbers(
          json.key("qValues"), pairs.getValue().stream().mapToDouble(Edge::evidence).toArray());
      json.end();
    }
    json.end().end();
  }

  private void writeContent(SectionContent content) throws IOException {
    json.object(LINES).key("type");
    switch (content) {
      case SectionContent.Paragraph(String text) -> json.text("paragraph").key("text").text(text);
      case SectionContent.Rows rows ->
          ColumnJson.writeColumns(
              json.text("rows").key("columns"), rows.columns(), Glossary::getEntry);
      case SectionContent.Illustration(Figure figure) ->
          json.text("illustration").key("svg").text(figure.toSvg());
      case SectionContent.Grid grid -> writeGrid(grid);
      case SectionContent.Distributions distributions -> writeChecks(distributions.checks());
    }
    json.end();
  }

  private void writeGrid(SectionContent.Grid grid) throws IOException {
    json.text("grid").key("title").text(grid.title()).key("labels").texts(grid.labels());
    json.key("marked").list(LINES);
    for (boolean[] row : grid.marked()) {
      json.list(INLINE);
      for (boolean cell : row) {
        json.flag(cell);
      }
      json.end();
    }
    json.end();
  }

  private void writeChecks(List<FitCheck> checks) throws IOException {
    json.text("distributions").key("checks").list(LINES);
    for (FitCheck check : checks) {
      json.object(INLINE).key("name").text(check.variable()).key("levels").texts(check.levels());
      json.key("start").number(check.start()).key("width").number(check.width());
      ColumnJson.writeNumber(json.key("misfit"), check.misfit());
      writeThousandths("observed", check.observed());
      writeThousandths("modeled", check.modeled());
      if (!check.levels().isEmpty()) {
        json.key("reliability").object(INLINE);
        writeThousandths("fractions", check.reliability().fractions());
        writeThousandths("predicted", check.reliability().predicted());
        writeThousandths("observed", check.reliability().observed());
        json.end();
      }
      json.end();
    }
    json.end();
  }

  private void writeThousandths(String key, double[] fractions) throws IOException {
    json.key(key).list(INLINE);
    for (double fraction : fractions) {
      json.number((double) Math.round(1000 * fraction));
    }
    json.end();
  }

  private static double roundToHundredths(double value) {
    return Math.rint(100 * value) / 100;
  }
}
