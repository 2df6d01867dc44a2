package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.io.figure.DotPlot;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Report;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;

/** The hidden factors of a fit, and its adjustments for sequencing depth. */
record FactorTable(Fit fit) {
  static final String NAME = "factors.csv";

  private static final String METHOD =
      "Factors were estimated by maximum likelihood factor analysis.";

  /** The report lists this many variables of each factor. */
  private static final int MAX_LISTED_LOADINGS = 20;

  private static final int MAX_DRAWN_FACTORS = 6;
  private static final int MAX_DRAWN_VARIABLES = 36;

  private record Loading(HiddenFactor factor, String variable, double value) {}

  /** States each group's factors in the methods. */
  static Report addGroupsTo(Report report, GroupDifferences comparison) {
    for (int group = 0; group < comparison.networks().size(); group++) {
      for (String sentence :
          HiddenFactor.describe(comparison.networks().get(group).fit().factors())) {
        String name = comparison.groups().names().get(group);
        report = report.withMethods(report.methods().plus("Group " + name + ": " + sentence));
      }
    }
    return report;
  }

  /** Each group's loadings, after a column that names the group. */
  static Content formatGroups(GroupDifferences comparison) {
    List<Map.Entry<String, Loading>> rows = new ArrayList<>();
    for (int group = 0; group < comparison.networks().size(); group++) {
      String name = comparison.groups().names().get(group);
      new FactorTable(comparison.networks().get(group).fit())
          .listLoadings(Integer.MAX_VALUE)
          .forEach(loading -> rows.add(Map.entry(name, loading)));
    }
    return addColumns(
            new TableBuilder<>(rows).text("group", Map.Entry::getKey), Map.Entry::getValue)
        .toCsv();
  }

  Content toCsv() {
    return tabulateLoadings(Integer.MAX_VALUE).toCsv();
  }

  /** Adds a section and sentences of the methods, if there is anything to state. */
  Report addTo(Report report) {
    for (Diagnostic diagnostic : fit.diagnostics()) {
      if (diagnostic.kind() == Diagnostic.Kind.DEPTH_ADJUSTED) {
        report = report.withMethods(report.methods().plus(omitRemedy(Prose.render(diagnostic))));
      }
    }
    if (fit.factors().isEmpty()) {
      return report;
    }
    String description = String.join(" ", HiddenFactor.describe(fit.factors()));
    NodeLabels labels = NodeLabels.of(fit.model().graph());
    report =
        report
            .withSection(
                new Section(
                    "Hidden factors",
                    new SectionContent.Paragraph(
                        description
                            + " A hidden factor is an unmeasured cause that many variables share, such as a batch or a general trait. These are the largest loadings; "
                            + NAME
                            + " has all."),
                    new SectionContent.Illustration(drawLoadings(labels)),
                    tabulateLoadings(MAX_LISTED_LOADINGS).toSectionContent(labels)))
            .withMethods(report.methods().plus(METHOD + " " + description));
    List<Edge> edges = fit.factors().stream().flatMap(factor -> factor.edges().stream()).toList();
    return edges.isEmpty()
        ? report
        : report.withSection(
            new Section(
                "Edges to hidden factors",
                new SectionContent.Paragraph(
                    "Each of these variables acts on all that load on the factor."),
                new TableBuilder<>(edges)
                    .text("from", Edge::from)
                    .text("to", Edge::to)
                    .number("strength", Edge::strength)
                    .number("q_value", Edge::evidence)
                    .toSectionContent(labels)));
  }

  /**
   * The last sentence tells the user how to turn the adjustment off, and is no part of the methods.
   */
  private static String omitRemedy(String note) {
    return note.substring(0, note.lastIndexOf(". ") + 1);
  }

  /** The leading variables of the first factors, with their loadings on each of those factors. */
  private Figure drawLoadings(NodeLabels labels) {
    List<HiddenFactor> factors = fit.factors().stream().limit(MAX_DRAWN_FACTORS).toList();
    List<String> names =
        listLoadings(MAX_DRAWN_VARIABLES / factors.size()).stream()
            .filter(loading -> factors.contains(loading.factor))
            .map(Loading::variable)
            .distinct()
            .toList();
    DotPlot<String> plot = new DotPlot<>(names, labels::formatShort, "leading variables");
    factors.forEach(factor ->
        plot.addPanel(
            factor.name(),
            name -> DotPlot.Dot.of(factor.loadings().getOrDefault(name, Double.NaN))));
    return plot.draw("Loadings");
  }

  private List<Loading> listLoadings(int limit) {
    return fit.factors().stream()
        .flatMap(factor ->
            factor.loadings().entrySet().stream()
                .sorted(Map.Entry.comparingByValue((a, b) -> Double.compare(b * b, a * a)))
                .limit(limit)
                .map(entry -> new Loading(factor, entry.getKey(), entry.getValue())))
        .toList();
  }

  private TableBuilder<Loading> tabulateLoadings(int limit) {
    return addColumns(new TableBuilder<>(listLoadings(limit)), Function.identity());
  }

  private static <T> TableBuilder<T> addColumns(
      TableBuilder<T> table, Function<T, Loading> loading) {
    return table
        .text("factor", row -> loading.apply(row).factor.name())
        .text("variable", row -> loading.apply(row).variable)
        .number("loading", row -> loading.apply(row).value)
        .flag("adjusted", row -> loading.apply(row).factor.adjusted());
  }
}
