package org.bdmrf.mixedmarkov.anytime;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.DoublePredicate;
import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.InteractionGraph;
import org.bdmrf.mixedmarkov.elimination.Restriction;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;

/**
 * Large neighborhood search. A step frees as many of the maximized variables as leave the cliques
 * small, nearest to a random one first, and optimizes them together by elimination.
 */
final class LargeNeighborhoodSearch {
  // A step's limit on a clique's freed states is log-uniform between these powers of 2.
  private static final int MIN_LOG_CELLS = 6;
  private static final int MAX_LOG_CELLS = 16;

  /** Summed variables can make a clique larger than a step's limit. Past this it is split. */
  private static final double MAX_CLIQUE_CELLS = 1 << 18;

  /** A descent ends after this many consecutive steps without improvement. */
  private static final int MAX_FAILURES = 8;

  /** The measured cost of restricting and planning, in cell visits for each table. */
  static final int TABLE_WORK = 100;

  private final FactorGraph graph;
  private final EliminationOrder order;
  private final BitSet maximized;
  private final ModeObjective objective;
  private final RandomGenerator random;
  private final InteractionGraph neighbors;
  private final int[] variables;

  /** For each variable, the cliques that contain it. */
  private final int[][] memberships;

  private double stepWork;

  LargeNeighborhoodSearch(
      FactorGraph graph,
      EliminationOrder order,
      BitSet maximized,
      ModeObjective objective,
      RandomGenerator random) {
    this.graph = graph;
    this.order = order;
    this.maximized = maximized;
    this.objective = objective;
    this.random = random;
    neighbors = new InteractionGraph(graph.sizes().length, graph.scopes());
    variables = Arrays.stream(order.variables()).filter(maximized::get).toArray();
    memberships = FactorGraph.invertScopes(order.cliques(), graph.sizes().length);
  }

  /** Improves a configuration until steps stop helping. */
  ScoredStates descend(ScoredStates start, DoublePredicate mayContinue) {
    ScoredStates current = start;
    for (int failures = 0; failures < MAX_FAILURES && mayContinue.test(takeStepWork()); ) {
      ScoredStates next = optimizeAmong(variables, current);
      failures = next.logWeight() > current.logWeight() + ModeSearch.TOLERANCE ? 0 : failures + 1;
      current = next;
    }
    return current;
  }

  /** Optimizes the variables on which two configurations differ: a fusion move. */
  ScoredStates fuse(ScoredStates first, ScoredStates second) {
    return optimizeAmong(
        Arrays.stream(variables).filter(v -> first.states()[v] != second.states()[v]).toArray(),
        first.selectBetter(second));
  }

  private double takeStepWork() {
    double work = stepWork;
    stepWork = 0;
    return work;
  }

  private ScoredStates optimizeAmong(int[] candidates, ScoredStates current) {
    if (candidates.length == 0) {
      return current;
    }
    int[] states = current.states().clone();
    Arrays.setAll(states, v -> maximized.get(v) ? states[v] : FactorGraph.FREE);
    freeVariables(sortByDistance(candidates), states);
    Restriction restriction = graph.condition(states);
    FactorGraph subgraph = restriction.graph();
    EliminationPlan plan =
        new EliminationPlan(
            subgraph.sizes(), subgraph.scopes(), order.variables(), MAX_CLIQUE_CELLS);
    stepWork += plan.cost() + (double) TABLE_WORK * subgraph.scopes().length;
    int[] mode = BucketTree.of(plan, subgraph.logTables(), maximized).findMode();
    return objective.evaluate(restriction.expandStates(mode)).selectBetter(current);
  }

  /** By breadth-first rank from a random candidate, with noise of a random strength. */
  private int[] sortByDistance(int[] candidates) {
    int[] ranks = new int[graph.sizes().length];
    Arrays.fill(ranks, ranks.length);
    int[] reached =
        neighbors.listBreadthFirst(candidates[random.nextInt(candidates.length)], new BitSet());
    for (int rank = 0; rank < reached.length; rank++) {
      ranks[reached[rank]] = rank;
    }
    int noise = (int) Math.pow(ranks.length, random.nextDouble());
    return Arrays.stream(candidates)
        .mapToLong(v -> ((long) (ranks[v] + random.nextInt(noise)) << Integer.SIZE) | v)
        .sorted()
        .mapToInt(key -> (int) key)
        .toArray();
  }

  private void freeVariables(int[] candidates, int[] states) {
    double limit = Math.pow(2, random.nextDouble(MIN_LOG_CELLS, MAX_LOG_CELLS));
    double[] cells = new double[order.cliques().length];
    Arrays.fill(cells, 1);
    for (int variable : candidates) {
      int size = graph.sizes()[variable];
      if (Arrays.stream(memberships[variable])
          .allMatch(clique -> cells[clique] == 1 || cells[clique] * size <= limit)) {
        states[variable] = FactorGraph.FREE;
        for (int clique : memberships[variable]) {
          cells[clique] *= size;
        }
      }
    }
  }
}
