package org.bdmrf.inference.prediction;

import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.PointerMixture;
import org.jspecify.annotations.Nullable;

/**
 * Gives a node's missing inputs their expected statistics, by mean-field iteration over the missing
 * variables that connect to it. The node counts as missing too: its cell would otherwise flow
 * through a filled neighbor into its own prediction.
 */
final class MeanFieldImputer {
  /** Missing variables beyond this many nearest ones keep their column's mean. */
  private static final int MAX_MISSING_VARIABLES = 24;

  private static final int MAX_SWEEPS = 50;

  /** In standard deviations of the column. */
  private static final double TOLERANCE = 1e-3;

  private final Predictor predictor;
  private final PredictionData data;
  private final Factorization model;
  private final ModelState state;
  private final int[] missingVariables = new int[MAX_MISSING_VARIABLES];
  private final long[] loadedGenerations;
  private long generation;

  /** By feature, its column as an input of the target in {@link #columnTargets}. */
  private final double[] @Nullable [] columns;

  private final int[] columnTargets;

  MeanFieldImputer(Predictor predictor) {
    this.predictor = predictor;
    data = predictor.data();
    model = data.model();
    state = new ModelState(model);
    loadedGenerations = new long[model.size()];
    columns = new double[model.featureCount()][];
    columnTargets = new int[columns.length];
  }

  /** Takes one of the predictor's rows. The state's features are valid until the next call. */
  ModelState imputeInputs(int target, int row) {
    int count = loadInputs(target, row);
    boolean changed = count > 1;
    for (int sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
      changed = false;
      for (int i = count - 1; i >= 0; i--) {
        int feature = model.firstFeature(missingVariables[i]);
        double before = state.features()[feature];
        moveToMean(model.node(missingVariables[i]), state);
        changed |=
            Math.abs(state.features()[feature] - before)
                > TOLERANCE * data.standardDeviation(feature);
      }
    }
    return state;
  }

  static void moveToMean(NodeConditional node, ModelState state) {
    PointerMixture pointer = node.pointer();
    if (pointer != null) {
      double[] means = pointer.computeMeans(state);
      for (int component = 0; component < means.length; component++) {
        state.setStatistic(node.variable(), component, means[component]);
      }
      return;
    }
    Family family = node.resolveFamily(state);
    if (family instanceof ScalarFamily scalar) {
      state.setStatistic(node.variable(), 0, scalar.mean(node.eta(0).evaluate(state.features())));
      return;
    }
    Moments moments = Moments.at(family, node.evaluateEta(state));
    for (int component = 0; component < family.dimension(); component++) {
      state.setStatistic(node.variable(), component, moments.mean(component)[0]);
    }
  }

  /**
   * Loads the cells around the target, breadth first, and returns the number of missing variables.
   */
  private int loadInputs(int target, int row) {

    loadedGenerations[target] = ++generation;
    setToColumnMean(target);
    missingVariables[0] = target;
    int count = 1;
    for (int next = 0; next < count; next++) {
      for (int input : model.node(missingVariables[next]).inputs()) {
        if (loadedGenerations[input] == generation) {
          continue;
        }
        loadedGenerations[input] = generation;
        if (loadFeatures(input, target, row)) {
          continue;
        }
        setToColumnMean(input);
        if (count < MAX_MISSING_VARIABLES) {
          missingVariables[count++] = input;
        }
      }
    }
    return count;
  }

  /** Copies an input's features from their columns, and returns whether its cell is observed. */
  private boolean loadFeatures(int input, int target, int row) {
    int first = model.firstFeature(input);
    for (int component = model.family(input).dimension() - 1; component >= 0; component--) {
      loadFeature(first + component, target, row);
    }
    for (int feature : model.functionsOf(input)) {
      loadFeature(feature, target, row);
    }
    return !Double.isNaN(state.features()[first]);
  }

  private void loadFeature(int feature, int target, int row) {
    double[] column = columns[feature];
    if (column == null || columnTargets[feature] != target) {
      column = predictor.getFeature(feature, target);
      columns[feature] = column;
      columnTargets[feature] = target;
    }
    state.features()[feature] = column[row];
  }

  private void setToColumnMean(int variable) {
    for (int component = 0; component < model.family(variable).dimension(); component++) {
      state.setStatistic(variable, component, data.mean(model.firstFeature(variable) + component));
    }
  }
}
