package org.bdmrf.io.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;

/**
 * A network as it is shown: with columns of facts about its nodes and its edges.
 *
 * @param title what tells it from others of a series, such as a group or a time; may be empty
 * @param groupings the ways to color the nodes, of which the first is the default
 * @param nodeColumns in the nodes' order
 * @param edgeColumns in the edges' order, beyond the ends, direction, weight and strength
 * @param unlinked undecided and absent pairs, as edges whose evidence is the q-value
 */
public record NetworkView(
    String title,
    Network network,
    List<Grouping> groupings,
    List<Column> nodeColumns,
    List<Column> edgeColumns,
    Map<EdgeStatus, List<Edge>> unlinked) {
  /** The node column that is drawn as rings. */
  public static final String PREDICTABILITY = "predictability";

  /** The node column with the level that counts as 1. */
  public static final String CODED_ONE = "coded_one";

  /** The node column that is not empty at a censored time. */
  public static final String CENSORED = "censored";

  /** The edge column with the label of each {@link EdgeStatus}. */
  public static final String VERDICT = "verdict";

  /** The edge column that is written beside transient edges. */
  public static final String PROBABILITY = "probability";

  public NetworkView {
    groupings = List.copyOf(groupings);
    nodeColumns = List.copyOf(nodeColumns);
    edgeColumns = List.copyOf(edgeColumns);
    requireSize(nodeColumns, network.size());
    requireSize(edgeColumns, network.edges().size());
  }

  /** A network with its colors and nothing else. */
  public NetworkView(String title, Network network, Grouping groups) {
    this(title, network, List.of(groups), List.of(), List.of(), Map.of());
  }

  public static NetworkView of(Analysis analysis) {
    return new NetworkViews(analysis).createWholeView();
  }

  public NetworkView withTitle(String title) {
    return new NetworkView(title, network, groupings, nodeColumns, edgeColumns, unlinked);
  }

  public NetworkView withGroupings(List<Grouping> groupings) {
    return new NetworkView(title, network, groupings, nodeColumns, edgeColumns, unlinked);
  }

  /** Adds the column, or replaces that of the same name. */
  public NetworkView withNodeColumn(Column column) {
    return new NetworkView(
        title, network, groupings, put(nodeColumns, column), edgeColumns, unlinked);
  }

  /** Adds the column, or replaces that of the same name. */
  public NetworkView withEdgeColumn(Column column) {
    return new NetworkView(
        title, network, groupings, nodeColumns, put(edgeColumns, column), unlinked);
  }

  public NetworkView withEdgeColumn(String name, ToDoubleFunction<Edge> value) {
    return withEdgeColumn(
        new NumberColumn(name, network.edges().stream().mapToDouble(value).toArray()));
  }

  /** Gives each edge the status that the function returns for it and its present status. */
  public NetworkView withStatuses(BiFunction<Edge, EdgeStatus, EdgeStatus> update) {
    List<EdgeStatus> statuses = listStatuses();
    return withEdgeColumn(
        LabelColumn.of(
            VERDICT,
            IntStream.range(0, statuses.size())
                .mapToObj(
                    edge -> update.apply(network.edges().get(edge), statuses.get(edge)).label())
                .toList()));
  }

  /** The nodes that pass the test, with the edges among them. */
  public NetworkView selectNodes(Predicate<String> test) {
    NetworkView linked = selectEdges(edge -> test.test(edge.from()) && test.test(edge.to()));
    int[] rows =
        IntStream.range(0, network.size())
            .filter(node -> test.test(network.names().get(node)))
            .toArray();
    return new NetworkView(
        title,
        new Network(network.names().stream().filter(test).toList(), linked.network.edges()),
        groupings.stream().map(grouping -> selectRows(grouping, rows)).toList(),
        selectRows(nodeColumns, rows),
        linked.edgeColumns,
        linked.unlinked);
  }

  public NetworkView selectEdges(Predicate<Edge> test) {
    return mapEdges(edge -> Optional.of(edge).filter(test));
  }

  /**
   * Replaces each edge and unlinked pair by the function's result, or drops it if that is empty.
   */
  NetworkView mapEdges(Function<Edge, Optional<Edge>> function) {
    List<Optional<Edge>> mapped = network.edges().stream().map(function).toList();
    int[] rows =
        IntStream.range(0, mapped.size()).filter(row -> mapped.get(row).isPresent()).toArray();
    Map<EdgeStatus, List<Edge>> pairs = new EnumMap<>(EdgeStatus.class);
    unlinked.forEach((status, edges) ->
        pairs.put(status, edges.stream().map(function).flatMap(Optional::stream).toList()));
    Network selected =
        new Network(network.names(), mapped.stream().flatMap(Optional::stream).toList());
    return new NetworkView(
        title, selected, groupings, nodeColumns, selectRows(edgeColumns, rows), pairs);
  }

  /** The grouping that colors the nodes. */
  public Grouping colorGrouping() {
    return groupings.getFirst();
  }

  public Optional<Grouping> findGrouping(String kind) {
    return groupings.stream().filter(grouping -> grouping.kind().equals(kind)).findFirst();
  }

  /** The grouping that shapes the nodes: the blocks, unless color already shows them. */
  public Optional<Grouping> findShapeGrouping() {
    return findGrouping("block").filter(_ -> !colorGrouping().kind().equals("block"));
  }

  public Optional<Column> findNodeColumn(String name) {
    return nodeColumns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  public Optional<Column> findEdgeColumn(String name) {
    return edgeColumns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  /** The values of a numeric node column. */
  public Optional<double[]> findNodeValues(String name) {
    return findNodeColumn(name)
        .map(column -> column instanceof NumberColumn numbers ? numbers.values() : null);
  }

  /** Each edge's status. Without a {@link #VERDICT} column, all are present. */
  public List<EdgeStatus> listStatuses() {
    Map<String, EdgeStatus> byLabel = new HashMap<>();
    Arrays.stream(EdgeStatus.values()).forEach(status -> byLabel.put(status.label(), status));
    Optional<Column> verdicts = findEdgeColumn(VERDICT);
    return IntStream.range(0, network.edges().size())
        .mapToObj(edge ->
            verdicts.map(column -> byLabel.get(column.formatCell(edge))).orElse(EdgeStatus.PRESENT))
        .toList();
  }

  /** The groupings as columns, then the other facts about the nodes. */
  public List<Column> nodeTable() {
    List<Column> columns = new ArrayList<>();
    for (Grouping grouping : groupings) {
      columns.add(new LabelColumn(grouping.kind(), grouping.labels(), grouping.parts()));
    }
    columns.addAll(nodeColumns);
    return columns;
  }

  /** Weight and strength, then the other facts about the edges. */
  public List<Column> edgeTable() {
    List<Edge> edges = network.edges();
    List<Column> columns = new ArrayList<>();
    columns.add(new NumberColumn("weight", edges.stream().mapToDouble(Edge::weight).toArray()));
    columns.add(new NumberColumn("strength", edges.stream().mapToDouble(Edge::strength).toArray()));
    columns.addAll(edgeColumns);
    return columns;
  }

  private static List<Column> put(List<Column> columns, Column column) {
    Map<String, Column> byName = new LinkedHashMap<>();
    Stream.concat(columns.stream(), Stream.of(column))
        .forEach(each -> byName.put(each.name(), each));
    return List.copyOf(byName.values());
  }

  private static List<Column> selectRows(List<Column> columns, int[] rows) {
    return columns.stream().map(column -> column.selectRows(rows)).toList();
  }

  /** Keeps the labels that still occur, in their order. */
  static Grouping selectRows(Grouping grouping, int[] rows) {
    int[] parts = Arrays.stream(rows).map(row -> grouping.parts()[row]).toArray();
    int[] used = Arrays.stream(parts).distinct().sorted().toArray();
    return new Grouping(
        grouping.kind(),
        Arrays.stream(used).mapToObj(grouping.labels()::get).toList(),
        Arrays.stream(parts).map(part -> Arrays.binarySearch(used, part)).toArray());
  }

  private static void requireSize(List<Column> columns, int size) {
    for (Column column : columns) {
      if (column.size() != size) {
        throw new IllegalArgumentException(
            "Column '" + column.name() + "' has " + column.size() + " rows, not " + size);
      }
    }
  }
}
