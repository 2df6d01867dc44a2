package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;

/**
 * The network of some transformed statistic columns, which are fitted as Gaussian variables.
 *
 * @param estimate in terms of the columns
 * @param variableOfColumn each column's variable, by name
 */
record AuxiliaryNetwork(NetworkEstimate estimate, Map<String, String> variableOfColumn) {
  /** The blocks of a graph with each variable replaced by its columns, if it has any. */
  static List<Block> createBlocks(
      BlockGraph graph,
      List<StatisticColumn> columns,
      Function<StatisticColumn, Variable> toVariable) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : graph.blocks()) {
      Set<String> names =
          block.variables().stream().map(Variable::name).collect(Collectors.toSet());
      List<Variable> variables =
          columns.stream().filter(c -> names.contains(c.variable())).map(toVariable).toList();
      List<String> parents =
          blocks.stream().map(Block::name).filter(block.parents()::contains).toList();
      if (!variables.isEmpty()) {
        blocks.add(block.withVariables(variables).withParents(parents));
      }
    }
    return blocks;
  }

  static Dataset createDataset(
      List<Block> blocks,
      List<StatisticColumn> columns,
      RowWeights weights,
      ClusterIndex clusters) {
    BlockGraph graph = new BlockGraph(blocks);
    double[][] values = new double[graph.size()][];
    columns.forEach(column -> values[graph.indexOf(column.name())] = column.values());
    return new Dataset(graph, List.of(values), weights, Set.of(), clusters);
  }

  /** The pairs of one column from each list that belong to these pairs of variables. */
  static Set<EdgeConstraints.Pair> expandPairs(
      Set<EdgeConstraints.Pair> pairs, List<StatisticColumn> first, List<StatisticColumn> second) {
    return selectPairs(
        first,
        second,
        (a, b) -> pairs.contains(new EdgeConstraints.Pair(a.variable(), b.variable())));
  }

  static Set<EdgeConstraints.Pair> selectPairs(
      List<StatisticColumn> first,
      List<StatisticColumn> second,
      BiPredicate<StatisticColumn, StatisticColumn> test) {
    Set<EdgeConstraints.Pair> pairs = new LinkedHashSet<>();
    for (StatisticColumn a : first) {
      second.stream()
          .filter(b -> !a.name().equals(b.name()) && test.test(a, b))
          .forEach(b -> pairs.add(new EdgeConstraints.Pair(a.name(), b.name())));
    }
    return pairs;
  }

  static AuxiliaryNetwork of(NetworkEstimate estimate, List<StatisticColumn> columns) {
    return new AuxiliaryNetwork(
        estimate,
        columns.stream()
            .collect(Collectors.toMap(StatisticColumn::name, StatisticColumn::variable)));
  }

  /** Edges between columns as edges between variables: the strongest of each pair, in order. */
  List<Edge> mergeEdges(List<Edge> columnEdges) {
    Map<List<String>, Edge> merged = new LinkedHashMap<>();
    for (Edge edge : sortByStrength(columnEdges)) {
      String from = variableOfColumn.getOrDefault(edge.from(), edge.from());
      String to = variableOfColumn.getOrDefault(edge.to(), edge.to());
      boolean signed = edge.signed() && from.equals(edge.from()) && to.equals(edge.to());
      if (!from.equals(to)) {
        merged.putIfAbsent(
            List.of(from, to),
            new Edge(
                from,
                to,
                edge.directed(),
                signed ? edge.weight() : Math.abs(edge.weight()),
                signed ? edge.strength() : Math.abs(edge.strength()),
                signed,
                edge.evidence(),
                edge.curved()));
      }
    }
    return List.copyOf(merged.values());
  }

  /** The evidence for pairs of columns as that for pairs of variables: the strongest of each. */
  List<PairEvidence> mergePairs(List<PairEvidence> columnPairs) {
    Map<List<String>, PairEvidence> merged = new LinkedHashMap<>();
    List<PairEvidence.Status> order =
        List.of(
            PairEvidence.Status.PRESENT, PairEvidence.Status.UNDECIDED, PairEvidence.Status.ABSENT);
    Comparator<PairEvidence> strongestFirst =
        Comparator.<PairEvidence>comparingInt(pair -> order.indexOf(pair.verdict()))
            .thenComparingDouble(pair -> -Math.abs(pair.strength()));
    for (PairEvidence pair : columnPairs.stream().sorted(strongestFirst).toList()) {
      String from = variableOfColumn.getOrDefault(pair.from(), pair.from());
      String to = variableOfColumn.getOrDefault(pair.to(), pair.to());
      double sign =
          from.equals(pair.from()) && to.equals(pair.to()) ? 1 : Math.copySign(1, pair.strength());
      if (!from.equals(to)) {
        merged.putIfAbsent(
            List.of(from, to),
            new PairEvidence(
                from,
                to,
                sign * pair.strength(),
                sign * pair.unshrunkStrength(),
                pair.standardError(),
                pair.pValue(),
                pair.qValue(),
                pair.verdict()));
      }
    }
    return List.copyOf(merged.values());
  }

  static List<Edge> sortByStrength(List<Edge> edges) {
    return edges.stream().sorted(Comparator.comparingDouble(e -> -Math.abs(e.strength()))).toList();
  }
}
