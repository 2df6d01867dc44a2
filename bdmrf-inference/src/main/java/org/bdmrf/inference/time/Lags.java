package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/**
 * Earlier time points as a parent block. The copy of {@code mood} from one step before is called
 * {@code mood[t-1]}, and has its family and transform.
 *
 * @param order how many steps to look back
 * @param moderators names or globs of the columns that will moderate edges. Those that are constant
 *     for each person would otherwise be left out
 * @param removesTrends whether the networks are adjusted for shared trends and cycles
 */
public record Lags(int order, Timeline timeline, List<String> moderators, boolean removesTrends)
    implements DataStep {
  public static final int MAX_ORDER = 50;

  /**
   * A table with the lagged copies as columns.
   *
   * @param described holds only the rows that have all their predecessors
   * @param summary sentences on what was used and left out
   */
  public record LaggedTable(DescribedTable described, List<String> summary) {}

  public Lags {
    if (!isValidOrder(order)) {
      throw new InputException("%s must be from 1 to %d, not %d.", Setting.LAG, MAX_ORDER, order);
    }
    moderators = List.copyOf(moderators);
  }

  public Lags(int order, Timeline timeline, List<String> moderators) {
    this(order, timeline, moderators, true);
  }

  public Lags(int order, Timeline timeline) {
    this(order, timeline, List.of());
  }

  public Lags withTrendRemoval(boolean enabled) {
    return new Lags(order, timeline, moderators, enabled);
  }

  public static boolean isValidOrder(double order) {
    return order >= 1 && order <= MAX_ORDER && order == Math.rint(order);
  }

  /** The steps that compute a graph's lagged copies and any baselines. */
  public List<DataStep> createSteps(BlockGraph graph) {
    // The moderators and the trends affect only the fit.
    Lags step = new Lags(order, timeline);
    if (!timeline.person().isEmpty() && PersonMeans.occurIn(graph)) {
      return List.of(step, new PersonMeans(timeline.person()));
    }
    return Baselines.occurIn(graph) ? List.of(step, new Baselines(timeline)) : List.of(step);
  }

  /**
   * Saves these lags in the model of a fit whose lagged columns the caller built. A fit to a table
   * from {@link #describe} has them already, and is unchanged.
   */
  public Fit stamp(Fit fit) {
    Model model = fit.model();
    Stream<DataStep> steps =
        Stream.concat(model.steps().stream(), createSteps(model.graph()).stream());
    return fit.withModel(model.withSteps(steps.distinct().toList()));
  }

  /** The name of a variable's copy from so many steps before. */
  public static String name(String variable, int lag) {
    return variable + "[t-" + lag + "]";
  }

  /**
   * Describes a table, and adds the past. A fit to the result reports the networks of a multilevel
   * vector autoregression.
   */
  public LaggedTable describe(TableSpec spec, Table table, Plugins plugins, Engine engine) {
    PredecessorIndex predecessorIndex = PredecessorIndex.of(timeline, table);
    Diary diary =
        Diary.describe(
            this, timeline.describe(spec, table, plugins, engine), predecessorIndex, plugins);
    DescribedTable present = diary.described();
    DescribedTable lagged = new LagBlock(present, predecessorIndex, order).attach();
    List<String> summary = new ArrayList<>(diary.summary());
    summary.add(
        String.format(
            Locale.ROOT,
            "Rows pair %s. %d rows have their %s; the other %d are not predicted.",
            predecessorIndex.rule(),
            lagged.table().rowCount(),
            order == 1 ? "predecessor" : order + " predecessors",
            table.rowCount() - lagged.table().rowCount()));

    Dataset data = lagged.dataset();
    return new LaggedTable(lagged.withDataset(data.withSteps(createSteps(data.graph()))), summary);
  }

  /**
   * Appends the graph's lagged copies that the table lacks. A row without a past has missing
   * values.
   */
  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    List<Column> columns = new ArrayList<>(table.columns());
    int[] rows = IntStream.range(0, table.rowCount()).toArray();
    // Built on first use, since a table that has every copy needs no time columns.
    PredecessorIndex predecessors = null;
    for (Column column : table.columns()) {
      for (int lag = 1; lag <= order; lag++) {
        String name = name(column.name(), lag);
        if (graph.contains(name) && table.findColumn(name).isEmpty()) {
          predecessors = predecessors == null ? PredecessorIndex.of(timeline, table) : predecessors;
          columns.add(column.withName(name).selectRows(predecessors.findPredecessors(rows, lag)));
        }
      }
    }
    return new Table(table.source(), columns);
  }

  /** The edges within one time point, among the present variables alone. */
  public Network contemporaneous(Network whole) {
    return temporal(whole, 0);
  }

  /** The edges from one lag, drawn from the present variables; so some are self-loops. */
  public Network temporal(Network whole, int lag) {
    Set<String> past = new HashSet<>();
    Map<String, String> sources = new HashMap<>();
    for (String name : whole.names()) {
      IntStream.rangeClosed(1, order).forEach(step -> past.add(name(name, step)));
    }
    List<String> present = whole.names().stream().filter(name -> !past.contains(name)).toList();
    present.forEach(name -> sources.put(lag == 0 ? name : name(name, lag), name));
    List<Edge> edges = new ArrayList<>();
    for (Edge e : whole.edges()) {
      String from = sources.get(e.from());
      if (from != null) {
        edges.add(
            new Edge(
                from, e.to(), e.directed(), e.weight(), e.strength(), e.signed(), e.evidence()));
      }
    }
    return new Network(present, edges);
  }
}
