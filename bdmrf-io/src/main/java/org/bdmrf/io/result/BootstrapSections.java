package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.inference.bootstrap.Interval;
import org.bdmrf.inference.bootstrap.Stability;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.figure.DotPlot;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.report.MethodsParagraph;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Series;
import org.bdmrf.io.report.Topic;
import org.bdmrf.plugin.Reference;

/** What a bootstrap adds to the report. */
record BootstrapSections(
    Uncertainty uncertainty,
    PairwiseTests<Edge> edgeTests,
    Map<Measure, PairwiseTests<String>> nodeTests) {
  private static final Set<Measure> CHARTED =
      Set.of(Measure.STRENGTH, Measure.EXPECTED_INFLUENCE, Measure.CLOSENESS, Measure.BETWEENNESS);

  private static final Reference BOOTSTRAP =
      new Reference(
          "Epskamp et al., 2018",
          "Epskamp, S., Borsboom, D., & Fried, E. I. (2018). Estimating psychological networks and their accuracy: A tutorial paper. Behavior Research Methods, 50(1), 195–212.");

  FitFiles addTo(
      FitFiles files,
      Map<String, ToDoubleFunction<Edge>> columns,
      TableBuilder<Stability> coefficients) {
    NetworkView view = files.getView();
    for (Map.Entry<String, ToDoubleFunction<Edge>> column : columns.entrySet()) {
      view =
          view.withEdgeColumn(
              column.getKey().replaceFirst("^(lower|upper)$", "weight_$1"), column.getValue());
    }
    Series series = Series.of(view);
    NodeLabels labels = files.createLabels();
    Figure intervals = drawIntervals(labels);
    Figure stability = drawStability();
    FitFiles extended =
        files
            .withFile(BootstrapFiles.INTERVAL_FIGURE, intervals)
            .withFinding(Topic.PRECISION, describePrecision())
            .withReport(report ->
                report
                    .withSeries(series, report.layout())
                    .withDiagnostics(uncertainty.diagnostics())
                    .withMethods(extendMethods(report.methods()))
                    .withSection(createIntervalSection(intervals))
                    .withSection(createDifferenceSection(labels)));
    return uncertainty.stabilities().isEmpty()
        ? extended
        : extended
            .withFile("stability.svg", stability)
            .withReport(
                report -> report.withSection(createStabilitySection(stability, coefficients)));
  }

  private String describePrecision() {
    List<Edge> edges = uncertainty.analysis().network().edges();
    long count = edges.stream().filter(edge -> uncertainty.weight(edge).excludesZero()).count();
    return "The 95% bootstrap interval excludes zero for "
        + count
        + " of "
        + Prose.formatCount(edges.size(), "edge")
        + "."
        + uncertainty.stabilities().stream()
            .filter(stability -> stability.measure() == Measure.STRENGTH)
            .map(Stability::coefficient)
            .map(coefficient ->
                " The order of the nodes by strength is "
                    + (coefficient >= 0.5
                        ? "stable"
                        : coefficient >= 0.25
                            ? "only moderately stable"
                            : "too unstable to interpret")
                    + " (CS coefficient "
                    + Prose.formatDecimal(coefficient)
                    + ").")
            .collect(Collectors.joining());
  }

  private Figure drawIntervals(NodeLabels labels) {
    return new DotPlot<>(
            uncertainty.analysis().network().edges(), labels::formatEdge, "strongest edges")
        .addPanel(
            "Strength, with 95% interval",
            edge -> {
              Interval strength = uncertainty.strength(edge);
              return new DotPlot.Dot(
                  strength.estimate(), strength.lower(), strength.upper(), edge.signed());
            })
        .setRemarks("Inclusion", edge -> Math.round(100 * uncertainty.inclusion(edge)) + "%")
        .draw("Bootstrap intervals");
  }

  private Section createIntervalSection(Figure figure) {
    return Section.illustrate(
        "Intervals",
        "Each edge's strength with its 95% interval, from learning the network again on "
            + uncertainty.settings().replicates()
            + " resamples of the "
            + uncertainty.units()
            + ". A resample that does not select an edge counts as zero. Inclusion, the fraction that do select it, shows how repeatable the choice is. It is not the probability that the edge is real: a resample keeps the luck of this sample.",
        figure);
  }

  private Section createDifferenceSection(NodeLabels labels) {
    List<SectionContent> contents = new ArrayList<>();
    contents.add(
        new SectionContent.Paragraph(
            "A dark cell marks two edges, or two nodes, whose difference has a 95% interval without zero. The tests are not corrected for their number, so use them to check a claim and not to search for one."));
    contents.add(edgeTests.createGrid("Strongest edges", labels::formatEdge));
    nodeTests.forEach((measure, tests) -> {
      if (measure == Measure.STRENGTH) {
        contents.add(tests.createGrid("Node strength", labels::formatShort));
      }
    });
    return new Section("Differences", contents);
  }

  private Figure drawStability() {
    double[] fractions =
        Stability.DROP_FRACTIONS.stream().mapToDouble(Double::doubleValue).toArray();
    List<LineChart.Line> lines = new ArrayList<>();
    for (Stability stability : uncertainty.stabilities()) {
      if (CHARTED.contains(stability.measure())) {
        double[] means =
            IntStream.range(0, fractions.length)
                .mapToDouble(stability::getMeanCorrelation)
                .toArray();
        lines.add(new LineChart.Line(formatMeasure(stability.measure()), fractions, means));
      }
    }
    return new LineChart(
            "Fraction of rows dropped", "Mean correlation with all rows", false, lines, Double.NaN)
        .draw();
  }

  private static Section createStabilitySection(
      Figure figure, TableBuilder<Stability> coefficients) {
    return new Section(
        "Stability",
        new SectionContent.Paragraph(
            "The CS coefficient is the largest fraction of rows that can be dropped while over 95% of subsamples still correlate above 0.7 with the whole table's centralities. By convention, an order of nodes is not interpreted below 0.25, and is trusted from 0.5. The most that is tried is 0.75."),
        new SectionContent.Illustration(figure),
        coefficients.toSectionContent());
  }

  private MethodsParagraph extendMethods(MethodsParagraph before) {
    MethodsParagraph methods =
        before.plus(
            "We repeated the estimation, selection included, on "
                + uncertainty.settings().replicates()
                + " bootstrap samples of the "
                + uncertainty.units()
                + (uncertainty.isOneStep()
                    ? ", each by one Newton step from the full sample's regressions"
                    : "")
                + ", and took 95% percentile intervals of edges (bias-corrected for edges without a sign) and of differences between edges and between centralities",
            BOOTSTRAP);
    String coefficients =
        uncertainty.stabilities().stream()
            .filter(stability -> CHARTED.contains(stability.measure()))
            .map(s ->
                String.format(
                    Locale.ROOT, "%.2f for %s", s.coefficient(), formatMeasure(s.measure())))
            .collect(Collectors.joining(", "));
    return coefficients.isEmpty()
        ? methods
        : methods.plus(
            "From "
                + uncertainty.settings().caseDrops()
                + " case-dropping subsamples at each of ten sizes, the CS coefficient was "
                + coefficients);
  }

  static String formatMeasure(Measure measure) {
    return measure.column().replace('_', ' ');
  }
}
