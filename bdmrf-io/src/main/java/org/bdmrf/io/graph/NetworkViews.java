package org.bdmrf.io.graph;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PersonDifferences;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.model.Block;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Engine;

/**
 * Makes views of networks on a fit's variables, all with the groups and communities of that fit.
 */
public final class NetworkViews {
  /** The unlinked pairs that a view keeps: all those of 100 variables. */
  public static final int MAX_UNLINKED_COUNT = 5000;

  /** The edge column that tells merged lags apart. */
  private static final String LAG = "lag";

  /** The customary cutoff for interpreting a loading. */
  private static final double MIN_SALIENT_LOADING = 0.3;

  private record LaggedCopy(String source, int lag) {}

  private final Analysis analysis;
  private final List<Variable> variables;
  private final Map<String, LaggedCopy> laggedCopies = new HashMap<>();

  public NetworkViews(Analysis analysis) {
    this.analysis = analysis;
    variables = analysis.variables();
    int order = analysis.fit().model().findStep(Lags.class).map(Lags::order).orElse(0);
    for (int lag = 1; lag <= order; lag++) {
      for (String name : analysis.network().names()) {
        laggedCopies.put(Lags.name(name, lag), new LaggedCopy(name, lag));
      }
    }
  }

  /** The fit's own network, with any lagged copies as nodes. */
  NetworkView createWholeView() {
    Fit fit = analysis.fit();
    NetworkView view = create("", variables, fit.edges(), fit.estimate().pairs().rows());
    for (Map.Entry<String, double[]> column : analysis.nodeColumns().entrySet()) {
      view = view.withNodeColumn(new NumberColumn(column.getKey(), column.getValue()));
    }
    return fit.transientEdges().isEmpty() ? view : markTransientEdges(view, fit.transientEdges());
  }

  private static NetworkView markTransientEdges(NetworkView view, List<TransientEdge> edges) {
    Map<List<String>, Double> probabilities = new HashMap<>();
    edges.forEach(
        edge -> probabilities.put(List.of(edge.target(), edge.child()), edge.probability()));
    ToDoubleFunction<Edge> getProbability =
        edge -> probabilities.getOrDefault(List.of(edge.from(), edge.to()), Double.NaN);
    return view.withEdgeColumn(NetworkView.PROBABILITY, getProbability)
        .withStatuses((edge, status) ->
            Double.isNaN(getProbability.applyAsDouble(edge)) ? status : EdgeStatus.TRANSIENT);
  }

  /** Other edges among the fit's variables. */
  public NetworkView create(String title, List<Edge> edges, List<PairEvidence> pairs) {
    return create(title, variables, edges, pairs);
  }

  /** The network of people's means, which also has the variables that are constant for each. */
  public NetworkView createBetweenView(String title) {
    PersonDifferences people = analysis.fit().personDifferences();
    List<Variable> nodes =
        Stream.concat(
                variables.stream().filter(variable -> !laggedCopies.containsKey(variable.name())),
                people.constantVariables().stream())
            .toList();
    return addCentralities(create(title, nodes, people.betweenEdges(), people.betweenPairs()));
  }

  /** Draws the edges of all lags from the present variables, and adds centralities. */
  public NetworkView mergeLags(NetworkView whole) {
    return selectLags(
        laggedCopies.isEmpty() ? whole : whole.withEdgeColumn(LAG, this::getLag), _ -> true);
  }

  /** As {@link #mergeLags}, with only the lags that pass the test. */
  public NetworkView selectLags(NetworkView whole, IntPredicate test) {
    return addCentralities(
        whole
            .mapEdges(edge ->
                Optional.of(edge).filter(_ -> test.test(getLag(edge))).map(this::moveToSource))
            .selectNodes(name -> !laggedCopies.containsKey(name)));
  }

  private int getLag(Edge edge) {
    LaggedCopy copy = laggedCopies.get(edge.from());
    return copy == null ? 0 : copy.lag();
  }

  private Edge moveToSource(Edge edge) {
    LaggedCopy copy = laggedCopies.get(edge.from());
    return copy == null
        ? edge
        : new Edge(
            copy.source(),
            edge.to(),
            edge.directed(),
            edge.weight(),
            edge.strength(),
            edge.signed(),
            edge.evidence(),
            edge.curved());
  }

  private NetworkView create(
      String title, List<Variable> nodes, List<Edge> edges, List<PairEvidence> pairs) {
    Network network = new Network(nodes.stream().map(Variable::name).toList(), edges);
    List<Column> nodeColumns = new ArrayList<>();
    nodeColumns.add(LabelColumn.of("family", nodes.stream().map(v -> v.family().name()).toList()));
    Stream.of(
            LabelColumn.of(
                NetworkView.CODED_ONE,
                nodes.stream().map(v -> NodeLabels.findLevelCodedOne(v.family())).toList()),
            LabelColumn.of(
                NetworkView.CENSORED,
                nodes.stream()
                    .map(v -> v.family() instanceof CensoredFamily ? "yes" : "")
                    .toList()))
        .filter(column -> !column.levels().isEmpty())
        .forEach(nodeColumns::add);
    List<Grouping> groupings = createGroupings(network);
    NetworkView view =
        dropUniformGroupings(
            new NetworkView(
                title,
                network,
                groupings,
                nodeColumns,
                List.of(),
                findUnlinked(network, nodes, pairs)));
    String evidence = analysis.fit().selection().evidence();
    Set<List<String>> required =
        pairs.stream()
            .filter(pair -> Double.isNaN(pair.pValue()))
            .map(pair -> List.of(pair.from(), pair.to()))
            .collect(Collectors.toSet());
    return (evidence.isEmpty() ? view : view.withEdgeColumn(evidence, Edge::evidence))
        .withStatuses((edge, status) ->
            required.contains(List.of(edge.from(), edge.to())) || analysis.fit().isUntested(edge)
                ? EdgeStatus.UNTESTED
                : status);
  }

  /** The fit's groupings. Nodes that the fit lacks form one more part of each. */
  private List<Grouping> createGroupings(Network network) {
    Set<String> fitted = Set.copyOf(analysis.network().names());
    Map<String, Grouping> byKind = new LinkedHashMap<>();
    for (Grouping grouping :
        List.of(analysis.groups(), analysis.blocks(), analysis.communities(), groupByFactor())) {
      int[] parts =
          network.names().stream()
              .mapToInt(name ->
                  fitted.contains(name)
                      ? grouping.parts()[analysis.network().indexOf(name)]
                      : grouping.labels().size())
              .toArray();
      List<String> labels =
          Stream.concat(grouping.labels().stream(), Stream.of("constant for each person")).toList();
      byKind.putIfAbsent(grouping.kind(), new Grouping(grouping.kind(), labels, parts));
    }
    return List.copyOf(byKind.values());
  }

  /** Each node's factor is that on which it loads most. */
  private Grouping groupByFactor() {
    List<HiddenFactor> factors = analysis.fit().factors();
    List<String> names = analysis.network().names();
    int[] parts = new int[names.size()];
    for (int node = 0; node < parts.length; node++) {
      parts[node] = factors.size();
      double maxLoading = MIN_SALIENT_LOADING;
      for (int factor = 0; factor < factors.size(); factor++) {
        double loading =
            Math.abs(factors.get(factor).loadings().getOrDefault(names.get(node), 0.0));
        parts[node] = loading > maxLoading ? factor : parts[node];
        maxLoading = Math.max(maxLoading, loading);
      }
    }
    List<String> labels =
        Stream.concat(factors.stream().map(HiddenFactor::name), Stream.of("none")).toList();
    return new Grouping("factor", labels, parts);
  }

  /** The pairs come with most evidence first, so those are kept. */
  private Map<EdgeStatus, List<Edge>> findUnlinked(
      Network network, List<Variable> nodes, List<PairEvidence> pairs) {
    Set<List<String>> linked =
        network.edges().stream()
            .map(edge -> List.of(edge.from(), edge.to()))
            .collect(Collectors.toSet());
    Set<String> unsigned =
        nodes.stream()
            .filter(node -> node.family().dimension() > 1)
            .map(Variable::name)
            .collect(Collectors.toSet());
    Map<String, String> blockByName = new HashMap<>();
    for (Block block : analysis.fit().model().graph().blocks()) {
      block.variables().forEach(variable -> blockByName.put(variable.name(), block.name()));
    }
    Function<PairEvidence, Edge> toEdge =
        pair -> {
          String fromBlock = blockByName.get(pair.from());
          String toBlock = blockByName.get(pair.to());
          boolean directed = fromBlock != null && toBlock != null && !fromBlock.equals(toBlock);
          boolean signed = !unsigned.contains(pair.from()) && !unsigned.contains(pair.to());
          return new Edge(
              pair.from(), pair.to(), directed, Double.NaN, pair.strength(), signed, pair.qValue());
        };
    return pairs.stream()
        .filter(pair -> pair.verdict() != PairEvidence.Status.PRESENT)
        .filter(pair -> !linked.contains(List.of(pair.from(), pair.to())))
        .limit(MAX_UNLINKED_COUNT)
        .collect(
            Collectors.groupingBy(
                pair -> EdgeStatus.valueOf(pair.verdict().name()),
                () -> new EnumMap<>(EdgeStatus.class),
                Collectors.mapping(toEdge, Collectors.toList())));
  }

  private static NetworkView addCentralities(NetworkView given) {
    NetworkView view = dropUniformGroupings(given);
    Centrality centrality =
        Centrality.of(view.network(), view.colorGrouping(), Engine.sequential());
    for (Measure measure : Measure.values()) {
      if (view.network().hasDirectedEdges()
          || !measure.isDirectional()
          || view.findNodeColumn(measure.column()).isPresent()) {
        view = view.withNodeColumn(new NumberColumn(measure.column(), centrality.values(measure)));
      }
    }
    return view;
  }

  /** Communities stay, so that a view always has a color. */
  private static NetworkView dropUniformGroupings(NetworkView view) {
    return view.withGroupings(
        view.groupings().stream()
            .map(grouping ->
                NetworkView.selectRows(
                    grouping, IntStream.range(0, grouping.parts().length).toArray()))
            .filter(grouping -> grouping.labels().size() > 1 || grouping.kind().equals("community"))
            .toList());
  }
}
