package org.bdmrf.inference.solver;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;
import org.jspecify.annotations.Nullable;

/**
 * A design and an estimator: what tasks on panels of nodes share. Each process that receives it
 * prepares the solver once.
 */
public final class Workspace implements Serializable {
  /** With more nodes in a panel, their residuals would no longer stay in the second-level cache. */
  private static final int MAX_PANEL_SIZE = 16;

  /** Enough panels to keep the threads evenly busy. */
  private static final int MIN_PANEL_COUNT = 16;

  /** The most rows, summed over a panel's nodes, for which residuals and moments are held. */
  private static final int MAX_PANEL_ROWS = 2_000_000;

  /** Work on some nodes that gives one result for each, in their order. */
  @FunctionalInterface
  public interface PanelWork<T, R> extends Serializable {
    List<R> run(Workspace workspace, List<T> panel);
  }

  private final Design design;
  private final Estimator estimator;
  private transient @Nullable PathSolver solver;
  private transient @Nullable DesignOperator matrix;

  public Workspace(Design design, Estimator estimator) {
    this.design = design;
    this.estimator = estimator;
  }

  public Design design() {
    return design;
  }

  public Estimator estimator() {
    return estimator;
  }

  public synchronized PathSolver solver() {
    if (solver == null) {
      // The built-in estimator shares its Gram matrix with the refits that follow it.
      solver =
          estimator instanceof LassoEstimator
              ? LassoEstimator.prepare(matrix())
              : estimator.prepare(design);
    }
    return solver;
  }

  public synchronized DesignOperator matrix() {
    if (matrix == null) {
      matrix = new DesignOperator(design);
    }
    return matrix;
  }

  /** The nodes that can be fitted: those that vary. */
  public List<Integer> nodes() {
    return IntStream.range(0, design.graph().size())
        .filter(node -> design.width(node) > 0)
        .boxed()
        .toList();
  }

  /** Does the work on panels of the items, one item to a node, and joins the results. */
  public <T, R> List<R> inPanels(Engine engine, String label, List<T> items, PanelWork<T, R> work) {
    return inPanels(engine, label, items, MAX_PANEL_SIZE, work);
  }

  /** The same, for work that suits another maximum number of items in a panel. */
  public <T, R> List<R> inPanels(
      Engine engine, String label, List<T> items, int maxPanelSize, PanelWork<T, R> work) {
    int maxSize = Math.min(maxPanelSize, MAX_PANEL_ROWS / design.rows());
    int size = Math.max(1, Math.min(maxSize, Math.max(2, items.size() / MIN_PANEL_COUNT)));
    List<Task<Workspace, List<R>>> tasks = new ArrayList<>();
    for (int from = 0; from < items.size(); from += size) {
      List<T> panel = List.copyOf(items.subList(from, Math.min(from + size, items.size())));
      tasks.add(workspace -> work.run(workspace, panel));
    }
    List<R> results = new ArrayList<>(items.size());
    engine.run(label, this, tasks, results::addAll);
    return results;
  }

  /** Solves each schedule's node at each of its penalties. A constant node has empty fits. */
  public List<List<NodeFit>> solve(List<PenaltySchedule> schedules) {
    List<ScheduledPath> paths = schedules.stream().map(ScheduledPath::new).toList();
    solver().solve(paths.stream().filter(path -> design.width(path.node()) > 0).toList());
    for (ScheduledPath path : paths) {
      while (path.next().isPresent()) {
        path.accept(NodeFit.empty(design, path.node()));
      }
    }
    return paths.stream().map(ScheduledPath::fits).toList();
  }

  /** One fit for every variable, at the penalty that a function gives it. */
  public List<NodeFit> fitAll(Engine engine, String label, IntFunction<Penalty> penalty) {
    return fitSome(engine, label, _ -> true, penalty);
  }

  /** The same, with an empty fit for each node that is not included. */
  public List<NodeFit> fitSome(
      Engine engine, String label, IntPredicate included, IntFunction<Penalty> penalty) {
    List<PenaltySchedule> schedules =
        nodes().stream()
            .filter(included::test)
            .map(node -> new PenaltySchedule(node, List.of(penalty.apply(node))))
            .toList();
    return indexByNode(
        inPanels(engine, label, schedules, Workspace::solve).stream()
            .map(fits -> fits.get(0))
            .toList());
  }

  /** The fits by node, with an empty one for each node that has none. */
  public List<NodeFit> indexByNode(List<NodeFit> fits) {
    NodeFit[] all = new NodeFit[design.graph().size()];
    Arrays.setAll(all, node -> NodeFit.empty(design, node));
    fits.forEach(fit -> all[fit.node()] = fit);
    return List.of(all);
  }
}
