package org.bdmrf.io.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.plugin.Reference;

/** The report of groups' networks, which share one layout, one scale and one colouring. */
public final class ComparisonReport {
  private static final Reference COMPARISON =
      new Reference(
          "van Borkulo et al., 2023",
          "van Borkulo, C. D., van Bork, R., Boschloo, L., Kossakowski, J. J., Tio, P., Schoevers, R. A., Borsboom, D., & Waldorp, L. J. (2023). Comparing network structures on three aspects: A permutation test. Psychological Methods, 28(6), 1273–1285.");
  private static final Reference STEP_DOWN =
      new Reference(
          "Westfall & Young, 1993",
          "Westfall, P. H., & Young, S. S. (1993). Resampling-based multiple testing: Examples and methods for p-value adjustment. Wiley.");

  private static final double SIGNIFICANCE_LEVEL = 0.05;

  private ComparisonReport() {}

  /** The program is named as the methods should name it. */
  public static Report of(
      String title, String program, GroupDifferences result, List<Section> sections) {
    String column = result.groups().labels().name();
    Grouping shared =
        Grouping.communities(
            Layout.merge(result.networks().stream().map(Analysis::network).toList()));
    List<NetworkView> views = new ArrayList<>();
    List<String> undecided = new ArrayList<>();
    List<String> adjustments = new ArrayList<>();
    List<String> fits = new ArrayList<>();
    for (Analysis analysis : result.networks()) {
      String name = column + " = " + result.groups().names().get(views.size());
      NetworkView view = NetworkView.of(analysis).withTitle(name);
      views.add(
          view.withGroupings(
              view.groupings().stream()
                  .map(own -> own.kind().equals(shared.kind()) ? shared : own)
                  .toList()));
      undecided.add(name + ": " + Findings.describeVerdicts(analysis.fit().estimate().pairs()));
      adjustments.add(name + ": " + Findings.describeAdjustments(analysis));
      fits.add(name + ": " + Findings.describeFit(analysis));
    }
    Map<Topic, String> findings =
        Map.of(
            Topic.GROUPS, describeDifferences(result, NodeLabels.of(views)),
            Topic.NETWORK,
                views.stream()
                    .map(view -> view.title() + ": " + Findings.describeNetwork(view, "goes with"))
                    .collect(Collectors.joining("\n")),
            Topic.UNDECIDED, String.join("\n", undecided),
            Topic.ADJUSTMENTS, String.join("\n", adjustments),
            Topic.FIT, String.join("\n", fits));
    return new Report(
        title,
        formatSizes(result),
        findings,
        result.diagnostics(),
        new Series(column, views, false),
        Layout.ofViews(views),
        sections,
        describeMethods(program, result));
  }

  private static String describeDifferences(GroupDifferences result, NodeLabels labels) {
    List<GroupDifferences.EdgeTest> edges = result.findDifferingEdges(SIGNIFICANCE_LEVEL);
    List<String> groups = result.groups().names();
    Function<GroupDifferences.EdgeTest, String> describeEdge =
        edge ->
            IntStream.range(0, groups.size())
                .mapToObj(group ->
                    Prose.formatDecimal(edge.strengths()[group]) + " in " + groups.get(group))
                .collect(
                    Collectors.joining(
                        ", ",
                        labels.format(edge.from()) + " – " + labels.format(edge.to()) + " (",
                        ")"));
    return (result.structure().pValue() <= SIGNIFICANCE_LEVEL
            ? "The networks differ"
            : "No difference between the networks was detected, which does not show that they are the same")
        + (" (p = " + Prose.formatSignificant(result.structure().pValue()) + "). ")
        + (result.totalStrength().pValue() <= SIGNIFICANCE_LEVEL
            ? "Total strength differs"
            : "Total strength does not clearly differ")
        + (" (p = " + Prose.formatSignificant(result.totalStrength().pValue()) + "). ")
        + (edges.isEmpty()
            ? "No single edge differs after correcting for their number."
            : "After correction, "
                + Prose.formatCount(edges.size(), "edge")
                + (edges.size() == 1 ? " differs: " : " differ, most of all: ")
                + Prose.listExamples(edges, describeEdge)
                + ".");
  }

  private static String formatSizes(GroupDifferences result) {
    List<String> sizes = new ArrayList<>();
    for (Analysis analysis : result.networks()) {
      String rows = Prose.formatCount(analysis.sampleSummary().rowCount(), "row");
      sizes.add(result.groups().names().get(sizes.size()) + ": " + rows);
    }
    return String.join(", ", sizes);
  }

  private static MethodsParagraph describeMethods(String program, GroupDifferences result) {
    Analysis first = result.networks().getFirst();
    ClusterIndex subjects = result.groups().subjects();
    return new MethodsParagraph("", List.of())
        .plus(
            ("Using " + program + ", we estimated a Markov random field of ")
                + Prose.formatCount(first.network().size(), "variable")
                + (" in each group of " + result.groups().labels().name())
                + (" ("
                    + formatSizes(result)
                    + "), with families and transforms chosen on the pooled rows"),
            Bibliography.MODEL)
        .withEstimation(first)
        .plus(
            "We compared the networks by "
                + Prose.formatCount(result.permutations(), "permutation")
                + " of the group labels"
                + (!subjects.isKnown()
                    ? ""
                    : ", moving the rows of one " + subjects.column() + " in one group together")
                + ", repeating the selection each time",
            COMPARISON)
        .plus(
            String.format(
                Locale.ROOT,
                "The largest difference in an edge's strength was %.3f (p = %.3g), and the difference in total strength was %.3f (p = %.3g)",
                result.structure().statistic(),
                result.structure().pValue(),
                result.totalStrength().statistic(),
                result.totalStrength().pValue()))
        .plus(
            "Tests of single edges, and of nodes, were corrected by the step-down maximum statistic",
            STEP_DOWN);
  }
}
