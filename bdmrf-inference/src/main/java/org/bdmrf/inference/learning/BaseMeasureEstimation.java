package org.bdmrf.inference.learning;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Family;
import org.bdmrf.family.ReshapableFamily;
import org.bdmrf.inference.selection.CurveAdjustment;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.selection.FdrSelector;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.inference.solver.PenaltySchedule;
import org.bdmrf.inference.solver.ScreeningPenalty;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/**
 * Estimates {@link ReshapableFamily}s again, given a first lasso's predictions.
 *
 * @param modeled the design with their base measures replaced
 * @param rescored by variable, the families that a test of edges should use instead
 */
record BaseMeasureEstimation(Design modeled, Map<Integer, Family> rescored) {
  private record FamilyEstimate(Family modeled, @Nullable Family rescored)
      implements Serializable {}

  static BaseMeasureEstimation of(Dataset complete, EdgeConstraints constraints, Engine engine) {
    Design design = Design.of(complete, new Candidates(complete.graph(), constraints, true));
    Workspace workspace = new Workspace(design, new LassoEstimator());
    List<Integer> nodes =
        workspace.nodes().stream().filter(node -> isReshapable(design, node)).toList();
    if (nodes.isEmpty()) {
      return new BaseMeasureEstimation(design, Map.of());
    }
    List<FamilyEstimate> estimates =
        workspace.inPanels(engine, "Shaping", nodes, BaseMeasureEstimation::reshape);
    Map<Integer, Family> modeled = new HashMap<>();
    Map<Integer, Family> rescored = new HashMap<>();
    for (int i = 0; i < nodes.size(); i++) {
      modeled.put(nodes.get(i), estimates.get(i).modeled());
      Family other = estimates.get(i).rescored();
      if (other != null) {
        rescored.put(nodes.get(i), other);
      }
    }
    return new BaseMeasureEstimation(replaceFamilies(design, modeled), rescored);
  }

  /**
   * A selected graph, with fits on the modeled design.
   *
   * @param search gives the evidence for every pair, whichever selector chose the graph
   */
  record Selected(SelectedGraph graph, EdgeSearch search) {}

  /** Selects a graph. Tests use the rescored statistics. */
  Selected select(NodewiseProblem problem, GraphSelector selector, Engine engine) {
    NodewiseProblem tested = rescored.isEmpty() ? problem : rescore(problem);
    double rate = (selector instanceof Selection.Fdr fdr ? fdr : new Selection.Fdr()).rate();
    EdgeSearch search = FdrSelector.search(tested, rate, engine);
    if (!selector.testsPairs()) {
      return new Selected(problem.select(selector, engine), search);
    }
    SelectedGraph graph =
        selector instanceof Selection.Fdr ? search.graph() : tested.select(selector, engine);
    return new Selected(rescored.isEmpty() ? graph : problem.refit(graph, engine), search);
  }

  /** Continues a selection by false discovery rate, given some curves. */
  Selected resume(NodewiseProblem problem, Selected linear, CurveAdjustment curves, Engine engine) {
    EdgeSearch search = linear.search().resume(curves);
    return new Selected(
        rescored.isEmpty() ? search.graph() : problem.refit(search.graph(), engine), search);
  }

  private NodewiseProblem rescore(NodewiseProblem problem) {
    Design design = Design.of(replaceFamilies(modeled, rescored).data(), modeled.candidates());
    Workspace workspace = new Workspace(design, problem.workspace().estimator());
    return new NodewiseProblem(workspace, problem.imputedData(), problem.rule(), problem.seed());
  }

  private static Design replaceFamilies(Design design, Map<Integer, Family> families) {
    List<Variable> variables = new ArrayList<>(design.graph().variables());
    families.forEach((node, family) -> {
      Variable old = variables.get(node);
      variables.set(node, new Variable(old.name(), family, old.transform()));
    });
    return design.withFamiliesOf(design.graph().withVariables(variables));
  }

  private static List<FamilyEstimate> reshape(Workspace workspace, List<Integer> nodes) {
    Design design = workspace.design();
    // Stricter than the screening's, since noise in the index would count as explained variance.
    Penalty penalty = ScreeningPenalty.of(design).times(1.5);
    List<PenaltySchedule> schedules =
        nodes.stream().map(node -> new PenaltySchedule(node, List.of(penalty))).toList();
    double[] weights = selectRows(design, design.data().weights().toRowCounts());
    return workspace.solve(schedules).stream()
        .map(fits -> reshape(design, fits.getFirst(), weights))
        .toList();
  }

  private static double[] selectRows(Design design, double[] values) {
    double[] selected = new double[design.rows()];
    for (int row = 0; row < selected.length; row++) {
      selected[row] = values[design.getSourceRow(row)];
    }
    return selected;
  }

  private static FamilyEstimate reshape(Design design, NodeFit fit, double[] usedWeights) {
    ReshapableFamily family = (ReshapableFamily) design.family(fit.node());
    if (fit.predictors().length == 0) {
      return new FamilyEstimate(family, null);
    }
    double[] values = design.data().values().get(fit.node());
    double[] usedValues = selectRows(design, values);
    double[] index = index(design, fit);
    return new FamilyEstimate(
        family.reshape(usedValues, index, usedWeights),
        dependsOnFixedStatistics(design, fit)
            ? family.rescore(usedValues, index, usedWeights).orElse(null)
            : null);
  }

  /**
   * Whether the index comes mostly from predictors whose statistics stay as they are. Among
   * variables that predict each other, the statistic that suits a response best can make a poor
   * predictor.
   */
  private static boolean dependsOnFixedStatistics(Design design, NodeFit fit) {
    int[] starts = fit.starts(design);
    double fixed = 0;
    double free = 0;
    for (int i = 0; i < fit.predictors().length; i++) {
      int predictor = fit.predictors()[i];
      double size = Vectors.norm(fit.coefficients(), starts[i], starts[i + 1]);
      if (isReshapable(design, predictor)
          && !design.candidates().isDirected(fit.node(), predictor)) {
        free += size;
      } else {
        fixed += size;
      }
    }
    return fixed > free;
  }

  private static boolean isReshapable(Design design, int variable) {
    return design.family(variable) instanceof ReshapableFamily family && family.isReshapable();
  }

  /** The fit's linear predictor, at mean 0 and variance 1. */
  private static double[] index(Design design, NodeFit fit) {
    int[] columns = design.columnsOf(fit.predictors());
    double[] index = new double[design.rows()];
    double variance = 0;
    for (int first = 0; first < index.length; first += design.chunkRows()) {
      float[][] chunk = design.chunk(first / design.chunkRows());
      int count = Math.min(design.chunkRows(), index.length - first);
      for (int i = 0; i < columns.length; i++) {
        float[] column = chunk[columns[i]];
        double coefficient = fit.coefficients()[i + 1];
        for (int row = 0; row < count; row++) {
          index[first + row] += coefficient * column[row];
        }
      }
      // The columns are multiplied by the roots of the rows' weights.
      for (int row = 0; row < count; row++) {
        variance += index[first + row] * index[first + row];
        index[first + row] /= chunk[Design.CONSTANT][row];
      }
    }
    BatchMath.scale(variance > 0 ? 1 / Math.sqrt(variance) : 0, index, index);
    return index;
  }
}
