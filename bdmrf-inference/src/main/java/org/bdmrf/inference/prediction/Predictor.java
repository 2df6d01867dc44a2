package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.conditional.Feature;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.PointerMixture;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.StatePosterior;
import org.bdmrf.task.Engine;
import org.jspecify.annotations.Nullable;

/**
 * A model applied to rows of data. It keeps the statistics of the columns that it has used, so it
 * is for one thread; {@link #slices} partition the rows, and bound the memory.
 */
public final class Predictor implements Serializable {
  private static final int CELLS_PER_SLICE = 1 << 18;
  private static final int MIN_ROWS_PER_SLICE = 256;

  /** The rows from one index up to another. */
  public record Slice(int from, int to) implements Serializable {}

  private final PredictionData data;
  private final Slice rows;
  private final double[] @Nullable [] features;
  private transient @Nullable MeanFieldImputer imputer;

  /** The variable whose cells {@link #factorScores} ignore, or -1 before the first request. */
  private int excludedVariable = -1;

  private Map<Integer, double[]> factorScores = Map.of();

  private Predictor(PredictionData data, Slice rows) {
    this.data = data;
    this.rows = rows;
    features = new double[data.model().featureCount()][];
  }

  /** For data that have the model's variables, such as those it was fitted to. */
  public static Predictor of(Model model, Dataset dataset) {
    return new Predictor(PredictionData.of(model, dataset), new Slice(0, dataset.rows()));
  }

  /**
   * Replays the model's {@linkplain Model#steps steps}, and matches columns and levels by name. A
   * variable without a column is missing in every row.
   */
  public static Predictor of(Model model, Table table) {
    return of(model, table, Recipe.NONE);
  }

  /** The same for a table that the given recipe prepared, which must be the model's own. */
  public static Predictor of(Model model, Table table, Recipe recipe) {
    return of(model, ReplayedTable.of(model, table, recipe));
  }

  static Predictor of(Model model, ReplayedTable replayed) {
    return new Predictor(
        PredictionData.of(model, replayed), new Slice(0, replayed.table().rowCount()));
  }

  /** Findings on the table, such as absent columns or an unverified recipe. */
  public List<Diagnostic> diagnostics() {
    return data.diagnostics();
  }

  public Model model() {
    return data.model().model();
  }

  public int rows() {
    return rows.to() - rows.from();
  }

  /** Consecutive runs of rows, each small enough to stay in the processor's cache. */
  public List<Slice> slices() {
    int length = Math.max(MIN_ROWS_PER_SLICE, CELLS_PER_SLICE / Math.max(1, features.length));
    List<Slice> slices = new ArrayList<>();
    for (int from = 0; from < rows(); from += length) {
      slices.add(new Slice(from, Math.min(rows(), from + length)));
    }
    return slices;
  }

  /** A predictor of some of these rows. Any thread may ask for one. */
  public Predictor slice(Slice slice) {
    return new Predictor(data, new Slice(rows.from() + slice.from(), rows.from() + slice.to()));
  }

  public Prediction predict(String variable) {
    return predict(model().graph().indexOf(variable));
  }

  /** The node-conditional of a variable in every row. Its own cells play no part in it. */
  public Prediction predict(int variable) {
    NodeConditional node = data.model().node(variable);
    PointerMixture pointer = node.pointer();
    return pointer == null ? predictNode(node) : predictMixture(pointer);
  }

  /** For each child that has a pointer, its targets' probabilities given each row's cells. */
  public List<StatePosterior> computePointerPosteriors(Engine engine) {
    Map<Integer, Map<Integer, double[]>> sampled =
        new PointerPosteriorQuery(data).run("Inferring pointers", rows.from(), rows.to(), engine);
    List<StatePosterior> posteriors = new ArrayList<>();
    for (Pointer pointer : model().pointers()) {
      int child = model().graph().indexOf(pointer.child());
      double[][] probabilities =
          predictMixture(Objects.requireNonNull(data.model().node(child).pointer()))
              .computePosteriors();
      Arrays.setAll(
          probabilities,
          row ->
              sampled
                  .getOrDefault(rows.from() + row, Map.of())
                  .getOrDefault(child, probabilities[row]));
      posteriors.add(
          new StatePosterior(
              pointer.child(),
              pointer.targets().stream().map(Pointer.Target::name).toList(),
              probabilities));
    }
    return posteriors;
  }

  private MixturePrediction predictMixture(PointerMixture pointer) {
    return new MixturePrediction(
        this, pointer, pointer.branches().stream().map(this::predictNode).toList());
  }

  private Prediction predictNode(NodeConditional node) {
    int variable = node.variable();
    Family family = data.model().family(variable);
    Moments moments = new Moments(family.dimension(), rows());

    for (int component = 0; component < family.dimension(); component++) {
      node.eta(component)
          .evaluateRows(index -> getFeature(index, variable), moments.eta(component));
    }
    if (data.hasMissingValues()) {
      imputeMissingInputs(node, moments, family.dimension());
    }
    family.evaluate(moments);
    return new Prediction(this, node, moments);
  }

  PredictionData data() {
    return data;
  }

  int firstRow() {
    return rows.from();
  }

  /** A state that holds a node's inputs in one of these rows, with missing values imputed. */
  ModelState imputeInputs(int variable, int row) {
    if (imputer == null) {
      imputer = new MeanFieldImputer(this);
    }
    return imputer.imputeInputs(variable, row);
  }

  /** A missing input has made eta NaN. */
  private void imputeMissingInputs(NodeConditional node, Moments moments, int dimension) {
    for (int row = 0; row < moments.rows(); row++) {
      ModelState state = null;
      for (int component = 0; component < dimension; component++) {
        if (Double.isNaN(moments.eta(component)[row])) {
          state = state == null ? imputeInputs(node.variable(), row) : state;
          moments.eta(component)[row] = node.eta(component).evaluate(state.features());
        }
      }
    }
  }

  /**
   * A feature's column as an input of {@code target}, without whose cells the hidden factors are
   * inferred. It is NaN in a missing cell, and callers must not modify it.
   */
  double[] getFeature(int index, int target) {
    if (target != excludedVariable) {
      factorScores = data.computeFactorScores(target, rows.from(), rows.to());
      excludedVariable = target;
    }
    Feature feature = data.model().feature(index);
    double[] scores = factorScores.get(feature.variable());
    if (scores != null) {
      return evaluateFeature(feature, scores);
    }
    double[] column = features[index];
    if (column == null) {
      double[] values = data.values(feature.variable());
      column =
          evaluateFeature(
              feature,
              rows() == values.length
                  ? values
                  : Arrays.copyOfRange(values, rows.from(), rows.to()));
      features[index] = column;
    }
    return column;
  }

  private double[] evaluateFeature(Feature feature, double[] values) {
    Family family = data.model().family(feature.variable());
    if (family instanceof QuadraticFamily && feature.function() == null) {
      return values;
    }
    double[] column = new double[values.length];
    for (int row = 0; row < column.length; row++) {
      column[row] = Double.isNaN(values[row]) ? Double.NaN : feature.evaluate(family, values[row]);
    }
    return column;
  }
}
