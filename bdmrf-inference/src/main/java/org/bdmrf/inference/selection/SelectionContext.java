package org.bdmrf.inference.selection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.resampling.Splits;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * The one implementation of {@link SelectionRequest}. The built-in selectors also use its
 * workspace, whose Gram matrix their tests share with the estimator.
 *
 * @param observed the rows before imputation, weighted as in this sample or subsample
 */
record SelectionContext(NodewiseProblem problem, Dataset observed, Engine engine)
    implements SelectionRequest {
  static SelectionContext of(SelectionRequest request) {
    return (SelectionContext) request;
  }

  Workspace workspace() {
    return problem.workspace();
  }

  @Override
  public Design design() {
    return problem.design();
  }

  @Override
  public Estimator estimator() {
    return workspace().estimator();
  }

  @Override
  public PathSolver solver() {
    return workspace().solver();
  }

  @Override
  public EdgeRule rule() {
    return problem.rule();
  }

  @Override
  public long seed() {
    return problem.seed();
  }

  @Override
  public boolean isCandidate(Pair pair) {
    return problem.isCandidate(pair.earlier(), pair.later());
  }

  @Override
  public double getVarianceInflation(Pair pair) {
    return problem.imputedData().varianceInflation(pair.earlier(), pair.later());
  }

  @Override
  public List<NodeFit> fitAll(IntFunction<Penalty> penalty) {
    return workspace().fitAll(engine, "Fitting", penalty);
  }

  @Override
  public List<Pair> joinNeighborhoods(List<NodeFit> fits) {
    return NeighborhoodUnion.edges(design().graph(), fits, rule());
  }

  @Override
  public <R> List<R> mapSubsamples(int count, double fraction, Task<SelectionRequest, R> task) {
    if (count < 1 || !(fraction > 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "count must be positive and fraction in (0, 1], but they are "
              + count
              + " and "
              + fraction
              + ".");
    }
    Splits splits =
        Splits.subsamples(
            observed, units -> Math.max(Math.min(2, units), fraction * units), count, seed());
    List<R> results = new ArrayList<>();
    run(splits, "Subsampling", (subsample, _) -> task.run(subsample), results::add);
    return results;
  }

  @Override
  public <R> List<R> mapFolds(int count, FoldTask<R> task) {
    if (count < 2) {
      throw new IllegalArgumentException("count must be at least 2, but is " + count + ".");
    }
    List<R> results = new ArrayList<>();
    run(
        Splits.folds(observed, count, seed()),
        "Cross-validating",
        (training, heldOut) -> task.run(training, training.createDevianceFunction(heldOut)),
        results::add);
    return results;
  }

  interface SplitTask<R> extends Serializable {
    R run(SelectionContext training, RowWeights heldOut);
  }

  /** Runs a task on each split, and passes the results to the sink in order. */
  <R> void run(Splits splits, String label, SplitTask<R> task, Consumer<R> sink) {
    List<Task<NodewiseProblem, R>> tasks = new ArrayList<>();
    for (int i = 0; i < splits.count(); i++) {
      int index = i;
      tasks.add(shared -> {
        Splits.Split split = splits.source().get(index);
        return task.run(resample(shared, split.fitted()), split.heldOut());
      });
    }
    engine.run(label, problem, tasks, sink);
  }

  private static SelectionContext resample(NodewiseProblem problem, RowWeights weights) {
    Design design = problem.design();
    Dataset data = design.data().withWeights(problem.imputedData().weights(weights));
    Workspace workspace =
        new Workspace(Design.of(data, design.candidates()), problem.workspace().estimator());
    return new SelectionContext(
        new NodewiseProblem(workspace, problem.imputedData(), problem.rule(), problem.seed()),
        problem.imputedData().observed().withWeights(weights),
        Engine.sequential());
  }

  /** Scores this context's fits on other rows. A fit that did not converge scores infinity. */
  private ToDoubleFunction<NodeFit> createDevianceFunction(RowWeights heldOut) {
    DesignOperator test = new DesignOperator(design().over(problem.imputedData().weights(heldOut)));
    return fit -> {
      if (test.design().width(fit.node()) == 0) {
        return 0;
      }
      return fit.converged()
          ? 2 * test.design().sampleSize() * new NodeLikelihood(test, fit.node()).score(fit).loss()
          : Double.POSITIVE_INFINITY;
    };
  }
}
