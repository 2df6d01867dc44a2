package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Tails;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.factors.FactorPosteriors;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.jspecify.annotations.Nullable;

/** The cells that a model is applied to, and what all slices of them share. Thread-safe. */
final class PredictionData implements Serializable {
  private static final int MEAN_FIELD_SWEEPS = 200;

  private final Factorization model;
  private final List<double[]> values;
  private final Map<Integer, double[]> recorded;
  private final List<FactorPosteriors> factors;
  private final double[] weights;
  private final List<Diagnostic> diagnostics;
  private final boolean hasMissingValues;
  private final double[] means;
  private final double[] standardDeviations;
  private final @Nullable BackTransformedMean[] backTransformedMeans;

  private PredictionData(
      Model model,
      List<double[]> values,
      Map<Integer, double[]> recorded,
      RowWeights weights,
      List<Diagnostic> diagnostics) {
    this.diagnostics = diagnostics;
    this.model = new Factorization(model);
    factors =
        FactorScores.findAll(model).stream()
            .map(step -> new FactorPosteriors(step, model.graph(), values))
            .toList();
    this.values = new ArrayList<>(values);
    computeFactorScores(-1, 0, weights.values().length).forEach(this.values::set);
    this.recorded = recorded;
    this.weights = weights.values();
    means = new double[this.model.featureCount()];
    standardDeviations = new double[means.length];
    backTransformedMeans = new BackTransformedMean[values.size()];
    hasMissingValues = containsMissingValue(this.values);
    if (hasMissingValues) {
      summarize();
    }
  }

  static PredictionData of(Model model, Dataset dataset) {
    List<double[]> values = new ArrayList<>();
    Set<String> latent = FactorScores.findLatentNames(model);
    for (Variable variable : model.graph().variables()) {
      values.add(
          latent.contains(variable.name())
              ? new double[dataset.rows()]
              : dataset.values().get(dataset.graph().indexOf(variable.name())));
    }
    return new PredictionData(model, values, Map.of(), dataset.weights(), List.of());
  }

  static PredictionData of(Model model, ReplayedTable replayed) {
    Table table = replayed.table();
    List<Variable> variables = model.graph().variables();
    if (replayed.absentVariables().size() + FactorScores.findLatentNames(model).size()
        == variables.size()) {
      throw new InputException(
          "%s has none of the model's variables, such as '%s', as a column. Check its header, or"
              + " use %s.",
          table.source(), replayed.absentVariables().getFirst(), Setting.TRANSPOSE);
    }

    List<double[]> values = new ArrayList<>();
    Map<Integer, double[]> recorded = new HashMap<>();
    for (Variable variable : variables) {
      if (table.findColumn(variable.name()).orElse(null) instanceof NumberColumn numbers
          && variable.family().levels().isEmpty()) {
        recorded.put(values.size(), numbers.values());
      }
      try {
        values.add(variable.encode(table));
      } catch (InputException e) {
        throw new InputException("%s: %s", table.source(), e.message());
      }
    }
    return new PredictionData(
        model, values, recorded, RowWeights.equal(table.rowCount()), replayed.diagnostics());
  }

  List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  Factorization model() {
    return model;
  }

  /** A variable's cells as its family's values. */
  double[] values(int variable) {
    return values.get(variable);
  }

  /** A variable's cells in some rows, in the user's units. A censored time is negative. */
  double[] recorded(int variable, int from, int to) {
    if (model.family(variable) instanceof CensoredFamily) {
      return Arrays.stream(values(variable), from, to)
          .map(value -> value == CensoredFamily.UNOBSERVED ? Double.NaN : value)
          .toArray();
    }
    double[] given = recorded.get(variable);
    double[] cells = Arrays.copyOfRange(given == null ? values(variable) : given, from, to);
    Transform transform = model.graph().variable(variable).transform();
    if (given == null && !(transform instanceof Transform.Identity)) {
      for (int row = 0; row < cells.length; row++) {
        cells[row] =
            Double.isNaN(cells[row]) ? Double.NaN : MeasurementScale.of(transform, cells[row]);
      }
    }
    return cells;
  }

  /** By variable, the hidden factors in some rows, inferred without one variable's cells. */
  Map<Integer, double[]> computeFactorScores(int excludedVariable, int from, int to) {

    Map<Integer, double[]> scores = new HashMap<>();
    factors.forEach(block -> scores.putAll(block.computeMeans(excludedVariable, from, to)));
    return scores;
  }

  double weight(int row) {
    return weights[row];
  }

  boolean hasMissingValues() {
    return hasMissingValues;
  }

  /** The mean of a statistic, where there are missing values. */
  double mean(int feature) {
    return means[feature];
  }

  double standardDeviation(int feature) {
    return standardDeviations[feature];
  }

  /** Built on first use. Threads may race here, since the table is immutable. */
  BackTransformedMean getBackTransformedMean(
      int variable, Transform.NormalScores knots, double variance) {
    BackTransformedMean table = backTransformedMeans[variable];
    if (table == null) {
      table = new BackTransformedMean(knots, variance);
      backTransformedMeans[variable] = table;
    }
    return table;
  }

  private static boolean containsMissingValue(List<double[]> columns) {
    for (double[] column : columns) {
      for (double cell : column) {
        if (Double.isNaN(cell)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Columns without a single cell take the means that the model gives them from the others. */
  private void summarize() {
    ModelState state = new ModelState(model);
    List<Integer> empty = new ArrayList<>();
    for (int variable = 0; variable < values.size(); variable++) {
      for (int component = 0; component < model.family(variable).dimension(); component++) {
        if (!summarize(variable, component) && component == 0) {
          empty.add(variable);
        }
        state.setStatistic(variable, component, means[model.firstFeature(variable) + component]);
      }
    }
    for (int sweep = 0; sweep < MEAN_FIELD_SWEEPS; sweep++) {
      for (int variable : empty) {
        MeanFieldImputer.moveToMean(model.node(variable), state);
      }
    }
    System.arraycopy(state.features(), 0, means, 0, means.length);
  }

  private boolean summarize(int variable, int component) {
    Family family = model.family(variable);
    int count = 0;
    double sum = 0;
    double squares = 0;
    for (double value : values(variable)) {
      if (!Double.isNaN(value)) {
        double statistic = family.statistic(value, component);
        count++;
        sum += statistic;
        squares += statistic * statistic;
      }
    }
    int feature = model.firstFeature(variable) + component;
    Tails tails = family.tails(component);
    means[feature] =
        count > 0 ? sum / count : Math.min(Math.max(0, tails.lowest()), tails.highest());
    standardDeviations[feature] =
        count > 0 ? Math.sqrt(Math.max(0, squares / count - Math.pow(sum / count, 2))) : 0;
    return count > 0;
  }
}
