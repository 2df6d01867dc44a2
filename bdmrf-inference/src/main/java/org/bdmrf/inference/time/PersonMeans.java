package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Variable;

/**
 * Each person's mean of each statistic over their other rows, which models of format version 1 have
 * as covariates in place of {@link Baselines}.
 *
 * @param person the column of person ids
 */
public record PersonMeans(String person) implements DataStep {
  /** Whether a graph has the mean of any of its variables. */
  static boolean occurIn(BlockGraph graph) {
    return graph.variables().stream().anyMatch(variable -> hasMeanIn(graph, variable));
  }

  private static boolean hasMeanIn(BlockGraph graph, Variable variable) {
    return IntStream.range(0, variable.family().dimension())
        .anyMatch(component -> graph.contains(formatName(variable, component)));
  }

  /**
   * Appends the graph's means that the table lacks, each over the person's other rows. Without the
   * person column they stay missing.
   */
  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    if (table.findColumn(person).isEmpty()) {
      return table;
    }
    ClusterIndex clusters = ClusterIndex.of(table.column(person));
    Stream<NumberColumn> means =
        graph.variables().stream()
            .filter(variable ->
                table.findColumn(variable.name()).isPresent() && hasMeanIn(graph, variable))
            .flatMap(v -> of(v, v.encode(table.column(v.name())), clusters).stream())
            .filter(mean -> graph.contains(mean.name()) && table.findColumn(mean.name()).isEmpty());
    return new Table(table.source(), Stream.concat(table.columns().stream(), means).toList());
  }

  private static List<NumberColumn> of(Variable variable, double[] values, ClusterIndex clusters) {
    Family family = variable.family();
    List<NumberColumn> means = new ArrayList<>();
    // The fraction of the first of many levels follows from the others'.
    for (int k = family.dimension() > 1 ? 1 : 0; k < family.dimension(); k++) {
      int component = k;
      double[] statistics =
          Arrays.stream(values)
              .map(x -> Double.isNaN(x) ? x : family.statistic(x, component))
              .toArray();
      means.add(
          new NumberColumn(
              formatName(variable, k), computeMeans(statistics, clusters.clusterOfRow())));
    }
    return means;
  }

  private static String formatName(Variable variable, int component) {
    return variable.name()
        + "[mean"
        + (variable.family().dimension() > 1 ? " " + component : "")
        + "]";
  }

  /** A mean of no rows is missing. */
  private static double[] computeMeans(double[] values, int[] clusters) {
    double[] sums = new double[Arrays.stream(clusters).max().orElse(0) + 1];
    int[] counts = new int[sums.length];
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row])) {
        sums[clusters[row]] += values[row];
        counts[clusters[row]]++;
      }
    }
    double[] means = new double[values.length];
    for (int row = 0; row < values.length; row++) {
      int person = clusters[row];
      means[row] =
          Double.isNaN(values[row])
              ? sums[person] / counts[person]
              : (sums[person] - values[row]) / (counts[person] - 1);
    }
    return means;
  }
}
