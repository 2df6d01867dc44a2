package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Model;
import org.bdmrf.model.StatePosterior;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Engine;

/** Predictions and imputations as tables, for any slice of the rows. */
public final class PredictedTables {
  /** With this many cells, all of them integers, a column is treated as integer-valued. */
  private static final int MIN_INTEGER_CELLS = 20;

  private final Predictor predictor;
  private final ReplayedTable replayed;
  private final Set<String> integerColumns = new HashSet<>();

  /** The recipe is the one that prepared the table, or {@link Recipe#NONE}. */
  public PredictedTables(Model model, Table table, Recipe recipe) {
    replayed = ReplayedTable.of(model, table, recipe);
    predictor = Predictor.of(model, replayed);
    for (Column column : replayed.base().columns()) {
      if (column instanceof NumberColumn numbers && isIntegerValued(numbers.values())) {
        integerColumns.add(column.name());
      }
    }
  }

  public Predictor predictor() {
    return predictor;
  }

  public List<Diagnostic> diagnostics() {
    return predictor.diagnostics();
  }

  /**
   * The table's other columns, such as row ids, and then each variable's mean. A variable with
   * levels has its most probable level instead, unless they are two numbers, and a column
   * name=level with the probability of each. Covariates are not predicted.
   */
  public Table predictions(Predictor.Slice slice) {
    BlockGraph graph = predictor.model().graph();
    Predictor part = predictor.slice(slice);
    Table rows = selectRows(replayed.table(), slice);
    List<Column> columns = new ArrayList<>(rows.columns());
    columns.removeIf(column -> isReplaced(graph, column.name()));
    for (int variable = 0; variable < graph.size(); variable++) {
      if (!graph.isCovariate(variable)) {
        addColumns(part.predict(variable), columns);
      }
    }
    return rows.withColumns(columns);
  }

  /** The table's other columns, and then each pointer's targets given each row. */
  public Table tabulatePointers(Engine engine) {
    BlockGraph graph = predictor.model().graph();
    return StatePosterior.tabulate(
        replayed.table(),
        name -> isReplaced(graph, name),
        predictor.computePointerPosteriors(engine));
  }

  /**
   * For any slice, the table with its variables' empty cells filled given the rest of their row,
   * and then any absent variables.
   */
  public Function<Predictor.Slice, Table> impute(Engine engine) {
    BlockGraph graph = predictor.model().graph();
    BitSet targets = new BitSet();
    Stream.concat(
            replayed.base().columns().stream().map(Column::name),
            replayed.absentVariables().stream())
        .filter(name -> isImputable(graph, name))
        .forEach(name -> targets.set(graph.indexOf(name)));
    Map<Integer, double[]> posteriorCells =
        new PosteriorImputer(predictor.data(), targets)
            .run("Imputing", 0, predictor.rows(), engine);
    return slice -> imputeSlice(slice, posteriorCells);
  }

  private Table imputeSlice(Predictor.Slice slice, Map<Integer, double[]> posteriorCells) {
    BlockGraph graph = predictor.model().graph();
    Predictor part = predictor.slice(slice);
    List<Column> columns = new ArrayList<>();
    Table rows = selectRows(replayed.base(), slice);
    for (Column column : rows.columns()) {
      columns.add(
          isImputable(graph, column.name())
              ? imputeColumn(part, column.name(), posteriorCells)
              : column);
    }
    replayed.absentVariables().stream()
        .filter(name -> isImputable(graph, name))
        .forEach(name -> columns.add(imputeColumn(part, name, posteriorCells)));
    return rows.withColumns(columns);
  }

  /** Whether the predictions have a column of their own under a name. */
  public static boolean isReplaced(BlockGraph graph, String name) {
    return isImputable(graph, name) && !graph.isCovariate(graph.indexOf(name));
  }

  /** A censored time is not: no single number stands for it. */
  private static boolean isImputable(BlockGraph graph, String name) {
    return graph.contains(name)
        && !(graph.variable(graph.indexOf(name)).family() instanceof CensoredFamily);
  }

  private static Table selectRows(Table table, Predictor.Slice slice) {
    return table.selectRows(IntStream.range(slice.from(), slice.to()).toArray());
  }

  private Column imputeColumn(Predictor part, String name, Map<Integer, double[]> posteriorCells) {
    int index = part.model().graph().indexOf(name);
    Prediction prediction = part.predict(index);
    Variable variable = prediction.variable();
    boolean whole =
        integerColumns.contains(variable.name()) && variable.family() instanceof QuadraticFamily;
    double[] cells = prediction.observed();
    double[] pointPredictions = prediction.computePointPredictions();
    for (int row = 0; row < cells.length; row++) {
      if (Double.isNaN(cells[row])) {
        double[] posterior = posteriorCells.get(part.firstRow() + row);
        double cell = posterior == null ? pointPredictions[row] : posterior[index];
        double rounded = Math.rint(cell);
        cells[row] = whole && Double.isFinite(variable.transform().apply(rounded)) ? rounded : cell;
      }
    }
    return variable.family().levels().isEmpty()
        ? new NumberColumn(variable.name(), cells)
        : variable.decode(cells);
  }

  private static void addColumns(Prediction prediction, List<Column> columns) {
    Variable variable = prediction.variable();
    if (variable.family() instanceof CensoredFamily family) {
      columns.addAll(SurvivalColumns.create(prediction, family));
      return;
    }
    List<String> levels = variable.family().levels();
    if (levels.isEmpty()) {
      columns.add(new NumberColumn(variable.name(), prediction.means()));
      return;
    }
    double[][] probabilities = prediction.probabilities();
    if (levels.size() == 2 && levels.stream().allMatch(LabelColumn::isNumber)) {
      double first = Double.parseDouble(levels.get(0));
      double span = Double.parseDouble(levels.get(1)) - first;
      columns.add(
          new NumberColumn(
              variable.name(),
              Arrays.stream(probabilities[1]).map(p -> first + span * p).toArray()));
    } else {
      columns.add(variable.decode(prediction.computePointPredictions()));
    }
    for (int level = 0; level < probabilities.length; level++) {
      columns.add(
          new NumberColumn(variable.name() + "=" + levels.get(level), probabilities[level]));
    }
  }

  private static boolean isIntegerValued(double[] cells) {
    int whole = 0;
    for (double cell : cells) {
      if (cell == Math.rint(cell)) {
        whole++;
      } else if (!Double.isNaN(cell)) {
        return false;
      }
    }
    return whole >= MIN_INTEGER_CELLS;
  }
}
