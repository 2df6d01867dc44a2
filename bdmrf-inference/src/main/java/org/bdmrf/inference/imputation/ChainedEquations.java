package org.bdmrf.inference.imputation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.ScreeningPenalty;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * Multiple imputation by chained sparse regressions. A variable may be predicted from any other,
 * whatever their blocks, since a child says as much about a missing parent as the reverse.
 */
final class ChainedEquations {
  private static final int ITERATION_COUNT = 8;
  private static final int SWEEPS_PER_ITERATION = 2;

  /** Predictors are chosen anew in every iteration up to this one, and then stay. */
  private static final int LAST_SCREENING_ITERATION = 3;

  /**
   * Earlier iterations fit on the fewest copies of each row. The noise that this adds to the
   * coefficients falls by the missing fraction in each later one. All copies are always redrawn.
   */
  private static final int FIRST_FULL_ITERATION = 6;

  /** A regression has at least this many observed rows for each column of its predictors. */
  private static final int MIN_ROWS_PER_COLUMN = 5;

  private final Dataset observed;
  private final StackedRows stack;
  private final Engine engine;
  private final RandomGenerator random;
  private final Dataset completed;
  private final double totalWeight;

  /** For each variable, the stack's rows in which it is missing. */
  private final int[][] missingRows;

  /** Where each variable's next regression starts, and the variables' widths in those fits. */
  private final NodeFit[] lastFits;

  private int[] lastWidths = {};

  ChainedEquations(Dataset observed, StackedRows stack, Engine engine, long seed) {
    this.observed = observed;
    this.stack = stack;
    this.engine = engine;
    random = Seeds.stream(seed);
    List<double[]> values = observed.values().stream().map(stack::repeat).toList();
    completed =
        new Dataset(
            observed.graph(),
            values,
            stack.splitWeights(observed.weights()),
            observed.offsets(),
            observed
                .clusters()
                .select(IntStream.range(0, stack.rows()).map(stack::source).toArray()));
    totalWeight = Arrays.stream(completed.weights().values()).sum();
    lastFits = new NodeFit[values.size()];
    missingRows = new int[values.size()][];
    Arrays.setAll(missingRows, variable -> selectRows(variable, true));
  }

  ImputedDataset run() {
    int[] all = IntStream.range(0, missingRows.length).toArray();
    int[] incomplete =
        Arrays.stream(all).filter(variable -> missingRows[variable].length > 0).toArray();
    Arrays.stream(incomplete).forEach(this::fillWithObservedValues);
    List<int[]> predictors = List.of();
    List<ImputationRegression> regressions = List.of();
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      Workspace workspace =
          createWorkspace(iteration < FIRST_FULL_ITERATION ? stack.withFewestCopies() : stack);
      if (iteration <= LAST_SCREENING_ITERATION) {
        predictors = screenPredictors(workspace, all);
      }
      regressions =
          engine.map("Imputing missing values", workspace, createFitTasks(incomplete, predictors));
      regressions.forEach(regression -> lastFits[regression.fit().node()] = regression.fit());
      for (int sweep = 0; sweep < SWEEPS_PER_ITERATION; sweep++) {
        for (ImputationRegression regression : regressions) {
          regression.redraw(completed, missingRows[regression.fit().node()], random);
        }
      }
    }
    return new ImputedDataset(
        observed, completed, stack, estimateResidualVariances(regressions, predictors));
  }

  /** Takes the incomplete variables' regressions, and fits those of the others. */
  private List<ResidualVariance> estimateResidualVariances(
      List<ImputationRegression> regressions, List<int[]> predictors) {
    Workspace workspace = createWorkspace(stack);
    int[] used =
        IntStream.range(0, workspace.design().rows())
            .map(workspace.design()::getSourceRow)
            .toArray();
    List<Task<Workspace, ResidualVariance>> tasks = new ArrayList<>();
    StackedRows rows = stack;
    List<Task<Workspace, ImputationRegression>> fits =
        createFitTasks(IntStream.range(0, missingRows.length).toArray(), predictors);
    regressions.forEach(regression -> fits.set(regression.fit().node(), _ -> regression));
    for (Task<Workspace, ImputationRegression> fit : fits) {
      boolean needed = needsPredictors(tasks.size());
      tasks.add(shared ->
          ResidualVariance.of(
              rows,
              needed ? fit.run(shared).residuals(shared.design().data(), used) : new double[0][]));
    }
    return engine.map("Estimating missing information", workspace, tasks);
  }

  /**
   * The present draws of the first copies as one block, in which any variable may predict any other
   * with either sign. The last fits are dropped if the columns have changed.
   */
  private Workspace createWorkspace(StackedRows rows) {
    BlockGraph graph =
        new BlockGraph(List.of(new Block("all", List.of(), completed.graph().variables())));
    List<double[]> values =
        completed.values().stream()
            .map(column ->
                column.length == rows.rows() ? column : Arrays.copyOf(column, rows.rows()))
            .toList();
    Design design =
        Design.of(
            new Dataset(graph, values, rows.splitWeights(observed.weights()), Set.of()),
            new Candidates(graph, EdgeConstraints.NONE, false));
    int[] widths = IntStream.range(0, graph.size()).map(design::width).toArray();
    if (!Arrays.equals(widths, lastWidths)) {
      Arrays.setAll(lastFits, node -> NodeFit.empty(design, node));
      lastWidths = widths;
    }
    return new Workspace(design, new LassoEstimator());
  }

  private int[] selectRows(int variable, boolean missing) {
    double[] values = completed.values().get(variable);
    double[] weights = completed.weights().values();
    int[] rows = new int[values.length];
    int count = 0;
    for (int row = 0; row < values.length; row++) {
      rows[count] = row;
      count += weights[row] > 0 && Double.isNaN(values[row]) == missing ? 1 : 0;
    }
    return Arrays.copyOf(rows, count);
  }

  private void fillWithObservedValues(int variable) {
    double[] values = completed.values().get(variable);
    int[] donors = selectRows(variable, false);
    for (int row : missingRows[variable]) {
      // A resample can leave a variable with no observed cell. It is then constant, and has no
      // edge.
      values[row] =
          donors.length == 0
              ? findObservedValue(variable)
              : values[donors[random.nextInt(donors.length)]];
    }
    if (donors.length == 0) {
      missingRows[variable] = new int[0];
    }
  }

  private double findObservedValue(int variable) {
    return Arrays.stream(observed.values().get(variable))
        .filter(value -> !Double.isNaN(value))
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                "Column '%s' has no value; leave it out.",
                observed.graph().variable(variable).name()));
  }

  /**
   * Each variable's lasso neighbors. Missing values attenuate correlations, so the penalty is
   * lowered to match. A variable of many levels runs no lasso, and takes the variables that
   * selected it.
   */
  private List<int[]> screenPredictors(Workspace workspace, int[] all) {
    Design design = workspace.design();
    Penalty screeningPenalty = ScreeningPenalty.of(design);
    IntPredicate skipsLasso = node -> Refit.hasManyLevels(design, node);
    boolean screensAll = Arrays.stream(all).filter(skipsLasso).anyMatch(this::needsPredictors);
    IntPredicate runsLasso = skipsLasso.negate().and(node -> screensAll || needsPredictors(node));
    List<NodeFit> fits =
        workspace.fitSome(
            engine,
            "Imputing missing values",
            runsLasso,
            node -> screeningPenalty.times(Math.max(0.6, computeObservedFraction(node))));
    return fits.stream()
        .map(fit -> skipsLasso.test(fit.node()) ? transposeFits(design, fit.node(), fits) : fit)
        .map(fit -> selectStrongest(design, fit))
        .toList();
  }

  /** A node's regression on the others that chose it, with their coefficients for it. */
  private static NodeFit transposeFits(Design design, int node, List<NodeFit> fits) {
    IntStream.Builder predictors = IntStream.builder();
    DoubleStream.Builder coefficients = DoubleStream.builder();
    Arrays.stream(fits.get(node).coefficients(), 0, design.width(node)).forEach(coefficients);
    for (NodeFit fit : fits) {
      if (Arrays.binarySearch(fit.predictors(), node) >= 0) {
        predictors.add(fit.node());
        double[][] block = fit.block(design, node);
        for (int column = 0; column < design.width(fit.node()); column++) {
          for (double[] row : block) {
            coefficients.add(row[column]);
          }
        }
      }
    }
    return new NodeFit(node, predictors.build().toArray(), coefficients.build().toArray(), 0, true);
  }

  /**
   * A covariate without missing values is neither drawn nor tested, and may have hundreds of
   * levels.
   */
  private boolean needsPredictors(int variable) {
    return missingRows[variable].length > 0 || !observed.graph().isCovariate(variable);
  }

  private int[] selectStrongest(Design design, NodeFit fit) {
    int[] starts = fit.starts(design);
    List<Integer> order =
        IntStream.range(0, fit.predictors().length).boxed().collect(Collectors.toList());
    order.sort(
        Comparator.comparingDouble(
            i -> -Vectors.norm(fit.coefficients(), starts[i], starts[i + 1])));
    double remainingColumns =
        design.sampleSize() * computeObservedFraction(fit.node()) / MIN_ROWS_PER_COLUMN;
    IntStream.Builder kept = IntStream.builder();
    for (int i : order) {
      remainingColumns -= design.width(fit.predictors()[i]);
      if (remainingColumns >= 0) {
        kept.add(fit.predictors()[i]);
      }
    }
    return kept.build().sorted().toArray();
  }

  private double computeObservedFraction(int variable) {
    double missingWeight = 0;
    for (int row : missingRows[variable]) {
      missingWeight += completed.weights().values()[row];
    }
    return 1 - missingWeight / totalWeight;
  }

  private List<Task<Workspace, ImputationRegression>> createFitTasks(
      int[] variables, List<int[]> predictors) {
    List<Task<Workspace, ImputationRegression>> tasks = new ArrayList<>();
    for (int variable : variables) {
      BitSet missing = new BitSet();
      for (int row : missingRows[variable]) {
        missing.set(row);
      }
      NodeFit start = lastFits[variable];
      int[] chosen = predictors.get(variable);
      double fraction = computeObservedFraction(variable);
      tasks.add(
          shared -> ImputationRegression.of(shared.matrix(), start, chosen, missing, fraction));
    }
    return tasks;
  }
}
