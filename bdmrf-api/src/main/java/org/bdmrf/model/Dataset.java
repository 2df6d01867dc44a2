package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.bdmrf.data.Table;

/**
 * A table made ready to fit: each column has a family and a block, and holds the family's values.
 *
 * @param values for each variable in the graph's order, its rows, with NaN for a missing cell
 * @param offsets the names of covariates that are logarithms of an exposure
 * @param steps what computed these columns from the user's table, in order
 */
public record Dataset(
    BlockGraph graph,
    List<double[]> values,
    RowWeights weights,
    Set<String> offsets,
    ClusterIndex clusters,
    List<DataStep> steps)
    implements Serializable {
  public Dataset {
    values = List.copyOf(values);
    offsets = Set.copyOf(offsets);
    steps = List.copyOf(steps);
  }

  /** Data that no step computed. */
  public Dataset(
      BlockGraph graph,
      List<double[]> values,
      RowWeights weights,
      Set<String> offsets,
      ClusterIndex clusters) {
    this(graph, values, weights, offsets, clusters, List.of());
  }

  /** Data whose rows are independent. */
  public Dataset(BlockGraph graph, List<double[]> values, RowWeights weights, Set<String> offsets) {
    this(graph, values, weights, offsets, ClusterIndex.NONE);
  }

  /** Equally weighted rows, from the table's columns of the variables' names. */
  public static Dataset of(BlockGraph graph, Table table) {
    // Throws for an absent column, which a variable would take as missing values.
    graph.variables().forEach(variable -> variable.listColumnNames().forEach(table::column));
    List<double[]> values = graph.variables().stream().map(v -> v.encode(table)).toList();
    return new Dataset(graph, values, RowWeights.equal(table.rowCount()), Set.of());
  }

  public int rows() {
    return weights.values().length;
  }

  public Dataset withWeights(RowWeights weights) {
    return new Dataset(graph, values, weights, offsets, clusters, steps);
  }

  /** The same rows as repeated measures, which resampling and the tests of edges allow for. */
  public Dataset withClusters(ClusterIndex clusters) {
    return new Dataset(graph, values, weights, offsets, clusters, steps);
  }

  public Dataset withSteps(List<DataStep> steps) {
    return new Dataset(graph, values, weights, offsets, clusters, steps);
  }

  /** The same columns, or some of them, in other blocks. Variables match by name. */
  public Dataset withGraph(BlockGraph other) {
    List<double[]> columns =
        other.variables().stream().map(v -> values.get(graph.indexOf(v.name()))).toList();
    return new Dataset(other, columns, weights, offsets, clusters, steps);
  }

  /** Some of the rows, in the given order. */
  public Dataset select(int[] rows) {
    int[] multiplicities = new int[rows()];
    for (int row : rows) {
      multiplicities[row]++;
    }
    return new Dataset(
        graph,
        values.stream().map(column -> selectValues(column, rows)).toList(),
        new RowWeights(
            selectValues(weights.values(), rows),
            weights.times(multiplicities).sampleSize(),
            selectValues(weights.caseCounts(), rows)),
        offsets,
        clusters.select(rows),
        steps);
  }

  static double[] selectValues(double[] column, int[] rows) {
    double[] selected = new double[rows.length];
    Arrays.setAll(selected, i -> column[rows[i]]);
    return selected;
  }
}
