package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.comparison.GroupDifferences.EdgeTest;
import org.bdmrf.inference.comparison.GroupDifferences.NodeTest;
import org.bdmrf.inference.comparison.PermutationTestResult;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.io.figure.DotPlot;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.report.ComparisonReport;
import org.bdmrf.io.report.NetworkFiles;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Report;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;

/** The files of a comparison of groups: the tests, and the networks on one layout and scale. */
public final class ComparisonFiles {
  private static final String TESTS = "tests.csv";
  private static final String EDGE_TESTS = "edge-tests.csv";
  private static final String NODE_TESTS = "node-tests.csv";
  private static final String EDGES = "group-edges.csv";
  private static final String PAIRS = "group-pairs.csv";
  private static final String FACTORS = "group-factors.csv";
  private static final String FIGURE = "differences.svg";

  public static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  TESTS, EDGE_TESTS, NODE_TESTS, EDGES, PAIRS, FACTORS, OutlierTable.NAME, FIGURE),
              NetworkFiles.NAMES.stream())
          .toList();

  private final GroupDifferences result;
  private final List<String> groups;
  private final NodeLabels labels;

  private ComparisonFiles(GroupDifferences result) {
    this.result = result;
    groups = result.groups().names();
    labels = NodeLabels.of(result.networks().getFirst().fit().model().graph());
  }

  /**
   * The files by name, ready for an output directory.
   *
   * @param title such as the data file's name
   * @param program how the methods name the program, with its version and seed
   */
  public static Map<String, Content> of(String title, String program, GroupDifferences result) {
    ComparisonFiles files = new ComparisonFiles(result);
    OutlierTable outliers = OutlierTable.of(result.networks());
    Report report =
        FactorTable.addGroupsTo(outliers.addTo(files.createReport(title, program)), result);
    Map<String, Content> byName = new LinkedHashMap<>();
    byName.put(
        TESTS, files.tabulateTests("largest_edge_difference", "total_strength_difference").toCsv());
    byName.put(EDGE_TESTS, files.tabulateEdgeTests("strength_").toCsv());
    byName.put(NODE_TESTS, files.tabulateNodeTests("strength_").toCsv());
    byName.put(EDGES, files.tabulateEdges().toCsv());
    byName.put(OutlierTable.NAME, outliers.tabulate().toCsv());
    byName.put(PAIRS, NetworkTables.formatPairs("group", files.collectPairs()));
    byName.put(FACTORS, FactorTable.formatGroups(result));
    byName.put(FIGURE, files.drawDifferences());
    byName.putAll(NetworkFiles.of(report));
    return byName;
  }

  private Figure drawDifferences() {
    return new DotPlot<>(
            result.edges(),
            edge -> labels.formatShort(edge.from()) + " – " + labels.formatShort(edge.to()),
            "edges that differ most")
        .addSeriesPanel(
            "Strength",
            groups.stream().map(group -> result.groups().labels().name() + " = " + group).toList(),
            EdgeTest::strengths)
        .setRemarks("Adjusted p", edge -> Prose.formatSignificant(edge.outcome().adjusted()))
        .draw("Edge strengths by group");
  }

  private TableBuilder<Map.Entry<String, PermutationTestResult>> tabulateTests(
      String structureName, String strengthName) {
    return new TableBuilder<>(
            List.of(
                Map.entry(structureName, result.structure()),
                Map.entry(strengthName, result.totalStrength())))
        .text("test", Map.Entry::getKey)
        .number("statistic", test -> test.getValue().statistic())
        .number("p_value", test -> test.getValue().pValue());
  }

  private TableBuilder<EdgeTest> tabulateEdgeTests(String strengthPrefix) {
    TableBuilder<EdgeTest> ends =
        new TableBuilder<>(result.edges()).text("from", EdgeTest::from).text("to", EdgeTest::to);
    return withOutcomes(ends, strengthPrefix, EdgeTest::strengths, EdgeTest::outcome);
  }

  private TableBuilder<NodeTest> tabulateNodeTests(String strengthPrefix) {
    TableBuilder<NodeTest> names = new TableBuilder<>(result.nodes()).text("name", NodeTest::name);
    return withOutcomes(names, strengthPrefix, NodeTest::strengths, NodeTest::outcome);
  }

  private <T> TableBuilder<T> withOutcomes(
      TableBuilder<T> table,
      String strengthPrefix,
      Function<T, double[]> strengths,
      Function<T, PermutationTestResult> outcome) {
    for (int index = 0; index < groups.size(); index++) {
      int group = index;
      table.number(strengthPrefix + groups.get(group), test -> strengths.apply(test)[group]);
    }
    return table
        .number("difference", test -> outcome.apply(test).statistic())
        .number("p_value", test -> outcome.apply(test).pValue())
        .number("adjusted_p_value", test -> outcome.apply(test).adjusted());
  }

  private TableBuilder<Map.Entry<String, Edge>> tabulateEdges() {
    List<Map.Entry<String, Edge>> edges = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      for (Edge edge : result.networks().get(group).fit().edges()) {
        edges.add(Map.entry(groups.get(group), edge));
      }
    }
    return new TableBuilder<>(edges)
        .text("group", Map.Entry::getKey)
        .text("from", edge -> edge.getValue().from())
        .text("to", edge -> edge.getValue().to())
        .flag("directed", edge -> edge.getValue().directed())
        .number("weight", edge -> edge.getValue().weight())
        .number("strength", edge -> edge.getValue().strength())
        .flag("signed", edge -> edge.getValue().signed());
  }

  private Map<String, PairTable> collectPairs() {
    Map<String, PairTable> pairs = new LinkedHashMap<>();
    for (int group = 0; group < groups.size(); group++) {
      pairs.put(groups.get(group), result.networks().get(group).fit().estimate().pairs());
    }
    return pairs;
  }

  private Report createReport(String title, String program) {
    Section tests =
        new Section(
            "Tests",
            new SectionContent.Paragraph(
                "Each difference is set against those of "
                    + result.permutations()
                    + " random exchanges of the group labels. An edge that only one group's figure shows is no evidence of a difference by itself, and a large p-value is no evidence that the networks are the same."),
            tabulateTests("Largest difference in an edge", "Difference in total strength")
                .toSectionContent());
    String adjusted =
        " The adjusted p-value limits the chance of any false finding in this table; judge by it unless the %s was named in advance.";
    Section edges =
        new Section(
            "Edge tests",
            new SectionContent.Paragraph(
                "The edges that any group has, with 0 where a group does not."
                    + adjusted.replace("%s", "edge")),
            new SectionContent.Illustration(drawDifferences()),
            tabulateEdgeTests("Strength in ").toSectionContent(labels));
    Section nodes =
        new Section(
            "Node tests",
            new SectionContent.Paragraph(
                "Each node's strength in each group." + adjusted.replace("%s", "node")),
            tabulateNodeTests("Strength in ").toSectionContent());
    return ComparisonReport.of(title, program, result, List.of(tests, edges, nodes));
  }
}
