package org.bdmrf.inference.selection;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.estimation.Design;
import org.bdmrf.plugin.Reference;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.task.Engine;

/**
 * Tests every possible edge given the other edges at its ends, and keeps those that pass Benjamini
 * and Hochberg's procedure. A lasso gives only the starting point of a {@link StepwiseSearch}:
 * tests that adjusted for the noise that it fits would have too small p-values.
 */
public final class FdrSelector {
  private static final Reference REFERENCE =
      new Reference(
          "Benjamini & Hochberg, 1995",
          "Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical"
              + " and powerful approach to multiple testing. Journal of the Royal Statistical"
              + " Society, Series B, 57(1), 289–300.");

  static final int MAX_EDGES_PER_NODE = 20;

  private FdrSelector() {}

  public static SelectedGraph select(SelectionRequest request, double rate) {
    return search(SelectionContext.of(request).problem(), rate, request.engine()).graph();
  }

  public static EdgeSearch search(NodewiseProblem problem, double rate, Engine engine) {
    double pairCount = Arrays.stream(problem.countCandidatesByKind()).sum();
    int nodeCount = problem.design().graph().size();
    PairwiseModel model =
        new PairwiseModel(
            problem, StepwiseSearch.computeInitialZScore(nodeCount, pairCount), engine);
    StepwiseSearch<Pair> search = new StepwiseSearch<>(model, nodeCount, pairCount);
    return summarize(
        problem, model, search, search.runWithGrowingCapacity(rate, MAX_EDGES_PER_NODE), rate);
  }

  static EdgeSearch summarize(
      NodewiseProblem problem,
      PairwiseModel model,
      StepwiseSearch<Pair> search,
      StepwiseSearch.Result<Pair> result,
      double rate) {
    long pairCount = search.getHypothesisCount();
    Map<Pair, Double> evidence = model.getGraph().completeEvidence(result.selected());
    SelectionSummary summary =
        new SelectionSummary(
            "Chose edges at a false discovery rate of " + NumberColumn.format(rate) + ".",
            describe(problem, rate, pairCount),
            List.of(REFERENCE),
            "q_value",
            List.of(buildCurve(result, rate)));
    SelectedGraph graph =
        new SelectedGraph(
            model.refit(),
            evidence,
            true,
            summary,
            explainEmpty(problem.design(), result, pairCount));
    return new EdgeSearch(problem, model, search, result, graph, rate);
  }

  private static String describe(NodewiseProblem problem, double rate, long pairCount) {
    return String.format(
        Locale.ROOT,
        "Starting from node-wise %s regressions, each possible edge was tested by likelihood ratio given the other"
            + " neighbours of its ends, with a sandwich variance over the sampling units where the model's was in doubt, and kept at a false discovery rate of %s by the Benjamini-Hochberg procedure"
            + " over all %d possible edges, unless its local false discovery rate exceeded ten times that. Weights were refitted without penalty.%s",
        problem.workspace().estimator().name(),
        NumberColumn.format(rate),
        pairCount,
        problem.imputedData().imputationCount() > 1
            ? " The tests were corrected for the missing information."
            : "");
  }

  /** The number of edges at 25 rates, over three decades. */
  private static SelectionCurve buildCurve(StepwiseSearch.Result<Pair> result, double rate) {
    double[] rates =
        IntStream.rangeClosed(0, 24)
            .mapToDouble(i -> result.adjustmentRate() * Math.pow(10, (i - 24) / 8.0))
            .toArray();
    double[] edgeCounts =
        Arrays.stream(rates)
            .map(level -> (double) Arrays.stream(result.qValues()).filter(q -> q <= level).count())
            .toArray();
    return new SelectionCurve("false discovery rate", "edges", rates, edgeCounts, rate);
  }

  private static Message explainEmpty(
      Design design, StepwiseSearch.Result<Pair> result, long pairCount) {
    Message reason =
        Message.of(
            "in %.0f rows, no dependence stands out from chance among %d possible edges",
            design.sampleSize(), pairCount);
    if (result.tests().isEmpty() || result.qValues()[0] >= 1) {
      return reason;
    }
    Pair strongest = result.tests().getFirst().term();
    return Message.of(
        "%s. The nearest is '%s' with '%s', at q = %.2g",
        reason,
        design.graph().variable(strongest.earlier()).name(),
        design.graph().variable(strongest.later()).name(),
        result.qValues()[0]);
  }
}
