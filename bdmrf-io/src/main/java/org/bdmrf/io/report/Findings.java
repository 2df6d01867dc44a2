package org.bdmrf.io.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.analysis.SampleSummary;
import org.bdmrf.inference.goodness.GoodnessOfFit;
import org.bdmrf.inference.goodness.VariableFit;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.io.graph.EdgeStatus;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.model.LagIndex;

/** The plain sentences with which a report opens. */
public final class Findings {
  private Findings() {}

  static Map<Topic, String> of(Analysis analysis, NetworkView view) {
    return Map.of(
        Topic.NETWORK,
        describeNetwork(view, "goes with")
            + " An edge joins two variables that stay related given all the others; it does not show that one causes the other.",
        Topic.UNDECIDED,
        describeVerdicts(analysis.fit().estimate().pairs()),
        Topic.ADJUSTMENTS,
        describeAdjustments(analysis),
        Topic.FIT,
        describeFit(analysis));
  }

  /**
   * Counts a view's edges, and states the strongest in words.
   *
   * @param verb what one variable does to another, such as "predicts"
   */
  public static String describeNetwork(NetworkView view, String verb) {
    List<Edge> edges = view.network().edges();
    List<EdgeStatus> statuses = view.listStatuses();
    List<Edge> found =
        IntStream.range(0, edges.size())
            .filter(index -> statuses.get(index) != EdgeStatus.UNTESTED)
            .mapToObj(edges::get)
            .toList();
    List<Edge> pairs = found.stream().filter(edge -> !edge.from().equals(edge.to())).toList();
    List<Edge> directed = pairs.stream().filter(Edge::directed).toList();
    int loopCount = found.size() - pairs.size();
    int untestedCount = edges.size() - found.size();
    NodeLabels labels = NodeLabels.of(List.of(view));
    return (found.isEmpty() ? "No edge was selected" : Prose.formatCount(found.size(), "edge"))
        + (" among " + Prose.formatCount(view.network().size(), "variable"))
        + (loopCount == 0 ? "." : ", " + loopCount + " of them from a variable to itself.")
        + (pairs.isEmpty()
            ? ""
            : " Strongest, on a scale from −1 to 1: "
                + Prose.listExamples(pairs, edge -> describeEdge(edge, verb, labels))
                + ".")
        + (directed.isEmpty()
                || directed.size() == pairs.size()
                || pairs.indexOf(directed.getFirst()) < Prose.MAX_EXAMPLE_COUNT
            ? ""
            : " Of the "
                + Prose.formatCount(directed.size(), "directed edge")
                + ": "
                + Prose.listExamples(directed, edge -> describeEdge(edge, verb, labels))
                + ".")
        + (untestedCount == 0
            ? ""
            : " The figure also has "
                + Prose.formatCount(untestedCount, "dotted edge")
                + ", kept in the model without a test.");
  }

  /** Such as "arm = CBT goes with lower pain (−0.41)". */
  private static String describeEdge(Edge edge, String verb, NodeLabels labels) {
    String strength = " (" + Prose.formatDecimal(edge.strength()) + ")";
    if (!edge.signed()) {
      return edge.from()
          + (edge.curved() ? " has a curved link with " : " is linked with ")
          + edge.to()
          + strength;
    }
    // A level reads best as the subject.
    boolean swaps =
        !edge.directed()
            && labels.getLevel(edge.from()).isEmpty()
            && !labels.getLevel(edge.to()).isEmpty();
    String subject = swaps ? edge.to() : edge.from();
    String object = swaps ? edge.from() : edge.to();
    boolean isPositive = edge.strength() > 0;
    return (labels.getLevel(subject).isEmpty()
            ? "higher " + labels.format(subject)
            : subject + " = " + labels.getLevel(subject))
        + (" " + verb + " ")
        + (labels.getLevel(object).isEmpty()
            ? (isPositive ? "higher " : "lower ") + labels.format(object)
            : object
                + " = "
                + labels.getLevel(object)
                + (isPositive ? " more often" : " less often"))
        + strength;
  }

  /** Counts the undecided and the absent pairs. */
  public static String describeVerdicts(PairTable pairs) {
    long undecidedCount = pairs.count(PairEvidence.Status.UNDECIDED);
    long absentCount = pairs.count(PairEvidence.Status.ABSENT);
    String scope =
        pairs.rows().size() < pairs.possibleCount()
            ? "the " + Prose.formatCount(pairs.rows().size(), "pair") + " with most evidence"
            : Prose.formatCount(pairs.rows().size(), "pair");
    return undecidedCount == 0
        ? "None of "
            + scope
            + "."
            + (absentCount == 0
                ? ""
                : " Every pair without an edge was shown to have a negligible strength.")
        : String.format(
            Locale.ROOT,
            "%,d of %s: without an edge, but the rows are too few to rule one out. %s shown to have a strength below %s.",
            undecidedCount,
            scope,
            absentCount == 0
                ? "No pair was"
                : Prose.formatCount(absentCount, "pair") + (absentCount == 1 ? " was" : " were"),
            NumberColumn.format(pairs.settings().negligibleStrength()));
  }

  static String describeAdjustments(Analysis analysis) {
    Fit fit = analysis.fit();
    SampleSummary sample = analysis.sampleSummary();
    List<String> parts = new ArrayList<>(List.of("The other variables"));
    parts.addAll(MethodsParagraph.listCovariates(fit));
    long factorCount = fit.factors().stream().filter(HiddenFactor::adjusted).count();
    if (factorCount > 0) {
      parts.add(Prose.formatCount(factorCount, "hidden factor"));
    }
    if (fit.diagnostics().stream()
        .anyMatch(note -> note.kind() == Diagnostic.Kind.DEPTH_ADJUSTED)) {
      parts.add("each row's total");
    }
    LagIndex lags = sample.clusters().lagIndex();
    if (lags.occasions().length > 0 || !lags.trends().isEmpty()) {
      parts.add("trends in time");
    }
    if (sample.clusters().hasBaselines()) {
      parts.add("each person's mean");
    }
    if (sample.clusters().isKnown()) {
      parts.add(
          sample.clusters().isOfDuplicates()
              ? "identical rows"
              : "repeated rows of one " + sample.clusters().column());
    }
    int outlierCount = fit.estimate().outliers().size();
    return Prose.join(parts, "and")
        + (parts.size() == 1 ? " only." : ".")
        + (factorCount == fit.factors().size()
            ? ""
            : " The variables share "
                + Prose.formatCount(fit.factors().size() - factorCount, "common factor")
                + ", left in the network.")
        + (sample.weighted() ? " Rows were weighted." : "")
        + (outlierCount == 0
            ? ""
            : " Down-weighted: " + Prose.formatCount(outlierCount, "outlying row") + ".")
        + (sample.missingFraction() == 0
            ? ""
            : " The "
                + Prose.formatPercent(sample.missingFraction())
                + " of cells that are missing were imputed.");
  }

  static String describeFit(Analysis analysis) {
    GoodnessOfFit test = analysis.goodnessOfFit();
    List<VariableFit> rejected = test.listRejected();
    if (rejected.isEmpty()) {
      return test.computeGrade() == GoodnessOfFit.Grade.UNTESTED
          ? "No variable's fit can be tested."
          : "The test of fit found no departure from the model (p = "
              + Prose.formatSignificant(test.computePValue())
              + ").";
    }
    return "The model misdescribes "
        + rejected.size()
        + " of "
        + Prose.formatCount(
            test.variables().stream().filter(VariableFit::isTested).count(), "tested variable")
        + ", with at worst a "
        + test.computeGrade().name().toLowerCase(Locale.ROOT).replace('_', ' ')
        + ": "
        + Prose.listExamples(
            rejected,
            each -> each.variable() + " (w = " + Prose.formatDecimal(each.effectSize()) + ")")
        + ". Cohen's w is small from 0.1, medium from 0.3 and large from 0.5.";
  }
}
