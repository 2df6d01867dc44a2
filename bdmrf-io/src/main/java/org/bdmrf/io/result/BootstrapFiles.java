package org.bdmrf.io.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.bdmrf.inference.bootstrap.Interval;
import org.bdmrf.inference.bootstrap.Stability;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** The files of a bootstrap: those of its fit, with more columns, tables and report sections. */
public final class BootstrapFiles {
  static final String INTERVAL_FIGURE = "intervals.svg";
  private static final String STABILITY = "stability.csv";
  private static final String CASE_DROPPING = "case-dropping.csv";
  private static final String EDGE_DIFFERENCES = "edge-differences.csv";
  private static final String CENTRALITY_DIFFERENCES = "centrality-differences.csv";
  private static final String UNSELECTED = "unselected-edges.csv";

  /** Every name that may be written. */
  public static final List<String> NAMES =
      Stream.concat(
              FitFiles.NAMES.stream(),
              Stream.of(
                  STABILITY,
                  CASE_DROPPING,
                  EDGE_DIFFERENCES,
                  CENTRALITY_DIFFERENCES,
                  UNSELECTED,
                  INTERVAL_FIGURE))
          .toList();

  private static final double MIN_INCLUSION = 0.1;

  private BootstrapFiles() {}

  /** Under a title such as the data file's name. */
  public static FitFiles of(String title, Uncertainty uncertainty) {
    PairwiseTests<Edge> edgeTests = PairwiseTests.ofEdges(uncertainty);
    Map<Measure, PairwiseTests<String>> nodeTests = new LinkedHashMap<>();
    for (Measure measure : uncertainty.analysis().measures()) {
      nodeTests.put(measure, PairwiseTests.ofNodes(uncertainty, measure));
    }
    TableBuilder<Uncertainty.Unselected> unselected =
        new TableBuilder<>(uncertainty.findUnselected(MIN_INCLUSION))
            .text("from", Uncertainty.Unselected::from)
            .text("to", Uncertainty.Unselected::to)
            .number("inclusion", Uncertainty.Unselected::inclusion);
    FitFiles files = FitFiles.of(title, uncertainty.analysis());
    for (Map.Entry<String, ToDoubleFunction<Edge>> column :
        createEdgeColumns(uncertainty).entrySet()) {
      files = files.withEdgeColumn(column.getKey(), column.getValue());
    }
    BootstrapSections sections = new BootstrapSections(uncertainty, edgeTests, nodeTests);
    return sections
        .addTo(
            files,
            createEdgeColumns(uncertainty),
            tabulateStability(uncertainty, BootstrapSections::formatMeasure))
        .withFile(STABILITY, tabulateStability(uncertainty, Measure::column).toCsv())
        .withFile(CASE_DROPPING, formatCaseDropping(uncertainty))
        .withFile(EDGE_DIFFERENCES, formatEdgeDifferences(edgeTests))
        .withFile(CENTRALITY_DIFFERENCES, formatCentralityDifferences(nodeTests))
        .withFile(UNSELECTED, unselected.toCsv());
  }

  private static Map<String, ToDoubleFunction<Edge>> createEdgeColumns(Uncertainty uncertainty) {
    Map<String, ToDoubleFunction<Edge>> columns = new LinkedHashMap<>();
    columns.put("lower", edge -> uncertainty.weight(edge).lower());
    columns.put("upper", edge -> uncertainty.weight(edge).upper());
    columns.put("inclusion", uncertainty::inclusion);
    columns.put("strength_lower", edge -> uncertainty.strength(edge).lower());
    columns.put("strength_upper", edge -> uncertainty.strength(edge).upper());
    return columns;
  }

  private static TableBuilder<Stability> tabulateStability(
      Uncertainty uncertainty, Function<Measure, String> name) {
    return new TableBuilder<>(uncertainty.stabilities())
        .text("measure", stability -> name.apply(stability.measure()))
        .number("cs_coefficient", Stability::coefficient);
  }

  private static Content formatCaseDropping(Uncertainty uncertainty) {
    return Csv.of(
        List.of("measure", "dropped", "mean_correlation", "share_above_0.7"),
        csv -> {
          for (Stability stability : uncertainty.stabilities()) {
            for (int step = 0; step < Stability.DROP_FRACTIONS.size(); step++) {
              csv.text(stability.measure().column()).number(Stability.DROP_FRACTIONS.get(step));
              csv.number(stability.getMeanCorrelation(step))
                  .number(stability.getSuccessRate(step))
                  .endRow();
            }
          }
        });
  }

  private static Content formatEdgeDifferences(PairwiseTests<Edge> tests) {
    return Csv.of(
        createHeader("first_from", "first_to", "second_from", "second_to"),
        csv -> {
          for (PairwiseTests.Difference<Edge> pair : tests.differences()) {
            csv.text(pair.first().from()).text(pair.first().to());
            endRow(csv.text(pair.second().from()).text(pair.second().to()), pair.interval());
          }
        });
  }

  private static Content formatCentralityDifferences(
      Map<Measure, PairwiseTests<String>> byMeasure) {
    return Csv.of(
        createHeader("measure", "first", "second"),
        csv ->
            byMeasure.forEach((measure, tests) -> {
              for (PairwiseTests.Difference<String> pair : tests.differences()) {
                csv.text(measure.column()).text(pair.first()).text(pair.second());
                endRow(csv, pair.interval());
              }
            }));
  }

  private static List<String> createHeader(String... names) {
    return Stream.concat(Stream.of(names), Stream.of("difference", "lower", "upper", "differs"))
        .toList();
  }

  private static void endRow(Csv csv, Interval interval) {
    csv.number(interval.estimate()).numberOrEmpty(interval.lower()).numberOrEmpty(interval.upper());
    csv.flag(interval.excludesZero()).endRow();
  }
}
