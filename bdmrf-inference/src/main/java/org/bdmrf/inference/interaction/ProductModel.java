package org.bdmrf.inference.interaction;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.StepwiseModel;
import org.bdmrf.inference.selection.TermTest;
import org.bdmrf.inference.selection.WorkingGraph;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * Products of variables as the terms of a stepwise search, given a pairwise graph. A present
 * product brings the edges among its members with it.
 */
final class ProductModel implements StepwiseModel<Product> {
  /** A product this far below the least z-score that could pass is not tested again. */
  private static final double RETEST_MARGIN = 0.5;

  private final NodewiseProblem problem;
  private final Design design;
  private final CenteredStatistics statistics;
  private final Set<Pair> edges;
  private final Engine engine;
  private final Set<Product> terms = new LinkedHashSet<>();
  private final Map<Integer, Map<Product, NodeRegression.Statistic>> nodeTests = new HashMap<>();
  private final Map<Integer, Map<Product, Double>> endWeights = new HashMap<>();
  private List<Product> candidates;

  ProductModel(
      NodewiseProblem problem,
      CenteredStatistics statistics,
      Set<Pair> edges,
      List<Product> candidates,
      Engine engine) {
    this.problem = problem;
    this.statistics = statistics;
    this.edges = edges;
    this.candidates = candidates;
    this.engine = engine;
    design = problem.design();
  }

  @Override
  public boolean contains(Product product) {
    return terms.contains(product);
  }

  @Override
  public void set(Product product, boolean present) {
    if (present) {
      terms.add(product);
    } else {
      terms.remove(product);
    }
  }

  @Override
  public int[] getNodes(Product product) {
    return product.listOwnMembers(design.graph()).stream().mapToInt(Integer::intValue).toArray();
  }

  @Override
  public List<TermTest<Product>> test(BitSet outdated, double minZScore) {
    updateNodeTests(outdated, minZScore);
    updateEndWeights();
    List<TermTest<Product>> tests = new ArrayList<>();
    candidates.forEach(product -> combineTests(product).ifPresent(tests::add));
    tests.sort(TermTest.strongestFirst());
    candidates =
        tests.stream()
            .filter(test -> test.zScore() >= minZScore - RETEST_MARGIN || contains(test.term()))
            .map(TermTest::term)
            .toList();
    // A second form of the same variables is no second discovery.
    Set<List<Integer>> seen = new HashSet<>();
    terms.forEach(product -> seen.add(product.members()));
    tests.removeIf(test -> !contains(test.term()) && !seen.add(test.term().members()));
    return tests;
  }

  /** The pairwise graph with the edges that the present products bring. */
  WorkingGraph buildGraph() {
    WorkingGraph graph = new WorkingGraph(design);
    edges.forEach(pair -> graph.set(pair, true));
    for (Product product : terms) {
      product.listPairs(design.graph()).stream()
          .filter(pair -> design.signs(pair.later(), pair.earlier()) != Signs.NEITHER)
          .forEach(pair -> graph.set(pair, true));
    }
    return graph;
  }

  /** The regressions of the given nodes on their neighbors and present products. */
  List<NodeRegression> buildRegressions(List<Integer> nodes) {
    WorkingGraph graph = buildGraph();
    Map<Integer, List<Product>> termsByNode = groupByEnd(terms);
    return nodes.stream()
        .map(node ->
            new NodeRegression(
                node, graph.getPredictors(node), termsByNode.getOrDefault(node, List.of())))
        .toList();
  }

  private void updateNodeTests(BitSet outdated, double minZScore) {
    Map<Integer, List<Product>> candidatesByNode = groupByEnd(candidates);
    List<Integer> nodes = outdated.stream().boxed().filter(candidatesByNode::containsKey).toList();
    List<Task<CenteredStatistics, Map<Product, NodeRegression.Statistic>>> tasks =
        new ArrayList<>();
    for (NodeRegression regression : buildRegressions(nodes)) {
      List<Product> absent =
          new ArrayList<>(candidatesByNode.getOrDefault(regression.node(), List.of()));
      absent.removeAll(terms);
      tasks.add(shared -> regression.test(shared, absent, minZScore));
    }
    List<Map<Product, NodeRegression.Statistic>> results =
        engine.map("Testing terms", statistics, tasks);
    for (int i = 0; i < nodes.size(); i++) {
      nodeTests.put(nodes.get(i), results.get(i));
    }
  }

  private void updateEndWeights() {
    Map<Integer, List<Product>> listed =
        groupByEnd(
            candidates.stream()
                .filter(product -> {
                  List<Integer> ends = product.listEnds(design.graph());
                  return ends.size() > 1
                      && ends.stream()
                          .anyMatch(
                              end -> nodeTests.getOrDefault(end, Map.of()).containsKey(product));
                })
                .toList());
    List<Integer> nodes =
        listed.keySet().stream()
            .filter(node -> Heteroskedasticity.isPossible(design, node))
            .sorted()
            .toList();
    List<Task<CenteredStatistics, Map<Product, Double>>> tasks = new ArrayList<>();
    for (NodeRegression regression : buildRegressions(nodes)) {
      List<Product> own = listed.getOrDefault(regression.node(), List.of());
      tasks.add(shared -> regression.weighEnds(shared, own));
    }
    List<Map<Product, Double>> results = engine.map("Testing terms", statistics, tasks);
    for (int i = 0; i < nodes.size(); i++) {
      endWeights.put(nodes.get(i), results.get(i));
    }
  }

  /** An end's fraction of a product's statistic and of its estimate. */
  double computeEndFraction(Product product, int end) {
    IntToDoubleFunction weight =
        node -> endWeights.getOrDefault(node, Map.of()).getOrDefault(product, 1.0);
    return weight.applyAsDouble(end)
        / product.listEnds(design.graph()).stream().mapToDouble(weight::applyAsDouble).sum();
  }

  private Map<Integer, List<Product>> groupByEnd(Collection<Product> products) {
    Map<Integer, List<Product>> groups = new HashMap<>();
    for (Product product : products) {
      for (int end : product.listEnds(design.graph())) {
        groups.computeIfAbsent(end, _ -> new ArrayList<>()).add(product);
      }
    }
    return groups;
  }

  /**
   * The weighted mean of the ends' statistics; nothing for an absent product that is negligible at
   * every end.
   */
  private Optional<TermTest<Product>> combineTests(Product product) {
    double root = 0;
    int degreesOfFreedom = 0;
    for (int end : product.listEnds(design.graph())) {
      NodeRegression.Statistic statistic = nodeTests.getOrDefault(end, Map.of()).get(product);
      if (statistic != null) {
        root += statistic.root() * computeEndFraction(product, end);
        degreesOfFreedom = Math.max(degreesOfFreedom, statistic.degreesOfFreedom());
      }
    }
    if (degreesOfFreedom == 0) {
      return contains(product) ? Optional.of(new TermTest<>(product, 0, 1)) : Optional.empty();
    }
    double inflation = 1;
    for (Pair pair : product.listPairs(design.graph())) {
      inflation =
          Math.max(
              inflation, problem.imputedData().varianceInflation(pair.earlier(), pair.later()));
    }
    return Optional.of(TermTest.of(product, root, degreesOfFreedom, inflation, Signs.ANY));
  }
}
