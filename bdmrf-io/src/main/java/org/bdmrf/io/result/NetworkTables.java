package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.Family;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;

/** The layouts of edges.csv, pairs.csv and nodes.csv. */
final class NetworkTables {
  private static final List<String> PAIR_COLUMNS =
      List.of("from", "to", "strength", "standard_error", "p_value", "q_value", "verdict");

  private NetworkTables() {}

  static Content formatEdges(List<Edge> edges, Map<String, ToDoubleFunction<Edge>> columns) {
    return Csv.of(
        createHeader(List.of(), columns),
        csv -> edges.forEach(edge -> writeEdge(edge, columns, csv)));
  }

  /** The edges of several networks, after a column that tells them apart. */
  static Content formatSeries(
      String key, Map<String, List<Edge>> networks, Map<String, ToDoubleFunction<Edge>> columns) {
    return Csv.of(
        createHeader(List.of(key), columns),
        csv ->
            networks.forEach((name, edges) ->
                edges.forEach(edge -> writeEdge(edge, columns, writeKey(name, csv)))));
  }

  /** A lag or a time stays a number for readers of typed columns. */
  private static Csv writeKey(String key, Csv csv) {
    boolean isNumber =
        LabelColumn.isNumber(key) && NumberColumn.format(Double.parseDouble(key)).equals(key);
    return isNumber ? csv.number(Double.parseDouble(key)) : csv.text(key);
  }

  private static List<String> createHeader(
      List<String> first, Map<String, ToDoubleFunction<Edge>> columns) {
    List<String> header = new ArrayList<>(first);
    header.addAll(List.of("from", "to", "directed", "weight", "strength"));
    header.addAll(columns.keySet());
    header.addAll(List.of("signed", "curved"));
    return header;
  }

  private static void writeEdge(Edge edge, Map<String, ToDoubleFunction<Edge>> columns, Csv csv) {
    csv.text(edge.from()).text(edge.to()).flag(edge.directed());
    csv.number(edge.weight()).number(edge.strength());
    for (ToDoubleFunction<Edge> column : columns.values()) {
      csv.numberOrEmpty(column.applyAsDouble(edge));
    }
    csv.flag(edge.signed()).flag(edge.curved()).endRow();
  }

  static Content formatPairs(PairTable pairs) {
    return Csv.of(PAIR_COLUMNS, csv -> pairs.rows().forEach(row -> writePair(row, csv)));
  }

  /** The pairs of several networks, after a column that tells them apart. */
  static Content formatPairs(String key, Map<String, PairTable> tables) {
    return Csv.of(
        Stream.concat(Stream.of(key), PAIR_COLUMNS.stream()).toList(),
        csv ->
            tables.forEach(
                (name, pairs) -> pairs.rows().forEach(row -> writePair(row, csv.text(name)))));
  }

  private static void writePair(PairEvidence row, Csv csv) {
    csv.text(row.from()).text(row.to()).number(row.strength()).number(row.standardError());
    csv.numberOrEmpty(row.pValue()).numberOrEmpty(row.qValue());
    csv.text(row.verdict().name().toLowerCase(Locale.ROOT)).endRow();
  }

  static Content formatNodes(Analysis analysis) {
    Map<String, double[]> measures = analysis.nodeColumns();
    List<String> header = new ArrayList<>(List.of("name", "block", "family", "transform"));
    header.addAll(List.of("levels", "coded_one", "group", "community"));
    header.addAll(measures.keySet());
    BlockGraph graph = analysis.fit().estimate().conditionals().graph();
    List<Variable> variables = analysis.variables();
    return Csv.of(
        header,
        csv -> {
          for (int node = 0; node < variables.size(); node++) {
            writeVariable(variables.get(node), graph, csv);
            csv.text(analysis.groups().labelOf(node)).text(analysis.communities().labelOf(node));
            for (double[] measure : measures.values()) {
              csv.numberOrEmpty(measure[node]);
            }
            csv.endRow();
          }
        });
  }

  private static void writeVariable(Variable variable, BlockGraph graph, Csv csv) {
    Block block = graph.blocks().get(graph.blockOf(graph.indexOf(variable.name())));
    Family family = variable.family();
    csv.text(variable.name()).text(block.name()).text(family.name());
    csv.text(variable.transform().name());
    csv.text(String.join("|", family.levels())).text(NodeLabels.findLevelCodedOne(family));
  }
}
