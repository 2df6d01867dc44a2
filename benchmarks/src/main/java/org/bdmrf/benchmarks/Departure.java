package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.task.Seeds;

/**
 * Draws a table that departs from a planted model as real tables do. Each departure keeps the
 * model's zero partial correlations.
 */
@FunctionalInterface
interface Departure {
  String WEIGHT_COLUMN = "weight";

  Departure NONE = PlantedNetwork::draw;

  Table draw(PlantedNetwork truth, int rowCount, long seed);

  /** A fraction of the cells is blank, at random. */
  static Departure missingCells(double fraction) {
    return (truth, rowCount, seed) -> {
      Table table = truth.draw(rowCount, seed);
      RandomGenerator random = Seeds.stream(seed, 1);
      List<Column> columns = new ArrayList<>();
      for (Column column : table.columns()) {
        columns.add(
            column.selectRows(
                IntStream.range(0, rowCount)
                    .map(row -> random.nextDouble() < fraction ? -1 : row)
                    .toArray()));
      }
      return new Table(table.source(), columns);
    };
  }

  /** Gaussian rows become multivariate t, with three degrees of freedom. */
  static Departure heavyTails() {
    return (truth, rowCount, seed) -> {
      RandomGenerator random = Seeds.stream(seed, 1);
      double[] precisions = new double[rowCount];
      Arrays.setAll(
          precisions,
          _ -> IntStream.range(0, 3).mapToDouble(_ -> Math.pow(random.nextGaussian(), 2)).sum());
      return mapCells(
          truth.draw(rowCount, seed), (_, row, value) -> value / Math.sqrt(precisions[row]));
    };
  }

  /** Weights are log-normal, and a row's variance is its weight. */
  static Departure informativeWeights() {
    return (truth, rowCount, seed) -> {
      RandomGenerator random = Seeds.stream(seed, 1);
      double[] weights = new double[rowCount];
      Arrays.setAll(weights, _ -> Math.exp(0.6 * random.nextGaussian()));
      Table scaled =
          mapCells(truth.draw(rowCount, seed), (_, row, value) -> value * Math.sqrt(weights[row]));
      return addColumn(scaled, WEIGHT_COLUMN, row -> weights[row]);
    };
  }

  /** A quarter of each variance is between clusters, whose means follow the same model. */
  static Departure clusters(int count) {
    return (truth, rowCount, seed) -> {
      Table means = truth.draw(count, ~seed);
      Table rows =
          mapCells(
              truth.draw(rowCount, seed),
              (name, row, value) ->
                  value + ((NumberColumn) means.column(name)).values()[row % count] / Math.sqrt(3));
      return addColumn(rows, "school_id", row -> row % count);
    };
  }

  /** Every row occurs twice. */
  static Departure duplicatedRows() {
    return (truth, rowCount, seed) ->
        truth
            .draw(rowCount / 2, seed)
            .selectRows(IntStream.range(0, rowCount).map(row -> row / 2).toArray());
  }

  /** For a Gaussian model with no edges: nine cells in ten are 0, and the rest heavy-tailed. */
  static Departure sparseCounts() {
    return (truth, rowCount, seed) ->
        mapCells(
            truth.draw(rowCount, seed),
            (_, _, value) -> value < 1.28 ? 0 : Math.rint(Math.exp(4 * (value - 1.28))));
  }

  /** Three unrecorded factors with normal loadings hold about half of each variance. */
  static Departure hiddenFactors() {
    return (truth, rowCount, seed) -> {
      Table table = truth.draw(rowCount, seed);
      RandomGenerator random = Seeds.stream(seed, 1);
      for (int factor = 0; factor < 3; factor++) {
        double[] scores = new double[rowCount];
        Arrays.setAll(scores, _ -> random.nextGaussian());
        Map<String, Double> loadings = new HashMap<>();
        table.columns().forEach(column -> loadings.put(column.name(), random.nextGaussian(0, 0.6)));
        table =
            mapCells(
                table,
                (name, row, value) -> value + loadings.getOrDefault(name, 0.0) * scores[row]);
      }
      return table;
    };
  }

  /** The values are log abundances, of which only each row's proportions are recorded. */
  static Departure composition() {
    return (truth, rowCount, seed) -> {
      Table abundances = mapCells(truth.draw(rowCount, seed), (_, _, value) -> Math.exp(value));
      double[] totals = new double[rowCount];
      for (Column column : abundances.columns()) {
        Arrays.setAll(totals, row -> totals[row] + ((NumberColumn) column).values()[row]);
      }
      return mapCells(abundances, (_, row, value) -> value / totals[row]);
    };
  }

  /** Each variable with one neighbor is a U-shaped function of it, unless that has one too. */
  static Departure curvedLinks() {
    return (truth, rowCount, seed) -> {
      Table table = truth.draw(rowCount, seed);
      Map<String, List<String>> neighbors = new HashMap<>();
      for (Set<String> edge : truth.edges()) {
        for (String end : edge) {
          List<String> own = neighbors.computeIfAbsent(end, _ -> new ArrayList<>());
          edge.stream().filter(other -> !other.equals(end)).forEach(own::add);
        }
      }
      RandomGenerator random = Seeds.stream(seed, 1);
      return mapCells(
          table,
          (name, row, value) -> {
            List<String> own = neighbors.getOrDefault(name, List.of());
            if (own.size() != 1 || neighbors.getOrDefault(own.getFirst(), List.of()).size() == 1) {
              return value;
            }
            double argument = ((NumberColumn) table.column(own.getFirst())).values()[row];
            return Math.abs(argument) + random.nextGaussian();
          });
    };
  }

  /** One row in 25 is shifted by 4 in every variable, up or down. */
  static Departure outlyingRows() {
    return (truth, rowCount, seed) ->
        mapCells(
            truth.draw(rowCount, seed),
            (_, row, value) -> value + (row % 50 == 0 ? 4 : row % 50 == 25 ? -4 : 0));
  }

  interface CellFunction {
    double apply(String column, int row, double value);
  }

  private static Table mapCells(Table table, CellFunction function) {
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      double[] values = ((NumberColumn) column).values().clone();
      Arrays.setAll(values, row -> function.apply(column.name(), row, values[row]));
      columns.add(new NumberColumn(column.name(), values));
    }
    return new Table(table.source(), columns);
  }

  private static Table addColumn(Table table, String name, IntToDoubleFunction value) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.add(
        new NumberColumn(name, IntStream.range(0, table.rowCount()).mapToDouble(value).toArray()));
    return new Table(table.source(), columns);
  }
}
