package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.autoregression.StatisticColumn;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.model.Variable;

/**
 * Each person's mean of each statistic over their earlier rows, such as {@code mood[baseline]}. As
 * covariates they let a model predict for any person, while it holds nothing about anyone.
 */
public record Baselines(Timeline timeline) implements DataStep {
  private static final String SUFFIX = "[baseline]";

  /** Whether a covariate of this name is a baseline. */
  public static boolean isBaseline(String name) {
    return name.endsWith(SUFFIX);
  }

  /** Whether a graph has the baseline of any variable. */
  static boolean occurIn(BlockGraph graph) {
    return IntStream.range(0, graph.size())
        .anyMatch(index -> graph.isCovariate(index) && isBaseline(graph.variable(index).name()));
  }

  /** Appends the graph's baselines that the table lacks. They are missing without a person. */
  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    List<StatisticColumn> statistics =
        graph.variables().stream()
            .filter(variable -> graph.contains(Lags.name(variable.name(), 1)))
            .filter(variable -> table.findColumn(variable.name()).isPresent())
            .flatMap(v -> StatisticColumn.of(v, v.encode(table.column(v.name()))).stream())
            .filter(column -> table.findColumn(column.name() + SUFFIX).isEmpty())
            .toList();
    if (statistics.isEmpty() || table.findColumn(timeline.person()).isEmpty()) {
      return table;
    }
    List<Column> columns = new ArrayList<>(table.columns());
    columns.addAll(compute(statistics, table));
    return new Table(table.source(), columns);
  }

  /** Adds the baselines of a table's rows as the covariate block that the lag index names. */
  Dataset addTo(Dataset data, Table table) {
    LagIndex index = data.clusters().lagIndex();
    List<NumberColumn> baselines =
        compute(StatisticColumn.of(data, index.names().getFirst()), table);
    List<Block> blocks = new ArrayList<>(data.graph().blocks());
    List<String> covariates = blocks.stream().filter(Block::covariates).map(Block::name).toList();
    blocks.replaceAll(block ->
        block.covariates()
            ? block
            : block.withParents(
                Stream.concat(block.parents().stream(), Stream.of(index.baselineBlock()))
                    .toList()));
    List<Variable> variables =
        baselines.stream()
            .map(column -> new Variable(column.name(), index.getDeviationFamily()))
            .toList();
    blocks.add(new Block(index.baselineBlock(), covariates, variables, true));
    BlockGraph graph = new BlockGraph(blocks);
    double[][] values = new double[graph.size()][];
    for (int v = 0; v < data.graph().size(); v++) {
      values[graph.indexOf(data.graph().variable(v).name())] = data.values().get(v);
    }
    baselines.forEach(column -> values[graph.indexOf(column.name())] = column.values());
    return new Dataset(graph, List.of(values), data.weights(), data.offsets(), data.clusters());
  }

  /** A baseline is missing until the person has an observed value. */
  private List<NumberColumn> compute(List<StatisticColumn> statistics, Table table) {
    int[] people = timeline.indexPeople(table);
    double[] times = timeline.computePositions(table).values();
    int[] rows =
        IntStream.range(0, times.length)
            .boxed()
            .sorted(Comparator.comparingDouble(row -> times[row]))
            .mapToInt(Integer::intValue)
            .toArray();
    return statistics.stream()
        .map(column ->
            new NumberColumn(column.name() + SUFFIX, computeMeans(column.values(), people, rows)))
        .toList();
  }

  private static double[] computeMeans(double[] values, int[] people, int[] sortedRows) {
    double[] sums = new double[values.length];
    int[] counts = new int[values.length];
    double[] means = new double[values.length];
    for (int row : sortedRows) {
      means[row] = sums[people[row]] / counts[people[row]];
      if (!Double.isNaN(values[row])) {
        sums[people[row]] += values[row];
        counts[people[row]]++;
      }
    }
    return means;
  }
}
