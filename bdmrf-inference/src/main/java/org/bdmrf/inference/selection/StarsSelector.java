package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.resampling.Splits;
import org.bdmrf.inference.solver.PenaltySchedule;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.plugin.Reference;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;

/**
 * Liu, Roeder and Wasserman's stability selection. Each block has its own lambda and its own mu:
 * the least at which that kind of edge has stayed under the instability beta.
 */
public final class StarsSelector {
  private static final Reference REFERENCE =
      new Reference(
          "Liu et al., 2010",
          "Liu, H., Roeder, K., & Wasserman, L. (2010). Stability approach to regularization"
              + " selection (StARS) for high dimensional graphical models. Advances in Neural"
              + " Information Processing Systems, 23, 1432–1440.");

  /** After the first range of the grid, this many steps are tried at a time. */
  private static final int EXTENSION_STEPS = 3;

  /** Above this penalty a subsample hardly ever chooses an absent edge. */
  private static final double NOISE_STANDARD_ERRORS = 3;

  /** An edge that this fraction of the subsamples choose above that penalty is clearly present. */
  private static final double CLEAR_EDGE_FREQUENCY = 0.9;

  /** A graph that is stable at so slight a penalty is stable without one. */
  private static final double MIN_STANDARD_ERRORS = 0.1;

  /**
   * The edges of one {@link NodewiseProblem#getEdgeKind kind}, and how far down the grid they are
   * stable.
   */
  private static final class EdgeKind {
    final long candidateCount;
    final List<Double> instabilities = new ArrayList<>();
    int stableStep;
    boolean decided;

    EdgeKind(long candidateCount) {
      this.candidateCount = candidateCount;
      decided = candidateCount == 0;
    }

    double getPenalty(int step) {
      return PenaltyGrid.getPenalty(decided ? stableStep : step);
    }
  }

  private final NodewiseProblem problem;
  private final SelectionRequest request;
  private final double beta;
  private final Splits subsamples;
  private final List<EdgeKind> kinds;

  /** For each step so far, the number of subsamples that chose each edge. */
  private final List<Map<Pair, Integer>> selectionCounts = new ArrayList<>();

  public StarsSelector(SelectionRequest request, double beta, int subsampleCount) {
    this.request = request;
    this.beta = beta;
    problem = SelectionContext.of(request).problem();
    subsamples =
        Splits.subsamples(
            SelectionContext.of(request).observed(),
            units -> Math.max(Math.min(2, units), Math.min(10 * Math.sqrt(units), 0.8 * units)),
            subsampleCount,
            problem.seed());
    kinds = Arrays.stream(problem.countCandidatesByKind()).mapToObj(EdgeKind::new).toList();
  }

  public SelectedGraph select() {
    int to = PenaltyGrid.findStep(NOISE_STANDARD_ERRORS, subsamples.cases());
    int lastStep = PenaltyGrid.findStep(MIN_STANDARD_ERRORS, subsamples.cases());
    while (selectionCounts.size() <= lastStep && kinds.stream().anyMatch(kind -> !kind.decided)) {
      int from = selectionCounts.size();
      countSelections(from, to);
      IntStream.range(from, to).forEach(this::updateInstabilities);
      if (from == 0) {
        skipEntryInstability(to - 1);
      }
      to += EXTENSION_STEPS;
    }
    kinds.forEach(kind -> kind.decided = true);
    String description =
        PenalizedGraphs.describe(
            request,
            "at penalties chosen for each block by StARS (β = %s, %d subsamples %s): %s",
            NumberColumn.format(beta),
            subsamples.count(),
            subsamples.description(),
            buildCurves().stream()
                .map(curve ->
                    String.format(Locale.ROOT, "%s = %.3g", curve.tuning(), curve.chosen()))
                .collect(Collectors.joining(", ")));
    return PenalizedGraphs.join(
        request,
        request.fitAll(node -> getPenalty(node, 0)),
        this::getStability,
        SelectionSummary.of(description, REFERENCE)
            .withEvidence("stability")
            .withCurves(buildCurves()),
        Message.of(
            "the graph varies too much between subsamples as soon as it has an edge. Raise %s, or use %s fdr",
            Setting.BETA, Setting.SELECT));
  }

  private Penalty getPenalty(int node, int step) {
    int block = problem.design().graph().blockOf(node);
    return new Penalty(
        kinds.get(2 * block).getPenalty(step), kinds.get(2 * block + 1).getPenalty(step));
  }

  private void countSelections(int from, int to) {
    List<PenaltySchedule> schedules = new ArrayList<>();
    for (int node : problem.workspace().nodes()) {
      int block = problem.design().graph().blockOf(node);
      if (!kinds.get(2 * block).decided || !kinds.get(2 * block + 1).decided) {
        schedules.add(
            new PenaltySchedule(
                node, IntStream.range(from, to).mapToObj(step -> getPenalty(node, step)).toList()));
      }
    }
    IntStream.range(from, to).forEach(_ -> selectionCounts.add(new HashMap<>()));
    SelectionContext.of(request)
        .run(
            subsamples,
            "Subsampling",
            (subsample, _) -> selectGraphs(subsample, schedules),
            graphs -> {
              for (int step = 0; step < graphs.size(); step++) {
                Map<Pair, Integer> counts = selectionCounts.get(from + step);
                graphs.get(step).forEach(pair -> counts.merge(pair, 1, Integer::sum));
              }
            });
  }

  /** One subsample's graph at each step of the schedules. */
  private static List<List<Pair>> selectGraphs(
      SelectionContext subsample, List<PenaltySchedule> schedules) {
    Workspace workspace = subsample.workspace();
    List<List<NodeFit>> paths =
        workspace.inPanels(subsample.engine(), "", schedules, Workspace::solve);
    return IntStream.range(0, schedules.getFirst().penalties().size())
        .mapToObj(
            step -> workspace.indexByNode(paths.stream().map(path -> path.get(step)).toList()))
        .map(subsample::joinNeighborhoods)
        .toList();
  }

  private void updateInstabilities(int step) {
    for (int k = 0; k < kinds.size(); k++) {
      EdgeKind kind = kinds.get(k);
      if (!kind.decided) {
        kind.instabilities.add(computeInstability(k, step));
        kind.decided = kind.instabilities.get(step) > beta;
        kind.stableStep = kind.decided ? kind.stableStep : step;
      }
    }
  }

  /** The mean over possible edges of 2θ(1 - θ), for the fraction θ that chose one. */
  private double computeInstability(int kind, int step) {
    int count = subsamples.count();
    long disagreements =
        streamCounts(kind, step)
            .mapToLong(selectionCount -> (long) selectionCount * (count - selectionCount))
            .sum();
    return 2.0 * disagreements / count / count / kinds.get(kind).candidateCount;
  }

  /**
   * Among few pairs, one or two strong edges that are entering the path already exceed beta, and
   * would leave the graph empty. Such a kind is judged from the least penalty that still keeps
   * noise out.
   */
  private void skipEntryInstability(int step) {
    for (int k = 0; k < kinds.size(); k++) {
      EdgeKind kind = kinds.get(k);
      if (kind.decided
          && getMaxFrequency(k, kind.stableStep) < 0.5
          && getMaxFrequency(k, step) >= CLEAR_EDGE_FREQUENCY) {
        while (kind.instabilities.size() <= step) {
          kind.instabilities.add(computeInstability(k, kind.instabilities.size()));
        }
        kind.stableStep = step;
        kind.decided = kind.instabilities.get(step) > beta;
      }
    }
  }

  private double getMaxFrequency(int kind, int step) {
    return (double) streamCounts(kind, step).max().orElse(0) / subsamples.count();
  }

  private IntStream streamCounts(int kind, int step) {
    return selectionCounts.get(step).entrySet().stream()
        .filter(entry -> problem.isCandidate(entry.getKey().earlier(), entry.getKey().later()))
        .filter(
            entry -> problem.getEdgeKind(entry.getKey().earlier(), entry.getKey().later()) == kind)
        .mapToInt(Map.Entry::getValue);
  }

  private double getStability(Pair pair) {
    if (!problem.isCandidate(pair.earlier(), pair.later())) {
      return Double.NaN;
    }
    int step = kinds.get(problem.getEdgeKind(pair.earlier(), pair.later())).stableStep;
    return (double) selectionCounts.get(step).getOrDefault(pair, 0) / subsamples.count();
  }

  private List<SelectionCurve> buildCurves() {
    List<SelectionCurve> curves = new ArrayList<>();
    for (int k = 0; k < kinds.size(); k++) {
      EdgeKind kind = kinds.get(k);
      if (kind.candidateCount > 0) {
        String block = problem.design().graph().blocks().get(k / 2).name();
        curves.add(
            new SelectionCurve(
                (k % 2 == 0 ? "standardised λ within " : "standardised μ into ") + block,
                "instability",
                IntStream.range(0, kind.instabilities.size())
                    .mapToDouble(PenaltyGrid::getPenalty)
                    .toArray(),
                kind.instabilities.stream().mapToDouble(Double::doubleValue).toArray(),
                PenaltyGrid.getPenalty(kind.stableStep)));
      }
    }
    return curves;
  }
}
