package org.bdmrf.mixedmarkov.anytime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;

/** The searches alone, on mini-buckets too small to decide anything, against enumeration. */
class TreeSearchTest {
  private static final int VARIABLE_COUNT = 11;

  @Property(tries = 60, seed = "1")
  void findsTheOptimumAndLowersTheBound(@ForAll long seed, @ForAll boolean sumsSome) {
    Random random = new Random(seed);
    FactorGraph graph = createGraph(random);
    int maximizedCount = sumsSome ? 6 : VARIABLE_COUNT;
    BitSet maximized = new BitSet();
    maximized.set(0, maximizedCount);
    double[] sums = new double[1 << maximizedCount];
    for (int bits = 0; bits < 1 << VARIABLE_COUNT; bits++) {
      sums[bits % sums.length] += Math.exp(graph.logWeight(decodeBits(bits)));
    }
    double expected = Math.log(Arrays.stream(sums).max().orElseThrow());
    Assume.that(Double.isFinite(expected));
    EliminationOrder order = EliminationOrder.of(graph, maximized, 0);
    EliminationPlan plan = new EliminationPlan(graph.sizes(), graph.scopes(), order.variables(), 4);
    BucketTree tree = BucketTree.of(plan, graph.logTables(), maximized);
    BranchAndBound search = new BranchAndBound(tree, graph.sizes(), order, maximized, 1 << 20);

    assertThat(search.findOptimum(expected + 1e-6, _ -> true)).isEmpty();
    assertThat(search.upperBound()).isBetween(expected - 1e-9, expected + 1e-6);

    ScoredStates optimum = search.findOptimum(expected - 2, _ -> true).orElseThrow();
    assertThat(optimum.logWeight()).isCloseTo(expected, within(1e-9));
    int index = IntStream.range(0, maximizedCount).map(v -> optimum.states()[v] << v).sum();
    assertThat(Math.log(sums[index])).isCloseTo(expected, within(1e-9));
    if (!sumsSome) {
      int[] states = new BeamSearch(tree, graph.sizes(), order).findConfiguration(1e7, 0, random);
      assertThat(graph.logWeight(states)).isCloseTo(expected, within(1e-9));
    }
  }

  private static FactorGraph createGraph(Random random) {
    int[] sizes = new int[VARIABLE_COUNT];
    Arrays.fill(sizes, 2);
    int[][] scopes = new int[22][];
    Arrays.setAll(scopes, _ -> random.ints(0, VARIABLE_COUNT).distinct().limit(2).toArray());
    double[][] tables = new double[scopes.length][];
    Arrays.setAll(tables, _ -> random.doubles(4).map(u -> Math.log(u < 0.05 ? 0 : u)).toArray());
    return new FactorGraph(sizes, scopes, tables);
  }

  private static int[] decodeBits(int bits) {
    return IntStream.range(0, VARIABLE_COUNT).map(v -> (bits >> v) & 1).toArray();
  }
}
