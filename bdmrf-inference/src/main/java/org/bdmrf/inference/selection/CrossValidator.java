package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.Message;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.resampling.Splits;
import org.bdmrf.inference.solver.PenaltySchedule;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;

/** Each node takes the lambda and mu of least held-out loss over stratified folds. */
public final class CrossValidator {
  /** A path is extended while its best step is among this many last ones. */
  private static final int EXTENSION_STEPS = 4;

  /** A smaller penalty is preferred only if it lowers the total deviance by more than this. */
  private static final double DEVIANCE_TOLERANCE = 0.01;

  /** One node's path at one offset of mu, with its held-out deviance at each step so far. */
  private static final class DeviancePath {
    final int node;
    final int muOffset;
    final double[] deviances = new double[PenaltyGrid.LAST_STEP + 1];
    int stepCount;

    DeviancePath(int node, int muOffset) {
      this.node = node;
      this.muOffset = muOffset;
    }

    int findBestStep() {
      int best = 0;
      for (int step = 1; step < stepCount; step++) {
        best = deviances[step] < deviances[best] - DEVIANCE_TOLERANCE ? step : best;
      }
      return best;
    }

    double getBestDeviance() {
      return deviances[findBestStep()];
    }

    double[] getDevianceChanges() {
      return Arrays.stream(deviances, 0, stepCount)
          .map(deviance -> deviance - deviances[0])
          .toArray();
    }
  }

  private final NodewiseProblem problem;
  private final SelectionRequest request;
  private final Splits folds;

  public CrossValidator(SelectionRequest request, int foldCount) {
    this.request = request;
    problem = SelectionContext.of(request).problem();
    folds = Splits.folds(SelectionContext.of(request).observed(), foldCount, request.seed());
  }

  public SelectedGraph select() {
    List<DeviancePath> paths = new ArrayList<>();
    for (int node : problem.workspace().nodes()) {
      Arrays.stream(PenaltyGrid.getMuOffsets(problem, node))
          .forEach(muOffset -> paths.add(new DeviancePath(node, muOffset)));
    }
    List<DeviancePath> unfinished = paths;
    int from = 0;
    int to = PenaltyGrid.findStep(1.5, problem.design().sampleSize());
    while (!unfinished.isEmpty() && from < to) {
      extendPaths(unfinished, from, to);
      unfinished =
          unfinished.stream()
              .filter(path ->
                  path.findBestStep() >= path.stepCount - EXTENSION_STEPS
                      || path.stepCount < 2 * EXTENSION_STEPS)
              .toList();
      from = to;
      to = Math.min(PenaltyGrid.LAST_STEP + 1, to + EXTENSION_STEPS);
    }
    Penalty[] chosen = new Penalty[problem.design().graph().size()];
    paths.stream()
        .sorted(Comparator.comparingDouble(DeviancePath::getBestDeviance))
        .filter(path -> chosen[path.node] == null)
        .forEachOrdered(
            path -> chosen[path.node] = PenaltyGrid.getPenalty(path.findBestStep(), path.muOffset));
    SelectionCurve curve =
        PenaltyGrid.buildCurve(
            "held-out deviance, less the empty graph's",
            paths.stream()
                .filter(path -> path.muOffset == 0)
                .map(DeviancePath::getDevianceChanges)
                .toList(),
            problem.workspace().nodes().stream()
                .mapToDouble(node -> chosen[node].lambda())
                .toArray());
    String description =
        PenalizedGraphs.describe(
            request,
            "at the penalties of least deviance in %d-fold cross-validation, %s",
            folds.count(),
            folds.description());
    return PenalizedGraphs.join(
        request,
        request.fitAll(node -> chosen[node]),
        _ -> Double.NaN,
        SelectionSummary.of(description).withCurves(List.of(curve)),
        Message.of("no edge improves the prediction of held-out rows"));
  }

  private void extendPaths(List<DeviancePath> paths, int from, int to) {
    List<PenaltySchedule> schedules = new ArrayList<>();
    for (DeviancePath path : paths) {
      schedules.add(
          new PenaltySchedule(
              path.node,
              IntStream.range(from, to)
                  .mapToObj(step -> PenaltyGrid.getPenalty(step, path.muOffset))
                  .toList()));
      path.stepCount = to;
    }
    for (List<double[]> deviances :
        request.mapFolds(
            folds.count(), (training, deviance) -> scoreFold(training, deviance, schedules))) {
      for (int i = 0; i < paths.size(); i++) {
        for (int step = from; step < to; step++) {
          paths.get(i).deviances[step] += deviances.get(i)[step - from];
        }
      }
    }
  }

  /** One fold's held-out deviance at each step of each schedule. */
  private static List<double[]> scoreFold(
      SelectionRequest training,
      ToDoubleFunction<NodeFit> deviance,
      List<PenaltySchedule> schedules) {
    return SelectionContext.of(training)
        .workspace()
        .inPanels(
            training.engine(),
            "",
            schedules,
            (workspace, panel) ->
                workspace.solve(panel).stream()
                    .map(fits -> fits.stream().mapToDouble(deviance).toArray())
                    .toList());
  }
}
