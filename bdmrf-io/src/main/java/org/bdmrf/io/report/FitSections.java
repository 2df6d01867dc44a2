package org.bdmrf.io.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.goodness.VariableFit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.model.BlockGraph;

/** The sections that follow from any fit: its curves, its selection and the check of its fit. */
final class FitSections {
  /** Four rows of charts fill a page. */
  private static final int CURVES_PER_FIGURE = 12;

  private static final String CURVE_EXPLANATION =
      "These links are not linear. Each chart shows the expected value of one variable against the"
          + " other, from the 1st to the 99th percentile, when its remaining neighbors are at their"
          + " means. The strongest comes first. A curve that both rises and falls has no sign. Within"
          + " a block, the axes show which description fits better, not which variable is the cause.";

  private static final String CHECK_EXPLANATION =
      "Bars show each variable's observed distribution. Dots show what the model expects, given"
          + " the variable's neighbors and parents in each row. Misfit is the fraction of rows"
          + " that would have to change bins for the two to agree; chance alone gives some,"
          + " more so with few rows. Where the shapes differ, try another family. For a variable with levels,"
          + " a second chart shows how often a level occurred against the"
          + " probability that the model gave it: large dots should lie on the line, and"
          + " their mean distance from it also counts as misfit.";

  private FitSections() {}

  static List<Section> list(Analysis analysis) {
    NetworkEstimate estimate = analysis.fit().estimate();
    List<Section> sections = new ArrayList<>();
    if (!estimate.curves().isEmpty()) {
      sections.add(createCurveSection(estimate));
    }
    sections.add(createSelectionSection(estimate));
    sections.add(createCheckSection(analysis));
    return sections;
  }

  private static Section createCheckSection(Analysis analysis) {
    List<VariableFit> rejected = analysis.goodnessOfFit().listRejected();
    List<SectionContent> contents = new ArrayList<>();
    contents.add(new SectionContent.Paragraph(Findings.describeFit(analysis)));
    if (!rejected.isEmpty()) {
      contents.add(
          new SectionContent.Rows(
              List.of(
                  LabelColumn.of("variable", rejected.stream().map(VariableFit::variable).toList()),
                  new NumberColumn(
                      "effect_size",
                      rejected.stream().mapToDouble(VariableFit::effectSize).toArray()),
                  new NumberColumn(
                      "p_value", rejected.stream().mapToDouble(VariableFit::pValue).toArray()))));
    }
    contents.add(new SectionContent.Paragraph(CHECK_EXPLANATION));
    contents.add(new SectionContent.Distributions(analysis.checks()));
    return new Section("Fit check", contents);
  }

  private static Section createSelectionSection(NetworkEstimate estimate) {
    List<SectionContent> contents = new ArrayList<>();
    contents.add(new SectionContent.Paragraph(estimate.selection().description()));
    contents.add(
        new SectionContent.Paragraph(
            estimate.pairs().summarize()
                + " The verdict filter above the network shows the pairs that have no edge."));
    estimate
        .selection()
        .curves()
        .forEach(
            curve -> contents.add(new SectionContent.Illustration(LineChart.of(curve).draw())));
    return new Section("Selection", contents);
  }

  private static Section createCurveSection(NetworkEstimate estimate) {
    BlockGraph graph = estimate.conditionals().graph();
    NodeLabels labels = NodeLabels.of(graph);
    List<SectionContent> contents =
        new ArrayList<>(List.of(new SectionContent.Paragraph(CURVE_EXPLANATION)));
    estimate.curves().stream()
        .map(curve ->
            new LineChart(
                formatAxisTitle(curve.argument(), graph, labels),
                formatAxisTitle(curve.response(), graph, labels),
                false,
                List.of(
                    new LineChart.Line(
                        curve.response(), curve.argumentValues(), curve.responseValues())),
                Double.NaN))
        .gather(Gatherers.windowFixed(CURVES_PER_FIGURE))
        .forEach(charts ->
            contents.add(
                new SectionContent.Illustration(LineChart.drawGrid("Curved links", charts))));
    return new Section("Curved links", contents);
  }

  private static String formatAxisTitle(String variable, BlockGraph graph, NodeLabels labels) {
    List<String> levels = graph.variable(graph.indexOf(variable)).family().levels();
    String label = labels.formatShort(variable);
    return switch (levels.size()) {
      case 0 -> label;
      case 2 -> "P(" + label + ")";
      default ->
          label
              + " (0 = "
              + levels.getFirst()
              + ", "
              + (levels.size() - 1)
              + " = "
              + levels.getLast()
              + ")";
    };
  }
}
