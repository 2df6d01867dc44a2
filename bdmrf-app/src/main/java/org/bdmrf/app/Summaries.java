package org.bdmrf.app;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.bootstrap.Stability;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.comparison.PermutationTestResult;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.moderation.ModeratedFit;
import org.bdmrf.inference.order.BlockDirection;
import org.bdmrf.inference.order.OrderRanking;
import org.bdmrf.inference.power.PowerCurve;
import org.bdmrf.inference.prediction.LogLikelihood;
import org.bdmrf.inference.prediction.Scores;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.time.TimeVaryingFit;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.report.NetworkFiles;
import org.bdmrf.io.result.EffectFiles;
import org.bdmrf.io.result.LagFiles;
import org.bdmrf.io.result.ModerationFiles;
import org.bdmrf.io.result.SurvivalFiles;
import org.bdmrf.mixedmarkov.learning.LearnedTables;

/** Adds each kind of result's summary lines and diagnostics to a log. */
final class Summaries {
  private static final int MAX_LISTED_TERMS = 5;
  private static final int MAX_LISTED_SCORES = 30;
  private static final double SIGNIFICANCE_LEVEL = 0.05;

  private Summaries() {}

  static void addFit(Analysis analysis, RunLog log) {
    Fit fit = analysis.fit();
    List<Edge> edges = fit.edges();
    long directedCount = edges.stream().filter(Edge::directed).count();
    long untestedCount = edges.stream().filter(fit::isUntested).count();
    addOutlierCount(List.of(analysis), log);
    addFactors(fit, log);
    log.addLine("%s", fit.selection().brief());
    log.addLine(
        "Found %d edge%s%s%s.%s",
        edges.size(),
        edges.size() == 1 ? "" : "s",
        directedCount == 0 ? "" : ", " + directedCount + " of them directed",
        untestedCount == 0 ? "" : ", " + untestedCount + " of them kept without a test",
        edges.isEmpty() ? "" : " The strongest:");
    NodeLabels labels = NodeLabels.of(fit.model().graph());
    for (Edge edge : truncate(edges, MAX_LISTED_TERMS)) {
      log.addLine(
          edge.signed() ? "  %+.2f  %s %s %s%s%s" : "  %5.2f  %s %s %s%s%s",
          edge.strength(),
          labels.format(edge.from()),
          edge.directed() ? "->" : "--",
          labels.format(edge.to()),
          edge.curved() ? " (curved)" : "",
          fit.isUntested(edge) ? " (not tested)" : "");
    }
    int curveCount = fit.estimate().curves().size();
    if (curveCount > 0) {
      log.addLine(
          "%d link%s curved. The report draws each curve; %s none fits straight lines only.",
          curveCount, curveCount == 1 ? " is" : "s are", Setting.CURVES);
    }
    log.addLine("%s", fit.estimate().pairs().summarize());
    log.addLine("%s", analysis.goodnessOfFit().summarize());
    if (!fit.hazardRatios().isEmpty()) {
      log.addLine("Hazard ratios with 95%% intervals, from %s:", SurvivalFiles.NAME);
    }
    for (HazardRatio ratio :
        truncate(
            fit.hazardRatios().stream()
                .sorted(Comparator.comparingDouble(HazardRatio::pValue))
                .toList(),
            MAX_LISTED_TERMS)) {
      log.addLine(
          "  %.3g (%.3g to %.3g)  %s -> %s, %s",
          ratio.ratio(), ratio.lower(), ratio.upper(), ratio.from(), ratio.to(), ratio.contrast());
    }
    if (!fit.totalEffects().isEmpty()) {
      log.addLine(
          "These edges are direct effects; %s has total effects beside them.", EffectFiles.NAME);
    }
    if (fit.personDifferences().hasBetweenNetwork()) {
      log.addLine(
          "Edges between people's means: %d, in %s.",
          fit.personDifferences().betweenEdges().size(), LagFiles.BETWEEN_NAME);
    }
    for (Diagnostic diagnostic : fit.diagnostics()) {
      if (diagnostic.kind() == Diagnostic.Kind.TOO_FEW_WAVES) {
        log.addLine("The waves cannot support a temporal network.");
      }
      log.addDiagnostic(diagnostic);
    }
    if (analysis.network().size() > NetworkFiles.MAX_MATRIX_SIZE) {
      log.addLine("With so many variables there is no adjacency.csv; edges.csv has the graph.");
    }
  }

  static void addModeration(ModeratedFit fit, RunLog log) {
    List<HigherOrderTerm> terms = fit.interactions();
    log.addLine("%s", fit.description());
    log.addLine(
        "Found %d higher-order term%s.%s",
        terms.size(), terms.size() == 1 ? "" : "s", terms.isEmpty() ? "" : " The clearest:");
    for (HigherOrderTerm term : truncate(terms, MAX_LISTED_TERMS)) {
      log.addLine(
          term.signed() ? "  %+.3g  %s" : "   %.3g  %s",
          term.weight(),
          ModerationFiles.formatTerm(term, NodeLabels.of(fit.fit().model().graph())::format));
    }
  }

  static void addPointers(List<TransientEdge> edges, RunLog log) {
    Map<String, StringJoiner> targetsByChild = new LinkedHashMap<>();
    for (TransientEdge edge : edges) {
      targetsByChild
          .computeIfAbsent(edge.child(), _ -> new StringJoiner(", "))
          .add(String.format(Locale.ROOT, "%s %.0f%%", edge.target(), 100 * edge.probability()));
    }
    List<String> children = List.copyOf(targetsByChild.keySet());
    log.addLine(
        "Found %d pointer%s%s",
        children.size(),
        children.size() == 1 ? "" : "s",
        children.isEmpty() ? "." : children.size() > MAX_LISTED_TERMS ? ". The first:" : ":");
    for (String child : truncate(children, MAX_LISTED_TERMS)) {
      log.addLine("  %s <- %s", child, String.valueOf(targetsByChild.get(child)));
    }
  }

  static void addTimeVarying(TimeVaryingFit fit, RunLog log) {
    log.addLine("%s", fit.description());
    log.addLine(
        "Edges at each time: %s.",
        fit.points().stream()
            .map(point -> Integer.toString(point.fit().edges().size()))
            .collect(Collectors.joining(", ")));
  }

  static void addBootstrap(Uncertainty uncertainty, int replicateCount, RunLog log) {
    List<Edge> edges = uncertainty.analysis().fit().edges();
    log.addLine(
        "Of %d replicates, %d were degenerate. The 95%% interval excludes zero for %d of the %d edges.",
        replicateCount,
        uncertainty.degenerateReplicates(),
        edges.stream().filter(edge -> uncertainty.weight(edge).excludesZero()).count(),
        edges.size());
    if (!uncertainty.stabilities().isEmpty()) {
      log.addLine("CS coefficients, which should reach 0.25 and better 0.5:");
    }
    for (Stability stability : uncertainty.stabilities()) {
      log.addLine("  %.2f  %s", stability.coefficient(), stability.measure().column());
    }
    uncertainty.diagnostics().forEach(log::addDiagnostic);
  }

  static void addComparison(GroupDifferences result, String groupColumn, RunLog log) {
    for (int group = 0; group < result.networks().size(); group++) {
      Analysis network = result.networks().get(group);
      log.addLine(
          "%s = %s: %d rows, %d edges.",
          groupColumn,
          result.groups().names().get(group),
          network.sampleSummary().rowCount(),
          network.fit().edges().size());
      addFactors(network.fit(), log);
      log.addLine("  %s", network.fit().estimate().pairs().summarize());
    }
    addOutlierCount(result.networks(), log);
    addTest("Largest edge difference", result.structure(), log);
    addTest("Total strength difference", result.totalStrength(), log);
    List<GroupDifferences.EdgeTest> edges = result.findDifferingEdges(SIGNIFICANCE_LEVEL);
    log.addLine("Edges that differ at 5%% after correction: %d.", edges.size());
    NodeLabels labels = NodeLabels.of(result.networks().getFirst().fit().model().graph());
    for (GroupDifferences.EdgeTest edge : truncate(edges, MAX_LISTED_TERMS)) {
      String strengths =
          Arrays.stream(edge.strengths())
              .mapToObj(strength -> String.format(Locale.ROOT, "%+.2f", strength))
              .collect(Collectors.joining(" against "));
      log.addLine(
          "  %s with %s: %s, p = %.3g",
          labels.format(edge.from()),
          labels.format(edge.to()),
          strengths,
          edge.outcome().adjusted());
    }
    result.diagnostics().forEach(log::addDiagnostic);
  }

  static void addOrder(OrderRanking ranking, RunLog log) {
    log.addLine(
        "Best order: %s%s.",
        ranking.best().formatBlocks(),
        ranking.best().directed() ? "" : ", as one undirected block");
    for (BlockDirection pair : ranking.directions()) {
      switch (pair.verdict()) {
        case DIRECTED ->
            log.addLine(
                pair.assumed() ? "  %s -> %s: assumed" : "  %s -> %s: directed, p = %.2g",
                pair.from(),
                pair.to(),
                pair.pValue());
        case UNDECIDED -> log.addLine("  %s and %s: undecided", pair.from(), pair.to());
        case UNLINKED -> {}
      }
    }
    long unlinkedCount =
        ranking.directions().stream().filter(pair -> pair.edgeCount() == 0).count();
    if (unlinkedCount > 0) {
      log.addLine("  Unlinked pairs of blocks: %d.", unlinkedCount);
    }
    if (ranking.best().directed()) {
      log.addLine(
          "The fit has this order, but an arrow between undecided blocks shows no direction.");
    }
  }

  static void addPower(PowerCurve curve, RunLog log) {
    log.addLine(
        "Simulated a network of %,d edge%s.",
        curve.trueEdgeCount(), curve.trueEdgeCount() == 1 ? "" : "s");
    log.addLine("     rows  sensitivity  false discovery rate");
    for (PowerCurve.Size size : curve.sizes()) {
      log.addLine(
          "%,9d  %11.2f  %20.3f", size.rowCount(), size.sensitivity(), size.falseDiscoveryRate());
    }
    curve.diagnostics().forEach(log::addDiagnostic);
  }

  static void addPath(RawPath path, RunLog log) {
    RawPath.Step first = path.steps().getFirst();
    RawPath.Step last = path.steps().getLast();
    log.addLine(
        "Edges: %d at lambda %.4g, and %d at lambda %.4g (step %d).",
        first.edges(), first.lambda(), last.edges(), last.lambda(), last.step());
    path.diagnostics().forEach(log::addDiagnostic);
  }

  static void addLearnedTables(LearnedTables learned, RunLog log) {
    log.addLine(
        "Learned %d tables from %,d rows, with log likelihood %.3f.",
        learned.model().factors().size(), learned.rows(), learned.logLikelihood());
    if (!learned.hidden().isEmpty()) {
      log.addDiagnostic(
          Diagnostic.of(
                  Diagnostic.Kind.MISSING_COLUMN,
                  "Never observed, and so summed over: %s.",
                  Spelling.formatNames(learned.hidden()))
              .withVariables(learned.hidden()));
    }
    if (!learned.unused().isEmpty()) {
      log.addDiagnostic(
          Diagnostic.of(
                  Diagnostic.Kind.INPUT_INTERPRETED,
                  "Not in the model, and so left out: %s.",
                  Spelling.formatNames(learned.unused()))
              .withVariables(learned.unused()));
    }
    if (!learned.converged()) {
      log.addDiagnostic(
          Diagnostic.of(
              Diagnostic.Kind.NOT_CONVERGED,
              "The likelihood was still rising. Fit again with the result as the structure."));
    }
  }

  static void addSimulation(Simulator simulator, RunLog log) {
    for (Simulator.ComponentSummary component : simulator.componentSummaries()) {
      if (component.sweeps() > 0) {
        log.addLine(
            "'%s' and %,d more are drawn by %s: a burn-in of %,d, then %,d steps for each row.",
            component.variables().getFirst(),
            component.variables().size() - 1,
            component.name(),
            component.burnIn(),
            component.sweeps());
      }
    }
  }

  static void addScores(Scores scores, int rowCount, RunLog log) {
    List<Scores.VariableScore> all = scores.variables();
    log.addLine("Predicted %,d rows.", rowCount);
    log.addLine("predictability  variable");
    for (Scores.VariableScore score : truncate(all, MAX_LISTED_SCORES)) {
      double value = score.predictability();
      log.addLine(
          "%14s  %s",
          Double.isNaN(value)
              ? "-"
              : String.format(Locale.ROOT, "%.3f", Math.round(1000 * value) / 1000.0),
          score.variable());
    }
    if (all.size() > MAX_LISTED_SCORES) {
      log.addLine("and %,d more, which %s lists.", all.size() - MAX_LISTED_SCORES, Setting.SCORES);
    }
    long cellCount = all.stream().mapToLong(Scores.VariableScore::cells).sum();
    log.addLine(
        "Log pseudo-likelihood: %.4f over %,d cells.", scores.logPseudoLikelihood(), cellCount);
  }

  static void addLogLikelihood(LogLikelihood exact, RunLog log) {
    if (exact.rows() > 0) {
      log.addLine("Log-likelihood: %.4f over %,d complete rows.", exact.value(), exact.rows());
    }
  }

  private static void addFactors(Fit fit, RunLog log) {
    log.addLines(HiddenFactor.describe(fit.factors()));
  }

  private static void addOutlierCount(List<Analysis> analyses, RunLog log) {
    int count = analyses.stream().mapToInt(each -> each.fit().estimate().outliers().size()).sum();
    if (count > 0) {
      log.addLine(
          "Down-weighted %d outlying row%s, which outliers.csv lists.",
          count, count == 1 ? "" : "s");
    }
  }

  private static void addTest(String name, PermutationTestResult test, RunLog log) {
    log.addLine("%s: %.3f, p = %.3g.", name, test.statistic(), test.pValue());
  }

  private static <T> List<T> truncate(List<T> items, int maxSize) {
    return items.subList(0, Math.min(maxSize, items.size()));
  }
}
