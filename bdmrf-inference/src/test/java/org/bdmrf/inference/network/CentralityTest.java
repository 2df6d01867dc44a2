package org.bdmrf.inference.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;

class CentralityTest {
  static Edge edge(int from, int to, boolean directed, double strength) {
    return new Edge("v" + from, "v" + to, directed, strength, strength, true, Double.NaN);
  }

  static Network network(int nodes, List<Edge> edges) {
    return new Network(IntStream.range(0, nodes).mapToObj(i -> "v" + i).toList(), edges);
  }

  private static Grouping halves(int nodes) {
    int[] parts = IntStream.range(0, nodes).map(i -> i < nodes / 2 ? 0 : 1).toArray();
    return new Grouping("group", List.of("a", "b"), parts);
  }

  /** Lengths are powers of two, so that paths tie, and some are very long. */
  private static Network random(int nodes, double degree, long seed) {
    Random random = new Random(seed);
    double[] strengths = {1, 0.5, -0.5, 0.25, -0.25, 1.0 / 512, 1.0 / 4096};
    List<Edge> edges = new ArrayList<>();
    for (int i = 0; i < nodes; i++) {
      for (int j = i + 1; j < nodes; j++) {
        if (random.nextDouble() < degree / nodes) {
          edges.add(edge(i, j, random.nextInt(4) == 0, strengths[random.nextInt(7)]));
        }
      }
    }
    return network(nodes, edges);
  }

  @Test
  void sumsFollowSignsGroupsAndDirections() {
    Edge unsigned = new Edge("v2", "v3", false, 1, 0.125, false, Double.NaN);
    Network network =
        network(4, List.of(edge(0, 1, false, 0.5), edge(1, 2, true, -0.25), unsigned));
    Centrality found = Centrality.of(network, halves(4), Engine.sequential());
    assertThat(found.values(Measure.STRENGTH)).containsExactly(0.5, 0.75, 0.375, 0.125);
    assertThat(found.values(Measure.EXPECTED_INFLUENCE)).containsExactly(0.5, 0.25, -0.125, 0.125);
    assertThat(found.values(Measure.BRIDGE_STRENGTH)).containsExactly(0, 0.25, 0.25, 0);
    assertThat(found.values(Measure.BRIDGE_EXPECTED_INFLUENCE)).containsExactly(0, -0.25, -0.25, 0);
    assertThat(found.values(Measure.IN_STRENGTH)).containsExactly(0, 0, 0.25, 0);
    assertThat(found.values(Measure.OUT_STRENGTH)).containsExactly(0, 0.25, 0, 0);
    assertThat(found.values(Measure.IN_EXPECTED_INFLUENCE)).containsExactly(0, 0, -0.25, 0);
    assertThat(found.values(Measure.OUT_EXPECTED_INFLUENCE)).containsExactly(0, -0.25, 0, 0);
  }

  @Property(tries = 200, seed = "1")
  void pathMeasuresAgreeWithEnumeration(@ForAll long seed) {
    int nodes = 9;
    Network network = random(nodes, 3, seed);
    Grouping groups = halves(nodes);
    Centrality found = Centrality.of(network, groups, Engine.sequential());
    double[] through = new double[nodes];
    double[] bridging = new double[nodes];
    double[][] distance = new double[nodes][nodes];
    for (int s = 0; s < nodes; s++) {
      for (int t = 0; t < nodes; t++) {
        TreeMap<Double, List<List<Integer>>> paths = new TreeMap<>();
        walk(network, List.of(s), 0, t, paths);
        distance[s][t] = paths.isEmpty() ? 0 : paths.firstKey();
        if (distance[s][t] > 0) {
          List<List<Integer>> shortest = paths.firstEntry().getValue();
          for (List<Integer> path : shortest) {
            for (int node : path.subList(1, path.size() - 1)) {
              through[node] += 0.5 / shortest.size();
              bridging[node] += groups.parts()[s] == groups.parts()[t] ? 0 : 0.5 / shortest.size();
            }
          }
        }
      }
    }
    assertThat(found.values(Measure.BETWEENNESS)).containsExactly(through, within(1e-9));
    assertThat(found.values(Measure.BRIDGE_BETWEENNESS)).containsExactly(bridging, within(1e-9));
    for (int s = 0; s < nodes; s++) {
      int v = s;
      int[] others = IntStream.range(0, nodes).filter(t -> t != v).toArray();
      int[] outside =
          Arrays.stream(others).filter(t -> groups.parts()[t] != groups.parts()[v]).toArray();
      assertThat(found.values(Measure.CLOSENESS)[v])
          .isCloseTo(closeness(others, t -> distance[v][t]) / others.length, within(1e-12));
      assertThat(found.values(Measure.IN_CLOSENESS)[v])
          .isCloseTo(closeness(others, t -> distance[t][v]) / others.length, within(1e-12));
      assertThat(found.values(Measure.BRIDGE_CLOSENESS)[v])
          .isCloseTo(closeness(outside, t -> distance[v][t]), within(1e-12));
    }
  }

  @Test
  void threadsDoNotChangeTheResult() {
    Network network = random(400, 5, 3);
    Centrality one = Centrality.of(network, halves(400), Engine.sequential());
    Centrality three = Centrality.of(network, halves(400), new LocalEngine(3, Progress.NONE));
    for (Measure measure : Measure.values()) {
      assertThat(three.values(measure)).containsExactly(one.values(measure));
    }
  }

  @Test
  void anEmptyGraphScoresZero() {
    Network network = network(2, List.of());
    Centrality found = Centrality.of(network, Grouping.communities(network), Engine.sequential());
    for (Measure measure : Measure.values()) {
      assertThat(found.values(measure)).containsExactly(0, 0);
    }
  }

  @Test
  void communitiesAreThePlantedCliquesByFallingSize() {
    int[] planted = {2, 2, 2, 0, 0, 0, 0, 0, 1, 1, 1, 1, 3};
    List<Edge> edges = new ArrayList<>(List.of(edge(0, 3, false, 0.2), edge(4, 9, true, 0.2)));
    for (int i = 0; i < planted.length; i++) {
      for (int j = 0; j < i; j++) {
        if (planted[i] == planted[j]) {
          edges.add(edge(j, i, false, i % 2 == 0 ? 0.3 : -0.3));
        }
      }
    }
    Grouping communities = Grouping.communities(network(planted.length, edges));
    assertThat(communities.parts()).containsExactly(planted);
    assertThat(communities.labelOf(3)).isEqualTo("1");
  }

  private static double closeness(int[] targets, IntToDoubleFunction distance) {
    double[] reached = Arrays.stream(targets).mapToDouble(distance).filter(d -> d > 0).toArray();
    return (double) reached.length / targets.length / Arrays.stream(reached).average().orElse(1);
  }

  private static void walk(
      Network network,
      List<Integer> path,
      double length,
      int goal,
      Map<Double, List<List<Integer>>> found) {
    int at = path.getLast();
    if (at == goal) {
      found.computeIfAbsent(length, _ -> new ArrayList<>()).add(path);
      return;
    }
    for (int index = 0; index < network.edges().size(); index++) {
      Edge edge = network.edges().get(index);
      int back = network.to(index) == at && !edge.directed() ? network.from(index) : -1;
      int next = network.from(index) == at ? network.to(index) : back;
      if (next >= 0 && !path.contains(next)) {
        List<Integer> longer = new ArrayList<>(path);
        longer.add(next);
        walk(network, longer, length + 1 / Math.abs(edge.strength()), goal, found);
      }
    }
  }
}
