package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.time.TimeVarying;
import org.bdmrf.inference.time.TimeVaryingFit;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NetworkViews;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.model.ModelWriter;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Series;
import org.bdmrf.io.report.Topic;
import org.bdmrf.model.Model;

/** What time-varying networks add to a fit's files. */
public final class TimeFiles {
  private static final String OVER_TIME = "edges-over-time.csv";
  private static final int MAX_CHARTED_EDGES = 6;

  private TimeFiles() {}

  /** The files that time-varying networks may add. */
  public static List<String> names(TimeVarying settings) {
    return Stream.concat(
            Stream.of(OVER_TIME),
            IntStream.range(0, settings.points()).mapToObj(TimeFiles::formatModelName))
        .toList();
  }

  /** A slider through the networks, their edges and each one's model. */
  public static FitFiles add(FitFiles files, TimeVaryingFit fit) {
    NetworkViews views = new NetworkViews(files.analysis());
    Model pooled = files.analysis().fit().model();
    Map<String, List<Edge>> edges = new LinkedHashMap<>();
    List<NetworkView> shown = new ArrayList<>();
    for (TimeVaryingFit.LocalFit point : fit.points()) {
      Model model =
          point.fit().model().withSteps(pooled.steps()).withProvenance(pooled.provenance());
      Fit saved = point.fit().withModel(model.withProvenance(Map.of("at", point.time())));
      files =
          files.withFile(
              formatModelName(shown.size()), out -> ModelWriter.write(saved.model(), out));
      edges.put(point.time(), saved.edges());
      shown.add(
          views.mergeLags(
              views.create(
                  fit.axis() + " " + point.time(),
                  saved.edges(),
                  saved.estimate().pairs().rows())));
    }
    List<LineChart.Line> trajectories = createTrajectories(fit.points(), files.createLabels());
    return files
        .withFile(OVER_TIME, NetworkTables.formatSeries("time", edges, files.evidenceColumn()))
        .withSeries(new Series("Time", shown, true))
        .withSection(createSection(fit, trajectories), fit.description())
        .withFinding(Topic.TIME, describe(fit, trajectories));
  }

  private static String describe(TimeVaryingFit fit, List<LineChart.Line> trajectories) {
    IntSummaryStatistics counts =
        fit.points().stream().mapToInt(point -> point.fit().edges().size()).summaryStatistics();
    return "The count above is for all rows together. The "
        + Prose.formatCount(counts.getCount(), "network")
        + " over time have from "
        + counts.getMin()
        + " to "
        + counts.getMax()
        + " edges."
        + (trajectories.isEmpty()
            ? ""
            : " Varying most, though change was not tested: "
                + Prose.listExamples(trajectories, LineChart.Line::name)
                + ".");
  }

  private static Section createSection(TimeVaryingFit fit, List<LineChart.Line> trajectories) {
    List<TimeVaryingFit.LocalFit> points = fit.points();
    List<SectionContent> contents = new ArrayList<>();
    contents.add(
        new SectionContent.Paragraph(
            fit.description()
                + " Each network has its own selection, so a weak edge comes and goes by chance."
                + " The chart follows the edges whose strength varies most."));
    contents.add(
        new SectionContent.Illustration(
            new LineChart("Fraction of the whole time", "Strength", false, trajectories, Double.NaN)
                .draw()));
    fit.curves()
        .forEach(
            curve -> contents.add(new SectionContent.Illustration(LineChart.of(curve).draw())));
    contents.add(
        new TableBuilder<>(points)
            .text("model", point -> formatModelName(points.indexOf(point)))
            .text(fit.axis(), TimeVaryingFit.LocalFit::time)
            .number("effective rows", point -> Math.rint(point.sampleSize()))
            .number("edges", point -> point.fit().edges().size())
            .text(
                "notes",
                point ->
                    point.fit().diagnostics().stream()
                        .map(Prose::render)
                        .collect(Collectors.joining(" ")))
            .toSectionContent());
    return new Section("Change over time", contents);
  }

  private static List<LineChart.Line> createTrajectories(
      List<TimeVaryingFit.LocalFit> points, NodeLabels labels) {
    Map<String, double[]> strengths = new LinkedHashMap<>();
    for (int i = 0; i < points.size(); i++) {
      for (Edge edge : points.get(i).fit().edges()) {
        String name = labels.formatEdge(edge);
        strengths.computeIfAbsent(name, _ -> new double[points.size()])[i] = edge.strength();
      }
    }
    double[] times = points.stream().mapToDouble(TimeVaryingFit.LocalFit::scaledTime).toArray();
    return strengths.entrySet().stream()
        .sorted(Comparator.comparingDouble(entry -> -computeRange(entry.getValue())))
        .limit(MAX_CHARTED_EDGES)
        .map(entry -> new LineChart.Line(entry.getKey(), times, entry.getValue()))
        .toList();
  }

  private static double computeRange(double[] values) {
    return Arrays.stream(values).max().orElse(0) - Arrays.stream(values).min().orElse(0);
  }

  private static String formatModelName(int point) {
    return String.format(Locale.ROOT, "model-%02d.json", point + 1);
  }
}
